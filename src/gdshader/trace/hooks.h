// Where lowering calls the tracer, if `tracing` is set. A hook may replace the values it is given.
#ifndef PLUMB_GDSHADER_TRACE_HOOKS_H
#define PLUMB_GDSHADER_TRACE_HOOKS_H

#include "gdshader/lower/intrinsics.h"

// Sets `tracing`, if the layout has a trace.
void plumb_trace_begin(lowering *l);
void plumb_trace_end(lowering *l);

void plumb_trace_statement(lowering *l, const gd_stmt *stmt);
void plumb_trace_arm(lowering *l, const gd_expr *arm);

void plumb_trace_binary(lowering *l, gd_operator op, lower_operand a, lower_operand b,
                        ir_value *out, int count);
ir_value plumb_trace_conversion(lowering *l, ir_value given, gd_base from, gd_base to,
                                ir_value result);
void plumb_trace_intrinsic(const intrinsic_call *call);

// What a component holds until it is assigned, and the check for that wherever it is used.
ir_value plumb_trace_unset(lowering *l);
void plumb_trace_use(lowering *l, gd_type type, ir_value *values);

void plumb_trace_read(lowering *l, const lower_place *place, ir_value *values);

// Gives the values to write.
const ir_value *plumb_trace_write(lowering *l, const lower_place *place, const ir_value *values);

#endif
