// What a standard material's parameters decide: its render state, the lookups that it needs, and
// the macros that make the original do the same.
#include "standard/material.h"

#include "plumbline/sampling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As in Godot, with its default project settings.
enum {
    ANISOTROPIC_TAPS = 4,
    UNSET_TEXTURE_SIZE = 4,
};

// A map that the scene leaves out arrives as a tiny plain texture: black for emission, else white.
static bool has_map(const standard_params *params, standard_map_index index)
{
    const plumb_texture *texture = params->maps[index].texture.texture;
    const plumb_texture_size size = plumb_texture_get_size(texture);
    const float unset = index == MAP_EMISSION ? 0.0f : 1.0f;
    bool plain = size.width <= UNSET_TEXTURE_SIZE && size.height <= UNSET_TEXTURE_SIZE;
    for (int i = 0; plain && i < size.width * size.height; i++) {
        const intw at[4] = {splat_intw(i % size.width), splat_intw(i / size.width)};
        vec4w texel;
        PLUMB_KERNEL(plumb_sample_fetch)(texture, at, &texel);
        plain =
            allw((texel.x == unset) & (texel.y == unset) & (texel.z == unset) & (texel.w == 1.0f));
    }
    return !plain;
}

// At their defaults, texture_filter and texture_repeat leave a glTF sampler as it is.
static plumb_sampler filtered_sampler(const standard_params *params, plumb_sampler sampler)
{
    const int filter = params->texture_filter;
    if (filter != FILTER_LINEAR_MIPMAP) {
        const bool nearest = filter == FILTER_NEAREST || filter == FILTER_NEAREST_MIPMAP ||
                             filter == FILTER_NEAREST_MIPMAP_ANISOTROPIC;
        sampler.state.magnify = nearest ? PLUMB_FILTER_NEAREST : PLUMB_FILTER_LINEAR;
        sampler.state.minify = sampler.state.magnify;
        sampler.state.mip = filter >= FILTER_NEAREST_MIPMAP ? PLUMB_MIP_LINEAR : PLUMB_MIP_NONE;
        sampler.state.anisotropy =
            filter >= FILTER_NEAREST_MIPMAP_ANISOTROPIC ? ANISOTROPIC_TAPS : 0;
    }
    if (!params->texture_repeat) {
        sampler.state.wrap[0] = sampler.state.wrap[1] = PLUMB_WRAP_CLAMP;
    }
    return sampler;
}

static bool same_transform(const plumb_mat3 *a, const plumb_mat3 *b)
{
    bool same = true;
    for (size_t i = 0; i < PLUMB_COUNT(a->columns); i++) {
        same &= a->columns[i].x == b->columns[i].x && a->columns[i].y == b->columns[i].y;
    }
    return same;
}

static bool same_texels(const standard_map *a, const standard_map *b)
{
    return a->texture.texture == b->texture.texture && a->on_uv2 == b->on_uv2 &&
           memcmp(&a->texture.state, &b->texture.state, sizeof a->texture.state) == 0 &&
           same_transform(&a->uv_transform, &b->uv_transform);
}

static standard_lookup plan_lookup(const standard_params *params, standard_map_index index)
{
    static const plumb_mat3 identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const standard_map *map = &params->maps[index];
    // Albedo is never shared, since points lay it by their own coordinates.
    standard_map_index source = index == MAP_ALBEDO ? MAP_ALBEDO : MAP_METALLIC;
    while (source < index &&
           !(has_map(params, source) && same_texels(&params->maps[source], map))) {
        source++;
    }
    return (standard_lookup){
        .used = has_map(params, index),
        .transformed = !same_transform(&map->uv_transform, &identity),
        .source = source,
        .sampler = filtered_sampler(params, map->texture),
    };
}

static bool moves_uv(plumb_vec2 scale, plumb_vec2 offset)
{
    return scale.x != 1.0f || scale.y != 1.0f || offset.x != 0.0f || offset.y != 0.0f;
}

