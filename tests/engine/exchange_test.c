// The Godot back end, with shell scripts in Godot's place. They get the project as $2.
#include "gpu/godot/godot.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <sys/stat.h>

#define PICTURE PLUMB_SOURCE_DIR "/tests/godot/truth/alpha.godot.png"

static plumb_error err;

static plumb_godot *open_with_script(const char *body)
{
    const char *program = scratch_write("godot", format_text("#!/bin/sh\n%s\n", body));
    cr_assert_eq(chmod(program, 0755), 0);
    plumb_godot *godot = NULL;
    cr_assert_eq(plumb_godot_open(program, test_registry(), &godot, &err), PLUMB_OK);
    return godot;
}

static size_t add(plumb_godot *godot, const char *scene)
{
    size_t ticket = 0;
    cr_assert_eq(plumb_godot_add(godot, load_shot(scene, NULL), &ticket, &err), PLUMB_OK, "%s",
                 err.message);
    return ticket;
}

static const char *answer(const char *version, const char *renderer, const char *shots)
{
    return format_text(
        "echo '{\"version\": \"%s\", \"renderer\": \"%s\", \"shots\": [%s]}' > \"$2/results.json\"",
        version, renderer, shots);
}

Test(godot_exchange, a_missing_program_is_an_error_with_advice)
{
    plumb_godot *godot = NULL;
    cr_assert_eq(plumb_godot_open(scratch_path("absent"), test_registry(), &godot, &err), PLUMB_OK);
    cr_expect_eq(plumb_godot_run(godot, &err), PLUMB_ERROR_NOT_FOUND);
    cr_expect_not_null(strstr(err.message, "--godot"));
    plumb_godot_close(godot);
}

Test(godot_exchange, a_run_that_exits_well_but_answers_nothing_fails_with_its_output)
{
    plumb_godot *godot = open_with_script("echo 'no display here' >&2");
    add(godot, "{}");
    cr_expect_eq(plumb_godot_run(godot, &err), PLUMB_ERROR_IO);
    cr_expect_not_null(strstr(err.message, "no display here"));
    plumb_godot_close(godot);
}

Test(godot_exchange, a_picture_drawn_after_an_error_is_not_given)
{
    plumb_godot *godot = open_with_script(
        format_text("for i in 0 1 2; do cp '" PICTURE "' \"$2/$i.png\"; done\n%s",
                    answer("4.6.3-stable", "forward_plus",
                           "{}, {\"error\": \"bad shader\"}, {\"lacks\": \"mirror\"}")));
    const plumb_status expected[] = {PLUMB_OK, PLUMB_ERROR_INPUT, PLUMB_ERROR_UNSUPPORTED};
    for (size_t i = 0; i < 3; i++) {
        cr_assert_eq(add(godot, "{}"), i);
    }
    cr_assert_eq(plumb_godot_run(godot, &err), PLUMB_OK, "%s", err.message);
    const plumb_godot_build build = plumb_godot_get_build(godot);
    cr_expect_str_eq(build.version, "4.6.3-stable");
    cr_expect_str_eq(build.renderer, "forward_plus");
    for (size_t i = 0; i < 3; i++) {
        plumb_image *image = NULL;
        cr_expect_eq(plumb_godot_get_picture(godot, i, &image, &err), expected[i]);
        cr_expect_eq(image != NULL, i == 0);
        plumb_image_destroy(image);
    }
    plumb_godot_close(godot);
}

Test(godot_exchange, only_4_6_forward_plus_counts_as_modelled)
{
    cr_expect(plumb_godot_is_modelled("Godot 4.6.3-stable, forward_plus, llvmpipe"));
    cr_expect(plumb_godot_is_modelled("Godot 4.6-stable, forward_plus, llvmpipe"));
    cr_expect_not(plumb_godot_is_modelled("Godot 4.6.3-stable, mobile, llvmpipe"));
    cr_expect_not(plumb_godot_is_modelled("Godot 4.6.3-stable, gl_compatibility, llvmpipe"));
    cr_expect_not(plumb_godot_is_modelled("Godot 4.5.1-stable, forward_plus, llvmpipe"));
    cr_expect_not(plumb_godot_is_modelled("Godot 4.60-stable, forward_plus, llvmpipe"));
}

Test(godot_exchange, ports_and_generated_assets_are_sent_in_forms_that_godot_reads)
{
    plumb_godot *godot = open_with_script(
        format_text("cp \"$2\"/* '%s'\n%s", scratch_folder(), answer("", "", "{}")));
    add(godot,
        "{'materials': {'inside': 'building'}, 'objects': [{'mesh': 'room', 'material': 'inside'},"
        "{'mesh': 'sphere', 'material': {'shader': 'standard', 'params': {'albedo_texture': "
        "'test_card'}}}]}");
    cr_assert_eq(plumb_godot_run(godot, &err), PLUMB_OK, "%s", err.message);
    plumb_godot_close(godot);
    const char *job = read_test_file(scratch_path("0.json"), NULL);
    cr_expect_not_null(strstr(job, "building.gdshader\",\"params\":{\"patterns\":[\"/"));
    cr_expect_not_null(strstr(job, "\"uv2s\":[["));
    cr_expect_not_null(strstr(job, "\"mesh\":\"sphere\",\"material\":{\"shader\":\"standard\""));
    cr_expect_null(strstr(job, "test_card"));
    cr_expect(scratch_has("picture-0-7.png") && scratch_has("picture-1-0.png") &&
              scratch_has("run.gd"));
}
