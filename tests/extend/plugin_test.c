#include "cli/aged.h"
#include "plumbline/version.h"
#include "support/isas.h"

// Eight white stripes and eight black ones, each four pixels wide.
static void write_stripes(void)
{
    scratch_write("a.scene.json",
                  "{\"format\": 1, \"size\": [64, 8], \"camera\": {\"position\": [0, 0, 1],"
                  "\"look_at\": [0, 0, 0], \"ortho_size\": 1}, \"environment\": {\"ambient\":"
                  "\"#ffffff\", \"ambient_energy\": 1}, \"objects\": [{\"mesh\": \"quad\","
                  "\"scale\": [8, 1, 1], \"material\": {\"shader\": \"stripes\"}}], \"shots\": "
                  "{\"day\": {}}}");
}

Test(plugin, a_port_runs_on_every_instruction_set_as_its_original_does)
{
    write_stripes();
    expect_json(run_plumbline("probe a.scene.json 3 4 --json --plugin %s", STRIPES), 0,
                "'values': {'stripe': 0}");
    expect_json(run_plumbline("probe a.scene.json 4 4 --plugin=%s --json", STRIPES), 0,
                "'values': {'stripe': 1}");
    expect_json(run_plumbline("stats a.scene.json --value stripe --json --plugin %s", STRIPES), 0,
                "'pixels': 512, 'mean': 0.5");
    expect_output(run_plumbline("approve . --plugin %s", STRIPES), 0, "a.day");
    FOR_EACH_ISA(isa)
    {
        expect_output(
            run_plumbline("test . --originals --isa %s --plugin %s", plumb_isa_name(isa), STRIPES),
            0, "1 passed");
    }
}

Test(plugin, every_command_that_reads_scenes_takes_one)
{
    static const char *const lines[] = {"render a.scene.json -o out.png",
                                        "inspect a.scene.json",
                                        "approve .",
                                        "judge . .",
                                        "lint .",
                                        "coverage .",
                                        "sheet . -o sheet.png --view stripe",
                                        "sheet a.scene.json -o page.md"};
    write_stripes();
    for (size_t i = 0; i < PLUMB_COUNT(lines); i++) {
        const program_run without = run_plumbline("%s", lines[i]);
        cr_expect(without.status != 0, "%s", lines[i]);
        const program_run with = run_plumbline("%s --plugin %s", lines[i], STRIPES);
        cr_expect(with.status == 0, "%s: %s%s", lines[i], with.out, with.err);
    }
}

Test(plugin, the_approve_command_that_a_failure_gives_names_it)
{
    write_stripes();
    scratch_copy("my port.so", STRIPES);
    const char *line = strstr(run_plumbline("test . --plugin 'my port.so'").out, PLUMB_PROGRAM);
    cr_assert(line);
    cr_expect_eq(run_shell(format_text("%.*s", (int)strcspn(line, "\n"), line)).status, 0);
    cr_expect(scratch_has("a.day.golden.png"));
}

Test(plugin, it_may_bring_a_command)
{
    expect_output(run_plumbline("greet warmly you --plugin %s --plugin %s", STRIPES, GREETER), 0,
                  "hello, you: 8");
    cr_expect(scratch_has("loaded"));
    expect_output(run_plumbline("--help --plugin %s", GREETER), 0, "say hello");
}

static char *find_in(char *bytes, size_t size, const char *text)
{
    char *at = bytes;
    while (strncmp(at, text, strlen(text)) != 0) {
        cr_assert(++at < bytes + size);
    }
    return at;
}

static program_run migrate(const char *plugin)
{
    run_shell("rm -f a.day.golden.png");
    run_plumbline("approve . --plugin %s", plugin);
    age_golden("a.day.golden.png", PLUMB_RENDER_REVISION - 1);
    return run_plumbline("approve . --migrate --plugin %s", plugin);
}

Test(plugin, migrate_takes_its_c_on_trust_only_where_an_original_agrees)
{
    write_stripes();
    expect_output(migrate(STRIPES), 0, "1 updated");

    static const char original[] = PLUMB_SOURCE_DIR "/examples/plugin/stripes.gdshader";
    size_t size = 0;
    char *bytes = read_test_file(STRIPES, &size);
    memcpy(find_in(bytes, size, original), "./a.gdshader", sizeof "./a.gdshader");
    scratch_write_bytes("drifted.so", bytes, size);
    run_shell(format_text("sed 's/ALBEDO = /ALBEDO = 0.5 * /' %s >a.gdshader", original));
    expect_output(migrate("drifted.so"), 1, "a port does not match its original");

    run_shell("sed -i 's/\"stripes\"/\"standard\", \"params\": {\"albedo_texture\": \"dot\"}/' "
              "a.scene.json");
    expect_output(migrate(GREETER), 1, "perhaps so did \"dot\"");
}

