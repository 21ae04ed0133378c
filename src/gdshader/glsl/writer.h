// What the parts of the GLSL writer share. Things are named by their ids, so that no name of the
// user's can meet a word that GLSL or a driver reserves.
#ifndef PLUMB_GDSHADER_GLSL_WRITER_H
#define PLUMB_GDSHADER_GLSL_WRITER_H

#include "gdshader/glsl/glsl.h"

typedef struct glsl_writer {
    FILE *out;
    FILE *globals; // comes before `out` in the finished text
    const gd_layout *layout;
    int watched;
} glsl_writer;

void plumb_glsl_type(const glsl_writer *w, gd_type type);
void plumb_glsl_zero(const glsl_writer *w, gd_type type);
void plumb_glsl_literal(const glsl_writer *w, gd_base base, gd_scalar value);
void plumb_glsl_expr(const glsl_writer *w, const gd_expr *expr);

// An expression that copies a variable or built-in to `watched`.
void plumb_glsl_note(const glsl_writer *w, const gd_expr *root);

// A statement that does so, if the variable is the one that is watched.
void plumb_glsl_note_variable(const glsl_writer *w, const gd_variable *variable);

// Its type and name.
void plumb_glsl_declarator(const glsl_writer *w, const gd_variable *variable);

// A statement that declares it with its initial value, or else zero.
void plumb_glsl_declaration(const glsl_writer *w, const gd_variable *variable);

void plumb_glsl_function(const glsl_writer *w, const gd_function *function);

#endif
