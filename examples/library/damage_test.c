// Tests of a game's shader, with Plumbline as a library.
#include <criterion/criterion.h>
#include <plumbline/suite.h>

#include <stdio.h>

static plumb_registry *registry;
static plumb_context *context;
static plumb_scene *scene;
static plumb_error err;

#define ASSERT_OK(call) cr_assert_eq(call, PLUMB_OK, "%s", err.message)

static void set_up(void)
{
    ASSERT_OK(plumb_registry_create(&registry, &err));
    ASSERT_OK(plumb_register_reference(registry, &err));
    ASSERT_OK(plumb_register_gdshader(registry, &err));
    ASSERT_OK(plumb_context_create(registry, NULL, &context, &err));
    ASSERT_OK(plumb_scene_open("bar.scene.json", &scene, &err));
}

static void tear_down(void)
{
    plumb_scene_destroy(scene);
    plumb_context_destroy(context);
    plumb_registry_destroy(registry);
}

TestSuite(damage, .init = set_up, .fini = tear_down);

static int green_columns(int health_percent)
{
    char set[64];
    snprintf(set, sizeof set, "materials.bar.params.health=%de-2", health_percent);
    const plumb_shot_options options = {.sets = (const char *[]){set}, .set_count = 1};
    plumb_image *image = NULL;
    ASSERT_OK(plumb_scene_render(context, scene, &options, &image, &err));

    const uint8_t *row = (const uint8_t *)image->pixels + 4 * image->width * (image->height / 2);
    int count = 0;
    for (int x = 0; x < image->width; x++) {
        count += row[4 * x + 1] == 255;
    }
    plumb_image_destroy(image);
    return count;
}

Test(damage, each_percent_of_health_is_one_green_column)
{
    for (int percent = 0; percent <= 100; percent += 5) {
        cr_expect_eq(green_columns(percent), percent, "at %d%%", percent);
    }
}

// As `plumbline test . --originals`.
Test(damage, every_shot_matches_its_golden)
{
    const plumb_suite_options options = {.mode = PLUMB_SUITE_ORIGINALS};
    plumb_results *results = NULL;
    ASSERT_OK(plumb_suite_run(registry, ".", &options, &results, &err));
    for (const plumb_case *shot = results->cases; shot < results->cases + results->count; shot++) {
        cr_expect(plumb_verdict_passes(shot->verdict), "%s: %s", shot->name, shot->message);
    }
    plumb_results_destroy(results);
}
