// Ramps, hard edges and a transparent surround: something for any 2D effect to act on.
#include "scene/built_in/built_in.h"

enum {
    WIDTH = 640,
    HEIGHT = 360,
    CELL = 40,
};

static plumb_status generate(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    PLUMB_TRY(plumb_image_create(WIDTH, HEIGHT, PLUMB_RGBA8, out, err));
    uint8_t *texel = (*out)->pixels;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++, texel += 4) {
            const bool inside = x >= CELL && x < WIDTH - CELL && y >= CELL && y < HEIGHT - CELL;
            texel[0] = (uint8_t)(255 * x / (WIDTH - 1));
            texel[1] = (uint8_t)(255 * y / (HEIGHT - 1));
            texel[2] = (x / CELL + y / CELL) % 2 ? 224 : 32;
            texel[3] = inside ? 255 : 0;
        }
    }
    return PLUMB_OK;
}

const plumb_picture plumb_test_card = {
    .name = "test_card",
    .doc = "Red and green ramps over a blue chequer, with a transparent border.",
    .layer_count = 1,
    .generate = generate,
};
