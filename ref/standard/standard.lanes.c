// The port of standard.gdshader.
#include "standard/material.h"

#include "plumbline/mip_note.h"
#include "plumbline/stages.h"

static plumb_status vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const standard_params *params = batch->params;
    for (int i = 0; params->use_point_size && i < batch->count; i++) {
        vertices[i].point_size = splatw(params->point_size);
    }
    return PLUMB_OK;
}

PLUMB_INLINE vec2w uv_set(const plumb_batch *batch, const plumb_fragment *f, bool on_uv2)
{
    const standard_params *params = batch->params;
    const standard_plan *plan = batch->prepared->data;
    const vec2w uv = on_uv2 ? f->uv2 : f->uv;
    if (!(on_uv2 ? plan->scales_uv2 : plan->scales_uv1)) {
        return uv;
    }
    const plumb_vec2 scale = on_uv2 ? params->uv2_scale : params->uv1_scale;
    const plumb_vec2 offset = on_uv2 ? params->uv2_offset : params->uv1_offset;
    return (vec2w){uv.x * scale.x + offset.x, uv.y * scale.y + offset.y};
}

PLUMB_INLINE vec2w map_uv(const plumb_batch *batch, const plumb_fragment *f, int index)
{
    const standard_params *params = batch->params;
    const standard_plan *plan = batch->prepared->data;
    if (index == MAP_ALBEDO && params->use_point_size) {
        return f->point_coord;
    }
    const vec2w uv = uv_set(batch, f, params->maps[index].on_uv2);
    if (!plan->lookups[index].transformed) {
        return uv;
    }
    const plumb_vec3 *m = params->maps[index].uv_transform.columns;
    return (vec2w){m[0].x * uv.x + m[1].x * uv.y + m[2].x, m[0].y * uv.x + m[1].y * uv.y + m[2].y};
}

PLUMB_INLINE floatw channel_of(const vec4w *texel, int channel)
{
    switch (channel) {
    case CHANNEL_RED:
        return texel->x;
    case CHANNEL_GREEN:
        return texel->y;
    case CHANNEL_BLUE:
        return texel->z;
    case CHANNEL_ALPHA:
        return texel->w;
    default:
        return (texel->x + texel->y + texel->z) * 0.333333f;
    }
}

PLUMB_INLINE vec4w tinted(vec4w color, const vec4w *tint)
{
    return (vec4w){color.x * tint->x, color.y * tint->y, color.z * tint->z, color.w * tint->w};
}

static void set_colors(const plumb_batch *batch, const vec4w *texels, plumb_fragment *fragments)
{
    const standard_params *params = batch->params;
    const vec4w albedo = splat4w(params->albedo);
    const bool vertex_colored = params->vertex_color_use_as_albedo;
    const int transparency = params->transparency;
    const int count = batch->count;
    for (int i = 0; i < count; i++) {
        plumb_fragment *f = &fragments[i];
        vec4w color = albedo;
        if (texels) {
            color = tinted(color, &texels[i]);
        }
        if (vertex_colored) {
            color = tinted(color, &f->color);
        }
        f->surface.albedo = xyzw(color);
        if (transparency != TRANSPARENCY_OPAQUE) {
            f->surface.alpha = color.w;
        }
        if (transparency == TRANSPARENCY_SCISSOR) {
            f->surface.alpha_scissor_threshold = splatw(params->alpha_scissor_threshold);
        }
        PLUMB_NOTE(batch, f, VALUE_ALPHA, color.w);
    }
}

PLUMB_INLINE vec3w emission_of(const standard_params *params, vec3w glow)
{
    const vec3w emission = splat3w(params->emission);
    return scale3w(params->emission_operator == EMISSION_ADD ? add3w(emission, glow)
                                                             : mul3w(emission, glow),
                   params->emission_energy);
}

// As it is without maps.
static void set_finish(const standard_params *params, plumb_fragment *fragments, int count)
{
    const floatw metallic = splatw(params->metallic);
    const floatw roughness = splatw(params->roughness);
    const floatw specular = splatw(params->specular);
    const vec3w emission = emission_of(params, splat3w((plumb_vec3){0}));
    for (plumb_fragment *f = fragments; f < fragments + count; f++) {
        f->surface.metallic = metallic;
        f->surface.roughness = roughness;
        f->surface.specular = specular;
        f->surface.emission.x = emission.x;
        f->surface.emission.y = emission.y;
        f->surface.emission.z = emission.z;
    }
}

