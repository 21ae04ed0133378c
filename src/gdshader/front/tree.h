// A checked shader. Every expression has its type, every name is resolved, and nothing converts
// implicitly: an integer literal that Godot takes as a float or uint already is one. The depth of
// the tree is bounded (see limits.h), so it may be walked by recursion.
#ifndef PLUMB_GDSHADER_FRONT_TREE_H
#define PLUMB_GDSHADER_FRONT_TREE_H

#include "gdshader/front/builtins.h"
#include "gdshader/front/types.h"

typedef struct gd_expr gd_expr;
typedef struct gd_stmt gd_stmt;
typedef struct gd_function gd_function;

typedef enum gd_storage {
    GD_LOCAL,
    GD_PARAMETER,
    GD_CONSTANT, // at file level
    GD_UNIFORM,
    GD_VARYING,
} gd_storage;

typedef enum gd_direction {
    GD_IN,
    GD_OUT,
    GD_INOUT,
} gd_direction;

typedef enum gd_filter {
    GD_FILTER_DEFAULT,
    GD_FILTER_NEAREST,
    GD_FILTER_LINEAR,
    GD_FILTER_NEAREST_MIPMAP,
    GD_FILTER_LINEAR_MIPMAP,
    GD_FILTER_NEAREST_MIPMAP_ANISOTROPIC,
    GD_FILTER_LINEAR_MIPMAP_ANISOTROPIC,
} gd_filter;

typedef enum gd_repeat {
    GD_REPEAT_DEFAULT,
    GD_REPEAT_DISABLE,
    GD_REPEAT_ENABLE,
} gd_repeat;

// What a sampler holds. A uniform has at most one of these hints.
typedef enum gd_content {
    GD_CONTENT_ANY,
    GD_CONTENT_DEFAULT_WHITE,
    GD_CONTENT_DEFAULT_BLACK,
    GD_CONTENT_DEFAULT_TRANSPARENT,
    GD_CONTENT_NORMAL,
    GD_CONTENT_ANISOTROPY,
    GD_CONTENT_ROUGHNESS_NORMAL,
    GD_CONTENT_ROUGHNESS, // of any channel
    GD_CONTENT_SCREEN,
    GD_CONTENT_DEPTH,
    GD_CONTENT_NORMAL_ROUGHNESS,
} gd_content;

typedef struct gd_uniform {
    plumb_param_scope scope;
    // gd_type_components() scalars of the uniform's own base type, or NULL if it has no default.
    const gd_scalar *initial;
    bool source_color, color_conversion_disabled; // the second only with the first
    bool has_range;
    double low, high, step;
    const plumb_choice *choices; // from hint_enum, ending at a NULL name; or NULL
    int instance_index;          // -1 if none is given
    gd_content content;
    gd_filter filter;
    gd_repeat repeat;
    const char *group; // "A" or "A.B" from group_uniforms; or NULL
} gd_uniform;

typedef struct gd_variable {
    const char *name;
    gd_type type;
    gd_storage storage;
    int id; // below gd_shader.variable_count, and unique in the shader
    gd_place place;
    bool is_const;
    // For a local or a constant; NULL if there is none. A constant's reads only literals and other
    // constants, but may call built-in functions.
    const gd_expr *initial;
    gd_direction direction; // of a parameter
    gd_uniform uniform;
    bool flat; // of a varying
    // The stages that mention it and that assign to it. Those of a helper function count for each
    // stage that calls it. A varying is written in vertex(), in fragment() or nowhere. A screen or
    // depth texture that a never-called function mentions has GD_IN_HELPER.
    unsigned mentioned, written;
} gd_variable;

typedef enum gd_operator {
    GD_OP_NONE,
    // As in GLSL, a scalar may stand beside a vector or a matrix, and GD_OP_MUL of a matrix with a
    // vector or a matrix is the linear product.
    GD_OP_ADD,
    GD_OP_SUB,
    GD_OP_MUL,
    GD_OP_DIV,
    GD_OP_MOD,
    GD_OP_SHIFT_LEFT,
    GD_OP_SHIFT_RIGHT,
    GD_OP_BIT_AND,
    GD_OP_BIT_OR,
    GD_OP_BIT_XOR,
    GD_OP_EQUAL, // of whole values, structs too; one bool
    GD_OP_NOT_EQUAL,
    GD_OP_LESS,
    GD_OP_LESS_EQUAL,
    GD_OP_GREATER,
    GD_OP_GREATER_EQUAL,
    GD_OP_AND, // these two evaluate their right side only if it decides
    GD_OP_OR,
    // Unary. A leading + leaves no node.
    GD_OP_NEGATE,
    GD_OP_NOT,
    GD_OP_BIT_NOT,
    GD_OP_PRE_INCREMENT,
    GD_OP_PRE_DECREMENT,
    GD_OP_POST_INCREMENT,
    GD_OP_POST_DECREMENT,
} gd_operator;

