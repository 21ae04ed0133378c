// The values that belong to a pixel rather than to one fragment. The background has them too.
#include "raster/shadows.h"
#include "views/built_in.h"
#include "views/study.h"

static const plumb_debug_view no_view;

static void clear(plumb_field *field, int components)
{
    const size_t count = plumb_region_size(field->region);
    memset(field->values, 0, count * sizeof *field->values);
    memset(field->components, components, count);
}

static void add_picture(const plumb_image *image, float factor, plumb_field *field)
{
    const plumb_vec4 *light = image->pixels;
    for (size_t i = 0; i < plumb_region_size(field->region); i++) {
        field->values[i].x += factor * light[i].x;
        field->values[i].y += factor * light[i].y;
        field->values[i].z += factor * light[i].z;
    }
}

plumb_status plumb_measure_color(const plumb_subject *subject, const plumb_debug_view *view,
                                 plumb_field *field, plumb_error *err)
{
    (void)view;
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_subject_render(subject, &no_view, PLUMB_RGBA_FLOAT, &image, err));
    clear(field, 3);
    add_picture(image, 1, field);
    plumb_image_destroy(image);
    return PLUMB_OK;
}

plumb_status plumb_subject_light_share(const plumb_subject *subject, size_t light,
                                       plumb_image **dark, plumb_field *field, plumb_error *err)
{
    const plumb_subject alone = plumb_subject_lit_by(subject, light, 1);
    const plumb_subject unlit = plumb_subject_lit_by(subject, 0, 0);
    PLUMB_TRY(plumb_measure_color(&alone, &no_view, field, err));
    PLUMB_TRY(*dark ? PLUMB_OK
                    : plumb_subject_render(&unlit, &no_view, PLUMB_RGBA_FLOAT, dark, err));
    add_picture(*dark, -1, field);
    return PLUMB_OK;
}

plumb_status plumb_measure_light(const plumb_subject *subject, const plumb_debug_view *view,
                                 plumb_field *field, plumb_error *err)
{
    plumb_image *dark = NULL;
    const plumb_status status = plumb_subject_light_share(subject, view->light, &dark, field, err);
    plumb_image_destroy(dark);
    return status;
}

// As many lamps as always find their full size in the shadow atlas. A sun needs all of its own.
enum {
    LAMPS_AT_ONCE = 4
};

typedef struct suspects {
    plumb_light lights[LAMPS_AT_ONCE];
    plumb_light_label labels[LAMPS_AT_ONCE];
    plumb_shadow_settings shadows[LAMPS_AT_ONCE];
    size_t count;
} suspects;

static plumb_status default_shadow_of(const plumb_light *light, const plumb_light_label *label,
                                      plumb_shadow_settings *out, plumb_error *err)
{
    *out = plumb_default_shadow(light->type);
    out->angle_degrees = plumb_acos(light->cos_angle) * (180 / PLUMB_PI);
    plumb_mat4_look_at((plumb_vec3){0}, light->direction, &out->transform);
    const plumb_vec3 at = light->position;
    out->transform.columns[3] = (plumb_vec4){at.x, at.y, at.z, 1};
    return light->type != PLUMB_LIGHT_SPOT || light->cos_angle > 0.001f
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                            "\"leak\" needs a shadow for light %zu, and a spot of 90 degrees or "
                            "more can have none",
                            label->index);
}

// Adds the picture with these lights alone, less the same with their shadows; and empties them.
static plumb_status add_leak(const plumb_subject *subject, suspects *group, plumb_field *field,
                             plumb_error *err)
{
    plumb_subject lit = *subject;
    lit.frame.lights = group->lights;
    lit.frame.light_labels = group->labels;
    lit.frame.light_count = group->count;
    lit.frame.lights_before = lit.frame.lights_after = 0;
    group->count = 0;
    plumb_image *open = NULL, *shadowed = NULL;
    plumb_status status = plumb_subject_render(&lit, &no_view, PLUMB_RGBA_FLOAT, &open, err);
    for (size_t i = 0; i < lit.frame.light_count && status == PLUMB_OK; i++) {
        status = default_shadow_of(&group->lights[i], &group->labels[i], &group->shadows[i], err);
        group->lights[i].shadow_settings = &group->shadows[i];
    }
    if (status == PLUMB_OK) {
        status = plumb_subject_render(&lit, &no_view, PLUMB_RGBA_FLOAT, &shadowed, err);
    }
    // The difference comes first, so that a pixel with no shadow gains exactly nothing.
    for (size_t i = 0; status == PLUMB_OK && i < plumb_region_size(field->region); i++) {
        const plumb_vec4 all = ((plumb_vec4 *)open->pixels)[i];
        const plumb_vec4 direct = ((plumb_vec4 *)shadowed->pixels)[i];
        field->values[i].x += all.x - direct.x;
        field->values[i].y += all.y - direct.y;
        field->values[i].z += all.z - direct.z;
    }
    plumb_image_destroy(open);
    plumb_image_destroy(shadowed);
    return status;
}

plumb_status plumb_measure_leak(const plumb_subject *subject, const plumb_debug_view *view,
                                plumb_field *field, plumb_error *err)
{
    (void)view;
    clear(field, 3);
    const plumb_frame *frame = &subject->frame;
    suspects lamps = {0}, sun = {0};
    for (size_t i = 0; i < frame->light_count; i++) {
        if (frame->lights[i].shadow_settings) {
            continue;
        }
        suspects *group = frame->lights[i].type == PLUMB_LIGHT_DIRECTIONAL ? &sun : &lamps;
        group->lights[group->count] = frame->lights[i];
        group->labels[group->count++] = frame->light_labels[i];
        if (group == &sun || group->count == LAMPS_AT_ONCE) {
            PLUMB_TRY(add_leak(subject, group, field, err));
        }
    }
    return lamps.count > 0 ? add_leak(subject, &lamps, field, err) : PLUMB_OK;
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
