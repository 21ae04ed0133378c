#include "texture/spec.h"
#include "support/pixels.h"

#include <math.h>

static int axis_count(const spec_texture *texture)
{
    return texture->options.kind == PLUMB_TEXTURE_3D ? 3 : 2;
}

static double stored_at(const spec_level *level, const int at[3], int channel)
{
    return level->stored[4 * (at[0] + level->size[0] * (at[1] + level->size[1] * at[2])) + channel];
}

static void halve(const spec_texture *texture, const spec_level *from, spec_level *to)
{
    const int axes = axis_count(texture);
    for (int axis = 0; axis < 3; axis++) {
        to->size[axis] = from->size[axis] / (axis < axes && from->size[axis] > 1 ? 2 : 1);
    }
    for (int i = 0; i < 4 * to->size[0] * to->size[1] * to->size[2]; i++) {
        double mean = 0;
        for (int corner = 0; corner < 1 << axes; corner++) {
            int at[3] = {i / 4 % to->size[0], i / 4 / to->size[0] % to->size[1],
                         i / 4 / to->size[0] / to->size[1]};
            for (int axis = 0; axis < axes; axis++) {
                at[axis] = from->size[axis] > 1 ? 2 * at[axis] + (corner >> axis & 1) : 0;
            }
            mean += stored_at(from, at, i % 4) / (1 << axes);
        }
        to->stored[i] = texture->format == PLUMB_RGBA_FLOAT ? mean : floor(mean + 0.5);
    }
}

void spec_build_levels(spec_texture *texture)
{
    spec_level *last = texture->levels;
    while (texture->options.mipmaps &&
           (last->size[0] > 1 || last->size[1] > 1 || last->size[axis_count(texture) - 1] > 1)) {
        halve(texture, last, last + 1);
        last++;
    }
    texture->level_count = (int)(last - texture->levels) + 1;
}

static int wrap_index(int i, int size, plumb_wrap wrap)
{
    if (wrap == PLUMB_WRAP_CLAMP) {
        return (int)fmin(fmax(i, 0), size - 1);
    }
    const int period = wrap == PLUMB_WRAP_MIRROR ? 2 * size : size;
    const int m = (i % period + period) % period;
    return m < size ? m : period - 1 - m;
}

double spec_texel(const spec_texture *texture, const plumb_sampler_state *state, int level,
                  const int at[3], int channel)
{
    int wrapped[3];
    for (int axis = 0; axis < 3; axis++) {
        wrapped[axis] =
            wrap_index(at[axis], texture->levels[level].size[axis],
                       axis < axis_count(texture) ? state->wrap[axis] : PLUMB_WRAP_CLAMP);
    }
    const double stored = stored_at(&texture->levels[level], wrapped, channel);
    if (texture->format == PLUMB_RGBA_FLOAT) {
        return stored;
    }
    const double c = stored / (texture->format == PLUMB_RGBA8 ? 255 : 65535);
    return texture->options.srgb && channel < 3 ? decode_srgb(c) : c;
}

static double sample_level(const spec_texture *texture, const plumb_sampler_state *state,
                           const double at[3], int level, plumb_filter filter, int channel)
{
    double sum = 0;
    for (int corner = 0; corner < 1 << axis_count(texture); corner++) {
        int index[3] = {0, 0, (int)nearbyint(at[2])};
        double weight = 1;
        for (int axis = 0; axis < axis_count(texture); axis++) {
            const double texels = at[axis] * texture->levels[level].size[axis];
            const double position = filter == PLUMB_FILTER_NEAREST ? floor(texels) : texels - 0.5;
            const int second = corner >> axis & 1;
            index[axis] = (int)floor(position) + second;
            weight *= second ? position - floor(position) : 1 - (position - floor(position));
        }
        sum += weight * spec_texel(texture, state, level, index, channel);
    }
    return sum;
}

double spec_sample_lod(const spec_texture *texture, const plumb_sampler_state *state,
                       const double at[3], double lod, int channel)
{
    const plumb_filter filter = lod <= 0 ? state->magnify : state->minify;
    lod = fmin(fmax(lod, 0), state->mip == PLUMB_MIP_NONE ? 0 : texture->level_count - 1);
    if (state->mip == PLUMB_MIP_NEAREST) {
        lod = ceil(lod + 0.5) - 1;
    }
    const double share = lod - floor(lod);
    return (1 - share) * sample_level(texture, state, at, (int)floor(lod), filter, channel) +
           share * sample_level(texture, state, at, (int)ceil(lod), filter, channel);
}

double spec_sample_grad(const spec_texture *texture, const plumb_sampler_state *state,
                        const double at[3], const double steps[2][3], double bias, int channel)
{
    double lengths[2] = {0, 0};
    for (int axis = 0; axis < axis_count(texture); axis++) {
        for (int i = 0; i < 2; i++) {
            lengths[i] = hypot(lengths[i], steps[i][axis] * texture->levels[0].size[axis]);
        }
    }
    const int longer = lengths[0] > lengths[1] ? 0 : 1;
    const double ratio = fmin(lengths[longer] / lengths[1 - longer], fmax(state->anisotropy, 1));
    const int taps = (int)ceil(ratio);
    double sum = 0;
    for (int tap = 0; tap < taps; tap++) {
        double moved[3] = {at[0], at[1], at[2]};
        for (int axis = 0; axis < axis_count(texture); axis++) {
            moved[axis] += ((tap + 1.0) / (taps + 1) - 0.5) * steps[longer][axis];
        }
        sum +=
            spec_sample_lod(texture, state, moved, log2(lengths[longer] / ratio) + bias, channel);
    }
    return sum / taps;
}
