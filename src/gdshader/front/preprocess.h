// Godot's preprocessor. Unlike C's it rewrites text, not tokens, one line at a time.
#ifndef PLUMB_GDSHADER_FRONT_PREPROCESS_H
#define PLUMB_GDSHADER_FRONT_PREPROCESS_H

#include "gdshader/front/context.h"
#include "gdshader/front/parse.h"

typedef struct gd_line {
    const char *text;
    gd_place place;
    size_t definitions; // how many macros had been defined when it was last expanded
} gd_line;

typedef struct gd_preprocessor {
    gd_context *context;
    PLUMB_LIST(gd_line) lines; // the result: no comments, directives, macros or blank lines
    PLUMB_LIST(const char *) files;
    PLUMB_LIST(gd_variant) variants;
    size_t definitions;
    size_t bytes_read, bytes_expanded, bytes_rewritten;
    int include_depth;
    bool has_directives, disabled;
} gd_preprocessor;

typedef struct gd_macro {
    const char *body;
    PLUMB_LIST(const gd_name *) parameters;
    gd_place place;
    bool is_builtin;
} gd_macro;

// Start `preprocessor` zeroed but for its context.
void plumb_gd_preprocess(gd_preprocessor *preprocessor, const gd_source *source);

// Reads the name at *cursor and moves past it. NULL if what stands there is no name.
gd_name *plumb_gd_directive_word(gd_context *context, const char **cursor);

// `definition` is what follows "#define".
gd_macro *plumb_gd_define_macro(gd_preprocessor *preprocessor, const char *definition,
                                gd_place place);

const char *plumb_gd_expand_macros(gd_preprocessor *preprocessor, const char *text, gd_place place);

// Counts text that is rewritten or searched again against GD_MAX_MACRO_BYTES.
void plumb_gd_count_rewriting(gd_preprocessor *preprocessor, size_t bytes, gd_place place);

// The truth of what follows "#if" or "#elif".
bool plumb_gd_condition(gd_preprocessor *preprocessor, const char *text, gd_place place);

#endif
