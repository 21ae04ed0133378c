// The ports of window.gdshader and clear_window.gdshader.
#ifndef PLUMB_REF_WINDOW_H
#define PLUMB_REF_WINDOW_H

#include "plumbline/maths.h"
#include "plumbline/shader.h"

extern const plumb_shader plumb_window_shader, plumb_clear_window_shader;

typedef struct plumb_window_params {
    plumb_vec3 glass_color, glow_color;
    float glow_energy, fade_start, fade_end;
    plumb_vec3 house_position, house_size;
    float house_yaw;
    float near_opacity; // of a clear window
} plumb_window_params;

enum {
    PLUMB_WINDOW_GLOW,
    PLUMB_WINDOW_OUTSIDE,
    PLUMB_WINDOW_FADE,
    PLUMB_WINDOW_INDOORS,
    PLUMB_WINDOW_COVER, // of a clear window
    PLUMB_WINDOW_VALUE_COUNT,
};

// Where each varying starts.
enum {
    PLUMB_WINDOW_LAMP = 0,
    PLUMB_WINDOW_PANE_OUTSIDE = 3,
    PLUMB_WINDOW_PANE_FADE,
    PLUMB_WINDOW_CAMERA_INDOORS,
    PLUMB_WINDOW_FLAT_VARYINGS,
};

PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_window_kernels);
PLUMB_DECLARE_KERNELS(struct plumb_shader_kernels, plumb_clear_window_kernels);

#endif
