#include "building/shapes.h"

#define CASING 0.1f
#define BAR 0.03f

// Takes its bounds from the opening's lower left corner.
static void add_part(plumb_kit *kit, plumb_vec3 origin, plumb_vec3 low, plumb_vec3 high)
{
    plumb_kit_add_block(kit, (plumb_block){.low = plumb_vec3_add(origin, low),
                                           .high = plumb_vec3_add(origin, high),
                                           .role = PLUMB_ROLE_FRAME,
                                           .crevice = 0.3f});
}

void plumb_kit_add_window_frame(plumb_kit *kit, plumb_vec3 low, plumb_vec2 size)
{
    // The casing laps the opening's edge, and goes back into the wall as its reveal.
    const float lap = 0.02f, back = -0.14f, front = 0.04f;
    const float right = size.x - lap, top = size.y - lap;
    add_part(kit, low, (plumb_vec3){-CASING, lap, back}, (plumb_vec3){lap, top, front});
    add_part(kit, low, (plumb_vec3){right, lap, back}, (plumb_vec3){size.x + CASING, top, front});
    add_part(kit, low, (plumb_vec3){-CASING, top, back},
             (plumb_vec3){size.x + CASING, size.y + CASING, front});
    add_part(kit, low, (plumb_vec3){-CASING - 0.04f, -0.04f, back},
             (plumb_vec3){size.x + CASING + 0.04f, lap, front + 0.06f});

    const float mullion = 0.5f * (size.x - BAR);
    add_part(kit, low, (plumb_vec3){mullion, lap, -0.02f}, (plumb_vec3){mullion + BAR, top, 0.03f});
    for (int i = 1; i <= 2; i++) {
        const float transom = size.y * (float)i / 3.0f - 0.5f * BAR;
        add_part(kit, low, (plumb_vec3){lap, transom, -0.015f},
                 (plumb_vec3){right, transom + BAR, 0.025f});
    }
}

typedef struct frame_params {
    plumb_vec2 size;
} frame_params;

static plumb_status generate(const void *params, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec2 size = ((const frame_params *)params)->size;
    plumb_kit kit = {0};
    plumb_kit_add_window_frame(&kit, (plumb_vec3){-0.5f * size.x, -0.5f * size.y, 0.0f}, size);
    return plumb_kit_finish(&kit, out, err);
}

static const plumb_param table[] = {
    PLUMB_SHAPE_PARAM(frame_params, size, 2, 0.2, 10, "the opening's width and height", 1, 1.3),
};

const plumb_shape plumb_window_frame_shape =
    PLUMB_SHAPE("window_frame", frame_params, table, generate,
                "A window's casing, sill and bars, facing +z and centred on the opening");
