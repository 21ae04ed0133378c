// The texture functions, on every kind of sampler.
shader_type spatial;
render_mode unshaded;

#include "show.gdshaderinc"

uniform sampler2D soft;
uniform sampler2D blocky : filter_nearest;
uniform sampler2D stepped : filter_nearest_mipmap;
uniform sampler2D clamped : filter_linear, repeat_disable;
uniform sampler2D colour : source_color;
uniform sampler2DArray layers;
uniform sampler3D volume;
uniform samplerCube cube;
uniform sampler2D pair[2];
uniform sampler2D white;
uniform sampler2D black : hint_default_black;
uniform sampler2D clear : hint_default_transparent;
uniform sampler2D flat_normal : hint_normal;
uniform sampler2D flow : hint_anisotropy;
uniform sampler2DArray no_layers;

varying vec4 from_vertex;

void vertex() {
	from_vertex = texture(soft, UV * 0.7 + 0.1);
}

vec4 passed(sampler2D map, vec2 uv) { return texture(map, uv); }
vec4 passed_on(sampler2D map, vec2 uv) { return passed(map, uv.yx); }

vec3 cell(int index, vec2 p, ivec2 k) {
	vec2 uv = 0.5 + 0.5 * p;
	switch (index) {
		case 0: return show(texture(soft, uv));
		case 1: return show(texture(blocky, uv * 2.0));
		case 2: return show(texture(clamped, uv * 2.0 - 0.5));
		case 3: return show(texture(colour, uv));
		case 4: return show(texture(soft, uv * 8.0));
		case 5: return show(texture(soft, uv * 2.0, 2.0));
		case 6: return show(textureLod(soft, uv, 1.5));
		case 7: return show(textureLod(stepped, uv, float(k.x + 4) * 0.4));
		case 8: return show(textureProj(soft, vec3(uv, 0.5)));
		case 9: return show(textureProj(soft, vec4(uv, 9.0, 2.0)));
		case 10: return show(textureProjLod(soft, vec3(uv, 2.0), 1.0));
		case 11: return show(textureGrad(soft, uv, vec2(0.125, 0.0), vec2(0.0, 0.25)));
		case 12: return show(textureProjGrad(soft, vec3(uv, 2.0), vec2(0.125, 0.0), vec2(0.0, 0.125)));
		case 13: return show(texelFetch(soft, k * 2 + 8, 0));
		case 14: return show(texelFetch(colour, k + 4, 1));
		case 15: return show(ivec4(textureSize(soft, 0), textureSize(soft, 2)));
		case 16: return show(textureGather(soft, uv));
		case 17: return show(textureGather(soft, uv, 2));
		case 18: return show(textureQueryLod(soft, uv * 8.0) * 0.5);
		case 19: return show(textureQueryLevels(soft));
		case 20: return show(texture(layers, vec3(uv, float(k.x) * 0.4)));
		case 21: return show(textureLod(layers, vec3(uv, 1.0), 1.0));
		case 22: return show(texelFetch(layers, ivec3(k + 4, 1), 0));
		case 23: return show(textureSize(layers, 1));
		case 24: return show(texture(volume, vec3(uv, p.x * 0.7)));
		case 25: return show(texelFetch(volume, ivec3(k + 4, 1), 0));
		case 26: return show(textureSize(volume, 0));
		case 27: return show(textureLod(cube, vec3(p * 0.8, 1.0), 0.0));
		case 28: return show(textureLod(cube, vec3(-1.0, p * 0.8), 0.0));
		case 29: return show(textureLod(cube, vec3(p.x * 0.8, 1.0, p.y * 0.8), 0.0));
		case 30: return show(passed_on(blocky, uv));
		case 31: return show(texture(pair[0], uv) - texture(pair[1], uv));
		case 32: return show(texture(white, uv));
		case 33: return show(texture(black, uv));
		case 34: return show(texture(clear, uv));
		case 35: return show(texture(flat_normal, uv));
		case 36: return show(texture(flow, uv));
		case 37: return show(textureSize(white, 0));
		case 38: return show(texture(no_layers, vec3(uv, 0.0)));
		case 39: return show(from_vertex);
	}
	return vec3(0.0);
}

#include "cells.gdshaderinc"
