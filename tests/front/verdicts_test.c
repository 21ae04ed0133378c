// Holds the front end to the verdicts that verdicts/refresh recorded from the real Godot 4.6.3.
//
// In a table, "frame  TEXT" gives the shader around the cases below it, each of which replaces the
// @. A case starts with "accept " or "reject ". \n stands for a line break.
#include "gdshader/front/parse.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

#define FOLDER PLUMB_SOURCE_DIR "/tests/front/verdicts/"

enum {
    VERDICT_WIDTH = 7
};

static const char *framed(const char *frame, const char *code)
{
    const int before = (int)strcspn(frame, "@");
    char *text = format_text("%.*s%s%s", before, frame, code, frame + before + 1);
    for (char *escape = strstr(text, "\\n"); escape; escape = strstr(escape + 1, "\\n")) {
        *escape = '\n';
        memmove(escape + 1, escape + 2, strlen(escape + 2) + 1);
    }
    return text;
}

static void check_case(const char *frame, const char *line)
{
    plumb_arena arena = {0};
    const gd_source source = {FOLDER "case.gdshader", framed(frame, line + VERDICT_WIDTH), NULL};
    const gd_shader *shader = NULL;
    plumb_error err = {"accepted"};
    const bool accepted = plumb_gd_parse(&arena, &source, &shader, &err) == PLUMB_OK;
    cr_expect(accepted == (*line == 'a'), "%s => %s", line, err.message);
    plumb_arena_free(&arena);
}

static void check_table(const char *name)
{
    const char *frame = "@";
    int accepted = 0, rejected = 0;
    char *rest = NULL;
    char *table = read_test_file(format_text(FOLDER "%s", name), NULL);
    for (char *line = strtok_r(table, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strncmp(line, "frame  ", VERDICT_WIDTH) == 0) {
            frame = line + VERDICT_WIDTH;
        } else if (strncmp(line, "//", 2) != 0) {
            accepted += *line == 'a';
            rejected += *line == 'r';
            check_case(frame, line);
        }
    }
    cr_expect(accepted > 10 && rejected > 10, "%s is nearly empty", name);
}

Test(verdicts, expressions_agree_with_godot)
{
    check_table("expressions.txt");
}

Test(verdicts, statements_agree_with_godot)
{
    check_table("statements.txt");
}

Test(verdicts, declarations_agree_with_godot)
{
    check_table("declarations.txt");
}

Test(verdicts, preprocessing_agrees_with_godot)
{
    check_table("preprocessor.txt");
}

Test(verdicts, what_only_the_glsl_compiler_judges_agrees_with_godot)
{
    check_table("compiled.txt");
}