static standard_plan plan_material(const standard_params *params, int watched)
{
    standard_plan plan = {
        .scales_uv1 = moves_uv(params->uv1_scale, params->uv1_offset),
        .scales_uv2 = moves_uv(params->uv2_scale, params->uv2_offset),
    };
    const bool albedo_alone = params->unshaded && watched == PLUMB_NO_VALUE;
    for (int map = 0; map < (albedo_alone ? MAP_ALBEDO + 1 : MAP_COUNT); map++) {
        plan.lookups[map] = plan_lookup(params, map);
    }
    return plan;
}

static uint32_t reads_of(const standard_params *params, const standard_plan *plan, int watched)
{
    uint32_t reads = (params->vertex_color_use_as_albedo ? PLUMB_READS_COLOR : 0) |
                     (plan->lookups[MAP_NORMAL].used ? PLUMB_READS_TANGENT : 0) |
                     (params->flip_normal ? PLUMB_READS_NORMAL : 0) |
                     (watched == VALUE_UV ? PLUMB_READS_UV : 0);
    for (int map = 0; map < MAP_COUNT; map++) {
        if (!plan->lookups[map].used) {
            continue;
        }
        if (map == MAP_ALBEDO && params->use_point_size) {
            reads |= PLUMB_READS_POINT_COORD;
        } else {
            reads |= params->maps[map].on_uv2 ? PLUMB_READS_UV2 : PLUMB_READS_UV;
        }
    }
    return reads;
}

static uint32_t writes_of(const standard_params *params, const standard_plan *plan)
{
    return (params->transparency != TRANSPARENCY_OPAQUE ? PLUMB_WRITES_ALPHA : 0) |
           (params->transparency == TRANSPARENCY_SCISSOR ? PLUMB_WRITES_ALPHA_SCISSOR : 0) |
           (params->use_point_size ? PLUMB_WRITES_POINT_SIZE : 0) |
           (plan->lookups[MAP_NORMAL].used ? PLUMB_WRITES_NORMAL_MAP : 0) |
           (plan->lookups[MAP_AO].used ? PLUMB_WRITES_AO : 0);
}

static plumb_diffuse diffuse_of(const standard_params *params)
{
    switch (params->diffuse_mode) {
    case DIFFUSE_LAMBERT:
        return PLUMB_DIFFUSE_LAMBERT;
    case DIFFUSE_LAMBERT_WRAP:
        return PLUMB_DIFFUSE_LAMBERT_WRAP;
    case DIFFUSE_TOON:
        return PLUMB_DIFFUSE_TOON;
    default:
        return PLUMB_DIFFUSE_BURLEY;
    }
}

plumb_status plumb_standard_prepare(const plumb_shader *shader, const void *block, int watched,
                                    plumb_prepared *out, plumb_error *err)
{
    (void)shader;
    const standard_params *params = block;
    standard_plan *plan = malloc(sizeof *plan);
    if (!plan) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *plan = plan_material(params, watched);
    const bool pre_pass = params->transparency == TRANSPARENCY_DEPTH_PRE_PASS;
    out->data = plan;
    out->skips_vertex = !params->use_point_size;
    out->state = (plumb_render_state){
        .blend = (plumb_blend)params->blend_mode,
        .cull = (plumb_cull)params->cull,
        .depth_draw = (plumb_depth_draw)params->depth_draw_mode,
        .depth_test = params->no_depth_test ? PLUMB_DEPTH_TEST_DISABLED : PLUMB_DEPTH_TEST_DEFAULT,
        .diffuse = diffuse_of(params),
        .specular = (plumb_specular)params->specular_mode,
        .modes = (params->unshaded ? PLUMB_MODE_UNSHADED : 0) |
                 (pre_pass ? PLUMB_MODE_DEPTH_PREPASS_ALPHA : 0) |
                 (params->disable_ambient_light ? PLUMB_MODE_AMBIENT_LIGHT_DISABLED : 0) |
                 (params->disable_fog ? PLUMB_MODE_FOG_DISABLED : 0),
        .reads = reads_of(params, plan, watched),
        .writes = writes_of(params, plan),
    };
    return PLUMB_OK;
}

