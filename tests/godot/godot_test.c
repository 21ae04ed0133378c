// Holds every shot of every scene under tests/godot to the picture that Godot drew of it. Run with
// --verbose for the figures of each.
#include "base/files.h"
#include "base/folders.h"
#include "godot/agreement.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <string.h>

#define FOLDER PLUMB_SOURCE_DIR "/tests/godot"
#define SCENE_SUFFIX ".scene.json"
#define CAPTURE_SUFFIX ".godot.png"

static const agreement standard_limit = {.close = 0.998, .mean = 0.2};
// Shaders have hard edges of their own, on which a last bit decides a pixel.
static const agreement shader_limit = {.close = 0.995, .mean = 0.3};

static void expect_capture(const plumb_image *actual, const char *name, agreement limit)
{
    plumb_error err;
    plumb_image *capture = NULL;
    if (plumb_image_load(format_text(FOLDER "/%s" CAPTURE_SUFFIX, name), &capture, &err)) {
        cr_expect_fail("%s; make it with tools/godot/capture", err.message);
        return;
    }
    const agreement found = measure_agreement(actual, capture);
    const char *figures = format_text("%s: %.3f%% within 2 levels, mean %.3f, max %d", name,
                                      100 * found.close, found.mean, found.max);
    cr_log_info("%s", figures);
    cr_expect(found.close >= limit.close && found.mean <= limit.mean, "%s", figures);
    plumb_image_destroy(capture);
}

static void check_shot(const plumb_scene *scene, const char *shot, const char *name,
                       agreement limit)
{
    plumb_error err;
    plumb_image *actual = NULL;
    if (plumb_scene_render(test_context(), scene, &(plumb_shot_options){.shot = shot}, &actual,
                           &err)) {
        cr_expect_fail("%s", err.message);
        return;
    }
    expect_capture(actual, name, limit);
    plumb_image_destroy(actual);
}

// Returns the number of shots.
static size_t check_scene(const char *file)
{
    const char *path = format_text(FOLDER "/%s", file);
    const char *stem = format_text("%.*s", (int)(strlen(file) - strlen(SCENE_SUFFIX)), file);
    const char *text = read_test_file(path, NULL);
    const agreement limit = strstr(text, ".gdshader") ? shader_limit : standard_limit;
    plumb_error err;
    plumb_scene *scene = NULL;
    cr_assert_eq(plumb_scene_open(path, &scene, &err), PLUMB_OK, "%s", err.message);
    const size_t count = plumb_scene_shot_count(scene);
    for (size_t i = 0; i < count; i++) {
        const char *shot = plumb_scene_shot_name(scene, i);
        check_shot(scene, shot, format_text("%s.%s", stem, shot), limit);
    }
    if (count == 0) {
        check_shot(scene, NULL, stem, limit);
    }
    plumb_scene_destroy(scene);
    return count > 0 ? count : 1;
}

Test(godot, every_scene_matches_its_capture)
{
    plumb_error err;
    plumb_arena arena = {0};
    plumb_path_list files = {0};
    cr_assert_eq(plumb_folder_list(&arena, FOLDER, true, &files, &err), PLUMB_OK, "%s",
                 err.message);
    size_t shots = 0;
    size_t captures = 0;
    for (size_t i = 0; i < files.count; i++) {
        captures += plumb_path_has_extension(files.items[i], CAPTURE_SUFFIX);
        if (plumb_path_has_extension(files.items[i], SCENE_SUFFIX)) {
            shots += check_scene(files.items[i]);
        }
    }
    cr_expect(shots > 0 && shots == captures, "%zu shots have %zu captures", shots, captures);
    plumb_arena_free(&arena);
}
