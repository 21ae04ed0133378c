#include "hazards/planted.h"

#define GAP(kind, line) "{'kind': '" kind "', 'line': " #line "}"

// A second instance, behind the first and this far to the right.
#define PAIR(x)                                                                                    \
    "{'mesh': 'quad', 'material': 'planted', 'instances': [{}, {'position': [" x ", 0, -1]}]}"

static void expect_gaps(const char *branches, const char *parameters)
{
    expect_json(run_plumbline("coverage suite --json"), *branches || *parameters ? 1 : 0,
                format_text("'branches': [%s], 'parameters': [%s]", branches, parameters));
}

static void expect_branches(const char *top, const char *body, const char *objects,
                            const char *branches)
{
    write_planted(unshaded(top, body), objects, "");
    expect_gaps(branches, "");
}

Test(coverage, each_kind_of_branch_that_never_runs_is_listed)
{
    static const char *const cases[][3] = {
        {"", "if (n > 40) {\nif (n > 50) { v = 0.0; } }", GAP("if", 4)},
        {"", "if (n < 40) {\nv = 0.0;\n} else {\nv = 1.0; }", GAP("else", 6)},
        {"", "if (n < 9) { v = 0.0; } else { v = 1.0; }", ""},
        {"", "if (n < 9) { v = 0.0; } if (n < 0) { v = 1.0; }", GAP("if", 4)},
        {"", "if (false) { v = 0.0; }", GAP("if", 4)},
        {"", "v = n < 0 ? 0.0 : 1.0;", GAP("ternary_true", 4)},
        {"", "v = n < 40 ? 0.0 :\n1.0;", GAP("ternary_false", 5)},
        {"", "switch (n) {\ncase 3: v = 0.0; break;\ncase 77: v = 1.0; break;\ndefault: break; }",
         GAP("case", 6)},
        {"", "for (int i = 40; i < n; i++) { v += 0.1; }", GAP("loop", 4)},
        {"", "while (n > 30) { n--; }", ""},
        {"float unused() { return 1.0; }", "", GAP("function", 2)},
        {"float f(int n) { if (n < 40) { return 1.0; }\nreturn 0.0; }", "v = f(n);",
         GAP("after_jump", 3)},
        {"", "if (n < 9) { discard; }", ""},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_branches(cases[i][0], cases[i][1], QUAD, cases[i][2]);
    }
}

Test(coverage, a_branch_must_run_for_a_pixel_that_shows)
{
    expect_branches("", "if (n < 12) { v = 0.0; }", QUAD "," WALL, GAP("if", 4));
    expect_branches("", "if (n < 13) { v = 0.0; }", QUAD "," WALL, "");
    expect_branches("", "if (n < 12) { discard; }", QUAD "," WALL, GAP("if", 4));
    expect_branches("", "if (n < 9) { discard; }\nif (n < 9) { v = 0.0; }", QUAD, GAP("if", 5));
    expect_branches("", "if (UV.x < 0.0) { v = 0.0; }",
                    "{'mesh': 'quad', 'scale': [3.75, 2, 1], 'material': 'planted'}", GAP("if", 4));

    const char *second = "void vertex() { if (INSTANCE_ID == 1) { VERTEX.y *= 0.5; } }";
    expect_branches(second, "", PAIR("0"), GAP("if", 2));
    expect_branches(second, "", PAIR("1"), "");
}

Test(coverage, light_counts_where_a_light_reaches)
{
    const char *lit = "shader_type spatial;\nvoid light() {\n"
                      "if (LIGHT_IS_DIRECTIONAL) { DIFFUSE_LIGHT += vec3(0.1); } }";
    write_planted(lit, QUAD, "");
    expect_gaps(GAP("function", 2), "");
    write_planted(lit, QUAD, ", 'lights': [{'type': 'omni', 'position': [0, 0, 1]}]");
    expect_gaps(GAP("if", 3), "");
}

