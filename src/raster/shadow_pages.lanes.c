// What becomes of a page's depths: rounding to 16 bits, and an omni light's cube as paraboloids.
#include "raster/shadow_pages.h"
#include "plumbline/shadow_texels.h"
#include "raster/tile.h"

PLUMB_INLINE uintw rounded(floatw depth)
{
    return (uintw)to_int_in_rangew(saturatew(depth) * (float)PLUMB_ATLAS_NEAREST + 0.5f);
}

static void pack(const float *depths, uint32_t *words)
{
    const floatw *from = (const floatw *)depths;
    uintw *to = (uintw *)words;
    for (int row = 0; row < TILE_QUADS_ACROSS; row += 2, from += TILE_GROUPS_ACROSS) {
        for (int group = 0; group < TILE_GROUPS_ACROSS; group++, from++) {
            *to++ = rounded(from[0]) | rounded(from[TILE_GROUPS_ACROSS]) << 16;
        }
    }
}

// Where a direction meets the cube.
typedef struct cube_point {
    intw face;
    vec2w at;            // from -1 to 1
    floatw inverse_axis; // of the direction's part along the face's axis
} cube_point;

PLUMB_INLINE cube_point on_cube(vec3w to)
{
    const vec3w size = {absw(to.x), absw(to.y), absw(to.z)};
    const maskw on_x = (size.x >= size.y) & (size.x >= size.z);
    const maskw on_y = ~on_x & (size.y >= size.z);
    const floatw axis = selectw(on_x, to.x, selectw(on_y, -to.y, to.z));
    const floatw inverse = 1.0f / axis;
    const floatw scale = absw(inverse);
    return (cube_point){
        .face = select_intw(on_x, 0, select_intw(on_y, 2, 4)) - (axis < 0.0f),
        .at = {selectw(on_x, -to.z, to.x) * selectw(on_y, scale, inverse),
               selectw(on_y, to.z * inverse, to.y * scale)},
        .inverse_axis = scale,
    };
}

// The distance to the nearest caster, in lengths of `to`.
PLUMB_INLINE floatw distance_in_cube(plumb_shadow_reader *reader, const plumb_light *light,
                                     vec3w to)
{
    const plumb_vec2 *corners = light->shadow->corners;
    const float size = light->shadow->size / 2;
    const cube_point point = on_cube(to);
    const maskw second = point.face >= 3;
    const intw third = point.face - (second & 3);
    const vec2w corner = {
        selectw(second, corners[1].x, corners[0].x) + to_floatw(PLUMB_FACE_ACROSS(third)) * size,
        selectw(second, corners[1].y, corners[0].y) + to_floatw(PLUMB_FACE_DOWN(third)) * size};
    const vec2w at = {corner.x + (point.at.x + 1.0f) * (size / 2),
                      corner.y + (point.at.y + 1.0f) * (size / 2)};
    const plumb_footprint around =
        plumb_footprintw(reader, PLUMB_ATLAS_CUBES, at, corner, size, splat_intw(-1));
    const floatw depth = plumb_footprint_blendw(&around);
    return point.inverse_axis * (PLUMB_LAMP_NEAR * light->range) /
           (PLUMB_LAMP_NEAR + depth * (light->range - PLUMB_LAMP_NEAR));
}

// From -1 to 1 over all but a border of one texel.
PLUMB_INLINE floatw across_paraboloid(intw texel, float size)
{
    const floatw centered = (to_floatw(texel) + 0.5f) * (2 / size) - 1.0f;
    return clampw(centered * (1 + 2 / size), -1.0f, 1.0f);
}

static void unfold(plumb_shadow_reader *reader, const plumb_shadow_map *map, plumb_point from,
                   float *depths)
{
    const plumb_light light = *map->light;
    const float size = light.shadow->size;
    const float side = (float)map->paraboloid_side;
    floatw *out = (floatw *)depths;
    for (int top = from.y; top < from.y + PLUMB_TILE_SIZE; top += 2) {
        const floatw y = across_paraboloid(lane_yw() + top, size);
        for (int left = from.x; left < from.x + PLUMB_TILE_SIZE; left += GROUP_WIDTH) {
            const floatw x = across_paraboloid(lane_xw() + left, size);
            const floatw height = 0.5f - 0.5f * (x * x + y * y);
            const floatw steps = distance_in_cube(reader, &light, (vec3w){x, y, side * height});
            *out++ = 1.0f - steps * (1.0f - height) * (1 / light.range);
        }
    }
}

const plumb_shadow_kernels PLUMB_KERNEL(plumb_shadow_stage) = {.pack = pack, .unfold = unfold};
