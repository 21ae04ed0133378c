// What the files of built-in functions share.
#ifndef PLUMB_GDSHADER_LOWER_INTRINSICS_H
#define PLUMB_GDSHADER_LOWER_INTRINSICS_H

#include "gdshader/lower/lower.h"

enum {
    MAX_INTRINSIC_ARGUMENTS = 4,
    MAX_INTRINSIC_COMPONENTS = 16,
};

// A call whose arguments are evaluated. What it puts in an argument that it writes is stored later.
typedef struct intrinsic_call {
    lowering *l;
    ir_function *ir;
    const gd_expr *expr;
    gd_type type; // of the first argument
    ir_value (*args)[MAX_INTRINSIC_COMPONENTS];
    ir_value *out;
} intrinsic_call;

// A component of an argument; a scalar serves for every component.
static inline ir_value intrinsic_argument(const intrinsic_call *call, int index, int component)
{
    if (index >= call->expr->operand_count) {
        return IR_ZERO;
    }
    return call->args[index][call->expr->operands[index]->type.rows > 1 ? component : 0];
}

// Gives one component of the result.
ir_value plumb_lower_integer_function(const intrinsic_call *call, int component);

// Each of these fills `out`.
void plumb_lower_geometric_function(const intrinsic_call *call);
void plumb_lower_packing_function(const intrinsic_call *call);
void plumb_lower_texture_function(const intrinsic_call *call);

// texture(sampler2D, uv), into four components.
void plumb_lower_sample(lowering *l, ir_value sampler, const ir_value *uv, ir_value *out);

#endif
