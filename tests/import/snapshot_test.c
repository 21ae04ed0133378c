// What needs no Godot: the files of a snapshot, and when it is stale. with_godot tests the rest.
#include "assets/mesh_file.h"
#include "cli/aged.h"
#include "plumbline/import.h"
#include "plumbline/version.h"
#include "support/program.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

// From sha256sum, of "a\n", "a\nb\n" and of "one.json\nsub/two.json\n".
#define ONE_LINE "87428fc522803d31065e7bce3cf03fe475096631e5e07bbd7a0fde60c4cf25c7"
#define TWO_LINES "911169ddaaf146aff539f58c26c489af3b892dff0fe283c1c264c65ae5aa59a2"
#define LISTING "c6e5e88e98cfe092bd00e19a0069f919627bd3198fed201b6f3accda5fe899e7"

static void write_snapshot(void)
{
    scratch_write("game/room.gd", "a\nb\n");
    scratch_write("game/project.godot", "a\n[shader_globals]\nx=1\n");
    scratch_write("game/data/one.json", "");
    scratch_write("game/data/sub/two.json", "");
    scratch_write("suite/room.scene.json",
                  "{\"size\": [8, 8], \"imported\": {\"project\": \"../game\", \"from\": "
                  "\"room.gd\", \"switched_off\": [\"glow\", \"rim (Vase)\"], \"sources\": {"
                  "\"room.gd\": \"" TWO_LINES "\", \"data/\": \"" LISTING "\", "
                  "\"project.godot\": \"" ONE_LINE "\", \"later.cfg\": \"absent\"}}}");
}

Test(snapshot, names_what_was_switched_off_in_every_verdict)
{
    write_snapshot();
    const char *const commands[] = {"approve suite", "test suite --report report",
                                    "test suite --json", "judge suite suite",
                                    "gpu suite/room.scene.json --capture suite/room.golden.png"};
    for (size_t i = 0; i < PLUMB_COUNT(commands); i++) {
        expect_said(run_plumbline("%s", commands[i]), 0, "glow, rim (Vase)");
    }
    cr_expect_eq(run_shell("grep -rq 'glow, rim (Vase)' report").status, 0);
}

Test(snapshot, stays_fresh_through_changes_that_cannot_matter)
{
    write_snapshot();
    run_plumbline("approve suite");
    scratch_write("game/room.gd", "\xef\xbb\xbf\x61\r\nb\r\n");
    scratch_write("game/project.godot", "a\r\n[shader_globals]\r\nx=2\r\n");
    scratch_write("game/data/one.json.import", "");
    scratch_write("game/data/.DS_Store", "");
    expect_said(run_plumbline("test suite"), 0, "1 passed");
}

