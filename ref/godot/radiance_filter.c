// Godot's filtered importance sampling of GGX (Krivanek and Colbert 2008), as a list of taps.
#include "godot/radiance.h"

#include <math.h>

// The van der Corput sequence in base 2.
static float radical_inverse(int index)
{
    float sum = 0;
    for (int bit = 0; index >> bit != 0; bit++) {
        sum += (float)(index >> bit & 1) / (float)(2 << bit);
    }
    return sum;
}

static void add_tap(radiance_filter *filter, radiance_tap tap)
{
    // The octahedron is 512 texels across at the finest level, and covers 4 pi steradians.
    const float texel_radians = sqrtf(4 * PLUMB_PI) / 512 * (float)(1 << tap.level);
    for (radiance_tap *near = filter->taps; near < filter->taps + filter->count; near++) {
        const plumb_vec3 gap = plumb_vec3_sub(tap.direction, near->direction);
        if (near->level == tap.level &&
            plumb_vec3_length(gap) < filter->merged_texels * texel_radians) {
            near->weight += tap.weight;
            near->direction =
                plumb_vec3_add(near->direction, plumb_vec3_scale(gap, tap.weight / near->weight));
            return;
        }
    }
    filter->taps[filter->count++] = tap;
}

// The level whose texels are as large as the sample's share of the lobe. Godot counts it from the
// finest level, but reads a chain that starts at the second.
static float level_of_sample(float cos_squared, float alpha_squared, int samples)
{
    const float spread = cos_squared * (alpha_squared - 1) + 1;
    const float density = alpha_squared / (PLUMB_PI * spread * spread) / 4 + 0.0001f;
    const float sample_steradians = 1 / ((float)samples * density + 0.0001f);
    const float texel_steradians = 4 * PLUMB_PI / (RADIANCE_SIZE * RADIANCE_SIZE);
    const float level = 1 + 0.5f * plumb_log2(sample_steradians / texel_steradians);
    const float last = PLUMB_RADIANCE_LEVELS - 1;
    return level > last ? last : level > 1 ? level : 1;
}

static void add_sample(radiance_filter *filter, int index, int samples, float alpha_squared)
{
    const float share = radical_inverse(index);
    const float cos_squared = (1 - share) / (1 + (alpha_squared - 1) * share);
    const float height = 2 * cos_squared - 1;
    if (height <= 0) {
        return;
    }
    const float radius = 2 * sqrtf(cos_squared * (1 - cos_squared));
    const float turn = 2 * PLUMB_PI * (float)index / (float)samples;
    const plumb_vec3 direction = {radius * plumb_cos(turn), radius * plumb_sin(turn), height};
    const float level = level_of_sample(cos_squared, alpha_squared, samples);
    const float coarser = level - floorf(level);
    add_tap(filter, (radiance_tap){direction, height * (1 - coarser), (int)level});
    if (coarser > 0) {
        add_tap(filter, (radiance_tap){direction, height * coarser, (int)level + 1});
    }
}

void plumb_godot_radiance_filter(int layer, float merged_texels, radiance_filter *out)
{
    const int roughest = PLUMB_RADIANCE_LAYERS - 1;
    const float roughness = (float)(layer * layer) / (float)(roughest * roughest);
    const float alpha = roughness * roughness;
    const int samples = layer == roughest ? MOST_RADIANCE_TAPS / 2 : MOST_RADIANCE_TAPS / 4;
    out->merged_texels = merged_texels;
    out->count = 0;
    for (int i = 0; i < samples; i++) {
        add_sample(out, i, samples, alpha * alpha);
    }
    float total = 0;
    for (int i = 0; i < out->count; i++) {
        total += out->taps[i].weight;
    }
    for (int i = 0; i < out->count; i++) {
        out->taps[i].weight /= total;
    }
}