// In the comments, a, b and c are operands[0], [1] and [2].
typedef enum gd_expr_kind {
    GD_EXPR_LITERAL,   // `literal`, a scalar; also what an array's length() becomes
    GD_EXPR_VARIABLE,  // `variable`
    GD_EXPR_BUILTIN,   // `builtin`
    GD_EXPR_UNARY,     // `op` a
    GD_EXPR_BINARY,    // a `op` b
    GD_EXPR_ASSIGN,    // a = b, or a `op`= b unless `op` is GD_OP_NONE
    GD_EXPR_SELECT,    // a ? b : c
    GD_EXPR_SEQUENCE,  // each operand in turn, giving the last; only in the header of a `for`
    GD_EXPR_INDEX,     // a[b]: an element, a column or a component; b is an int or a uint
    GD_EXPR_SWIZZLE,   // type.rows components of the vector a, listed in `swizzle`
    GD_EXPR_MEMBER,    // `member` of the struct a
    GD_EXPR_CONSTRUCT, // GLSL's constructor of `type`: conversion, vector, matrix, array or struct
    GD_EXPR_INTRINSIC, // `intrinsic`(operands)
    GD_EXPR_CALL,      // `function`(operands)
} gd_expr_kind;

struct gd_expr {
    gd_expr_kind kind;
    gd_type type;
    gd_place place;
    int id; // below gd_shader.expr_count, and unique in the shader
    const gd_expr *const *operands;
    int operand_count;
    int height;       // 1 for a leaf
    bool is_constant; // made of literals, constants and pure built-in functions alone
    bool is_literal;  // a literal, or a constructor or negation that Godot turns into one
    // Its components, where Godot's parser works them out, as for an array's size; or NULL.
    const gd_scalar *known;
    union {
        gd_scalar literal;
        const gd_variable *variable;
        gd_builtin builtin;
        gd_operator op;
        uint8_t swizzle[4];
        const gd_member *member;
        gd_intrinsic intrinsic;
        const gd_function *function;
    };
};

typedef enum gd_stmt_kind {
    GD_STMT_EXPR,    // `expr`
    GD_STMT_DECLARE, // `variable`, with its `initial`; one statement for each name
    GD_STMT_BLOCK,   // `body`
    GD_STMT_IF,      // if (`expr`) `body` else `otherwise`
    GD_STMT_FOR,     // for (`init`; `expr`; `step`) `body`; each may be NULL
    GD_STMT_WHILE,   // while (`expr`) `body`
    GD_STMT_DO,      // do `body` while (`expr`)
    GD_STMT_SWITCH,  // switch (`expr`); `body` holds only GD_STMT_CASE
    GD_STMT_CASE,    // `label` or `is_default`, then `body`, which may fall into the next case
    GD_STMT_BREAK,
    GD_STMT_CONTINUE,
    GD_STMT_RETURN, // `expr`, or NULL
    GD_STMT_DISCARD,
} gd_stmt_kind;

// `body`, `otherwise` and `init` are lists joined by `next`; an empty list is NULL.
struct gd_stmt {
    gd_stmt_kind kind;
    gd_place place;
    int id; // below gd_shader.stmt_count, and unique in the shader
    const gd_stmt *next;
    const gd_expr *expr, *step;
    const gd_stmt *body, *otherwise, *init;
    const gd_variable *variable;
    gd_scalar label;
    bool is_default;
};

struct gd_function {
    const char *name; // overloads share it
    gd_type result;
    const gd_variable *const *parameters;
    int parameter_count;
    const gd_stmt *body; // need not return on every path
    gd_place place;
    int id; // its index in gd_shader.functions
    // The stages that reach it. Godot never compiles a function that none reaches, so the body of
    // such a one may break GLSL's rules.
    unsigned stages;
    bool discards; // it, or a function that it calls, has a `discard`
};

// A word after `render_mode`.
typedef struct gd_mode {
    const char *name;
    gd_place place;
} gd_mode;

// The text after an #if, #ifdef, #ifndef, #elif or #else.
typedef struct gd_variant {
    gd_place place; // of the directive
    bool compiled;
} gd_variant;

typedef struct gd_shader {
    plumb_shader_kind kind;
    // From render_mode and stencil_mode. `reads`, `writes` and the varying counts are left zero.
    plumb_render_state state;
    const gd_mode *modes;
    size_t mode_count;

    // Each list is in the order of the source, so nothing depends on a later entry.
    const gd_struct *const *structs;
    const gd_variable *const *constants, *const *uniforms, *const *varyings;
    const gd_function *const *functions;
    size_t struct_count, constant_count, uniform_count, varying_count, function_count;
    const gd_function *stages[GD_STAGE_COUNT]; // NULL where the shader has none

    // For each built-in, the stages that mention it and that assign to it, as in gd_variable.
    unsigned mentioned[GD_VAR_COUNT], written[GD_VAR_COUNT];

    const char *const *files; // the shader, then each file that it includes
    size_t file_count;
    const gd_variant *variants; // but none inside one that is left out
    size_t variant_count;
    int variable_count, expr_count, stmt_count;
} gd_shader;

#endif