Test(coverage, shots_cover_a_shader_together_and_an_unused_one_is_listed)
{
    const char *shader = unshaded("uniform bool dark;", "v = dark ? 0.0 : 1.0;");
    write_planted(shader, QUAD, "");
    expect_output(run_plumbline("coverage suite"), 1,
                  "suite/planted.gdshader:4: no shot takes the first side of this ?:\n");
    write_planted(shader, QUAD,
                  ", 'shots': {'a': {'materials.planted.shader': '../suite/planted.gdshader'}}");
    const char *by_detour = run_plumbline("coverage suite").out;
    cr_expect(strstr(by_detour, "suite/planted.gdshader:4") && !strstr(by_detour, "/../"), "%s",
              by_detour);
    write_planted(shader, QUAD,
                  ", 'shots': {'a': {}, 'b': {'materials.planted.params.dark': true,"
                  " 'materials.planted.shader': '../suite/planted.gdshader'}}");
    expect_gaps("", "");
    scratch_write("suite/spare.gdshader", shader);
    expect_gaps(GAP("shader", 1), "");
}

Test(coverage, a_parameter_is_listed_unless_a_nudge_shows)
{
    const char *top = "uniform float a = 0.5; uniform float b = 0.5; uniform int k = 1;"
                      " uniform sampler2D t; uniform float top : hint_range(0, 1) = 1.0;"
                      " uniform vec2 pair; uniform int kind : hint_enum(\"x\", \"y\", \"z\");\n"
                      "uniform float edge : hint_range(0, 1) = 0.25; uniform bool idle;"
                      " uniform sampler2D spare;";
    const char *body = "v = 0.1 + a - b + float(k) * 0.1 + texture(t, UV).g * 0.1 + top * 0.2;"
                       " v += pair.x - pair.y + float(kind == 2) + step(0.9, edge);";
    const char *silent = "{'name': 'edge', 'line': 3}, {'name': 'idle'}, {'name': 'spare'}";
    write_planted(unshaded(top, body), QUAD, "");
    expect_gaps("", silent);
    write_planted(unshaded(top, body), QUAD,
                  ", 'shots': {'a': {}, 'b': {'materials.planted.params.edge': 0.88}}");
    expect_gaps("", strstr(silent, "{'name': 'idle'}"));
}

Test(coverage, a_port_is_covered_through_its_original)
{
    write_planted(unshaded("", ""), QUAD,
                  ", 'shots': {'a': {'materials.planted.shader': 'standard'}}");
    expect_json(run_plumbline("coverage suite/a.scene.json --json"), 0,
                "'branches': [], 'parameters': []");
    const program_run run = run_plumbline("coverage suite --engine");
    expect_output(run, 1, "standard.gdshader:5: no shot compiles this variant\n");
    expect_output(run, 1, "standard: no shot notices a nudge of \"point_size\"\n");
    expect_output(run, 1, "--no-ports leaves them out");
    cr_expect(!strstr(run.out, "\"cull\""));
    expect_json(run_plumbline("coverage suite/a.scene.json --engine --no-ports --json"), 0,
                "'branches': [], 'parameters': []");
}

Test(coverage, two_parameters_whose_nudges_cancel_are_both_noticed)
{
    write_planted(unshaded("uniform bool a; uniform float idle; uniform bool b;"
                           " uniform int from = 2; uniform int to = 5;",
                           "v = float(a != b) * 0.2 + float(to - from) * 0.1;"),
                  QUAD, "");
    expect_gaps("", "{'name': 'idle'}");
}

Test(coverage, a_shader_named_from_the_project_keeps_a_short_path)
{
    write_planted(unshaded("uniform float unused;", ""), QUAD, "");
    scratch_write("project.godot", "");
    run_shell("sed -i 's|planted.gdshader|res://suite/&|' suite/a.scene.json");
    expect_gaps("", "{'shader': 'suite/planted.gdshader'}");
    expect_output(run_shell("cd suite && '" PLUMB_PROGRAM "' coverage ."), 1,
                  "planted.gdshader:2: no shot");
    cr_expect_null(strstr(run_shell("cd suite && '" PLUMB_PROGRAM "' coverage .").out, "/tmp"));
}

// Such a surface is lit by Lambert's term, whatever `standard` is told.
Test(coverage, a_surface_with_no_material_is_nudged_as_it_is_drawn)
{
    write_planted("", "{'mesh': 'sphere'}",
                  ", 'lights': [{'type': 'directional', 'rotation': [0, 70, 0]}]");
    run_shell("cp wall.gdshader suite/planted.gdshader");
    expect_output(run_plumbline("coverage suite --engine"), 1, "nudge of \"diffuse_mode\"");
}
