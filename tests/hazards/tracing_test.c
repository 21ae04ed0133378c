#include "base/folders.h"
#include "hazards/traced.h"
#include "plumbline/compare.h"
#include "plumbline/hazards.h"
#include "support/random_program.h"
#include "support/scratch.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static void expect_same_picture(const char *path, const plumb_shot *shot, gd_trace_purpose purpose)
{
    plumb_traced_frame traced;
    plumb_image *image = NULL;
    plumb_error err;
    cr_assert(plumb_trace_shot(test_context(), shot, &(gd_trace){.purpose = purpose}, &traced,
                               &err) == PLUMB_OK &&
                  plumb_subject_render(&traced.subject, &(plumb_debug_view){0}, PLUMB_RGBA8, &image,
                                       &err) == PLUMB_OK,
              "%s", err.message);
    cr_expect(plumb_compare_images(render_shot(shot), image).pixels == 0, "%s, purpose %d", path,
              purpose);
    plumb_image_destroy(image);
    plumb_arena_free(&traced.arena);
}

// These scenes go through the whole language.
Test(tracing, marks_never_change_a_pixel)
{
    static const char folder[] = PLUMB_SOURCE_DIR "/tests/godot/language";
    plumb_arena arena = {0};
    plumb_path_list files = {0};
    cr_assert(plumb_folder_list(&arena, folder, false, &files, NULL) == PLUMB_OK);
    int scenes = 0;
    for (size_t i = 0; i < files.count; i++) {
        if (strstr(files.items[i], ".scene.json")) {
            const char *path = format_text("%s/%s", folder, files.items[i]);
            const plumb_shot *shot = load_shot_file(path, &(plumb_shot_options){.originals = true});
            expect_same_picture(path, shot, GD_TRACE_FLOW);
            expect_same_picture(path, shot, GD_TRACE_HAZARDS);
            scenes++;
        }
    }
    cr_expect(scenes >= 10);
    plumb_arena_free(&arena);
}

Test(tracing, marks_never_change_what_a_random_program_gives)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        random_program *program = make_random_program(seed, seed % 2);
        const char *code = random_program_code(program);
        const char *path = scratch_write(
            format_text("%u.gdshader", seed),
            format_text("shader_type spatial; render_mode unshaded;\n"
                        "void vertex() { UV.x *= 128.0; }\n"
                        "%.*s ALBEDO = vec3(float(r & 255u), float(r >> 8u), 0.0) / 255.0; }",
                        (int)(strrchr(code, '}') - code), code));
        const plumb_shot *shot =
            load_shot_file(path, &(plumb_shot_options){.width = 64, .height = 36});
        expect_same_picture(path, shot, GD_TRACE_FLOW);
        expect_same_picture(path, shot, GD_TRACE_HAZARDS);
        free(program);
    }
}

Test(tracing, lines_say_what_holds_code_and_what_ran)
{
    scratch_write("a.gdshader", "shader_type spatial;\n"
                                "uniform bool red;\n"
                                "float unused() { return 1.0; }\n"
                                "void fragment() {\n"
                                "    // a comment\n"
                                "    if (red) {\n"
                                "        ALBEDO.g = 0.0;\n"
                                "    }\n"
                                "    METALLIC = red\n"
                                "        ? 1.0\n"
                                "        : 0.0;\n"
                                "}\n");
    const plumb_shot *shot = load_shot(
        "{'format': 1, 'size': [8, 8], 'camera': {'position': [0, 0, 1], 'look_at': [0, 0, 0]},"
        " 'objects': [{'mesh': 'quad', 'material': {'shader': 'a.gdshader'}}]}",
        NULL);
    plumb_code_lines *found = NULL;
    cr_assert(plumb_shot_lines(test_context(), shot, &found, NULL) == PLUMB_OK);
    const char *text = "";
    for (size_t i = 0; i < found->count; i++) {
        text = format_text("%s%c%d ", text, found->lines[i].runs ? '+' : '-', found->lines[i].line);
    }
    cr_expect_str_eq(text, "-3 +4 +6 -7 +9 -10 +11 ");
    free(found);
}
