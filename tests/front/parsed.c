#include "parsed.h"

#include "support/scratch.h"

#include <criterion/criterion.h>

parsed parse_source(gd_source source)
{
    static plumb_arena arena;
    parsed result = {.err = {"accepted"}};
    result.status = plumb_gd_parse(&arena, &source, &result.shader, &result.err);
    return result;
}

parsed parse_spatial(const char *text)
{
    return parse_source(
        (gd_source){.path = "a.gdshader", .text = format_text("shader_type spatial;\n%s", text)});
}

const gd_shader *valid_spatial(const char *text)
{
    const parsed result = parse_spatial(text);
    cr_assert(result.status == PLUMB_OK, "%s", result.err.message);
    return result.shader;
}
