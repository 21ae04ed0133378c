// Marks and substitutes.
#include "gdshader/trace/tracer.h"

// Marks are kept after the large arrays. Until it is known where those end, they are here.
#define PROVISIONAL_MARKS IR_ADDRESS(IR_LOCALS, LOWER_MAX_SLOTS)

void plumb_trace_begin(lowering *l)
{
    if (l->layout->trace) {
        l->ir->traced = true;
        l->tracing = IR_NEW(l->ir, tracer, 1);
        l->tracing->trace = l->layout->trace;
    }
}

void plumb_trace_end(lowering *l)
{
    ir_function *ir = l->ir;
    gd_trace *trace = l->tracing->trace;
    if (l->stage == GD_STAGE_VERTEX) {
        plumb_trace_store_twins(l);
    } else if (l->tracing->normal_place) {
        plumb_trace_final_normal(l);
    }
    for (ir_instruction *at = ir->code.items; at < ir->code.items + ir->code.count; at++) {
        if ((at->op == IR_LOAD || at->op == IR_STORE) && at->immediate >= PROVISIONAL_MARKS) {
            at->immediate -= LOWER_MAX_SLOTS - ir->local_count;
        }
    }
    trace->marks[l->stage].offset = (size_t)ir->local_count * VM_LANE_REGISTER_BYTES;
    trace->marks[l->stage].words = l->tracing->mark_words;
    ir->local_count += l->tracing->mark_words;
}

static void set_mark(lowering *l, int mark, ir_value where)
{
    ir_function *ir = l->ir;
    const int word = mark / 32;
    l->tracing->mark_words = word < l->tracing->mark_words ? l->tracing->mark_words : word + 1;
    const ir_address address = PROVISIONAL_MARKS + word;
    const ir_value old = plumb_ir_add(ir, IR_LOAD, address, (ir_value[]){IR_ZERO, IR_ZERO});
    const ir_value new = OP(OR, old, OP(AND, where, WORD(1U << mark % 32)));
    plumb_ir_add(ir, IR_STORE, address, (ir_value[]){IR_ZERO, IR_ZERO, IR_TRUE, new});
}

// ---- Flow

static void mark_flow(lowering *l, int mark)
{
    ir_function *ir = l->ir;
    if (l->tracing->trace->purpose == GD_TRACE_FLOW) {
        set_mark(l, mark, OP(AND, l->running, OP(NOT, l->slots[SLOT_DISCARDED])));
    }
}

void plumb_trace_statement(lowering *l, const gd_stmt *stmt)
{
    mark_flow(l, gd_mark_of_statement(stmt));
}

void plumb_trace_arm(lowering *l, const gd_expr *arm)
{
    mark_flow(l, gd_mark_of_arm(l->layout->shader, arm));
}

// ---- Hazards

static gd_site *find_site(const lowering *l, gd_hazard_kind kind)
{
    const gd_trace *trace = l->tracing->trace;
    const gd_site here = {.kind = kind, .place = *l->ir->place};
    for (size_t i = trace->sites.count; i > 0; i--) {
        if (gd_same_site(&trace->sites.items[i - 1], &here)) {
            return &trace->sites.items[i - 1];
        }
    }
    return NULL;
}

int plumb_trace_trial(const lowering *l, gd_hazard_kind kind)
{
    const gd_site *site =
        l->tracing->trace->purpose == GD_TRACE_SUBSTITUTE ? find_site(l, kind) : NULL;
    return site ? site->trial : -1;
}

bool plumb_trace_wants(const lowering *l, gd_hazard_kind kind)
{
    return l->tracing->trace->purpose == GD_TRACE_HAZARDS || plumb_trace_trial(l, kind) >= 0;
}

void plumb_trace_mark(lowering *l, gd_hazard_kind kind, ir_value where)
{
    ir_function *ir = l->ir;
    gd_trace *trace = l->tracing->trace;
    if (trace->purpose != GD_TRACE_HAZARDS || where == IR_ZERO) {
        return;
    }
    gd_site *site = find_site(l, kind);
    if (!site) {
        site = plumb_ir_need(ir, PLUMB_APPEND(trace->arena, &trace->sites));
        *site = (gd_site){.kind = kind, .place = *ir->place};
    }
    // A constant is evaluated once, wherever it is first used.
    if (where == IR_TRUE) {
        site->certain = true;
        return;
    }
    const ir_value arising = OP(AND, where, l->running);
    plumb_ir_add(ir, IR_IF, 0, &arising);
    set_mark(l, (int)(site - trace->sites.items), arising);
    plumb_ir_add(ir, IR_END_IF, 0, NULL);
}

// The large floats still have finite squares. The number between differs from one use to the next,
// so that two undefined values do not cancel.
static ir_value result_of_trial(lowering *l, int trial, gd_base base)
{
    static const float floats[GD_TRIALS + 1] = {0, 1, 0.3125f, -1e18f, 1e18f, 0.375f};
    static const int32_t ints[GD_TRIALS + 1] = {0, 1, 2, -(1 << 30), 1 << 30, 1};
    ir_function *ir = l->ir;
    const unsigned step = trial == GD_TRIAL_BETWEEN ? l->tracing->substitutes++ % 5 : 0;
    switch (base) {
    case GD_FLOAT:
        return FLOAT(floats[trial] + 0.09375f * (float)step);
    case GD_BOOL:
        return trial == 0 ? IR_ZERO : IR_TRUE;
    default:
        return WORD(ints[trial] + (int)step);
    }
}

ir_value plumb_trace_substitute(lowering *l, gd_hazard_kind kind, ir_value where, gd_base base,
                                ir_value value)
{
    const int trial = plumb_trace_trial(l, kind);
    return trial < 0 ? value
                     : IR_EMIT(l->ir, IR_SELECT, where, result_of_trial(l, trial, base), value);
}

void plumb_trace_check(lowering *l, gd_hazard_kind kind, const ir_value *where, gd_base base,
                       ir_value *values, int count)
{
    ir_value anywhere = IR_ZERO;
    for (int i = 0; i < count; i++) {
        anywhere = IR_EMIT(l->ir, IR_OR, anywhere, where[i]);
        values[i] = plumb_trace_substitute(l, kind, where[i], base, values[i]);
    }
    plumb_trace_mark(l, kind, anywhere);
}
