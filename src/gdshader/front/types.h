// The types of Godot's shading language.
#ifndef PLUMB_GDSHADER_FRONT_TYPES_H
#define PLUMB_GDSHADER_FRONT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Where the user wrote something. Text from a macro is placed where the macro is used.
typedef struct gd_place {
    const char *file;
    int line; // from 1
} gd_place;

typedef enum gd_base {
    GD_VOID,
    GD_BOOL,
    GD_INT,
    GD_UINT,
    GD_FLOAT,
    GD_SAMPLER,
    GD_STRUCT,
} gd_base;

typedef enum gd_sampler_shape {
    GD_SAMPLER_2D,
    GD_SAMPLER_2D_ARRAY,
    GD_SAMPLER_3D,
    GD_SAMPLER_CUBE,
    GD_SAMPLER_CUBE_ARRAY,
    GD_SAMPLER_EXTERNAL,
} gd_sampler_shape;

typedef struct gd_struct gd_struct;

// Passed by value. Fields that do not apply are zero.
typedef struct gd_type {
    gd_base base;
    // A scalar is 1 by 1, a vec3 has 3 rows and 1 column, and a mat3 has 3 of each. Samplers and
    // structs are 1 by 1.
    int rows, columns;
    int array_length; // 0 if it is no array; arrays have one dimension
    gd_sampler_shape shape;
    gd_base texel; // what a sampler returns: GD_FLOAT, GD_INT or GD_UINT
    const gd_struct *structure;
} gd_type;

typedef struct gd_member {
    const char *name;
    gd_type type;
    int offset; // components before it in the struct
    gd_place place;
} gd_member;

struct gd_struct {
    const char *name;
    const gd_member *members;
    int member_count;
    int components;
    gd_place place;
};

// One component of a constant. A bool is 0 or 1 in `u`.
typedef union gd_scalar {
    float f;
    int32_t i;
    uint32_t u;
} gd_scalar;

static inline gd_type gd_vector_type(gd_base base, int rows)
{
    return (gd_type){.base = base, .rows = rows, .columns = 1};
}

static inline gd_type gd_scalar_type(gd_base base)
{
    return gd_vector_type(base, 1);
}

static inline gd_type gd_matrix_type(int size)
{
    return (gd_type){.base = GD_FLOAT, .rows = size, .columns = size};
}

static inline gd_type gd_element_type(gd_type type)
{
    type.array_length = 0;
    return type;
}

static inline bool gd_type_equal(gd_type a, gd_type b)
{
    return a.base == b.base && a.rows == b.rows && a.columns == b.columns &&
           a.array_length == b.array_length && a.shape == b.shape && a.texel == b.texel &&
           a.structure == b.structure;
}

// The scalars in a value, laid out with no padding: elements, members and columns in order. A
// sampler counts as one.
static inline int gd_type_components(gd_type type)
{
    const int each = type.base == GD_STRUCT ? type.structure->components : type.rows * type.columns;
    return type.array_length > 0 ? each * type.array_length : each;
}

typedef struct gd_type_text {
    char text[96];
} gd_type_text;

// As a user writes it, such as "vec3[4]". A long struct name is cut short.
gd_type_text plumb_gd_type_name(gd_type type);

#endif
