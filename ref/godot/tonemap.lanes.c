// The port of tonemap.gdshader.
#include "godot/steps.h"
#include "plumbline/lane_maths.h"

// Far into every curve's shoulder, and low enough for its square to be finite.
#define BRIGHTEST 1e9f

// Reinhard 2002, equation 4.
PLUMB_INLINE floatw reinhard(floatw x, float white_squared)
{
    const floatw scaled = white_squared * x;
    return (scaled + x * x) / (scaled + white_squared);
}

// Hable 2010, with an exposure bias of 2 folded into the constants.
PLUMB_INLINE floatw hable(floatw x)
{
    return (x * (0.88f * x + 0.06f) + 0.002f) / (x * (0.88f * x + 0.6f) + 0.06f) - 1.0f / 30.0f;
}

// Stephen Hill's fit of the ACES reference and output transforms.
PLUMB_INLINE floatw hill(floatw x)
{
    return (x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.432951f) + 0.238081f);
}

#define ACES_BIAS 1.8f

PLUMB_INLINE vec3w aces(vec3w color)
{
    static const plumb_mat3 into = {{{0.59719f, 0.076f, 0.0284f},
                                     {0.35458f, 0.90834f, 0.13383f},
                                     {0.04823f, 0.01566f, 0.83777f}}};
    static const plumb_mat3 out_of = {{{1.60475f, -0.10208f, -0.00327f},
                                       {-0.53108f, 1.10813f, -0.07276f},
                                       {-0.07367f, -0.00605f, 1.07602f}}};
    const vec3w biased = scale3w(color, ACES_BIAS);
    const vec3w wide = transform3w(&into, biased);
    const vec3w curved = {hill(wide.x), hill(wide.y), hill(wide.z)};
    return transform3w(&out_of, curved);
}

#define MIDDLE_GREY 0.18f

// Allen Pestaluky's curve is a power toe and a Reinhard shoulder, which meet at middle grey.
PLUMB_INLINE floatw agx_shoulder(floatw x, float contrast, float reach)
{
    const floatw over = x - MIDDLE_GREY;
    const floatw rise = contrast * over;
    return minw(MIDDLE_GREY + (1.0f - MIDDLE_GREY) * (rise + over * over * reach) / (1.0f + rise),
                1.0f);
}

enum {
    AGX_GROUPS = 16 // at a time
};

// In place. The toe's long chain of operations is cut into loops, so that the CPU overlaps more.
static void agx_curve(floatw *channels, int count, float contrast, float shoulder_reach)
{
    floatw inputs[3 * AGX_GROUPS];
    floatw powers[3 * AGX_GROUPS];
    int dark[3 * AGX_GROUPS];
    int dark_count = 0;
    for (int i = 0; i < count; i++) {
        inputs[dark_count] = channels[i];
        dark[dark_count] = i;
        dark_count += anyw(channels[i] < MIDDLE_GREY);
        channels[i] = agx_shoulder(channels[i], contrast, shoulder_reach);
    }
    for (int i = 0; i < dark_count; i++) {
        powers[i] = plumb_log2_of_pow(inputs[i] * (1.0f / MIDDLE_GREY), splatw(contrast));
    }
    for (int i = 0; i < dark_count; i++) {
        powers[i] = exp2w(powers[i]);
    }
    for (int i = 0; i < dark_count; i++) {
        const floatw toe = minw(powers[i] / (powers[i] + 41.0f / 9.0f), 1.0f);
        channels[dark[i]] = selectw(inputs[i] < MIDDLE_GREY, toe, channels[dark[i]]);
    }
}

PLUMB_INLINE vec3w exposed(vec3w color, float exposure)
{
    return (vec3w){clampw(color.x * exposure, 0.0f, BRIGHTEST),
                   clampw(color.y * exposure, 0.0f, BRIGHTEST),
                   clampw(color.z * exposure, 0.0f, BRIGHTEST)};
}

static void tonemap_linear(float exposure, vec3w *colors, int count)
{
    for (int i = 0; i < count && exposure != 1.0f; i++) {
        colors[i] = scale3w(colors[i], exposure);
    }
}

static void tonemap_reinhard(float exposure, float white, vec3w *colors, int count)
{
    const float squared = white * white;
    for (int i = 0; i < count; i++) {
        const vec3w c = exposed(colors[i], exposure);
        colors[i] = (vec3w){reinhard(c.x, squared), reinhard(c.y, squared), reinhard(c.z, squared)};
    }
}

static void tonemap_filmic(float exposure, float white, vec3w *colors, int count)
{
    const floatw scale = 1.0f / hable(splatw(white));
    for (int i = 0; i < count; i++) {
        const vec3w c = exposed(colors[i], exposure);
        colors[i] = (vec3w){hable(c.x) * scale, hable(c.y) * scale, hable(c.z) * scale};
    }
}

static void tonemap_aces(float exposure, float white, vec3w *colors, int count)
{
    const floatw scale = 1.0f / hill(splatw(white * ACES_BIAS));
    for (int i = 0; i < count; i++) {
        colors[i] = scale3w(aces(exposed(colors[i], exposure)), scale);
    }
}

static void tonemap_agx(const plumb_environment *environment, float white, vec3w *colors, int count)
{
    static const plumb_mat3 inset = {{{0.5448147f, 0.1404169f, 0.0888104f},
                                      {0.3737874f, 0.7541376f, 0.1788718f},
                                      {0.0813979f, 0.1054455f, 0.7323178f}}};
    static const plumb_mat3 outset = {{{1.9648874f, -0.2993134f, -0.1643527f},
                                       {-0.8559885f, 1.326398f, -0.238184f},
                                       {-0.1088989f, -0.0270846f, 1.4025367f}}};
    const float span = (white > 2.0f ? white : 2.0f) - MIDDLE_GREY;
    for (int i = 0; i < count; i++) {
        const vec3w color = exposed(colors[i], environment->exposure);
        colors[i] = transform3w(&inset, color);
    }
    for (int first = 0; first < count; first += AGX_GROUPS) {
        agx_curve((floatw *)&colors[first], 3 * plumb_lesser(count - first, AGX_GROUPS),
                  environment->contrast, 1.0f / (span * span));
    }
    for (int i = 0; i < count; i++) {
        const vec3w curved = colors[i];
        colors[i] = transform3w(&outset, curved);
    }
}

void PLUMB_KERNEL(plumb_godot_tonemap)(const plumb_environment *environment, vec3w *colors,
                                       int count)
{
    const float white = clampw(environment->white, 1.0f, BRIGHTEST)[0];
    switch (environment->tonemap) {
    case PLUMB_TONEMAP_LINEAR:
        tonemap_linear(environment->exposure, colors, count);
        break;
    case PLUMB_TONEMAP_REINHARD:
        tonemap_reinhard(environment->exposure, white, colors, count);
        break;
    case PLUMB_TONEMAP_FILMIC:
        tonemap_filmic(environment->exposure, white, colors, count);
        break;
    case PLUMB_TONEMAP_ACES:
        tonemap_aces(environment->exposure, white, colors, count);
        break;
    case PLUMB_TONEMAP_AGX:
        tonemap_agx(environment, white, colors, count);
        break;
    }
}
