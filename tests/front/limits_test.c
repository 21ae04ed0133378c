// Shaders that are huge, deep or damaged end in a tree or a placed error.
#include "gdshader/front/limits.h"
#include "parsed.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_limit(const char *text)
{
    const parsed result = parse_spatial(text);
    cr_expect(result.status == PLUMB_ERROR_LIMIT && strstr(result.err.message, "a.gdshader:"),
              "%.40s => %s", text, result.err.message);
}

Test(limits, each_is_enforced_with_a_place)
{
    static const struct {
        const char *before, *piece;
        int count;
    } cases[] = {
        {"const int a = ", "(", 50000},
        {"const int a = ", "- ", 50000},
        {"const int a = ", "{", 50000},
        {"const int a = ", "int[", 50000},
        {"const int a = ", "true ? 1 : ", 50000},
        {"const int a = ", "1 + ", 50000},
        {"void f(vec2 v) { v", ".xy", 50000},
        {"void f(int a) { ", "a = ", 50000},
        {"void f() ", "{", 50000},
        {"void f() { ", "if (true) { } else ", 5000},
        {"void f() { ", "switch (1) { case 1: ", 5000},
        {"void f() { switch (1) { ", "case $: ", 5000},
        {"void f0() { }", "void f^() { f$(); }", 5000},
        {"", "void f(float a[^]) { }", 5000},
        {"void f(", "int a$, ", 5000},
        {"struct S { ", "int a$; ", 5000},
        {"struct S0 { int a; };", "struct S^ { S$ a, b; };", 40},
        {"uniform mat4 a[1", "0", 9},
        {"uniform float ", "a", 5000},
        {"", "#if 1\n", 5000},
        {"#if ", "(", 50000},
        {"#define F(", "a$, ", 5000},
        {"", "// padding padding padding padding padding padding padding padding\n", 40000},
    };
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        const char *body = repeated(cases[i].piece, cases[i].count);
        expect_limit(format_text("%s%s]", cases[i].before, body));
    }
}

Test(limits, macros_cannot_explode)
{
    expect_limit(format_text("#define A0(x) x\n%sA12(1)",
                             repeated("#define A^(x) A$(x x x x x x x x)\n", 12)));
    expect_limit(
        format_text("#define LONG %s\n%s", repeated("x ", 5000), repeated("LONG\n", 5000)));
}

Test(limits, includes_nest_as_deep_as_in_godot)
{
    const char *shader =
        scratch_write("a.gdshader", "shader_type spatial;\n#include \"1.gdshaderinc\"");
    for (int depth = 1; depth <= GD_MAX_INCLUDE_DEPTH + 1; depth++) {
        const char *name = format_text("%d.gdshaderinc", depth);
        scratch_write(name, "");
        cr_expect((parse_source((gd_source){.path = shader}).status == PLUMB_OK) == (depth <= 25));
        scratch_write(name, format_text("#include \"%d.gdshaderinc\"", depth + 1));
    }
}

Test(limits, a_long_shader_within_them_is_read)
{
    const gd_shader *shader = valid_spatial(repeated(
        "#define K$ $.0\nuniform float u$; float f$(float x) { return x * K$ + u$; }\n", 15000));
    cr_expect(shader->function_count == 15000);
}

static uint32_t next_random(uint32_t *state)
{
    *state = *state * 1664525u + 1013904223u;
    return *state >> 8;
}

// Overwrites a few short runs with runs from elsewhere in the text.
static void damage(char *text, size_t size, uint32_t *random)
{
    for (uint32_t edits = 1 + next_random(random) % 2; edits > 0; edits--) {
        const size_t to = next_random(random) % (size - 8);
        const size_t from = next_random(random) % (size - 8);
        memmove(text + to, text + from, 1 + next_random(random) % 8);
    }
}

Test(limits, a_damaged_shader_gives_a_tree_or_a_placed_error)
{
    static const char *const names[] = {"aggregates", "flow", "habits", "samplers", "uniforms"};
    uint32_t random = 1;
    int accepted = 0, refused = 0;
    for (size_t i = 0; i < PLUMB_COUNT(names); i++) {
        const char *path =
            format_text(PLUMB_SOURCE_DIR "/tests/godot/language/%s.gdshader", names[i]);
        size_t size = 0;
        const char *original = read_test_file(path, &size);
        char *text = format_text("%s", original);
        for (int round = 0; round < 150; round++) {
            memcpy(text, original, size);
            damage(text, size, &random);
            plumb_arena arena = {0};
            plumb_error err;
            const gd_shader *shader = NULL;
            if (plumb_gd_parse(&arena, &(gd_source){path, text, NULL}, &shader, &err) == PLUMB_OK) {
                accepted++;
            } else {
                refused++;
                cr_expect(strstr(err.message, ".gdshader:") || strstr(err.message, ".gdshaderinc:"),
                          "%s", err.message);
            }
            plumb_arena_free(&arena);
        }
    }
    cr_expect(accepted > 0 && refused > 0);
}
