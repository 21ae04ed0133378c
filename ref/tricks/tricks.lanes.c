// The .gdshader files of this folder over lanes, with their names and their order of operations.
#include "tricks/tricks.h"
#include "plumbline/lane_helpers.h"
#include "plumbline/mip_note.h"

#define MID_GREY 0.5019608f

// texture(sampler, UV * repeats), for each group of the batch.
static void read_texture(const plumb_batch *batch, plumb_fragment *fragments,
                         const plumb_sampler *sampler, plumb_vec2 repeats, vec4w *texels)
{
    for (int i = 0; i < batch->count; i++) {
        texels[i] = flat_pointw(fragments[i].uv.x * repeats.x, fragments[i].uv.y * repeats.y);
    }
    plumb_note_mip_levels(batch, fragments, sampler, texels);
    PLUMB_KERNEL(plumb_sample_many)(sampler, texels, batch->count, texels);
}

// ---- Detail maps

static vec3w detail_map(const plumb_trick_params *p, const plumb_tile_atlas *atlas, vec2w mesh_uv,
                        floatw index)
{
    const vec2w uv = {mesh_uv.x * p->tiling.x, mesh_uv.y * p->tiling.y};
    const floatw level = atlas_levelw(atlas, uv);
    const floatw fade = saturatew(atlas->last_level + 1.0f - level);
    const vec4w texel = atlas_texturew(atlas, uv, index, level);
    return (vec3w){MID_GREY + (texel.x - MID_GREY) * fade, MID_GREY + (texel.y - MID_GREY) * fade,
                   MID_GREY + (texel.z - MID_GREY) * fade};
}

PLUMB_INLINE floatw apply_to_channel(floatw color, floatw map, floatw strength)
{
    const floatw change = (MID_GREY - map) * strength;
    const floatw changed = srgb_to_linearw(saturatew(linear_to_srgbw(color) + change));
    return selectw(change == 0.0f, color, changed);
}

static vec3w apply_detail(vec3w color, vec3w map, floatw strength)
{
    return (vec3w){apply_to_channel(color.x, map.x, strength),
                   apply_to_channel(color.y, map.y, strength),
                   apply_to_channel(color.z, map.z, strength)};
}

PLUMB_INLINE vec3w detail_choice(floatw grey)
{
    const vec3w above = {stepw(0.002f, grey), stepw(0.3001f, grey), stepw(0.6001f, grey)};
    return (vec3w){above.x - above.y, above.y - above.z, above.z};
}

static plumb_status detail_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_trick_params *p = batch->params;
    const plumb_tile_atlas atlas = plumb_tile_atlas_of(&p->map);
    vec4w colors[PLUMB_BATCH_GROUPS];
    read_texture(batch, fragments, &p->albedo_texture, (plumb_vec2){1, 1}, colors);
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const vec3w base = mul3w(splat3w(p->albedo), xyzw(colors[i]));
        const vec3w detail = detail_map(p, &atlas, f->uv, splatw((float)p->indices[0]));
        f->surface.albedo = apply_detail(base, detail, splatw(p->strength));
        f->surface.roughness = splatw(p->roughness);
        PLUMB_NOTE(batch, f, PLUMB_DETAIL_BASE, base.x, base.y, base.z);
        PLUMB_NOTE(batch, f, PLUMB_DETAIL_DETAIL, detail.x, detail.y, detail.z);
    }
    return PLUMB_OK;
}

static plumb_status multi_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_trick_params *p = batch->params;
    const plumb_tile_atlas atlas = plumb_tile_atlas_of(&p->map);
    const plumb_vec3 indices = {(float)p->indices[0], (float)p->indices[1], (float)p->indices[2]};
    vec4w colors[PLUMB_BATCH_GROUPS], masks[PLUMB_BATCH_GROUPS];
    read_texture(batch, fragments, &p->albedo_texture, (plumb_vec2){1, 1}, colors);
    read_texture(batch, fragments, &p->mask, (plumb_vec2){1, 1}, masks);
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const vec3w base = mul3w(splat3w(p->albedo), xyzw(colors[i]));
        const vec3w choice = detail_choice(masks[i].x);
        const vec3w detail = detail_map(p, &atlas, f->uv, dot3w(choice, splat3w(indices)));
        f->surface.albedo =
            apply_detail(base, detail, p->strength * (choice.x + choice.y + choice.z));
        f->surface.roughness = splatw(p->roughness);
        PLUMB_NOTE(batch, f, PLUMB_MULTI_BASE, base.x, base.y, base.z);
        PLUMB_NOTE(batch, f, PLUMB_MULTI_MASK, masks[i].x);
        PLUMB_NOTE(batch, f, PLUMB_MULTI_CHOICE, choice.x, choice.y, choice.z);
        PLUMB_NOTE(batch, f, PLUMB_MULTI_DETAIL, detail.x, detail.y, detail.z);
    }
    return PLUMB_OK;
}

