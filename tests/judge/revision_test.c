#include "stage.h"

#include "building/building.h"
#include "plumbline/judge.h"

#define GIT                                                                                        \
    "GIT_CONFIG_GLOBAL=/dev/null git -c user.name=test -c user.email=test@example.com "            \
    "-c protocol.file.allow=always"

static const char *shell(const char *line)
{
    const program_run run =
        run_shell(format_text("unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; %s", line));
    cr_assert(run.status == 0, "%s: %s", line, run.err);
    return run.out;
}

static void commit(const char *folder)
{
    shell(
        format_text("cd %s && " GIT " init -q && " GIT " add -A && " GIT " commit -qm x", folder));
}

// The crate's texture and the wall's include both lie outside the suite.
static void write_game(const char *texture)
{
    scratch_write("game/project.godot", "config_version=5\n");
    scratch_write("game/shaders/tone.gdshaderinc", "const float TONE = 1.0;\n");
    scratch_write("game/shaders/wall.gdshader", WALL_SHADER);
    edit("game/shaders/wall.gdshader", "uniform",
         "#include \"res://shaders/tone.gdshaderinc\"\nuniform");
    edit("game/shaders/wall.gdshader", "1.0 - dark", "TONE - dark");
    write_stage("game/suite/a.scene.json", "../shaders/wall.gdshader", "", "");
    edit("game/suite/a.scene.json", "\"albedo\": \"#804000\"",
         format_text("\"albedo_texture\": \"%s\"", texture));
    write_color("game/art/wood 1.png", RED);
}

static program_run judge(void)
{
    return run_plumbline("judge game/suite --rev HEAD --json");
}

static void expect_texture_from_revision(void)
{
    commit("game");
    expect_json(judge(), 0, "'pixels': 0, 'shots': [{'inputs': []}]");
    write_color("game/art/wood 1.png", BLUE);
    expect_json(judge(), 1, "'pixels': 64, 'objects': {'crate': 64}");
}

Test(revision, every_input_comes_from_it_and_nothing_is_touched)
{
    write_game("../art/wood 1.png");
    expect_texture_from_revision();
    edit("game/shaders/tone.gdshaderinc", "1.0", "0.5");
    static const char state[] = "find game -type f -exec cksum {} + | sort";
    const char *earlier = shell(state);
    scratch_path("temporary/x");
    expect_json(
        run_shell("TMPDIR=$PWD/temporary " PLUMB_PROGRAM " judge game/suite --rev HEAD --json"), 1,
        "'objects': {'wall': 200, 'crate': 64}");
    cr_expect_str_eq(shell(state), earlier);
    cr_expect_str_empty(shell("ls temporary"));
    expect_output(run_shell("cd game/suite && " PLUMB_PROGRAM " judge a.scene.json --rev HEAD"), 1,
                  "tone.gdshaderinc` changed at line 1");
}

Test(revision, an_absolute_path_leads_into_it_too)
{
    write_game(scratch_path("game/art/wood 1.png"));
    expect_texture_from_revision();
}

Test(revision, so_do_links)
{
    write_game("near/wood.png");
    shell("ln -s ../far game/suite/near && mkdir game/far && ln -s \"$PWD/game/art/wood 1.png\" "
          "game/far/wood.png");
    expect_texture_from_revision();
}

Test(revision, so_does_an_escaped_path)
{
    write_game("..\\/art\\/wood\\u00201.png");
    expect_texture_from_revision();
}

