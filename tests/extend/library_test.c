// What a program that links the library, or that has left its build folder, can rely on.
#include "plumbline/suite.h"
#include "support/flat_scene.h"
#include "support/program.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    CALLERS = 6
};

// Between them: ports, the interpreter, generated textures and lights.
static const char *const scene_paths[] = {
    PLUMB_SOURCE_DIR "/golden/building/parlour.scene.json",
    PLUMB_SOURCE_DIR "/examples/library/bar.scene.json",
    PLUMB_SOURCE_DIR "/examples/library/damage.gdshader",
};

typedef struct caller {
    pthread_t thread;
    const plumb_registry *registry;
    const plumb_scene *scene;
    bool originals;
    const char *missing;
    plumb_image *image;
    plumb_error err, refusal;
} caller;

static void *call(void *argument)
{
    caller *self = argument;
    const plumb_shot_options options = {.width = 48, .height = 32, .originals = self->originals};
    plumb_context *context = NULL;
    if (plumb_context_create(self->registry, &(plumb_context_options){.threads = 2}, &context,
                             &self->err) == PLUMB_OK) {
        plumb_scene_render(context, self->scene, &options, &self->image, &self->err);
    }
    plumb_image *none = NULL;
    plumb_image_load(self->missing, &none, &self->refusal);
    plumb_context_destroy(context);
    return NULL;
}

Test(library, threads_share_a_registry_and_scenes)
{
    plumb_scene *scenes[PLUMB_COUNT(scene_paths)];
    for (size_t i = 0; i < PLUMB_COUNT(scenes); i++) {
        cr_assert_eq(plumb_scene_open(scene_paths[i], &scenes[i], NULL), PLUMB_OK);
    }
    caller alone[CALLERS], together[CALLERS];
    for (size_t i = 0; i < CALLERS; i++) {
        together[i] = alone[i] = (caller){.registry = test_registry(),
                                          .scene = scenes[i / 2],
                                          .originals = i % 2,
                                          .missing = format_text("missing-%zu.png", i)};
    }
    // These come first, so that anything set up on first use is set up in the crowd.
    for (size_t i = 0; i < CALLERS; i++) {
        cr_assert_eq(pthread_create(&together[i].thread, NULL, call, &together[i]), 0);
    }
    for (size_t i = 0; i < CALLERS; i++) {
        pthread_join(together[i].thread, NULL);
    }
    for (size_t i = 0; i < CALLERS; i++) {
        call(&alone[i]);
        cr_assert(alone[i].image && together[i].image, "%s", together[i].err.message);
        cr_expect(!plumb_compare_is_blank(alone[i].image));
        cr_expect_eq(plumb_compare_images(alone[i].image, together[i].image).pixels, 0);
        cr_expect(strstr(together[i].refusal.message, together[i].missing));
        plumb_image_destroy(alone[i].image);
        plumb_image_destroy(together[i].image);
    }
    for (size_t i = 0; i < PLUMB_COUNT(scenes); i++) {
        plumb_scene_destroy(scenes[i]);
    }
}

// The check of the library's imports cannot see what libpng and the rest would print for it.
Test(library, bad_input_is_reported_and_nothing_is_printed)
{
    size_t size = 0;
    char *png = read_test_file(PLUMB_SOURCE_DIR "/examples/library/bar.golden.png", &size);
    write_flat_scene("suite/cut.scene.json", RED, NULL);
    scratch_write_bytes("suite/cut.golden.png", png, size / 2);
    png[size - 20] ^= 1;
    write_flat_scene("suite/flipped.scene.json", RED, NULL);
    scratch_write_bytes("suite/flipped.golden.png", png, size);
    scratch_write("suite/syntax.scene.json", "{\"format\": 1,,");
    scratch_copy("suite/bar.scene.json", scene_paths[1]);
    scratch_write("suite/damage.gdshader", "shader_type spatial; void fragment() { nonsense }");

    const int log = open(scratch_path("printed"), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const int out = dup(STDOUT_FILENO), errors = dup(STDERR_FILENO);
    cr_assert(dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0);
    plumb_results *results = NULL;
    const plumb_status status =
        plumb_suite_run(test_registry(), scratch_path("suite"), NULL, &results, NULL);
    fflush(NULL);
    cr_assert(dup2(out, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0);

    cr_assert_eq(status, PLUMB_OK);
    cr_expect_eq(results->failed, 4);
    cr_expect_str_empty(read_test_file(scratch_path("printed"), NULL));
    plumb_results_destroy(results);
}

Test(built_in, a_program_reads_the_source_tree_only_from_its_build_folder)
{
    cr_assert_eq(run_shell("cp " PLUMB_PROGRAM " moved").status, 0);
    const char *probe =
        "probe " PLUMB_SOURCE_DIR "/golden/building/parlour.scene.json 8 8 --size 16x16";
    cr_expect(strstr(run_plumbline("%s", probe).out, "/ref/building/building.gdshaderinc:"));
    cr_expect(strstr(run_shell(format_text("./moved %s", probe)).out,
                     " /plumbline-built-in/building/building.gdshaderinc:"));

    static const char *const paths[] = {"/godot/.././window/window.gdshader",
                                        "window/gone.gdshader", "../../window/window.gdshader"};
    for (size_t i = 0; i < PLUMB_COUNT(paths); i++) {
        const program_run run = run_shell(
            format_text("./moved render /plumbline-built-in/%s --size 8x8 -o a.png", paths[i]));
        cr_expect(i == 0 ? run.status == 0 : strstr(run.err, "cannot read") != NULL, "%s: %s",
                  paths[i], run.err);
    }
}