// ---- Faceted UVs

PLUMB_INLINE floatw facet_center(floatw texel, floatw uv, float texels)
{
    const floatw from_center = (texel * 255.0f - 128.0f) * 0.5f;
    return (floorw(uv * texels - from_center) + 0.5f) / texels;
}

static plumb_status faceted_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_trick_params *p = batch->params;
    const plumb_texture_size size = plumb_texture_get_size(p->map.texture);
    vec4w cells[PLUMB_BATCH_GROUPS];
    read_texture(batch, fragments, &p->map, p->tiling, cells);
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const vec2w center = {facet_center(cells[i].x, f->uv.x, (float)size.width * p->tiling.x),
                              facet_center(cells[i].y, f->uv.y, (float)size.height * p->tiling.y)};
        const plumb_lookup faceted = {
            .mode = PLUMB_LOD_GRADIENTS,
            .at = {.x = mixw(f->uv.x, center.x, p->strength),
                   .y = mixw(f->uv.y, center.y, p->strength)},
            .dx = {.x = dfdxw(f->uv.x), .y = dfdxw(f->uv.y)},
            .dy = {.x = dfdyw(f->uv.x), .y = dfdyw(f->uv.y)},
        };
        vec4w texel;
        PLUMB_KERNEL(plumb_sample)(&p->albedo_texture, &faceted, &texel);
        const vec3w base = mul3w(splat3w(p->albedo), xyzw(texel));
        f->surface.albedo = base;
        f->surface.roughness = splatw(p->roughness);
        PLUMB_NOTE(batch, f, PLUMB_FACETED_CENTER, center.x, center.y);
        PLUMB_NOTE(batch, f, PLUMB_FACETED_FACETED, faceted.at.x, faceted.at.y);
        PLUMB_NOTE(batch, f, PLUMB_FACETED_BASE, base.x, base.y, base.z);
    }
    return PLUMB_OK;
}

// ---- The helpers' card

static plumb_status card_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_helper_card_params *p = batch->params;
    const plumb_tile_atlas atlas = plumb_tile_atlas_of(&p->atlas);
    const floatw spacing = splatw(p->grid_spacing);
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        const vec2w place = {fractw(f->uv.x * 4.0f), f->uv.y};
        const floatw radius = length3w((vec3w){.x = place.x - 0.5f, .y = place.y - 0.5f}) * 2.0f;
        const floatw swept = sweepw(batch->view->time + f->uv.y * 4.0f, splatw(p->sweep_period));
        const floatw in_range = range_maskw(radius, splatw(p->range_low), splatw(p->range_high));
        const vec2w coarse = snap_to_grid2w(place, spacing);
        const vec3w snapped = snap_to_grid3w(
            (vec3w){coarse.x, coarse.y, snap_to_gridw(radius, spacing)}, splatw(0.22f));
        const vec2w uv = {f->uv.x * 8.0f, f->uv.y * 2.0f};
        const vec3w tiled = xyzw(
            atlas_texturew(&atlas, uv, splatw((float)p->atlas_index), atlas_levelw(&atlas, uv)));
        f->surface.albedo = four_colorsw(f->uv.x, (vec3w){swept, swept, swept},
                                         (vec3w){in_range, in_range, in_range}, snapped, tiled);
        PLUMB_NOTE(batch, f, PLUMB_CARD_SWEPT, swept);
        PLUMB_NOTE(batch, f, PLUMB_CARD_IN_RANGE, in_range);
        PLUMB_NOTE(batch, f, PLUMB_CARD_SNAPPED, snapped.x, snapped.y, snapped.z);
        PLUMB_NOTE(batch, f, PLUMB_CARD_TILED, tiled.x, tiled.y, tiled.z);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_detail_kernels) = {.fragment = detail_fragment};
const plumb_shader_kernels PLUMB_KERNEL(plumb_detail_multi_kernels) = {.fragment = multi_fragment};
const plumb_shader_kernels PLUMB_KERNEL(plumb_faceted_kernels) = {.fragment = faceted_fragment};
const plumb_shader_kernels PLUMB_KERNEL(plumb_helper_card_kernels) = {.fragment = card_fragment};
