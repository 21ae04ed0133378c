// What a shader may hold. docs/limits.md states these.
#ifndef PLUMB_GDSHADER_FRONT_LIMITS_H
#define PLUMB_GDSHADER_FRONT_LIMITS_H

// Plumbline's own.
enum {
    GD_MAX_SOURCE_BYTES = 1 << 21, // of a shader and its includes, before and after macros
    GD_MAX_MACRO_BYTES = 1 << 25,  // of text rewritten while expanding macros
    GD_MAX_NESTING = 256,          // of statements and brackets, of #if, and of calls
    GD_MAX_EXPR_HEIGHT = 1024,     // a + b + c is 3 high
    GD_MAX_COMPONENTS = 1 << 16,   // scalars in one array or struct
    GD_MAX_OVERLOADS = 64,         // functions of one name
    GD_MAX_MEMBERS = 256,          // of a struct; also parameters of a function or a macro
    GD_MAX_CASES = 1024,           // of a switch
    GD_MAX_NAME_LENGTH = 1000,
};

// Godot's.
enum {
    GD_MAX_INCLUDE_DEPTH = 25,
    GD_MAX_MACRO_PASSES = 50, // over one line; a pass replaces one use of each macro
    GD_MAX_INSTANCE_UNIFORMS = 16,
    GD_MAX_SPATIAL_VARYINGS = 17, // vectors, on a GPU with the usual 32 slots
    GD_MAX_CANVAS_VARYINGS = 23,
};

#endif
