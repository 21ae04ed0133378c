#include "support/shots.h"

#include "scene/binding.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each test is a process of its own.
static struct {
    plumb_registry *registry;
    plumb_context *context;
    plumb_shot *shot;
    plumb_image *image;
} held;

static void release(void)
{
    plumb_image_destroy(held.image);
    plumb_shot_destroy(held.shot);
    plumb_context_destroy(held.context);
    plumb_registry_destroy(held.registry);
}

plumb_registry *new_registry(void)
{
    plumb_registry *registry = NULL;
    cr_assert_eq(plumb_registry_create(&registry, NULL), PLUMB_OK);
    cr_assert_eq(plumb_register_reference(registry, NULL), PLUMB_OK);
    cr_assert_eq(plumb_register_gdshader(registry, NULL), PLUMB_OK);
    return registry;
}

plumb_registry *test_registry(void)
{
    if (!held.registry) {
        held.registry = new_registry();
        cr_assert_eq(atexit(release), 0);
    }
    return held.registry;
}

plumb_context *test_context(void)
{
    const plumb_context_options options = {.threads = 1};
    if (!held.context) {
        cr_assert_eq(plumb_context_create(test_registry(), &options, &held.context, NULL),
                     PLUMB_OK);
    }
    return held.context;
}

static plumb_status try_load(const char *path, const plumb_shot_options *options, plumb_error *err)
{
    plumb_shot_destroy(held.shot);
    held.shot = NULL;
    plumb_scene *scene = NULL;
    PLUMB_TRY(plumb_scene_open(path, &scene, err));
    const plumb_status status = plumb_shot_load(test_context(), scene, options, &held.shot, err);
    plumb_scene_destroy(scene);
    return status;
}

const plumb_shot *load_shot_file(const char *path, const plumb_shot_options *options)
{
    plumb_error err = {0};
    cr_assert_eq(try_load(path, options, &err), PLUMB_OK, "%s", err.message);
    return held.shot;
}

const plumb_shot *load_shot(const char *text, const plumb_shot_options *options)
{
    return load_shot_file(scratch_write_json("test.scene.json", text), options);
}

const plumb_image *render_shot(const plumb_shot *shot)
{
    plumb_error err = {0};
    plumb_image_destroy(held.image);
    cr_assert_eq(plumb_shot_render(test_context(), shot, &held.image, &err), PLUMB_OK, "%s",
                 err.message);
    return held.image;
}

plumb_field *field_of(const plumb_shot *shot, const char *key)
{
    plumb_field *field = NULL;
    plumb_error err;
    cr_assert_eq(plumb_shot_field(test_context(), shot, key, NULL, &field, &err), PLUMB_OK, "%s",
                 err.message);
    return field;
}

void expect_file_refusal(const char *path, const plumb_shot_options *options, const char *wanted)
{
    plumb_error err = {"it loaded"};
    const plumb_status status = try_load(path, options, &err);
    cr_expect(status != PLUMB_OK && strstr(err.message, wanted), "wanted <%s>, got <%s>", wanted,
              err.message);
}

void expect_refusal(const char *text, const plumb_shot_options *options, const char *wanted)
{
    expect_file_refusal(scratch_write_json("test.scene.json", text), options, wanted);
}

const plumb_material *drawn_material(const plumb_shot *shot, size_t draw)
{
    cr_assert_lt(draw, shot->frame.draw_count);
    return &shot->frame.materials[shot->frame.draws[draw].material];
}

const void *param_of(const plumb_material *material, const char *name)
{
    const plumb_param *param =
        plumb_param_find(material->shader->params, material->shader->param_count, name);
    cr_assert_not_null(param, "no parameter %s", name);
    return param ? (const char *)material->params + param->offset : NULL;
}

void expect_floats(const char *label, const void *actual, const double *wanted, size_t count)
{
    cr_assert_not_null(actual, "%s", label);
    for (size_t i = 0; i < count; i++) {
        float value = 0;
        memcpy(&value, (const char *)actual + i * sizeof value, sizeof value);
        cr_expect(fabs(value - wanted[i]) < 1e-5, "%s[%zu] is %g, not %g", label, i, value,
                  wanted[i]);
    }
}
