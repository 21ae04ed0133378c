// Turns SSA values into registers and instructions into steps. A register is reused as soon as its
// value is dead, the latest first, which keeps the working set small.
#include "gdshader/native/runs.h"

#include <assert.h>

#define NEVER UINT32_MAX

typedef struct value_plan {
    ir_value last_read;   // 0 if nothing reads it
    ir_value death;       // after which instruction its register is free, or NEVER
    ir_value first_dying; // these two list the values that die at an instruction; NEVER ends it
    ir_value next_dying;
    ir_value home;      // the loop variable whose register it is computed into, or 0
    ir_value test;      // of a LOOP
    ir_value end;       // of a LOOP
    uint32_t word;      // its register; for an IF, where its step is
    bool is_taken_over; // a loop variable has its register, with what is in it
} value_plan;

typedef struct assembler {
    ir_function *ir;
    value_plan *plans;
    PLUMB_LIST(uint32_t) steps;
    PLUMB_LIST(native_step) noted; // those that may become machine code
    size_t jump_target;            // the latest
    PLUMB_LIST(vm_loop) loops;
    PLUMB_LIST(uint32_t) free_registers[2]; // shared, then per lane
    int loop;                               // the innermost open one, or -1
    ir_value angle; // of the last SIN or COS, if that is sure to have run, else NEVER
    size_t scratch_size;
    gd_place scatter;
} assembler;

static bool is_hoisted(const ir_instruction *at)
{
    return at->rate == IR_PER_MATERIAL;
}

static bool has_value(ir_op op)
{
    return op <= IR_INPUT || op == IR_LOOP_TEST || op == IR_VARIABLE || op == IR_RESULT;
}

// ---- Lifetimes

static void find_loop_parts(const assembler *a)
{
    for (ir_value value = 0; value < a->ir->code.count; value++) {
        const ir_instruction *at = ir_at(a->ir, value);
        a->plans[value].first_dying = NEVER;
        if (at->op == IR_LOOP_TEST) {
            a->plans[at->region].test = value;
        } else if (at->op == IR_END_LOOP) {
            a->plans[at->region].end = value;
        }
    }
}

// A variable's next value can go straight into its register if, in every round that goes on, it is
// computed after the last read of the old one.
static void try_to_update_in_place(const assembler *a, const ir_instruction *update)
{
    const ir_value variable = update->args[0];
    const ir_value next = update->args[1];
    const ir_instruction *at = ir_at(a->ir, next);
    if (ir_is_arithmetic(at->op) && at->region == update->region &&
        next > a->plans[update->region].test && next >= a->plans[variable].last_read &&
        at->rate == ir_at(a->ir, variable)->rate && a->plans[next].home == 0) {
        a->plans[next].home = variable;
    }
}

// `loops` lists the open loops from the outermost. A value must outlive any that it is not in.
static void note_read(const assembler *a, ir_value value, ir_value reader, const ir_value *loops,
                      size_t depth)
{
    value_plan *plan = &a->plans[value];
    ir_value death = reader;
    for (; depth > 0 && loops[depth - 1] > value; depth--) {
        death = a->plans[loops[depth - 1]].end;
    }
    if (is_hoisted(ir_at(a->ir, value)) && !is_hoisted(ir_at(a->ir, reader))) {
        death = NEVER;
    } else if (is_hoisted(ir_at(a->ir, value))) {
        death = reader;
    }
    plan->last_read = reader;
    plan->death = death > plan->death ? death : plan->death;
}

static void plan_lifetimes(const assembler *a)
{
    const size_t count = a->ir->code.count;
    ir_value *loops = IR_NEW(a->ir, ir_value, count);
    size_t depth = 0;
    for (ir_value value = 0; value < count; value++) {
        const ir_instruction *at = ir_at(a->ir, value);
        if (at->op == IR_LOOP) {
            loops[depth++] = value;
        } else if (at->op == IR_END_LOOP) {
            depth--;
        } else if (at->op == IR_UPDATE) {
            try_to_update_in_place(a, at);
        }
        for (int i = 0; i < ir_arity(at->op); i++) {
            note_read(a, at->args[i], value, loops, depth);
        }
    }
    for (ir_value value = 0; value < count; value++) {
        value_plan *plan = &a->plans[value];
        if (has_value(ir_at(a->ir, value)->op) && plan->last_read != 0 && plan->death != NEVER &&
            plan->home == 0) {
            plan->next_dying = a->plans[plan->death].first_dying;
            a->plans[plan->death].first_dying = value;
        }
    }
}

