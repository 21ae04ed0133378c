// What the files of this folder share.
#ifndef PLUMB_GDSHADER_TRACE_TRACER_H
#define PLUMB_GDSHADER_TRACE_TRACER_H

#include "gdshader/trace/hooks.h"
#include "gdshader/trace/trace.h"

// A value's twin is what it would be if something before it were slightly off.
typedef enum twin_kind {
    TWIN_OF_SINES,
    TWIN_OF_UVS,
    TWIN_KIND_COUNT,
} twin_kind;

typedef struct tracer {
    gd_trace *trace;
    int mark_words;
    const gd_place *normal_place; // where a spatial fragment() last assigns NORMAL, or NULL
    unsigned substitutes;         // so far
    PLUMB_LIST(ir_value) twins[TWIN_KIND_COUNT]; // by value; IR_ZERO if not yet known
} tracer;

// ---- sites.c

// Whether hazards of this kind matter at the current place.
bool plumb_trace_wants(const lowering *l, gd_hazard_kind kind);

// Says that a wanted hazard arises at the current place in the lanes of `where`.
void plumb_trace_mark(lowering *l, gd_hazard_kind kind, ir_value where);

// The trial that this place is to give for the kind, or -1 if it is to give its own result.
int plumb_trace_trial(const lowering *l, gd_hazard_kind kind);

// `value`, or in the lanes of `where` that trial's result.
ir_value plumb_trace_substitute(lowering *l, gd_hazard_kind kind, ir_value where, gd_base base,
                                ir_value value);

// Both marks and substitutes, for each of `count` components.
void plumb_trace_check(lowering *l, gd_hazard_kind kind, const ir_value *where, gd_base base,
                       ir_value *values, int count);

// ---- twins.c

ir_value plumb_trace_twin(lowering *l, twin_kind kind, ir_value value);

// The lanes in which the allowed error of a sine moves x by more than `distance`.
ir_value plumb_trace_sine_moves(lowering *l, ir_value x, ir_value distance);

// Passes the twins of vertex()'s outputs on.
void plumb_trace_store_twins(lowering *l);

// For an operation that jumps as a - b passes some boundary: `result`, or its twin where the
// compression of UVs changes it.
ir_value plumb_trace_boundary(lowering *l, ir_value a, ir_value b, ir_value jumps, ir_value result,
                              ir_value twin_result);

// The same for floor() and its kin.
ir_value plumb_trace_rounding(lowering *l, ir_op op, ir_value x, ir_value result);

// ---- functions.c

// The lighting normalises NORMAL after fragment().
void plumb_trace_final_normal(lowering *l);

// ---- operators.c

// Checks results for a NaN or an infinity that is worse than `worst`, their arguments' grades.
void plumb_trace_non_finite(lowering *l, const ir_value *worst, ir_value *out, int count);

// Read as integers, sizes order floats: finite, then infinite, then NaN.
#define GREATEST_FINITE WORD(0x7f7fffff)
#define WORSE(grade, value) OP(INT_GREATEST, grade, ABS(value))

#endif
