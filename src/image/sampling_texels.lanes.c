// texelFetch and textureGather, which read texels without mixing them.
#include "plumbline/sampling.h"

#include "image/sampling_filter.h"

PLUMB_INLINE maskw is_below(intw index, intw count)
{
    return (uintw)index < (uintw)count;
}

void PLUMB_KERNEL(plumb_sample_fetch)(const plumb_texture *texture, const intw at[4], vec4w *out)
{
    maskw inside = is_below(at[3], splat_intw(texture->size.levels));
    const intw level = at[3] & inside;
    const level_lanes place = level_of_each_lane(texture, level);
    const intw layer = texture->kind == PLUMB_TEXTURE_2D ? (intw){0} : at[2];
    const intw layers = texture->kind == PLUMB_TEXTURE_3D ? depth_at(texture, level)
                                                          : (intw)splat_intw(texture->size.layers);
    inside &= is_below(at[0], whole_texels(place.width_subtexels)) &
              is_below(at[1], whole_texels(place.height_subtexels)) & is_below(layer, layers);
    const intw index = texel_index(&place, (at[0] & inside) + 1, (at[1] & inside) + 1) +
                       layer_offset(&place, layer & inside);
    *out = select_texel(inside, read_texel(texture, index), (vec4w){0});
}

// The two columns or rows around a coordinate, counted from the border. A filter may read the wrong
// neighbour where its weight is 0, or swap the two in a mirror; here each is wrapped by itself.
static void neighbours(floatw wrapped, floatw unwrapped, plumb_wrap wrap, int size, intw out[2])
{
    floatw u = wrapped;
    if (wrap == PLUMB_WRAP_MIRROR) {
        u = 2.0f * wrap_coordinate(0.5f * unwrapped, PLUMB_WRAP_REPEAT);
    }
    const intw position = linear_position(u, splatw((float)(size * SUBTEXELS)), PLUMB_WRAP_REPEAT);
    for (int i = 0; i < 2; i++) {
        out[i] = (position >> SUBTEXEL_BITS) + i;
        if (wrap != PLUMB_WRAP_REPEAT) {
            const intw most = wrap == PLUMB_WRAP_CLAMP ? splat_intw(size) : 2 * size + 1 - out[i];
            out[i] = max_intw(min_intw(out[i], most), splat_intw(1));
        }
    }
}

void PLUMB_KERNEL(plumb_sample_gather)(const plumb_sampler *sampler, const vec4w *at, int channel,
                                       vec4w *out)
{
    const plumb_texture *texture = sampler->texture;
    const texture_point point = locate_point(sampler, at);
    const level_lanes place = level_of_each_quad(texture->levels, (intw){0});
    intw x[2];
    intw y[2];
    neighbours(point.u, at->x, point.wrap_u, texture->size.width, x);
    neighbours(point.v, at->y, point.wrap_v, texture->size.height, y);
    floatw corners[4];
    for (int i = 0; i < 4; i++) {
        const intw index = texel_index(&place, x[i % 2], y[i / 2]);
        const vec4w texel = read_texel(texture, index + layer_offset(&place, point.layer));
        corners[i] = (floatw[]){texel.x, texel.y, texel.z, texel.w}[channel & 3];
    }
    *out = (vec4w){corners[2], corners[3], corners[1], corners[0]};
}