// ---- Registers

static void take_register(assembler *a, ir_value value)
{
    value_plan *plan = &a->plans[value];
    const bool per_lane = ir_at(a->ir, value)->rate == IR_PER_LANE;
    if (plan->home != 0) {
        plan->word = a->plans[plan->home].word;
    } else if (a->free_registers[per_lane].count > 0) {
        plan->word = a->free_registers[per_lane].items[--a->free_registers[per_lane].count];
    } else {
        plan->word = (uint32_t)a->scratch_size | (per_lane ? VM_PER_LANE : 0);
        a->scratch_size += per_lane ? VM_LANE_REGISTER_BYTES : VM_SHARED_REGISTER_BYTES;
    }
}

static void free_register(assembler *a, ir_value value)
{
    const uint32_t word = a->plans[value].word;
    *IR_APPEND(a->ir, &a->free_registers[word & VM_PER_LANE]) = word;
}

// ---- Steps

static void put(assembler *a, uint32_t word)
{
    *IR_APPEND(a->ir, &a->steps) = word;
}

static void put_op(assembler *a, ir_op op, uint32_t immediate)
{
    put(a, op);
    put(a, immediate);
}

static void note_step(assembler *a, ir_value position, bool is_copy)
{
    *IR_APPEND(a->ir, &a->noted) = (native_step){.at = a->steps.count,
                                                 .position = position,
                                                 .args = ir_at(a->ir, position)->args,
                                                 .is_copy = is_copy,
                                                 .is_jumped_to = a->jump_target == a->steps.count};
}

static void put_copy(assembler *a, ir_value position, ir_value to, ir_value from)
{
    if (a->plans[to].word == a->plans[from].word) {
        a->plans[from].is_taken_over = true;
        return;
    }
    note_step(a, position, true);
    put_op(a, IR_COPY, a->plans[from].word & VM_PER_LANE);
    put(a, a->plans[to].word);
    put(a, a->plans[from].word);
}

// A result may share the register of an argument that dies here: every op reads a group first.
static void put_computation(assembler *a, ir_value value, uint32_t immediate)
{
    const ir_instruction *at = ir_at(a->ir, value);
    const ir_value first = ir_is_texture(at->op) ? value + 1 : value;
    const ir_value end = first + (ir_is_texture(at->op) ? IR_TEXTURE_RESULTS : has_value(at->op));
    if (ir_is_arithmetic(at->op) || at->op == IR_INPUT || at->op == IR_OUTPUT) {
        note_step(a, value, false);
    }
    put_op(a, at->op, immediate);
    if (a->loop >= 0) {
        a->loops.items[a->loop].cost += ir_cost(at->op);
    }
    for (ir_value result = first; result < end; result++) {
        take_register(a, result);
        put(a, a->plans[result].word);
    }
    for (int i = 0; i < ir_arity(at->op); i++) {
        put(a, a->plans[at->args[i]].word);
    }
    for (ir_value result = first; result < end; result++) {
        if (a->plans[result].last_read == 0) {
            free_register(a, result);
        }
    }
}

static uint32_t shape_of(const assembler *a, const ir_instruction *at)
{
    uint32_t shape = 0;
    for (int i = 0; i < ir_arity(at->op); i++) {
        shape |= (a->plans[at->args[i]].word & VM_PER_LANE) << i;
    }
    return shape;
}

static void open_loop(assembler *a, const ir_instruction *at)
{
    const int index = (int)a->loops.count;
    put_op(a, IR_LOOP, index);
    *IR_APPEND(a->ir, &a->loops) =
        (vm_loop){.top = a->steps.count, .outer = a->loop, .place = *at->place};
    a->loop = index;
}

static void close_loop(assembler *a)
{
    put_op(a, IR_END_LOOP, a->loop);
    a->loops.items[a->loop].end = a->steps.count;
    a->loop = a->loops.items[a->loop].outer;
}

