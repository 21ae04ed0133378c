// Twins are made on demand, by computing a value again from the twins of its arguments. One stops
// at a texture, a loop's variable or memory, and at a jump, which is where the hazard is reported.
#include "gdshader/lower/bindings.h"
#include "gdshader/trace/tracer.h"
#include "plumbline/stages.h"

enum {
    MAX_TWIN_DEPTH = 256
};

// What Vulkan allows between -pi and pi. Outside that it allows anything.
#define SINE_ERROR 0x1p-11f

// Gives 0 for a part of the record that has no twin.
static ir_address twin_address(const lowering *l, ir_address address)
{
    const gd_trace *trace = l->tracing->trace;
    const bool vertex = l->stage == GD_STAGE_VERTEX;
    const ir_address varyings = vertex ? OF_VERTEX(varyings) : OF_FRAGMENT(varyings);
    const ir_address uvs = vertex ? OF_VERTEX(uv) : OF_FRAGMENT(uv);
    if (trace->compressed_uvs == GD_NOT_STORED || IR_ADDRESS_SPACE(address) != IR_RECORD) {
        return 0;
    }
    if (address >= uvs && address < uvs + 4) {
        return varyings + trace->compressed_uvs + (address - uvs);
    }
    if (address < varyings || !trace->twins_varyings) {
        return 0;
    }
    const int index = (int)(address - varyings);
    const int first_flat = trace->state.smooth_varyings;
    const int flat = trace->state.flat_varyings / 2;
    if (index < trace->compressed_uvs) {
        return address + trace->compressed_uvs + 4;
    }
    return index >= first_flat && index < first_flat + flat ? address + flat : 0;
}

_Static_assert(OF_VERTEX(uv2) == OF_VERTEX(uv) + 2 && OF_FRAGMENT(uv2) == OF_FRAGMENT(uv) + 2,
               "UV and UV2 are taken as four components");

static bool passes_through(twin_kind kind, ir_op op)
{
    if (kind == TWIN_OF_SINES) {
        return op == IR_COPY || op == IR_SELECT || op == IR_ADD || op == IR_SUB || op == IR_MUL ||
               op == IR_FMA || op == IR_AND || op == IR_XOR;
    }
    const bool jumps = (op >= IR_FLOOR && op <= IR_ROUND) || (op >= IR_LESS && op <= IR_EQUAL) ||
                       op == IR_FLOAT_TO_INT || op == IR_FLOAT_TO_UINT || op == IR_CANONICAL;
    return !jumps && op < IR_QUAD_ANY;
}

// Turning coordinates by a uniform angle is no hash, however large they are.
static bool only_turns(const ir_function *ir, const ir_instruction *at, const ir_value *twins)
{
    return at->op == IR_MUL && at->rate != IR_PER_MATERIAL &&
           ir_at(ir, at->args[twins[0] == at->args[0]])->rate == IR_PER_MATERIAL;
}

static ir_value find_twin(lowering *l, twin_kind kind, ir_value value, int depth);

static ir_value make_twin(lowering *l, twin_kind kind, ir_value value, int depth)
{
    ir_function *ir = l->ir;
    const ir_instruction at = *ir_at(ir, value);
    if (kind == TWIN_OF_SINES && at.op >= IR_SIN && at.op <= IR_TAN) {
        return OP(ADD, value, FLOAT(SINE_ERROR));
    }
    if (kind == TWIN_OF_UVS && at.op == IR_INPUT && twin_address(l, at.immediate)) {
        return plumb_ir_pure(ir, IR_INPUT, twin_address(l, at.immediate), NULL);
    }
    if (!passes_through(kind, at.op) || depth == MAX_TWIN_DEPTH) {
        return value;
    }
    ir_value args[IR_MAX_ARITHMETIC_ARITY] = {0};
    bool differs = false;
    for (int i = 0; i < ir_arity(at.op); i++) {
        args[i] = find_twin(l, kind, at.args[i], depth + 1);
        differs |= args[i] != at.args[i];
    }
    if (!differs || (kind == TWIN_OF_SINES && only_turns(ir, &at, args))) {
        return value;
    }
    return plumb_ir_pure(ir, at.op, at.immediate, args);
}

