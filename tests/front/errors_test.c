// What the user is told, and where; and files as they are really saved.
#include "parsed.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

static void expect_error(parsed result, plumb_status status, const char *part)
{
    cr_expect(result.status == status && !result.shader && strstr(result.err.message, part),
              "wanted \"%s\", got \"%s\"", part, result.err.message);
}

static parsed parse_file(const char *name, const char *text)
{
    return parse_source((gd_source){.path = scratch_write(name, text)});
}

Test(errors, name_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"void fragment() {\n/* two\nlines */ ALBEDO = ALBEOD;\n}",
         "a.gdshader:4: unknown name 'ALBEOD'; did you mean 'ALBEDO'?"},
        {"void fragment() {\nALPHA = 1.0\n\nALPHA = 2.0;\n}", ":3: expected ';' before 'ALPHA'"},
        {"#define TWICE(x) \\\n (x * 2)\nvoid fragment() {\nALPHA = TWICE(ALPHA);\n}",
         ":5: '*' cannot take float and int"},
        {"float f() { return UV.x; }", ":2: UV exists only in vertex(), fragment() and light()"},
        {"void f() { flaot x; }", "unknown type 'flaot'; did you mean 'float'?"},
        {"const float x = smothstep(0, 1, 2);", "did you mean 'smoothstep'?"},
        {"render_mode cull_disable;", "did you mean 'cull_disabled'?"},
        {"uniform vec4 c : hint_color;", "use source_color"},
        {"void f() {\ndiscard;\n}\nvoid vertex() { f(); }",
         ":3: discard cannot be used in vertex()"},
        {"\n#if 1\n\n", ":3: #if has no #endif"},
        {"#error needs Forward+", ":2: #error needs Forward+"},
        {"const float x =\xC2\xA0 1.0;", ":2: unexpected byte 0xC2"},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_error(parse_spatial(cases[i][0]), PLUMB_ERROR_INPUT, cases[i][1]);
    }
}

Test(errors, other_shader_types_are_refused_by_name)
{
    expect_error(parse_file("a.gdshader", "\nshader_type sky;"), PLUMB_ERROR_UNSUPPORTED,
                 "a.gdshader:2: shader_type sky is not supported");
}

Test(errors, a_fault_in_an_include_names_that_file_and_later_ones_the_shader)
{
    scratch_write("bad.gdshaderinc", "\n\n\nfloat x;");
    scratch_write("good.gdshaderinc", "\n\n\n\n\n\nconst float x = 1.0;");
    expect_error(parse_file("a.gdshader", "shader_type spatial;\n#include \"bad.gdshaderinc\""),
                 PLUMB_ERROR_INPUT, "bad.gdshaderinc:4: ");
    expect_error(parse_file("a.gdshader", "shader_type spatial;\n#include \"good.gdshaderinc\"\n;"),
                 PLUMB_ERROR_INPUT, "a.gdshader:3: ");
    expect_error(parse_file("a.gdshader", "shader_type spatial;\n#include \"none.gdshaderinc\""),
                 PLUMB_ERROR_NOT_FOUND, "a.gdshader:2: ");
}

Test(files, res_paths_start_at_the_nearest_project)
{
    const char *shader = "shader_type spatial;\n#include \"res://lib/k.gdshaderinc\"";
    scratch_write("game/lib/k.gdshaderinc", "const int k = 1;");
    scratch_write("game/inner/lib/k.gdshaderinc", "const int k = 2;");
    expect_error(parse_file("game/inner/art/a.gdshader", shader), PLUMB_ERROR_NOT_FOUND,
                 "no project.godot");
    scratch_write("game/project.godot", "");
    scratch_write("game/inner/project.godot", "");
    const parsed result = parse_file("game/inner/art/a.gdshader", shader);
    cr_assert(result.status == PLUMB_OK, "%s", result.err.message);
    cr_expect(result.shader->constants[0]->initial->literal.i == 2);
    cr_expect(result.shader->file_count == 2 && strstr(result.shader->files[1], "k.gdshaderinc"));
}

Test(files, a_byte_order_mark_crlf_and_foreign_comments_change_nothing)
{
    scratch_write("k.gdshaderinc", "\xEF\xBB\xBF#define K 1 + \\\r\n 2 // \xE6\x97\xA5\r\n");
    const parsed result = parse_file(
        "a.gdshader", "\xEF\xBB\xBFshader_type spatial; // caf\xE9\r\n"
                      "#include \"k.gdshaderinc\"\r\n#ifdef K\r\nconst int k = K;\r\n#endif");
    cr_assert(result.status == PLUMB_OK, "%s", result.err.message);
    const gd_variable *k = result.shader->constants[0];
    cr_expect(k->initial->known->i == 3 && k->place.line == 4);
}