static void put_instruction(assembler *a, ir_value value)
{
    for (ir_value dying = a->plans[value].first_dying; dying != NEVER;
         dying = a->plans[dying].next_dying) {
        free_register(a, dying);
    }
    const ir_instruction *at = ir_at(a->ir, value);
    if (at->op == IR_END_IF || at->op == IR_LOOP || at->op == IR_END_LOOP) {
        a->angle = NEVER;
    }
    switch (at->op) {
    case IR_NOTHING:
    case IR_RESULT:
        break;
    case IR_SIN:
    case IR_COS:
        put_computation(a, value, a->angle == at->args[0] ? VM_SAME_ANGLE : 0);
        a->angle = at->args[0];
        break;
    case IR_IF:
        a->plans[value].word = (uint32_t)a->steps.count;
        put_computation(a, value, 0);
        break;
    case IR_END_IF: {
        const uint32_t start = a->plans[at->region].word;
        assert(start < a->steps.count && a->steps.items);
        a->steps.items[start + VM_IMMEDIATE] = (uint32_t)a->steps.count - start;
        a->jump_target = a->steps.count;
        break;
    }
    case IR_LOOP:
        open_loop(a, at);
        break;
    case IR_LOOP_TEST:
        put_computation(a, value, a->loop);
        break;
    case IR_END_LOOP:
        close_loop(a);
        break;
    case IR_SCATTER:
        a->scatter = *at->place;
        put_computation(a, value, 0);
        break;
    case IR_VARIABLE:
        take_register(a, value);
        put_copy(a, value, value, at->args[0]);
        break;
    case IR_UPDATE:
        put_copy(a, value, at->args[0], at->args[1]);
        break;
    default:
        put_computation(a, value, ir_is_arithmetic(at->op) ? shape_of(a, at) : at->immediate);
    }
}

static void put_part(assembler *a, bool hoisted)
{
    a->angle = NEVER;
    for (ir_value value = 0; value < a->ir->code.count; value++) {
        if (is_hoisted(ir_at(a->ir, value)) == hoisted) {
            put_instruction(a, value);
        }
    }
    put_op(a, IR_STOP, 0);
}

static void *keep(ir_function *ir, plumb_arena *arena, const void *items, size_t count, size_t size)
{
    return count == 0 ? NULL
                      : memcpy(plumb_ir_need(ir, plumb_arena_alloc(arena, count, size)), items,
                               count * size);
}

static void find_needs(const assembler *a)
{
    for (size_t i = 0; i < a->noted.count; i++) {
        native_step *step = &a->noted.items[i];
        const value_plan *plan = &a->plans[step->position];
        const bool is_variable = step->is_copy || plan->home != 0 || plan->is_taken_over;
        step->needed_until = is_variable ? NEVER : plan->death;
    }
}

void plumb_vm_assemble(ir_function *ir, plumb_arena *arena, vm_stage *out, size_t *scratch_size,
                       vm_code *code)
{
    assembler a = {.ir = ir, .loop = -1, .scratch_size = *scratch_size};
    a.plans = IR_NEW(ir, value_plan, ir->code.count);
    find_loop_parts(&a);
    plan_lifetimes(&a);
    put_part(&a, true);
    out->body = a.steps.count;
    put_part(&a, false);
    out->does_nothing = a.steps.count == out->body + VM_REGISTERS;

    out->steps = keep(ir, arena, a.steps.items, a.steps.count, sizeof(uint32_t));
    out->tables = keep(ir, arena, ir->table_words.items, ir->table_words.count, sizeof(uint32_t));
    out->loops = keep(ir, arena, a.loops.items, a.loops.count, sizeof(vm_loop));
    out->scatter = a.scatter;
    out->loop_count = a.loops.count;
    out->locals = a.scratch_size;
    out->counters = out->locals + (size_t)ir->local_count * VM_LANE_REGISTER_BYTES;
    *scratch_size = out->counters + (1 + a.loops.count) * VM_LANE_REGISTER_BYTES;
    if (code) {
        find_needs(&a);
        *scratch_size = plumb_native_compile(ir, a.noted.items, a.noted.count, a.steps.count,
                                             *scratch_size, arena, out, code);
    }
}
