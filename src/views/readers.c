// The values that can be read from one fragment.
#include "views/built_in.h"

#include "raster/decals.h"

int plumb_read_watched(const plumb_sighting *sighting, plumb_vec4 *out)
{
    const plumb_material *material = sighting->material;
    if (plumb_seen_word(PLUMB_SEEN(sighting, value_place)) == 0 ||
        material->watched == PLUMB_NO_VALUE) {
        return 0;
    }
    const int components = material->watched == PLUMB_MIP_VALUE
                               ? 1
                               : material->shader->values[material->watched].components;
    *out = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, value), components);
    return components;
}

int plumb_read_albedo(const plumb_sighting *sighting, plumb_vec4 *out)
{
    *out = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, surface.albedo), 3);
    return 3;
}

int plumb_read_normal(const plumb_sighting *sighting, plumb_vec4 *out)
{
    const plumb_vec4 packed = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, result), 3);
    const plumb_vec4 *axes = sighting->batch->view->view_matrix.columns;
    const plumb_vec3 in_view = {2 * packed.x - 1, 2 * packed.y - 1, 2 * packed.z - 1};
    *out = (plumb_vec4){plumb_vec3_dot(plumb_vec4_xyz(axes[0]), in_view),
                        plumb_vec3_dot(plumb_vec4_xyz(axes[1]), in_view),
                        plumb_vec3_dot(plumb_vec4_xyz(axes[2]), in_view), 0};
    return 3;
}

int plumb_read_depth(const plumb_sighting *sighting, plumb_vec4 *out)
{
    const bool written = sighting->material->prepared.state.writes & PLUMB_WRITES_DEPTH;
    const float depth =
        written ? *PLUMB_SEEN(sighting, surface.depth) : *PLUMB_SEEN(sighting, fragcoord.z);
    const plumb_vec4 *back = sighting->batch->view->inv_projection_matrix.columns;
    out->x = -(back[2].z * depth + back[3].z) / (back[2].w * depth + back[3].w);
    return 1;
}

int plumb_read_uv(const plumb_sighting *sighting, plumb_vec4 *out)
{
    *out = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, uv), 2);
    return 2;
}

int plumb_read_uv2(const plumb_sighting *sighting, plumb_vec4 *out)
{
    *out = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, uv2), 2);
    return 2;
}

int plumb_read_part(const plumb_sighting *sighting, plumb_vec4 *out)
{
    out->x = (float)sighting->part;
    return 1;
}

int plumb_read_triangle(const plumb_sighting *sighting, plumb_vec4 *out)
{
    out->x = (float)sighting->primitive;
    return 1;
}

static bool reaches(const plumb_light *light, plumb_vec3 position)
{
    if (light->type == PLUMB_LIGHT_DIRECTIONAL) {
        return true;
    }
    const plumb_vec3 outward = plumb_vec3_sub(position, light->position);
    const float distance = plumb_vec3_length(outward);
    return distance < light->range &&
           (light->type != PLUMB_LIGHT_SPOT ||
            plumb_vec3_dot(outward, light->direction) > light->cos_angle * distance);
}

int plumb_read_light_count(const plumb_sighting *sighting, plumb_vec4 *out)
{
    const plumb_batch *batch = sighting->batch;
    const plumb_vec4 position = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, vertex), 3);
    const bool lit = !(batch->prepared->state.modes & PLUMB_MODE_UNSHADED);
    int count = 0;
    for (int i = 0; lit && i < batch->light_count; i++) {
        count += reaches(batch->lights[i], plumb_vec4_xyz(position));
    }
    out->x = (float)count;
    return 1;
}

int plumb_read_decal_count(const plumb_sighting *sighting, plumb_vec4 *out)
{
    const plumb_batch *batch = sighting->batch;
    const plumb_vec4 position = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, vertex), 3);
    int count = 0;
    for (int i = 0; i < batch->decal_count; i++) {
        count += plumb_decal_holds(batch->decals[i], plumb_vec4_xyz(position));
    }
    out->x = (float)count;
    return 1;
}

int plumb_read_decal_cover(const plumb_sighting *sighting, plumb_vec4 *out)
{
    out->x = sighting->batch->decal_count > 0 ? *PLUMB_SEEN(sighting, decal_cover) : 0;
    return 1;
}