Test(revision, so_do_a_models_buffer_and_an_images_settings)
{
    float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    write_game("../art/wood 1.png");
    edit("game/suite/a.scene.json", "\"quad\"", "\"../art/flag.gltf\"");
    scratch_write("game/art/flag.gltf",
                  "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": "
                  "[{\"mesh\": 0}],"
                  "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                  "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, "
                  "\"type\": \"VEC3\"}],"
                  "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
                  "\"buffers\": [{\"uri\": \"flag%201.bin\", \"byteLength\": 36}]}");
    scratch_write_bytes("game/art/flag 1.bin", corners, sizeof corners);
    commit("game");
    corners[3] = 0.5f;
    scratch_write_bytes("game/art/flag 1.bin", corners, sizeof corners);
    expect_output(run_plumbline("judge game/suite --rev HEAD"), 1, "`objects.wall.mesh` changed");

    write_stage("game/suite/a.scene.json", "standard", "", "");
    edit("game/suite/a.scene.json", "\"material\": \"plaster\"",
         "\"material\": \"../art/paint.tres\"");
    scratch_write("game/art/paint.gdshader", "shader_type spatial;\nuniform sampler2D grain;\n");
    scratch_write(
        "game/art/paint.tres",
        "[gd_resource type=\"ShaderMaterial\" format=3]\n"
        "[ext_resource type=\"Shader\" path=\"res://art/paint.gdshader\" id=\"1\"]\n"
        "[ext_resource type=\"Texture2D\" path=\"res://art/wood 1.png\" id=\"2\"]\n"
        "[resource]\nshader = ExtResource(\"1\")\nshader_parameter/grain = ExtResource(\"2\")\n");
    scratch_write("game/art/wood 1.png.import", "[params]\nprocess/size_limit=2\n");
    commit("game");
    shell("rm game/art/*.import");
    expect_refusal(judge(), "HEAD:art/wood 1.png.import");
}

Test(revision, a_moved_file_is_found_by_its_uid)
{
    write_game("../art/wood 1.png");
    edit("game/suite/a.scene.json", "../shaders/wall.gdshader", "../wall.tres");
    scratch_write("game/shaders/wall.gdshader.uid", "uid://cwall\n");
    scratch_write(
        "game/wall.tres",
        "[gd_resource type=\"ShaderMaterial\" format=3]\n"
        "[ext_resource type=\"Shader\" uid=\"uid://cwall\" path=\"res://old.gdshader\" id=\"1\"]\n"
        "[resource]\nshader = ExtResource(\"1\")\n");
    expect_texture_from_revision();
}

Test(revision, so_is_one_that_is_named_by_its_uid_alone)
{
    write_game("uid://cwood");
    scratch_write("game/art/wood 1.png.import", "[remap]\nuid=\"uid://cwood\"\n");
    edit("game/shaders/wall.gdshader", "res://shaders/tone.gdshaderinc", "uid://ctone");
    scratch_write("game/shaders/tone.gdshaderinc.uid", "uid://ctone\n");
    shell("mkdir game/old && cp game/shaders/tone.* game/old && touch game/old/.gdignore");
    expect_texture_from_revision();
    edit("game/shaders/tone.gdshaderinc", "1.0", "0.5");
    expect_json(judge(), 1, "'objects': {'wall': 200, 'crate': 64}");
}

Test(revision, what_lies_outside_the_repository_is_named)
{
    write_game("../../library/wood.png");
    write_color("library/wood.png", RED);
    commit("game");
    expect_output(run_plumbline("judge game/suite --rev HEAD"), 0,
                  "library/wood.png` is outside the repository");
}

Test(revision, a_file_that_no_shot_names_is_not_read)
{
    write_game("../art/wood 1.png");
    scratch_write("game/suite/a.golden.png", "large");
    commit("game");
    shell(
        "cd game && rm -f .git/objects/$(git rev-parse HEAD:suite/a.golden.png | sed 's|..|&/|')");
    expect_json(judge(), 0, "'pixels': 0");
}

Test(revision, a_file_that_it_lacks_is_not_taken_from_the_work_tree)
{
    write_game("../art/wood 1.png");
    scratch_write("game/.gitignore", "art\n");
    commit("game");
    expect_refusal(judge(), "HEAD:suite/../art/wood 1.png");
}

Test(revision, an_edited_shader_that_no_shot_loads_is_named)
{
    write_game("../art/wood 1.png");
    scratch_write("game/suite/spare.gdshader", WALL_SHADER);
    commit("game");
    expect_json(judge(), 0, "'notes': []");
    edit("game/suite/spare.gdshader", "0.75", "0.25");
    expect_output(judge(), 0, "`suite/spare.gdshader` is new or changed, and no shot");
}

