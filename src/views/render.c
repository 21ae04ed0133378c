// A region of the picture or of a view, as an image in any format.
#include "base/float_mode.h"
#include "raster/srgb_table.h"
#include "views/built_in.h"

#include <stdlib.h>

// NaN gives 0.
static uint16_t level_of(float value, float greatest)
{
    const float at_least_zero = value > 0 ? value : 0;
    return (uint16_t)((at_least_zero < 1 ? at_least_zero : 1) * greatest + 0.5f);
}

void plumb_paint_pixel(const plumb_built_in *style, plumb_painted object, plumb_vec3 value,
                       uint8_t out[3])
{
    const plumb_vec3 color = style->paint(object, value);
    out[0] = (uint8_t)level_of(color.x, UINT8_MAX);
    out[1] = (uint8_t)level_of(color.y, UINT8_MAX);
    out[2] = (uint8_t)level_of(color.z, UINT8_MAX);
}

static plumb_vec3 channels_of(const plumb_field *field, size_t index)
{
    const plumb_vec4 value = field->values[index];
    return field->components[index] == 1 ? (plumb_vec3){value.x, value.x, value.x}
                                         : plumb_vec4_xyz(value);
}

static void paint_colors(const plumb_field *field, uint8_t *pixel)
{
    plumb_srgb_table srgb;
    plumb_srgb_table_init(&srgb);
    for (size_t i = 0; i < plumb_region_size(field->region); i++, pixel += 4) {
        const plumb_vec4 color = field->values[i];
        const intw levels = plumb_srgb_levelw(&srgb, (floatw){color.x, color.y, color.z, 1});
        for (int channel = 0; channel < 4; channel++) {
            pixel[channel] = (uint8_t)levels[channel];
        }
    }
}

static bool repeats_neighbour(const plumb_field *field, size_t index)
{
    if (index == 0 || field->parts[index] != field->parts[index - 1] ||
        field->components[index] != field->components[index - 1]) {
        return false;
    }
    const plumb_vec4 *value = &field->values[index];
    return value->x == value[-1].x && value->y == value[-1].y && value->z == value[-1].z;
}

static void paint(const plumb_frame *frame, const plumb_debug_view *view, const plumb_field *field,
                  uint8_t *pixel)
{
    const plumb_built_in *style = view->built_in ? view->built_in : plumb_own_value_style(3);
    if (style->is_color) {
        paint_colors(field, pixel);
        return;
    }
    const plumb_palette palette = plumb_palette_of(frame);
    for (size_t i = 0; i < plumb_region_size(field->region); i++, pixel += 4) {
        if (repeats_neighbour(field, i)) {
            memcpy(pixel, pixel - 4, 4);
            continue;
        }
        memcpy(pixel, (uint8_t[]){0, 0, 0, UINT8_MAX}, 4);
        if (field->components[i]) {
            const plumb_painted object = {plumb_frame_object_name(frame, field->parts[i]),
                                          &palette};
            plumb_paint_pixel(style, object, channels_of(field, i), pixel);
        }
    }
}

static void copy_values(const plumb_field *field, plumb_vec4 *pixels)
{
    for (size_t i = 0; i < plumb_region_size(field->region); i++) {
        const plumb_vec3 value = channels_of(field, i);
        pixels[i] = (plumb_vec4){value.x, value.y, value.z, field->components[i] ? 1.0f : 0.0f};
    }
}

static plumb_status render_view(const plumb_subject *subject, const plumb_debug_view *view,
                                plumb_image *image, plumb_error *err)
{
    plumb_field *field = NULL;
    // The mean of two surfaces' values would be a value of neither.
    PLUMB_TRY(plumb_subject_field(subject, view, true, &field, err));
    if (image->format == PLUMB_RGBA8) {
        paint(&subject->frame, view, field, image->pixels);
    } else {
        copy_values(field, image->pixels);
    }
    free(field);
    return PLUMB_OK;
}

static plumb_status render_picture(const plumb_subject *subject, plumb_image *image,
                                   plumb_error *err)
{
    const plumb_frame *frame = &subject->frame;
    if (image->width == frame->width && image->height == frame->height) {
        return plumb_renderer_draw(subject->renderer, frame, image, err);
    }
    plumb_image *whole = NULL;
    PLUMB_TRY(plumb_image_create(frame->width, frame->height, image->format, &whole, err));
    const plumb_status status = plumb_renderer_draw(subject->renderer, frame, whole, err);
    const size_t pixel_size = image->format == PLUMB_RGBA8 ? 4 : sizeof(plumb_vec4);
    const size_t row_size = (size_t)image->width * pixel_size;
    for (int y = 0; status == PLUMB_OK && y < image->height; y++) {
        const size_t first = (size_t)(frame->region.y + y) * frame->width + frame->region.x;
        memcpy((char *)image->pixels + y * row_size, (char *)whole->pixels + first * pixel_size,
               row_size);
    }
    plumb_image_destroy(whole);
    return status;
}

// In place, since each channel shrinks.
static void narrow_to_16_bits(plumb_image *image)
{
    const fenv_t callers = plumb_float_mode_enter();
    for (size_t i = 0; i < 4 * (size_t)image->width * image->height; i++) {
        float channel = 0;
        memcpy(&channel, (char *)image->pixels + i * sizeof channel, sizeof channel);
        const uint16_t level = level_of(channel, UINT16_MAX);
        memcpy((char *)image->pixels + i * sizeof level, &level, sizeof level);
    }
    plumb_float_mode_leave(&callers);
    image->format = PLUMB_RGBA16;
}

plumb_status plumb_subject_draw(const plumb_subject *subject, const plumb_debug_view *view,
                                plumb_image *image, plumb_error *err)
{
    const fenv_t callers = plumb_float_mode_enter();
    const plumb_status status = plumb_debug_view_is_set(view)
                                    ? render_view(subject, view, image, err)
                                    : render_picture(subject, image, err);
    plumb_float_mode_leave(&callers);
    return status;
}

plumb_status plumb_subject_render(const plumb_subject *subject, const plumb_debug_view *view,
                                  plumb_pixel_format format, plumb_image **out, plumb_error *err)
{
    const plumb_region region = subject->frame.region;
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_image_create(region.width, region.height,
                                 format == PLUMB_RGBA8 ? format : PLUMB_RGBA_FLOAT, &image, err));
    const plumb_status status = plumb_subject_draw(subject, view, image, err);
    if (status == PLUMB_OK && format == PLUMB_RGBA16) {
        narrow_to_16_bits(image);
    }
    if (status == PLUMB_OK) {
        *out = image;
    } else {
        plumb_image_destroy(image);
    }
    return status;
}