PLUMB_INLINE void apply_map(const standard_params *params, int map, const vec4w *texel,
                            plumb_surface *surface)
{
    const int channel = params->maps[map].channel;
    switch (map) {
    case MAP_METALLIC:
        surface->metallic *= channel_of(texel, channel);
        break;
    case MAP_ROUGHNESS:
        surface->roughness *= channel_of(texel, channel);
        break;
    case MAP_EMISSION:
        surface->emission = emission_of(params, xyzw(*texel));
        break;
    case MAP_NORMAL:
        surface->normal_map = xyzw(*texel);
        surface->normal_map_depth = splatw(params->normal_scale);
        break;
    default:
        surface->ao = mixw(1.0f, channel_of(texel, channel), params->ao_strength);
        surface->ao_light_affect = splatw(params->ao_light_affect);
    }
}

static void note_values(const plumb_batch *batch, plumb_fragment *f)
{
    const standard_plan *plan = batch->prepared->data;
    const plumb_surface *s = &f->surface;
    const vec3w normal_map =
        plan->lookups[MAP_NORMAL].used ? s->normal_map : splat3w((plumb_vec3){0.5f, 0.5f, 1.0f});
    PLUMB_NOTE(batch, f, VALUE_ALBEDO, s->albedo.x, s->albedo.y, s->albedo.z);
    PLUMB_NOTE(batch, f, VALUE_METALLIC, s->metallic);
    PLUMB_NOTE(batch, f, VALUE_ROUGHNESS, s->roughness);
    PLUMB_NOTE(batch, f, VALUE_EMISSION, s->emission.x, s->emission.y, s->emission.z);
    PLUMB_NOTE(batch, f, VALUE_NORMAL_MAP, normal_map.x, normal_map.y, normal_map.z);
    PLUMB_NOTE(batch, f, VALUE_AO, s->ao);
    PLUMB_NOTE(batch, f, VALUE_UV, uv_set(batch, f, false).x, uv_set(batch, f, false).y);
}

static void sample_map(const plumb_batch *batch, plumb_fragment *fragments, int map, vec4w *out)
{
    const standard_plan *plan = batch->prepared->data;
    for (int i = 0; i < batch->count; i++) {
        const vec2w uv = map_uv(batch, &fragments[i], map);
        out[i] = flat_pointw(uv.x, uv.y);
    }
    plumb_note_mip_levels(batch, fragments, &plan->lookups[map].sampler, out);
    PLUMB_KERNEL(plumb_sample_many)(&plan->lookups[map].sampler, out, batch->count, out);
}

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const standard_params *params = batch->params;
    const standard_plan *plan = batch->prepared->data;
    vec4w sampled[MAP_COUNT][PLUMB_BATCH_GROUPS];
    const vec4w *texels[MAP_COUNT]; // NULL where the material has no such map
    for (int map = 0; map < MAP_COUNT; map++) {
        const standard_lookup *lookup = &plan->lookups[map];
        texels[map] = lookup->used ? sampled[lookup->source] : NULL;
        if (lookup->used && (int)lookup->source == map) {
            sample_map(batch, fragments, map, sampled[map]);
        }
    }
    set_colors(batch, texels[MAP_ALBEDO], fragments);
    if (batch->color_only) {
        return PLUMB_OK;
    }
    const int count = batch->count;
    set_finish(params, fragments, count);
    for (int map = MAP_METALLIC; map < MAP_COUNT; map++) {
        for (int i = 0; texels[map] && i < count; i++) {
            apply_map(params, map, &texels[map][i], &fragments[i].surface);
        }
    }
    for (int i = 0; params->flip_normal && i < count; i++) {
        fragments[i].normal = negate3w(fragments[i].normal);
    }
    for (int i = 0; batch->watched != PLUMB_NO_VALUE && i < count; i++) {
        note_values(batch, &fragments[i]);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_standard_kernels) = {
    .vertex = vertex,
    .fragment = fragment,
};
