// Cuts preprocessed lines into tokens.
#ifndef PLUMB_GDSHADER_FRONT_LEXER_H
#define PLUMB_GDSHADER_FRONT_LEXER_H

#include "gdshader/front/preprocess.h"

typedef enum gd_token_kind {
    GD_TOKEN_END,
    GD_TOKEN_WORD,
    GD_TOKEN_SYMBOL,
    GD_TOKEN_NUMBER,
    GD_TOKEN_STRING,
} gd_token_kind;

typedef struct gd_token {
    gd_token_kind kind;
    gd_place place;
    const char *text; // as written
    gd_name *name;    // of a word
    gd_base base;     // of a number
    gd_scalar value;
    const char *content; // of a string, with escapes resolved
} gd_token;

// A copy reads ahead without disturbing the original.
typedef struct gd_lexer {
    gd_context *context;
    const gd_line *lines;
    size_t line_count, lines_read;
    const char *cursor;
    gd_place place;
    bool has_directives;
} gd_lexer;

// Also marks the keywords and types among the context's names.
gd_lexer plumb_gd_start_lexer(const gd_preprocessor *preprocessor);

gd_token plumb_gd_next_token(gd_lexer *lexer);

#endif
