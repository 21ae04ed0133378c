// The front end drops comments, and only pages want them, so they are read again from the source.
#include "sheet/comments.h"

#include "base/files.h"
#include "gdshader/layout.h"
#include "gdshader/loader.h"

#include <string.h>

typedef struct cursor {
    gd_place place;
    const char *text, *line;
} cursor;

// Uniforms come in the order of the source, so this mostly moves on a little.
static plumb_status seek(plumb_arena *arena, cursor *at, gd_place place, plumb_error *err)
{
    if (!at->text || at->place.file != place.file || at->place.line > place.line) {
        plumb_bytes source;
        PLUMB_TRY(plumb_file_read_text(arena, place.file, &source, err));
        *at = (cursor){{place.file, 1}, source.data, source.data};
    }
    for (; at->place.line < place.line; at->place.line++) {
        at->line += strcspn(at->line, "\n");
        at->line += *at->line != '\0';
    }
    return PLUMB_OK;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

// The comment that opens the line, or that ends just before it; else NULL.
static const char *find_comment(const cursor *at)
{
    const char *place = at->line + strspn(at->line, " \t");
    if (strncmp(place, "/*", 2) == 0) {
        return place;
    }
    while (place > at->text && is_space(place[-1])) {
        place--;
    }
    if (place - at->text < 4 || strncmp(place - 2, "*/", 2) != 0) {
        return NULL;
    }
    for (place -= 4; place > at->text && strncmp(place, "/*", 2) != 0; place--) {
    }
    return place;
}

// As one line, less the stars down its left side. NULL when memory runs out.
static const char *words_of(plumb_arena *arena, const char *comment)
{
    const char *end = comment && strncmp(comment, "/**", 3) == 0 ? strstr(comment + 2, "*/") : NULL;
    if (!end) {
        return "";
    }
    char *words = PLUMB_NEW(arena, char, (size_t)(end - comment));
    size_t length = 0;
    bool in_margin = true, after_space = false;
    for (const char *c = comment + 3; words && c < end; c++) {
        in_margin = *c == '\n' || (in_margin && (is_space(*c) || *c == '*'));
        if (in_margin || is_space(*c)) {
            after_space = length > 0;
            continue;
        }
        if (after_space) {
            words[length++] = ' ';
        }
        words[length++] = *c;
        after_space = false;
    }
    return words;
}

plumb_status plumb_param_docs(plumb_arena *arena, const plumb_shader *shader, const char ***out,
                              plumb_error *err)
{
    const char **docs = *out = PLUMB_NEW(arena, const char *, shader->param_count + 1);
    if (!docs) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < shader->param_count; i++) {
        docs[i] = shader->params[i].doc;
    }
    const gd_layout *layout = plumb_gd_layout_of(shader);
    cursor at = {0};
    // The parameters are the uniforms in their order, less those that read the screen.
    for (size_t u = 0, i = 0; layout && u < layout->shader->uniform_count; u++) {
        const gd_variable *uniform = layout->shader->uniforms[u];
        if (i < shader->param_count && strcmp(uniform->name, shader->params[i].name) == 0) {
            const bool shares_line =
                at.place.file == uniform->place.file && at.place.line == uniform->place.line;
            PLUMB_TRY(seek(arena, &at, uniform->place, err));
            docs[i] = words_of(arena, shares_line ? NULL : find_comment(&at));
            if (!docs[i++]) {
                return PLUMB_FAIL_MEMORY(err);
            }
        }
    }
    return PLUMB_OK;
}
