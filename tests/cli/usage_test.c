#include "cli/expect.h"

Test(usage, help_covers_every_command)
{
    const program_run all = run_plumbline("--help");
    const char *names = run_plumbline("complete -- '|' | cut -f 1").out;
    int count = 0;
    for (; *names; names = strchr(names, '\n') + 1, count++) {
        const char *name = format_text("%.*s", (int)strcspn(names, "\n"), names);
        const bool is_group = strcmp(name, "bake") == 0 || strcmp(name, "house") == 0;
        const char *usage =
            format_text(is_group ? "Commands:\n  %s " : "Usage: plumbline %s", name);
        expect_output(all, 0, format_text("\n  %s ", name));
        expect_output(run_plumbline("%s --help", name), 0, usage);
        expect_output(run_plumbline("help %s", name), 0, usage);
    }
    cr_expect_geq(count, 20);
    expect_output(run_plumbline("--version"), 0, "instruction sets: baseline");
}

Test(usage, a_mistake_gets_one_message_and_writes_nothing)
{
    write_flat_scene("a.scene.json", RED, NULL);
    static const char *const mistakes[][2] = {
        {"", "no command"},
        {"tset .", "\"tset\" is not a command; did you mean \"test\"?"},
        {"a.scene.json render", "one comes first"},
        {"bake", "one of: recolor, detail"},
        {"test", "usage: plumbline test DIR"},
        {"test ''", "usage: plumbline test DIR"},
        {"probe a.scene.json 1", ": Y is missing"},
        {"judge . ''", ": AFTER is missing"},
        {"merge a ''", ": SHARD_DIR is missing"},
        {"test . other", "unexpected \"other\""},
        {"test absent", "absent: cannot list"},
        {"test . --filte a", "no option --filte; did you mean --filter?"},
        {"test . --colour=1", "no option --colour; \"plumbline test --help"},
        {"render a.scene.json -o out.png --set albedo=1", "key \"albedo\" (known: "},
        {"test . --filter", "--filter needs a value"},
        {"test . --junit --json", "--junit needs a value"},
        {"test . --originals=no", "takes no value"},
        {"test . --shard 0/2", "--shard 0/2"},
        {"test . --shard 3/2", "no shard 3/2"},
        {"test . --shard 1/2 --shard 2/2", "given twice"},
        {"test . --report a.scene.json", "cannot make a folder"},
        {"test . --junit .", "cannot write"},
        {"test . --set time=1", "test refuses --set"},
        {"test . --size 4x4", "test refuses --size"},
        {"test . --view worn", "test refuses --view"},
        {"approve . --set time=1", "approve refuses --set"},
        {"approve . --size=4x4", "approve refuses --size"},
        {"approve . --view worn", "approve refuses --view"},
        {"approve . --originals", "no option --originals"},
        {"render a.scene.json", "-o OUT.png"},
        {"render a.scene.json -o a.scene.json", "end its name in .png"},
        {"render absent.scene.json -o out.png", "absent.scene.json"},
        {"render a.scene.json -o absent/out.png", "absent/out.png"},
        {"render a.scene.json -o out.png --size 4", "--size 4"},
        {"render a.scene.json -o out.png --size 4x4x4", "--size 4x4x4"},
        {"render a.scene.json -o out.png --size 4294967300x4", "from 1 to 16384"},
        {"render a.scene.json -o out.png --threads -1", "--threads -1"},
        {"render a.scene.json -o out.png --isa mmx", "--isa mmx"},
        {"render a.scene.json -o out.png --shot dusk", "dusk"},
        {"diff a.scene.json absent.png", "a.scene.json"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(mistakes); i++) {
        const program_run run = run_plumbline("%s", mistakes[i][0]);
        expect_refusal(run, mistakes[i][1]);
        cr_expect_str_empty(run.out, "%s", mistakes[i][0]);
    }
    cr_expect_str_eq(run_shell("ls").out, "a.scene.json\n");
}

Test(usage, an_error_under_json_is_an_object_too)
{
    const program_run run = run_plumbline("test absent --json");
    expect_refusal(run, "absent");
    expect_json(run, 2, "'error': 'absent: cannot list: No such file or directory'");
}

Test(usage, output_that_is_lost_is_an_error)
{
    expect_refusal(run_plumbline("--help >/dev/full"), "standard output");
}
