// GradientTexture1D and GradientTexture2D.
#include "assets/tres/gradient.h"

#include <math.h>
#include <string.h>

// Godot's numbering.
enum {
    FILL_LINEAR,
    FILL_RADIAL,
    FILL_SQUARE
};
enum {
    REPEAT_NONE,
    REPEAT_AGAIN,
    REPEAT_MIRROR
};

typedef struct layout {
    bool is_2d;
    int width, height, hdr;
    int fill, repeat;
    plumb_vec2 from, to;
} layout;

static float length_of(plumb_vec2 v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static float longer_side(plumb_vec2 v)
{
    return fabsf(v.x) > fabsf(v.y) ? fabsf(v.x) : fabsf(v.y);
}

static float fill_offset(const layout *shape, plumb_vec2 at)
{
    const plumb_vec2 from = shape->from;
    const plumb_vec2 span = {shape->to.x - from.x, shape->to.y - from.y};
    const plumb_vec2 away = {at.x - from.x, at.y - from.y};
    if (span.x == 0 && span.y == 0) {
        return 0;
    }
    if (shape->fill == FILL_RADIAL) {
        return length_of(away) / length_of(span);
    }
    if (shape->fill == FILL_SQUARE) {
        return longer_side(away) / longer_side(span);
    }
    // `along` is the answer, but Godot measures to the nearest point, which rounds differently.
    const float along = (span.x * away.x + span.y * away.y) / (span.x * span.x + span.y * span.y);
    const plumb_vec2 reached = {(from.x + span.x * along) - from.x,
                                (from.y + span.y * along) - from.y};
    return copysignf(length_of(reached) / length_of(span), along);
}

static float offset_at(const layout *shape, int x, int y)
{
    const plumb_vec2 at = {x ? (float)x / (float)(shape->width - 1) : 0,
                           y ? (float)y / (float)(shape->height - 1) : 0};
    if (!shape->is_2d) {
        return at.x;
    }
    const float offset = fill_offset(shape, at);
    if (shape->repeat == REPEAT_AGAIN) {
        return offset - floorf(offset);
    }
    if (shape->repeat == REPEAT_MIRROR) {
        const float phase = fabsf(offset) - 2 * floorf(fabsf(offset) / 2);
        return phase > 1 ? 2 - phase : phase;
    }
    return plumb_saturate(offset);
}

static plumb_status read_layout(const plumb_resource *texture, layout *out, plumb_error *err)
{
    const bool is_2d = strcmp(texture->type, "GradientTexture2D") == 0;
    *out =
        (layout){.is_2d = is_2d, .width = is_2d ? 64 : 256, .height = is_2d ? 64 : 1, .to = {1, 0}};
    PLUMB_TRY(plumb_resource_int(texture, "width", 1, PLUMB_MAX_IMAGE_SIZE, &out->width, err));
    PLUMB_TRY(plumb_resource_int(texture, "use_hdr", 0, 1, &out->hdr, err));
    if (!is_2d) {
        return PLUMB_OK;
    }
    PLUMB_TRY(plumb_resource_int(texture, "height", 1, PLUMB_MAX_IMAGE_SIZE, &out->height, err));
    PLUMB_TRY(plumb_resource_int(texture, "fill", 0, FILL_SQUARE, &out->fill, err));
    PLUMB_TRY(plumb_resource_int(texture, "repeat", 0, REPEAT_MIRROR, &out->repeat, err));
    PLUMB_TRY(plumb_resource_vec2(texture, "fill_from", &out->from, err));
    return plumb_resource_vec2(texture, "fill_to", &out->to, err);
}

static void store(plumb_image *image, size_t texel, plumb_rgba color, bool rounds_down)
{
    if (image->format == PLUMB_RGBA_FLOAT) {
        memcpy((float *)image->pixels + 4 * texel, color.channels, sizeof color.channels);
        return;
    }
    for (size_t c = 0; c < 4; c++) {
        const float channel = plumb_saturate(color.channels[c]);
        ((uint8_t *)image->pixels)[4 * texel + c] =
            rounds_down ? (uint8_t)((double)channel * 255) : (uint8_t)roundf(channel * 255);
    }
}

plumb_status plumb_bake_gradient(const plumb_resource *texture, plumb_image **out, plumb_error *err)
{
    *out = NULL;
    plumb_resource resource;
    PLUMB_TRY(plumb_resource_child(texture, "gradient", "Gradient", &resource, err));
    if (!resource.path) {
        return PLUMB_OK;
    }
    plumb_gradient gradient;
    layout shape;
    PLUMB_TRY(plumb_gradient_read(&resource, &gradient, err));
    PLUMB_TRY(read_layout(texture, &shape, err));
    PLUMB_TRY(plumb_resource_new_image(texture, shape.width, shape.height,
                                       shape.hdr ? PLUMB_RGBA_FLOAT : PLUMB_RGBA8, out, err));
    // Godot fills a 2D texture of one colour by another route, which rounds down.
    const bool rounds_down = shape.is_2d && gradient.count <= 1;
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            const plumb_rgba color = plumb_gradient_sample(&gradient, offset_at(&shape, x, y));
            store(*out, (size_t)y * shape.width + x, color, rounds_down);
        }
    }
    return PLUMB_OK;
}
