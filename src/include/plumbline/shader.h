// A shader's description: its parameters, its named values and its code. C ports define one as a
// constant, and the .gdshader loader builds one at run time. The code itself is in stages.h.
#ifndef PLUMBLINE_SHADER_H
#define PLUMBLINE_SHADER_H

#include "plumbline/isa.h"
#include "plumbline/render_state.h"
#include "plumbline/texture.h"

#include <stddef.h>

// How a parameter is stored in a material's parameter block.
typedef enum plumb_param_type {
    PLUMB_PARAM_FLOAT,   // float
    PLUMB_PARAM_INT,     // int32_t
    PLUMB_PARAM_UINT,    // uint32_t
    PLUMB_PARAM_BOOL,    // int32_t, 0 or 1
    PLUMB_PARAM_SAMPLER, // plumb_sampler
} plumb_param_type;

// Where a scene gives its value.
typedef enum plumb_param_scope {
    PLUMB_SCOPE_MATERIAL, // the material's `params`
    PLUMB_SCOPE_INSTANCE, // the object's `params`
    PLUMB_SCOPE_GLOBAL,   // `globals`, else project.godot
} plumb_param_scope;

// What a sampler holds when the scene gives it nothing.
typedef enum plumb_texture_default {
    PLUMB_DEFAULT_WHITE,
    PLUMB_DEFAULT_BLACK,
    PLUMB_DEFAULT_TRANSPARENT,
    PLUMB_DEFAULT_NORMAL,
    PLUMB_DEFAULT_ANISOTROPY,
} plumb_texture_default;

// A name that a scene may give in place of an integer.
typedef struct plumb_choice {
    const char *name;
    int32_t value;
} plumb_choice;

typedef struct plumb_param {
    const char *name, *doc;
    plumb_param_type type;
    plumb_param_scope scope;
    size_t offset; // in the parameter block; components and elements follow with no padding
    // A vec3 has 3 rows, a mat4 4 rows and 4 columns, stored by column. 0 counts as 1.
    int rows, columns;
    int array_length; // 0 if it is no array
    // The default: every component, as written in a shader, so sRGB under source_color. With NULL
    // it is 0, the identity for a matrix and opaque black for a source_color.
    const double *initial;
    // If low < high, the useful range. A value outside it is refused only under `strict_range`,
    // since Godot's hint_range binds the editor alone.
    double low, high;
    const plumb_choice *choices; // ends at a NULL name
    bool strict_range;
    bool source_color;
    bool color_conversion_disabled;

    plumb_texture_kind texture_kind;
    plumb_sampler_state sampler;
    plumb_texture_default texture_default;
    const char *generated_default; // a registered picture, in place of texture_default
} plumb_param;

// For plumb_param.initial.
#define PLUMB_INITIAL(...) ((const double[]){__VA_ARGS__})

// Something that fragment() computes on its way, which a debug view can show.
typedef struct plumb_value {
    const char *name, *doc;
    int components; // 1 to 4
    int view;       // its number as a debug view, or 0
} plumb_value;

#define PLUMB_NO_VALUE (-1)
// Watched as if it were in the table: the level of the first texture with mipmaps that a pixel
// reads.
#define PLUMB_MIP_VALUE (-2)

// A line of a loaded shader, in the file that has this index in its `files`. Never 0.
#define PLUMB_PLACE(file, line) ((int32_t)(file) << 20 | (int32_t)(line))
#define PLUMB_PLACE_FILE(place) ((place) >> 20)
#define PLUMB_PLACE_LINE(place) ((place)&0xfffff)
#define PLUMB_NO_PLACE (-1)

// The last assignment to one of a loaded shader's values.
typedef struct plumb_value_origin {
    int32_t place;
    int order; // in which they happen; 0 if no assignment can be reached
} plumb_value_origin;

typedef enum plumb_shader_kind {
    PLUMB_SHADER_SPATIAL,
    PLUMB_SHADER_CANVAS_ITEM,
} plumb_shader_kind;

// A shader readied for one block of parameters.
typedef struct plumb_prepared {
    plumb_render_state state;
    void *data;        // the shader's own; read-only while rendering
    bool skips_vertex; // vertex() would do nothing, so its inputs need not be fetched
    // Loops with a limit on their steps, in vertex(), and in fragment() or light().
    bool loops_in_vertex, loops_in_pixel;
    size_t scratch_size; // bytes that its stages need on each thread
} plumb_prepared;

typedef struct plumb_shader plumb_shader;
struct plumb_shader_kernels;

struct plumb_shader {
    const char *name, *doc;
    plumb_shader_kind kind;
    bool of_engine; // it ports the engine's own code, which a game's suite has no need to cover
    const plumb_param *params;
    size_t param_count;
    size_t params_size;        // of the parameter block, in bytes
    const plumb_value *values; // for a port, each after those that it is made from
    size_t value_count;

    // Fills *out, which starts zeroed. `watched` is the index of the value that is being viewed,
    // PLUMB_MIP_VALUE or PLUMB_NO_VALUE. `params` outlives *out. Must be thread-safe.
    plumb_status (*prepare)(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err);
    // Frees plumb_prepared.data. Optional.
    void (*release)(void *data);
    const struct plumb_shader_kernels *kernels[PLUMB_ISA_COUNT];

    // For a port, the path of its .gdshader; for a loaded shader, NULL.
    const char *original;
    // Where a port's parameters choose render modes: lists the macros, separated by spaces, that
    // choose the same in the original. Optional.
    void (*original_macros)(const void *params, char *out, size_t size);

    // For a loaded shader: the file it came from, and how to free it.
    const char *path;
    const char *const *files;          // `path`, then what it includes; ends at NULL
    const plumb_value_origin *origins; // beside `values`
    void (*destroy)(plumb_shader *shader);
};

#endif
