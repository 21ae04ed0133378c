// The ports of display.gdshader, terminal.gdshader, projector.gdshader and ghosting.gdshader.
#ifndef PLUMB_REF_DISPLAYS_H
#define PLUMB_REF_DISPLAYS_H

#include "plumbline/maths.h"
#include "plumbline/registry.h"

plumb_status plumb_register_displays(plumb_registry *registry, plumb_error *err);

// The uniforms of blur.gdshaderinc. They come first in each block that has them.
typedef struct plumb_blur_params {
    plumb_sampler picture;
    float blur_start, blur_growth, blur_limit;
} plumb_blur_params;

typedef struct plumb_display_params {
    plumb_blur_params blur;
    plumb_vec3 off_color, on_color;
    float glow, reflectance, roughness;
} plumb_display_params;

typedef struct plumb_terminal_params {
    plumb_blur_params blur;
    plumb_vec3 phosphor_color;
    float glow, black_level, curvature, line_count, field_rate, interlace;
    float retrace_rate, retrace_strength;
} plumb_terminal_params;

typedef struct plumb_projector_params {
    plumb_blur_params blur;
    plumb_vec3 lens, target, up, surface_color;
    float throw_ratio, energy, black_level, defocus;
} plumb_projector_params;

typedef struct plumb_ghosting_params {
    plumb_sampler previous;
    float persistence;
} plumb_ghosting_params;

// Each shader that blurs has the first two values, and then its own.
enum {
    PLUMB_BLUR_SPREAD,
    PLUMB_BLUR_BLURRED,
    PLUMB_BLUR_VALUE_COUNT,
};

enum {
    PLUMB_DISPLAY_SHOWN = PLUMB_BLUR_VALUE_COUNT,
};

enum {
    PLUMB_TERMINAL_LINES = PLUMB_BLUR_VALUE_COUNT,
    PLUMB_TERMINAL_RETRACE,
    PLUMB_TERMINAL_RASTER,
};

enum {
    PLUMB_PROJECTOR_GATE = PLUMB_BLUR_VALUE_COUNT,
    PLUMB_PROJECTOR_BEAM,
};

enum {
    PLUMB_GHOSTING_CURRENT,
    PLUMB_GHOSTING_GHOST,
};

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_display_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_terminal_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_projector_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_ghosting_kernels);

#endif