Test(plugin, one_of_another_version_is_refused_before_it_runs)
{
    static const char stamp[] = "plug-in for " PLUMB_VERSION "+";
    size_t size = 0;
    char *bytes = read_test_file(GREETER, &size), *at = find_in(bytes, size, stamp);
    char *version = at + strlen("plug-in for "), *digest = at + strlen(stamp);

    *version = '9';
    scratch_write_bytes("later.so", bytes, size);
    const program_run later = run_plumbline("test . --plugin later.so --json");
    expect_refusal(later, "later.so: the plug-in was built for Plumbline 9.");
    expect_refusal(later, "and this is " PLUMB_VERSION);
    cr_expect(strstr(later.out, "\"error\""));

    *version = PLUMB_VERSION[0];
    *digest = 'x';
    scratch_write_bytes("other_headers.so", bytes, size);
    expect_refusal(run_plumbline("test . --plugin other_headers.so"), "build it again");
    cr_expect(!scratch_has("loaded"));
}

Test(plugin, only_the_option_loads_one)
{
    scratch_copy("greeter.so", GREETER);
    scratch_write("a.scene.json", "{\"format\": 1, \"plugin\": \"greeter.so\"}");
    expect_refusal(run_plumbline("render a.scene.json -o a.png"), "plugin");
    scratch_write("b.scene.json", "{\"format\": 1, \"materials\": {\"m\": \"greeter.so\"}}");
    cr_expect_eq(run_plumbline("render b.scene.json -o b.png").status, 2);
    cr_expect_eq(run_plumbline("diff -- --plugin greeter.so").status, 2);
    cr_expect_eq(run_plumbline("complete -- test --plugin greeter.so '|'").status, 0);
    cr_expect(!scratch_has("loaded"));
}

Test(plugin, a_mistake_is_named)
{
    scratch_write("notes.txt", "text");
    expect_refusal(run_plumbline("test . --plugin gone.so"), "gone.so: cannot read");
    expect_refusal(run_plumbline("test . --plugin notes.txt"), "notes.txt: not a plug-in");
    scratch_write("far.so", "version https://git-lfs.github.com/spec/v1\n");
    expect_refusal(run_plumbline("test . --plugin far.so"), "git lfs pull");
    expect_refusal(run_plumbline("test . --plugin --json"), "--plugin needs a value");
    expect_refusal(run_plumbline("test . --plugin %s --plugin %s", STRIPES, STRIPES),
                   "stripes.so: a shader named \"stripes\" is already registered");
}

// ---- The man page and completion come from the same tables as --help.

Test(manual, text_is_never_taken_for_markup)
{
    const program_run run = run_plumbline("manual --plugin %s", GREETER);
    expect_output(run, 0, "\n\\&.TH is text here,\n\\(aqand so is this \\efB\n");
    expect_output(run, 0, "\n.TP\n\\fB\\-\\-shard \\fII/N\\fR\n");
    expect_output(run_plumbline("manual --json"), 0, "\"text\": \".TH PLUMBLINE");
}

Test(complete, offers_commands_options_and_values)
{
    write_flat_scene("a.scene.json", RED, DAY_AND_NIGHT);
    static const char *const cases[][2] = {
        {"-- 'appr|'", "approve\n"},
        {"-- help 'appr|'", "approve\n"},
        {"-- '--v|'", "--version\n"},
        {"-- test . '--sha|'", "--shard\n"},
        {"-- diff '--sha|'", ""},
        {"-- diff '--plu|'", "--plugin\n"},
        {"-- test '|'", ""},
        {"-- render --isa 'b|'", "baseline\n"},
        {"-- render a.scene.json --shot '|'", "day\nnight\n"},
        {"-- render gone.scene.json --shot '|'", ""},
        {"--plugin " GREETER " -- 'gre|'", "greet\n"},
        {"--plugin " GREETER " -- greet '|'", "warmly\n"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        const program_run run = run_plumbline("complete %s | cut -f 1", cases[i][0]);
        cr_expect_str_eq(run.out, cases[i][1], "%s: %s", cases[i][0], run.out);
        cr_expect_str_empty(run.err);
    }
    expect_json(run_plumbline("complete --json -- 'manu|'"), 0,
                "'offers': {'manual': 'print the man page'}");
    expect_refusal(run_plumbline("complete test"), "must end in |");
}

Test(plugin, a_golden_records_the_ports_and_files_of_a_scene_that_it_shows)
{
    write_stripes();
    scratch_write("s/tv.scene.json",
                  "{\"size\": [8, 8], \"materials\": {\"tv\": {\"shader\": \"display\", \"params\":"
                  "{\"picture\": {\"scene\": \"../a.scene.json\"}}}},"
                  "\"shots\": {\"drawn\": {}, \"kept\": {}}}");
    expect_output(run_plumbline("approve s --plugin %s", STRIPES), 0, "2 created");
    expect_output(run_shell("grep -la '\"../a.scene.json\".*\"ports\":{\"stripes\"' s/*.png"), 0,
                  "s/tv.drawn.golden.png\ns/tv.kept.golden.png\n");
}
