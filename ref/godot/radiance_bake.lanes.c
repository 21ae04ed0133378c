// The texels of a layer's first map.
#include "godot/octahedron.h"
#include "godot/radiance.h"
#include "godot/sky.h"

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
    floatw rows[4] = {as_half(color.x), as_half(color.y), as_half(color.z), splatw(1.0f)};
    transpose_quadsw(rows);
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        store_quad(&texels[lane], quad_ofw(rows[lane % 4], lane / 4));
    }
}

static void draw_sky(const radiance_store *store, plumb_radiance_map map, int y)
{
    const plumb_sky *sky = &store->shared.sky;
    const int border = radiance_border_of(map);
    for (int x = border; x < map.size - border; x += PLUMB_LANES) {
        const vec2w centre = centres_from(x, y);
        const vec3w direction = direction_at(centre, map.size);
        store_run(
            &store->texels[map.first + y * map.size + x],
            debanded(NULL, sky, PLUMB_KERNEL(plumb_godot_sky)(NULL, sky, &direction), centre));
    }
}

// Godot's frame spins about the poles, but for the few texels nearest to them, which have another.
// Every floor reads just those, so the four nearest of a coarser map stand in for them.
PLUMB_INLINE mat3w frame_about(vec3w direction, int size)
{
    const floatw zero = splatw(0.0f);
    const floatw reach = maxw(1.5f / (OCTAHEDRON_SPAN * (float)size), 0.004472f);
    const maskw polar = direction.x * direction.x + direction.z * direction.z < reach * reach;
    const vec3w nearer = {direction.x * ((float)size / RADIANCE_SIZE), direction.y, direction.z};
    const vec3w normal = select3w(polar, normalize3w(nearer), direction);
    const vec3w tangent = normalize3w(
        select3w(polar, (vec3w){-normal.y, normal.x, zero}, (vec3w){normal.z, zero, -normal.x}));
    return (mat3w){{tangent, cross3w(normal, tangent), normal}};
}

PLUMB_INLINE vec3w blurred(const radiance_store *store, const radiance_filter *filter, mat3w frame)
{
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

static void blur(const radiance_store *store, const radiance_filter *filter, plumb_radiance_map map,
                 int y)
{
    const int border = radiance_border_of(map);
    for (int x = border; x < map.size - border; x += PLUMB_LANES) {
        const vec3w normal = direction_at(centres_from(x, y), map.size);
        store_run(&store->texels[map.first + y * map.size + x],
                  blurred(store, filter, frame_about(normal, map.size)));
    }
}

const plumb_radiance_kernels PLUMB_KERNEL(plumb_godot_radiance_kernels) = {.draw_sky = draw_sky,
                                                                           .blur = blur};