Test(snapshot, is_stale_after_each_kind_of_change)
{
    static const char *const changes[][2] = {
        {"echo c >>game/room.gd", "room.gd has changed"},
        {"rm game/room.gd", "room.gd is gone"},
        {"echo '[rendering]' >>game/project.godot", "project.godot has changed"},
        {"touch game/data/sub/three.json", "data/ holds other files"},
        {"touch game/later.cfg", "later.cfg is new"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(changes); i++) {
        run_shell("rm -rf game");
        write_snapshot();
        cr_expect_eq(run_plumbline("approve suite").status, 0);
        run_shell(changes[i][0]);
        expect_said(run_plumbline("test suite"), 1, changes[i][1]);
    }
    expect_said(run_plumbline("test suite --json"), 1, "\"verdict\": \"stale\"");
    expect_said(run_plumbline("judge suite suite"), 2, "stale");
}

Test(snapshot, is_not_approved_while_stale)
{
    write_snapshot();
    scratch_write("game/room.gd", "");
    expect_said(run_plumbline("approve suite"), 1, "import --refresh suite/room.scene.json");
    cr_expect_not(scratch_has("suite/room.golden.png"));
}

static program_run import_against(const char *background)
{
    run_plumbline("render suite/room.scene.json -o game/prepared/room.png --set "
                  "'environment.background=%s'",
                  background);
    return run_plumbline("import game room.gd -o out --godot '" PLUMB_SOURCE_DIR
                         "/tests/import/stand_in'");
}

Test(import, a_snapshot_that_godot_contradicts_is_approved_only_on_purpose)
{
    write_snapshot();
    scratch_path("game/prepared/x");
    run_shell("sed 's/^{/{\"environment\": {\"background\": \"#ff0000\"},/' suite/room.scene.json "
              ">game/prepared/room.scene.json");
    expect_said(import_against("#0000ff"), 1, "FAIL out/room.scene.json");
    expect_said(run_plumbline("approve out"), 1, "--anyway");
    run_plumbline("test out --report report");
    expect_said(run_plumbline("approve out --from report"), 1, "--anyway");
    cr_expect_not(scratch_has("out/room.golden.png"));
    expect_said(run_plumbline("approve out --anyway"), 0, "1 created");
    expect_said(run_plumbline("test out"), 0, "did not match Godot's screenshot at import: 64");
    age_golden("out/room.golden.png", PLUMB_RENDER_REVISION - 1);
    expect_said(run_plumbline("approve out --migrate"), 1, "--anyway");
    expect_said(run_plumbline("approve out --migrate --anyway"), 0, "1 updated");

    expect_said(import_against("#ff0000"), 0, "pass out/room.scene.json");
    cr_expect_null(strstr(run_plumbline("test out").out, "did not match"));
    expect_said(run_shell("rm out/*.golden.png; '" PLUMB_PROGRAM "' approve out"), 0, "1 created");
}

Test(import, says_what_is_missing)
{
    write_snapshot();
    expect_said(run_plumbline("import suite room.tscn -o out"), 2, "no project.godot");
    expect_said(run_plumbline("import game room.tscn -o out"), 2, "room.tscn: no such file");
    expect_said(run_plumbline("import game room.gd"), 2, "-o DIR");
    expect_said(run_plumbline("import game room.gd -o out --global wind"), 2, "NAME=VALUE");
    expect_said(run_plumbline("import game room.gd -o out --godot ./none"), 2, "no such program");
    expect_said(run_plumbline("import --refresh suite --godot false"), 2, "drew nothing");
    expect_said(run_plumbline("import --refresh game"), 2, "no imported scene");
    cr_expect_not(scratch_has("out"));
}

typedef struct triangle_file {
    char magic[8];
    uint32_t corners, arrays, vertex_count, index_count;
    float bounds[6], positions[9], custom3[12];
    uint32_t indices[3];
} triangle_file;

static const triangle_file triangle = {
    .magic = {'P', 'L', 'M', 'E', 'S', 'H', '1', '\n'},
    .corners = 3,
    .arrays = PLUMB_MESH_CUSTOM0 << 3,
    .vertex_count = 3,
    .index_count = 3,
    .bounds = {-9, 0, 0, 0, 0, 0},
    .positions = {-1, 0, 0, 0, 1, 0, 1, 0, 0},
    .custom3 = {[11] = 0.3f},
    .indices = {0, 1, 2},
};

Test(mesh_file, keeps_its_arrays_and_its_nodes_bounds)
{
    plumb_mesh *mesh = NULL;
    const char *path = scratch_write_bytes("a.pmesh", &triangle, sizeof triangle);
    cr_assert_eq(plumb_mesh_file_load(path, &mesh, NULL), PLUMB_OK);
    cr_expect(mesh->custom[3][2].w == 0.3f && !mesh->normals && mesh->indices[2] == 2);
    cr_expect(mesh->low.x == -9 && mesh->high.x == 1);
    plumb_mesh_destroy(mesh);
}

Test(mesh_file, is_refused_when_cut_short_or_when_a_count_or_index_is_damaged)
{
    for (size_t at = 0; at < sizeof triangle; at++) {
        plumb_mesh *mesh = NULL;
        const char *path = scratch_write_bytes("a.pmesh", &triangle, at);
        cr_expect_eq(plumb_mesh_file_load(path, &mesh, NULL), PLUMB_ERROR_INPUT);
        if (at < offsetof(triangle_file, bounds) || at >= offsetof(triangle_file, indices)) {
            triangle_file damaged = triangle;
            ((unsigned char *)&damaged)[at] ^= 0x84;
            path = scratch_write_bytes("a.pmesh", &damaged, sizeof damaged);
            cr_expect_eq(plumb_mesh_file_load(path, &mesh, NULL), PLUMB_ERROR_INPUT, "%zu", at);
        }
    }
}

Test(float_image, is_read_exactly_from_the_bottom_row)
{
    static const struct {
        char header[16];
        float texels[8];
    } file = {{'P', 'F', '4', '\n', '1', ' ', ' ', ' ', ' ', '2', '\n', '-', '1', '.', '0', '\n'},
              {0.1f, 0, 0, 1, -7, 0, 0, 0.5f}};
    plumb_image *image = NULL;
    cr_assert_eq(plumb_image_decode(&file, sizeof file, "a", &image, NULL), PLUMB_OK);
    const float *pixels = image->pixels;
    cr_expect(pixels[0] == -7 && pixels[3] == 0.5f && pixels[4] == 0.1f);
    plumb_image_destroy(image);
    cr_expect_eq(plumb_image_decode(&file, sizeof file - 1, "a", &image, NULL), PLUMB_ERROR_INPUT);
}

static const char *triangle_scene(const char *apex, const char *keys)
{
    return format_text("{\"size\": [32, 32], \"camera\": {\"position\": [0, 0, 3]}, \"objects\": "
                       "[{\"mesh\": {\"positions\": [[-1, 0, 0], [%s, 0], [1, 0, 0]]}%s}]}",
                       apex, keys);
}

Test(basis, shears_as_the_same_change_to_the_vertices_does)
{
    scratch_write("a.scene.json", triangle_scene("0.5, 2", ""));
    scratch_write("b.scene.json",
                  triangle_scene("0, 1", ", \"basis\": [[1, 0, 0], [0.5, 2, 0], [0, 0, 1]]"));
    run_plumbline("render a.scene.json -o a.png");
    run_plumbline("render b.scene.json -o b.png");
    cr_expect_eq(run_plumbline("diff a.png b.png").status, 0);
    expect_said(run_plumbline("render b.scene.json -o b.png --set 'objects.0.rotation=[0,0,0]'"), 2,
                "takes the place of");
    expect_said(run_plumbline("render a.scene.json -o a.png --set "
                              "'camera.basis=[[0,0,0],[0,1,0],[0,0,1]]'"),
                2, "right angles");
}

Test(snapshot, holds_a_value_for_a_uniform_that_an_edit_adds)
{
    static const char shader[] = "shader_type spatial; render_mode unshaded; %s float moss = 0.0;"
                                 "void fragment() { ALBEDO = vec3(moss); }";
    scratch_write("wall.gdshader", format_text(shader, "const"));
    scratch_write(
        "room.scene.json",
        "{\"size\": [8, 8], \"imported\": {\"project\": \".\", \"sources\": {}}, "
        "\"materials\": {\"m\": {\"shader\": \"wall.gdshader\", \"params\": {\"moss\": 1}}},"
        "\"objects\": [{\"mesh\": \"quad\", \"position\": [0, 0, -1], \"material\": \"m\"}]}");
    expect_said(run_plumbline("approve ."), 0, "1 created");
    expect_said(run_plumbline("render room.scene.json -o a.png --set materials.m.params.mos=1"), 2,
                "unknown parameter");
    scratch_write("wall.gdshader", format_text(shader, "uniform"));
    expect_said(run_plumbline("test ."), 1, "by up to 255 levels");
}

Test(snapshot, the_command_that_refreshes_it_can_be_pasted)
{
    write_snapshot();
    run_shell("mv suite \"Bob's suite\" && rm game/room.gd");
    expect_said(run_plumbline("test \"Bob's suite\""), 1,
                "--refresh 'Bob'\\''s suite/room.scene.json'");
}

// The second shot finds the picture in the cache, and so never loads the snapshot.
Test(snapshot, is_stale_where_other_scenes_show_it_at_any_depth)
{
    static const char *const showing =
        "{\"size\": [8, 8], \"materials\": {\"tv\": {\"shader\": \"display\", \"params\": "
        "{\"picture\": {\"scene\": \"%s\"}}}}, \"shots\": {\"x\": {}, \"y\": {}}}";
    write_snapshot();
    scratch_write("middle.json", format_text(showing, "suite/room.scene.json"));
    scratch_write("outer/a.scene.json", format_text(showing, "../middle.json"));
    expect_said(run_plumbline("approve outer"), 0, "2 created");
    scratch_write("game/room.gd", "");
    expect_said(run_plumbline("test outer"), 1, "0 passed, 2 failed");
    expect_said(run_plumbline("test outer --json"), 1, "\"verdict\": \"stale\"");
    expect_said(run_plumbline("judge outer outer"), 2, "room.gd has changed");
    expect_said(run_plumbline("gpu outer --with captures"), 1, "room.gd has changed");
}