Test(revision, new_and_deleted_scenes_are_listed)
{
    write_game("../art/wood 1.png");
    commit("game");
    shell("mv game/suite/a.scene.json game/suite/b.scene.json");
    expect_json(judge(), 1, "'added': ['b'], 'removed': ['a']");
    expect_json(run_plumbline("judge game/suite/b.scene.json --rev HEAD --json"), 1,
                "'added': ['b']");
    expect_output(run_plumbline("judge game/suite/a.scene.json game/suite/b.scene.json --rev HEAD"),
                  0, "the same");
    edit("game/shaders/wall.gdshader", "0.75", "0.25");
    expect_json(judge(), 1, "'unrun_lines': [{'line': 11}]");
}

Test(revision, lfs_content_comes_from_the_local_store_or_is_named)
{
    const char *id = format_text("abcd%060d", 0);
    write_game("../art/wood 1.png");
    scratch_write(
        "game/art/wood 1.png",
        format_text("version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 9\n", id));
    commit("game");
    write_color("game/art/wood 1.png", BLUE);
    const program_run run = judge();
    expect_refusal(run, "Git LFS pointer");
    cr_expect(strstr(run.out, "`art/wood 1.png` is a Git LFS pointer"), "%s", run.out);
    write_color(format_text("game/.git/lfs/objects/ab/cd/%s", id), RED);
    expect_json(judge(), 1, "'objects': {'crate': 64}");
}

Test(revision, a_submodule_is_read_at_its_commit_or_named)
{
    write_game("../art/wood 1.png");
    commit("game/art");
    expect_texture_from_revision();
    shell("rm -rf game/art/.git");
    const program_run run = judge();
    expect_refusal(run, "wood 1.png");
    cr_expect(strstr(run.out, "`art` is a submodule"), "%s", run.out);
}

Test(revision, a_bad_one_is_refused)
{
    write_game("../art/wood 1.png");
    expect_refusal(
        run_shell("GIT_CEILING_DIRECTORIES=$PWD " PLUMB_PROGRAM " judge game/suite --rev HEAD"),
        "game/suite: git: ");
    commit("game");
    expect_refusal(run_plumbline("judge game/suite --rev absent"), "has no commit \"absent\"");
    expect_refusal(run_plumbline("judge game/suite --rev=--all"), "has no commit");
    expect_refusal(run_plumbline("judge game/absent --rev HEAD"), "game/absent");
}

// The port is today's on both sides, so only its original can show the change.
Test(revision, a_port_is_judged_by_its_original)
{
    plumb_shader port = plumb_building_shader;
    port.name = "ported";
    const char *source = PLUMB_SOURCE_DIR "/ref/building/building.gdshaderinc";
    port.original =
        scratch_copy("game/ported.gdshader", PLUMB_SOURCE_DIR "/ref/building/building.gdshader");
    scratch_copy("game/building.gdshaderinc", source);
    write_stage("game/a.scene.json", "ported", "", ", 'lights': [{'type': 'directional'}]");
    edit("game/building.gdshaderinc", "wear : hint_range(0.0, 1.0) = 0.0", "wear = 1.0");
    commit("game");
    scratch_copy("game/building.gdshaderinc", source);

    plumb_registry *registry = NULL;
    plumb_judgement *judgement = NULL;
    plumb_error err;
    const char *suite = scratch_path("game");
    cr_assert(plumb_registry_create(&registry, &err) == PLUMB_OK &&
                  plumb_register_reference(registry, &err) == PLUMB_OK &&
                  plumb_register_gdshader(registry, &err) == PLUMB_OK &&
                  plumb_registry_add_shader(registry, &port, &err) == PLUMB_OK &&
                  plumb_judge_run(registry, suite, suite,
                                  &(plumb_judge_options){.revision = "HEAD"}, &judgement,
                                  &err) == PLUMB_OK,
              "%s", err.message);
    const plumb_judged_shot *shot = judgement->shots;
    cr_expect(shot->difference.pixels == 200 && shot->input_count == 2 &&
                  strstr(shot->headline, "wear` went from 1 to 0"),
              "%s", shot->headline);
    plumb_judgement_destroy(judgement);
    plumb_registry_destroy(registry);
}