void plumb_standard_macros(const void *block, char *out, size_t size)
{
    const standard_params *p = block;
    const struct {
        bool defined;
        const char *name;
    } macros[] = {
        {p->unshaded, "UNSHADED"},
        {p->transparency == TRANSPARENCY_BLEND, "TRANSPARENCY_BLEND"},
        {p->transparency == TRANSPARENCY_SCISSOR, "TRANSPARENCY_SCISSOR"},
        {p->transparency == TRANSPARENCY_DEPTH_PRE_PASS, "TRANSPARENCY_BLEND DEPTH_PRE_PASS"},
        {p->cull == PLUMB_CULL_FRONT, "CULL_FRONT"},
        {p->cull == PLUMB_CULL_DISABLED, "CULL_DISABLED"},
        {p->blend_mode == PLUMB_BLEND_ADD, "BLEND_ADD"},
        {p->blend_mode == PLUMB_BLEND_SUB, "BLEND_SUB"},
        {p->blend_mode == PLUMB_BLEND_MUL, "BLEND_MUL"},
        {p->blend_mode == PLUMB_BLEND_PREMUL_ALPHA, "BLEND_PREMUL_ALPHA"},
        {p->diffuse_mode == DIFFUSE_LAMBERT, "DIFFUSE_LAMBERT"},
        {p->diffuse_mode == DIFFUSE_LAMBERT_WRAP, "DIFFUSE_LAMBERT_WRAP"},
        {p->diffuse_mode == DIFFUSE_TOON, "DIFFUSE_TOON"},
        {p->specular_mode == PLUMB_SPECULAR_TOON, "SPECULAR_TOON"},
        {p->specular_mode == PLUMB_SPECULAR_DISABLED, "SPECULAR_DISABLED"},
        {p->depth_draw_mode == PLUMB_DEPTH_DRAW_ALWAYS, "DEPTH_DRAW_ALWAYS"},
        {p->depth_draw_mode == PLUMB_DEPTH_DRAW_NEVER, "DEPTH_DRAW_NEVER"},
        {p->no_depth_test, "NO_DEPTH_TEST"},
        {p->disable_ambient_light, "NO_AMBIENT_LIGHT"},
        {p->disable_fog, "NO_FOG"},
        {p->vertex_color_use_as_albedo, "VERTEX_COLOR_AS_ALBEDO"},
        {p->use_point_size, "USE_POINT_SIZE"},
        {p->flip_normal, "FLIP_NORMAL"},
        {p->texture_filter == FILTER_NEAREST, "FILTER_NEAREST"},
        {p->texture_filter == FILTER_LINEAR, "FILTER_LINEAR"},
        {p->texture_filter == FILTER_NEAREST_MIPMAP, "FILTER_NEAREST_MIPMAP"},
        {p->texture_filter == FILTER_NEAREST_MIPMAP_ANISOTROPIC, "FILTER_NEAREST_ANISOTROPIC"},
        {p->texture_filter == FILTER_LINEAR_MIPMAP_ANISOTROPIC, "FILTER_LINEAR_ANISOTROPIC"},
        {!p->texture_repeat, "NO_REPEAT"},
        {has_map(p, MAP_ALBEDO), "HAS_ALBEDO_MAP"},
        {has_map(p, MAP_METALLIC), "HAS_METALLIC_MAP"},
        {has_map(p, MAP_ROUGHNESS), "HAS_ROUGHNESS_MAP"},
        {has_map(p, MAP_EMISSION), "HAS_EMISSION_MAP"},
        {has_map(p, MAP_NORMAL), "HAS_NORMAL_MAP"},
        {has_map(p, MAP_AO), "HAS_AO_MAP"},
    };
    out[0] = '\0';
    for (size_t i = 0; i < PLUMB_COUNT(macros); i++) {
        if (macros[i].defined) {
            const size_t length = strlen(out);
            snprintf(out + length, size - length, "%s%s", length ? " " : "", macros[i].name);
        }
    }
}
