// The texels of a layer's first map.
#include "godot/octahedron.h"
#include "godot/radiance.h"
#include "godot/sky.h"

// Godot's maps hold half floats. This also keeps every texel finite.
#define GREATEST_HALF 65504.0f

// The centres of a run of texels. Every map's inside is a whole number of runs wide.
PLUMB_INLINE vec2w centres_from(int x, int y)
{
    return (vec2w){to_floatw(x + lane_indexw()) + 0.5f, splatw((float)y + 0.5f)};
}

PLUMB_INLINE vec3w direction_at(vec2w centre, int size)
{
    const float texel = 1.0f / (float)size;
    return octahedral_direction((vec2w){centre.x * texel, centre.y * texel});
}

PLUMB_INLINE void store_run(plumb_vec4 *texels, vec3w color)
{
    floatw rows[4] = {clampw(color.x, -GREATEST_HALF, GREATEST_HALF),
                      clampw(color.y, -GREATEST_HALF, GREATEST_HALF),
                      clampw(color.z, -GREATEST_HALF, GREATEST_HALF), splatw(1.0f)};
    transpose_quadsw(rows);
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        store_quad(&texels[lane], quad_ofw(rows[lane % 4], lane / 4));
    }
}

static void draw_sky(const radiance_store *store, plumb_radiance_map map)
{
    const plumb_sky *sky = &store->shared.sky;
    const int border = map.size / 10;
    for (int y = border; y < map.size - border; y++) {
        for (int x = border; x < map.size - border; x += PLUMB_LANES) {
            const vec2w centre = centres_from(x, y);
            const vec3w direction = direction_at(centre, map.size);
            store_run(&store->texels[map.first + y * map.size + x],
                      debanded(sky, PLUMB_KERNEL(plumb_godot_sky)(sky, &direction), centre));
        }
    }
}

// No texel's centre is straight up or down, so the frame is always defined.
PLUMB_INLINE vec3w blurred(const radiance_store *store, const radiance_filter *filter, vec3w normal)
{
    const vec3w tangent = normalize3w((vec3w){normal.z, splatw(0.0f), -normal.x});
    const mat3w frame = {{tangent, cross3w(normal, tangent), normal}};
    vec3w sum = splat3w((plumb_vec3){0});
    for (const radiance_tap *tap = filter->taps; tap < filter->taps + filter->count; tap++) {
        const plumb_radiance_map source = store->shared.maps[0][tap->level];
        const vec3w color =
            read_octahedral_map(store->texels, splat_intw(source.first), splat_intw(source.size),
                                octahedral_uv(transform3w(&frame, tap->direction)));
        sum = add3w(sum, scale3w(color, tap->weight));
    }
    return sum;
}

static void blur(const radiance_store *store, const radiance_filter *filter, plumb_radiance_map map)
{
    const int border = map.size / 10;
    for (int y = border; y < map.size - border; y++) {
        for (int x = border; x < map.size - border; x += PLUMB_LANES) {
            store_run(&store->texels[map.first + y * map.size + x],
                      blurred(store, filter, direction_at(centres_from(x, y), map.size)));
        }
    }
}

const plumb_radiance_kernels PLUMB_KERNEL(plumb_godot_radiance_kernels) = {.draw_sky = draw_sky,
                                                                           .blur = blur};
