#include "cli/aged.h"
#include "plumbline/digest.h"
#include "plumbline/png_note.h"
#include "plumbline/version.h"

#include <stdlib.h>

static void write_shade(const char *value)
{
    scratch_write("art/shade.gdshaderinc", format_text("const float SHADE = %s;\n", value));
}

// Two shots share a shader, so that the second gets it from the cache.
static void write_approved_suite(void)
{
    write_shade("0.5");
    scratch_write("art/flat.gdshader", "shader_type spatial;\nrender_mode unshaded;\n"
                                       "#include \"shade.gdshaderinc\"\n"
                                       "void fragment() { ALBEDO = vec3(SHADE); }\n");
    scratch_write("s/a.scene.json", "{\"size\": [8, 8], \"camera\": {\"position\": [0, 0, 1]},\n"
                                    "\"objects\": [{\"mesh\": \"quad\", \"material\": {\"shader\": "
                                    "\"../art/flat.gdshader\"}}],\n"
                                    "\"shots\": {\"x\": {}, \"y\": {\"camera.fov\": 90}}}\n");
    expect_output(run_plumbline("approve s"), 0, "2 created");
}

Test(provenance, digests_are_sha_256_of_text_with_plain_line_ends)
{
    // FIPS 180-4's example.
    cr_expect_str_eq(plumb_digest_bytes("abc", 3).text,
                     "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    plumb_digest found;
    cr_assert_eq(plumb_digest_file(scratch_write("t", "\xef\xbb\xbfx\r\ny\r"), &found, NULL),
                 PLUMB_OK);
    cr_expect_str_eq(found.text, plumb_digest_bytes("x\ny\r", 4).text);
    cr_assert_eq(plumb_digest_file(scratch_write_bytes("b", "\0\r\n", 3), &found, NULL), PLUMB_OK);
    cr_expect_str_eq(found.text, plumb_digest_bytes("\0\r\n", 3).text);
}

Test(provenance, a_failure_names_the_input_that_changed)
{
    write_approved_suite();
    write_shade("0.6");
    const char *named =
        "{'cause': 'inputs', 'cause_message': 'the inputs changed: ../art/shade.gdshaderinc'}";
    expect_json(run_plumbline("test s --json"), 1, format_text("'cases': [%s, %s]", named, named));
    expect_output(run_plumbline("approve s --migrate"), 1, "0 updated");
    write_shade("0.5");
    run_shell("sed -i 's/fov\": 90/fov\": 120/' s/a.scene.json");
    expect_output(run_plumbline("test s"), 1, "the inputs changed: the scene's camera\n");
}

Test(provenance, migrate_accepts_only_what_the_renderer_alone_changed)
{
    static const struct {
        int revision;
        const char *cause;
    } refused[] = {{-1, "unrecorded"},
                   {PLUMB_RENDER_REVISION, "neither"},
                   {PLUMB_RENDER_REVISION + 1, "newer_renderer"}};
    write_approved_suite();
    for (size_t i = 0; i < PLUMB_COUNT(refused); i++) {
        age_golden("s/a.x.golden.png", refused[i].revision);
        age_golden("s/a.y.golden.png", PLUMB_RENDER_REVISION - 1);
        expect_json(run_plumbline("approve s --migrate --json"), 1,
                    format_text("'cases': [{'verdict': 'different', 'cause': '%s'},"
                                "{'verdict': 'updated', 'cause': 'renderer'}]",
                                refused[i].cause));
        expect_output(run_plumbline("approve s"), 0, "1 updated, 1 unchanged");
    }
    run_shell("rm s/a.x.golden.png");
    expect_output(run_plumbline("approve s --migrate"), 1, "0 created");
}

Test(provenance, a_checkout_elsewhere_with_other_line_ends_has_the_same_inputs)
{
    write_approved_suite();
    age_golden("s/a.x.golden.png", PLUMB_RENDER_REVISION - 1);
    run_shell("mkdir far && mv s art far && sed -i 's/$/\\r/' far/art/* far/s/a.scene.json");
    expect_output(run_plumbline("test far/s"), 1, "The renderer alone changed 1 of them");
}

Test(provenance, the_record_never_decides_and_can_catch_up)
{
    write_approved_suite();
    write_shade("0.50");
    expect_output(run_plumbline("test s"), 0, "2 passed");
    expect_output(run_plumbline("approve s"), 0, "2 unchanged");
    age_golden("s/a.x.golden.png", PLUMB_RENDER_REVISION - 1);
    expect_json(run_plumbline("approve s --record --json"), 1,
                "'cases': [{'verdict': 'different', 'cause': 'both'}, {'verdict': 'updated'}]");
    age_golden("s/a.y.golden.png", PLUMB_RENDER_REVISION - 1);
    expect_json(run_plumbline("approve s --migrate --json"), 1,
                "'cases': [{'verdict': 'different'}, {'verdict': 'updated'}]");
}

Test(approve_from, takes_the_pictures_of_a_merged_report)
{
    write_approved_suite();
    write_shade("0.6");
    run_plumbline("test s --shard 1/2 --report p1");
    run_plumbline("test s --shard 2/2 --report p2");
    run_plumbline("merge p1 p2 --report report");
    run_shell("rm -r p1 p2");
    expect_output(run_plumbline("approve s --from report --shot y"), 0, "1 updated");
    expect_output(run_plumbline("approve s --from report"), 0, "1 updated, 1 unchanged");
    expect_output(run_plumbline("test s"), 0, "2 passed");
    cr_expect_eq(run_shell("cmp report/a.x.failed.actual.png s/a.x.golden.png").status, 0);
}

Test(approve_from, refuses_a_report_of_other_inputs_or_of_another_suite)
{
    write_approved_suite();
    run_plumbline("test s --report green");
    expect_output(run_plumbline("approve s --from green"), 1, "no picture to approve");
    write_shade("0.6");
    run_plumbline("test s --report report");
    write_shade("0.5");
    expect_refusal(run_plumbline("approve s --from report"),
                   "other inputs than those here: ../art/shade");
    expect_output(run_plumbline("test s"), 0, "2 passed");
    write_flat_scene("t/b.scene.json", RED, NULL);
    expect_output(run_plumbline("approve t --from report"), 1, "a.x, which is no shot of t");
    expect_refusal(run_plumbline("approve s --from art"), "plumbline-report.json");
}