static ir_value find_twin(lowering *l, twin_kind kind, ir_value value, int depth)
{
    ir_function *ir = l->ir;
    __typeof__(l->tracing->twins[0]) *twins = &l->tracing->twins[kind];
    plumb_ir_spend(ir, 1);
    while (twins->count <= value) {
        IR_APPEND(ir, twins);
    }
    const ir_value known = twins->items[value];
    // What a closed region computed may have been skipped.
    if (known == value || (known != IR_ZERO && !ir_at(ir, ir_at(ir, known)->region)->closed)) {
        return known;
    }
    const ir_value made = make_twin(l, kind, value, depth);
    twins->items[value] = made;
    return made;
}

ir_value plumb_trace_twin(lowering *l, twin_kind kind, ir_value value)
{
    return find_twin(l, kind, value, 0);
}

ir_value plumb_trace_sine_moves(lowering *l, ir_value x, ir_value distance)
{
    ir_function *ir = l->ir;
    const ir_value twin = plumb_trace_twin(l, TWIN_OF_SINES, x);
    return twin == x ? IR_ZERO : OP(LESS, distance, ABS(OP(SUB, twin, x)));
}

// All twins are computed before any is stored, since some are inputs too.
void plumb_trace_store_twins(lowering *l)
{
    ir_function *ir = l->ir;
    const ir_value end = (ir_value)ir->code.count;
    for (int storing = 0; storing < 2; storing++) {
        for (ir_value value = 0; value < end; value++) {
            const ir_instruction at = *ir_at(ir, value);
            const ir_address address = at.op == IR_OUTPUT ? twin_address(l, at.immediate) : 0;
            const ir_value twin = address ? plumb_trace_twin(l, TWIN_OF_UVS, at.args[0]) : IR_ZERO;
            if (address && storing) {
                plumb_ir_add(ir, IR_OUTPUT, address, &twin);
            }
        }
    }
}

// Any floor(UV * n) changes in the odd pixel, as its edges slide. A hazard is an edge that moves by
// more than a pixel, as when a whole face holds one number.
static ir_value moves_far(lowering *l, ir_value a, ir_value b)
{
    ir_function *ir = l->ir;
    if (l->stage == GD_STAGE_VERTEX) {
        return IR_TRUE;
    }
    const ir_value shift_a = OP(SUB, plumb_trace_twin(l, TWIN_OF_UVS, a), a);
    const ir_value shift_b = OP(SUB, plumb_trace_twin(l, TWIN_OF_UVS, b), b);
    const ir_value gap = OP(SUB, a, b);
    return OP(LESS, OP(ADD, ABS(OP(DFDX, gap)), ABS(OP(DFDY, gap))),
              ABS(OP(SUB, shift_a, shift_b)));
}

ir_value plumb_trace_boundary(lowering *l, ir_value a, ir_value b, ir_value jumps, ir_value result,
                              ir_value twin_result)
{
    ir_function *ir = l->ir;
    if (plumb_trace_twin(l, TWIN_OF_UVS, a) == a && plumb_trace_twin(l, TWIN_OF_UVS, b) == b) {
        return result;
    }
    const ir_value where = OP(AND, jumps, moves_far(l, a, b));
    plumb_trace_mark(l, GD_HAZARD_UV_COMPRESSION, where);
    return plumb_trace_trial(l, GD_HAZARD_UV_COMPRESSION) < 0
               ? result
               : OP(SELECT, where, twin_result, result);
}

ir_value plumb_trace_rounding(lowering *l, ir_op op, ir_value x, ir_value result)
{
    ir_function *ir = l->ir;
    if (!plumb_trace_wants(l, GD_HAZARD_UV_COMPRESSION)) {
        return result;
    }
    const ir_value twin = IR_EMIT(ir, op, plumb_trace_twin(l, TWIN_OF_UVS, x));
    const ir_op equal = op == IR_FLOAT_TO_INT || op == IR_FLOAT_TO_UINT ? IR_INT_EQUAL : IR_EQUAL;
    const ir_value jumps = OP(NOT, IR_EMIT(ir, equal, twin, IR_EMIT(ir, op, x)));
    return plumb_trace_boundary(l, x, IR_ZERO, jumps, result, twin);
}
