// What a shader may hold. docs/gdshader.md states these.
#ifndef PLUMB_GDSHADER_FRONT_LIMITS_H
#define PLUMB_GDSHADER_FRONT_LIMITS_H

enum {
    GD_MAX_INCLUDE_DEPTH = 25,     // as in Godot
    GD_MAX_SOURCE_BYTES = 1 << 22, // of all text that is read, includes and macro expansions too
    GD_MAX_NESTING = 128,          // of blocks, brackets and macros within each other
    GD_MAX_EXPR_HEIGHT = 512,      // a + b + c is 3 high
    GD_MAX_COMPONENTS = 1 << 16,   // scalars in one array or struct
    GD_MAX_OVERLOADS = 64,         // functions of one name
};

#endif
