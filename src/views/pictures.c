// The values that belong to a pixel rather than to one fragment. The background has them too.
#include "views/built_in.h"
#include "views/study.h"

static const plumb_debug_view no_view;

static void clear(plumb_field *field, int components)
{
    const size_t count = plumb_region_size(field->region);
    memset(field->values, 0, count * sizeof *field->values);
    memset(field->components, components, count);
}

static plumb_status add_linear_light(const plumb_subject *subject, float factor, plumb_field *field,
                                     plumb_error *err)
{
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_subject_render(subject, &no_view, PLUMB_RGBA_FLOAT, &image, err));
    const plumb_vec4 *light = image->pixels;
    for (size_t i = 0; i < plumb_region_size(field->region); i++) {
        field->values[i].x += factor * light[i].x;
        field->values[i].y += factor * light[i].y;
        field->values[i].z += factor * light[i].z;
    }
    plumb_image_destroy(image);
    return PLUMB_OK;
}

plumb_status plumb_measure_color(const plumb_subject *subject, const plumb_debug_view *view,
                                 plumb_field *field, plumb_error *err)
{
    (void)view;
    clear(field, 3);
    return add_linear_light(subject, 1, field, err);
}

// The picture with this light and no other, less the picture with none.
plumb_status plumb_measure_light(const plumb_subject *subject, const plumb_debug_view *view,
                                 plumb_field *field, plumb_error *err)
{
    clear(field, 3);
    const plumb_subject alone = plumb_subject_lit_by(subject, view->light, 1);
    const plumb_subject dark = plumb_subject_lit_by(subject, 0, 0);
    PLUMB_TRY(add_linear_light(&alone, 1, field, err));
    return add_linear_light(&dark, -1, field, err);
}

// Luma with the weights of Rec. 709, which sum to 10,000, so that grey level n is n / 255.
plumb_status plumb_measure_brightness(const plumb_subject *subject, const plumb_debug_view *view,
                                      plumb_field *field, plumb_error *err)
{
    (void)view;
    clear(field, 1);
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_subject_render(subject, &no_view, PLUMB_RGBA8, &image, err));
    const uint8_t *pixel = image->pixels;
    for (size_t i = 0; i < plumb_region_size(field->region); i++, pixel += 4) {
        field->values[i].x =
            (float)(2126 * pixel[0] + 7152 * pixel[1] + 722 * pixel[2]) / (10000 * 255.0f);
    }
    plumb_image_destroy(image);
    return PLUMB_OK;
}

static void count_fragment(void *context, const plumb_sighting *sighting)
{
    plumb_field *field = context;
    field->values[plumb_sighting_index(sighting, field->region)].x +=
        sighting->culled ? 0.0f : 1.0f;
}

plumb_status plumb_measure_overdraw(const plumb_subject *subject, const plumb_debug_view *view,
                                    plumb_field *field, plumb_error *err)
{
    (void)view;
    clear(field, 1);
    const plumb_observer observer = {.see = count_fragment,
                                     .context = field,
                                     .unlit = true,
                                     .at_centers = true,
                                     .sees_losers = true};
    return plumb_study(subject, NULL, 0, &observer, err);
}
