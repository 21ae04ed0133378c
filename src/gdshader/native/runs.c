#include "gdshader/native/runs.h"

#include "gdshader/native/x86.h"

enum {
    // Longer code would not stay in the CPU's cache of decoded instructions.
    MOST_STEPS_IN_A_RUN = 256,
};

// clang-format off
#define FLOATS(code, ...) {.map = 1, .opcode = (code), .operands = __VA_ARGS__}
#define INTEGERS(prefixes, code, ...) {.map = (prefixes), .prefix = 1, .opcode = (code), .operands = __VA_ARGS__}
#define COMPARISON(test) FLOATS(0xc2, 2, .has_immediate = true, .immediate = (test))
#define ROUNDING(mode) INTEGERS(3, 0x08, 1, .has_immediate = true, .immediate = (mode))

// The ops that are one instruction, if their arguments are in its order.
static const x86_op instructions[IR_CONSTANT] = {
    [IR_COPY] = FLOATS(0x28, 1),
    [IR_SELECT] = INTEGERS(3, 0x4a, 3),
    [IR_ADD] = FLOATS(0x58, 2, .commutes = true),
    [IR_SUB] = FLOATS(0x5c, 2),
    [IR_MUL] = FLOATS(0x59, 2, .commutes = true),
    [IR_DIV] = FLOATS(0x5e, 2, .slowness = 7),
    [IR_SQRT] = FLOATS(0x51, 1, .slowness = 11),
    [IR_MIN] = FLOATS(0x5d, 2),
    [IR_MAX] = FLOATS(0x5f, 2),
    [IR_ROUND] = ROUNDING(8),
    [IR_FLOOR] = ROUNDING(9),
    [IR_CEIL] = ROUNDING(10),
    [IR_TRUNC] = ROUNDING(11),
    [IR_LESS] = COMPARISON(0x11),
    [IR_LESS_EQUAL] = COMPARISON(0x12),
    [IR_EQUAL] = COMPARISON(0x00),
    [IR_INT_ADD] = INTEGERS(1, 0xfe, 2, .commutes = true),
    [IR_INT_SUB] = INTEGERS(1, 0xfa, 2),
    [IR_INT_MUL] = INTEGERS(2, 0x40, 2, .commutes = true),
    [IR_INT_LEAST] = INTEGERS(2, 0x39, 2, .commutes = true),
    [IR_INT_GREATEST] = INTEGERS(2, 0x3d, 2, .commutes = true),
    [IR_INT_LESS] = INTEGERS(1, 0x66, 2),
    [IR_INT_EQUAL] = INTEGERS(1, 0x76, 2, .commutes = true),
    [IR_AND] = FLOATS(0x54, 2, .commutes = true),
    [IR_OR] = FLOATS(0x56, 2, .commutes = true),
    [IR_XOR] = FLOATS(0x57, 2, .commutes = true),
    [IR_AND_NOT] = FLOATS(0x55, 2),
    [IR_SHIFT_LEFT] = INTEGERS(2, 0x47, 2),
    [IR_INT_SHIFT_RIGHT] = INTEGERS(2, 0x46, 2),
    [IR_UINT_SHIFT_RIGHT] = INTEGERS(2, 0x45, 2),
    [IR_INT_TO_FLOAT] = FLOATS(0x5b, 1),
};
// clang-format on

// What the run has done with a register of the interpreter, or with a field. Each is a value or 0.
typedef struct slot {
    size_t run; // the rest is left over unless this is the present one, counted from 1
    uint32_t at_start, now, store;
} slot;

typedef struct builder {
    ir_function *ir;
    const uint32_t *words;
    size_t run;
    PLUMB_LIST(x86_value) values;
    PLUMB_LIST(slot) slots[X86_HOME_KINDS + 1];
} builder;

static uint32_t append(builder *b, x86_value value)
{
    *IR_APPEND(b->ir, &b->values) = value;
    return (uint32_t)b->values.count - 1;
}

static uint32_t add(builder *b, ir_op op, uint32_t first, uint32_t second, uint32_t mask)
{
    return append(b, (x86_value){.op = instructions[op], .args = {first, second, mask}});
}

// Noise takes both floor() and fract() of one number, close together.
static uint32_t add_floor(builder *b, uint32_t x)
{
    const x86_op *floor = &instructions[IR_FLOOR];
    for (size_t value = b->values.count - 1; value > x; value--) {
        const x86_value *known = &b->values.items[value];
        if (known->args[0] == x && known->op.opcode == floor->opcode &&
            known->op.immediate == floor->immediate) {
            return (uint32_t)value;
        }
    }
    return add(b, IR_FLOOR, x, 0, 0);
}

static uint32_t translate(builder *b, ir_op op, const uint32_t *args);

static uint32_t translate_fused(builder *b, const ir_fusion *rule, const uint32_t *args)
{
    uint32_t outer[IR_MAX_ARITHMETIC_ARITY] = {0};
    const uint32_t *rest = args + ir_arity(rule->inner);
    for (int i = 0; i < ir_arity(rule->outer); i++) {
        outer[i] = i == rule->argument ? translate(b, rule->inner, args) : *rest++;
    }
    return translate(b, rule->outer, outer);
}

static uint32_t translate(builder *b, ir_op op, const uint32_t *args)
{
    switch (op) {
    case IR_COPY:
        return args[0];
    case IR_FLOOR:
        return add_floor(b, args[0]);
    case IR_SELECT:
        return add(b, op, args[2], args[1], args[0]);
    case IR_INT_LESS:
        return add(b, op, args[1], args[0], 0);
    case IR_MIN:
    case IR_MAX: {
        const uint32_t is_number = add(b, IR_EQUAL, args[1], args[1], 0);
        return add(b, IR_SELECT, args[0], add(b, op, args[0], args[1], 0), is_number);
    }
    case IR_CLAMP:
        return add(b, IR_MIN, add(b, IR_MAX, args[0], args[1], 0), args[2], 0);
    case IR_FRACT:
        return add(b, IR_SUB, args[0], add_floor(b, args[0]), 0);
    case IR_NOT:
        return add(b, IR_AND_NOT, args[0], add(b, IR_INT_EQUAL, args[0], args[0], 0), 0);
    default:
        return instructions[op].operands > 0 ? add(b, op, args[0], args[1], 0)
                                             : translate_fused(b, plumb_ir_fusion_of(op), args);
    }
}

// Whether the second argument is a constant whose bits, without the sign, are at most these.
static bool second_is_at_most(const builder *b, const native_step *step, uint32_t sign,
                              uint32_t bits)
{
    const ir_instruction *second = ir_at(b->ir, step->args[1]);
    return second->op == IR_CONSTANT && (second->immediate & ~sign) <= bits;
}

static bool is_translatable(const builder *b, const native_step *step)
{
    const ir_op op = b->words[step->at + VM_OP];
    if (op == IR_INPUT || op == IR_OUTPUT) {
        return IR_ADDRESS_SPACE(b->words[step->at + VM_IMMEDIATE]) != IR_LOCALS &&
               (op == IR_OUTPUT || (b->words[step->at + VM_REGISTERS] & VM_PER_LANE));
    }
    if (!(b->words[step->at + VM_REGISTERS] & VM_PER_LANE)) {
        return false;
    }
    if (op == IR_SHIFT_LEFT || op == IR_INT_SHIFT_RIGHT || op == IR_UINT_SHIFT_RIGHT) {
        return second_is_at_most(b, step, 0, 31);
    }
    return instructions[op].operands > 0 || plumb_ir_fusion_of(op) || op == IR_CLAMP ||
           op == IR_FRACT || op == IR_NOT;
}

static uint32_t home_of_field(ir_address address)
{
    return IR_ADDRESS_INDEX(address) * X86_VECTOR_BYTES +
           (IR_ADDRESS_SPACE(address) == IR_RECORD ? X86_IN_RECORD : X86_IN_LIGHT_SAMPLE);
}

static slot *slot_of(builder *b, uint32_t home)
{
    const uint32_t kind = home & X86_HOME_KINDS;
    const size_t index = home / (kind == X86_IN_LANES ? VM_LANE_REGISTER_BYTES : X86_VECTOR_BYTES);
    while (b->slots[kind].count <= index) {
        *IR_APPEND(b->ir, &b->slots[kind]) = (slot){0};
    }
    slot *found = &b->slots[kind].items[index];
    if (found->run != b->run) {
        *found = (slot){.run = b->run};
    }
    return found;
}

static uint32_t read_home(builder *b, uint32_t home)
{
    slot *from = slot_of(b, home);
    if (from->now == 0) {
        from->now = from->at_start = append(b, (x86_value){.home = home});
    }
    return from->now;
}

// Only the last value that a home must keep is stored there.
static void write_home(builder *b, uint32_t home, uint32_t value, bool outlives_run)
{
    slot *to = slot_of(b, home);
    to->now = value;
    if (!outlives_run) {
        return;
    }
    // Its own home may be written first.
    if (b->values.items[value].op.operands == 0) {
        value = add(b, IR_COPY, value, 0, 0);
    }
    to->store = to->store ? to->store : append(b, (x86_value){0});
    b->values.items[to->store] = (x86_value){.op.operands = 1,
                                             .args = {value},
                                             .home = home,
                                             .is_store = true,
                                             .replaces = to->at_start};
}

static uint32_t add_arithmetic(builder *b, const native_step *step)
{
    const uint32_t *words = b->words + step->at;
    const ir_op op = words[VM_OP];
    uint32_t args[IR_MAX_ARITHMETIC_ARITY] = {0};
    for (int i = 0; i < ir_arity(op); i++) {
        args[i] = read_home(b, words[VM_REGISTERS + 1 + i]);
    }
    const bool has_no_nan =
        (op == IR_MIN || op == IR_MAX) && second_is_at_most(b, step, 0x80000000U, 0x7f800000);
    return has_no_nan ? add(b, op, args[0], args[1], 0) : translate(b, op, args);
}

static void add_step(builder *b, const native_step *step, ir_value last_position)
{
    const uint32_t *words = b->words + step->at;
    if (words[VM_OP] == IR_OUTPUT) {
        write_home(b, home_of_field(words[VM_IMMEDIATE]), read_home(b, words[VM_REGISTERS]), true);
        return;
    }
    const uint32_t result = words[VM_OP] == IR_INPUT
                                ? read_home(b, home_of_field(words[VM_IMMEDIATE]))
                                : add_arithmetic(b, step);
    write_home(b, words[VM_REGISTERS], result, step->needed_until > last_position);
}

static size_t end_of(const builder *b, const native_step *step)
{
    const ir_op op = b->words[step->at + VM_OP];
    return step->at + VM_REGISTERS + (op != IR_OUTPUT) + ir_arity(op);
}

static size_t run_length(const builder *b, const native_step *steps, size_t count)
{
    size_t length = 0;
    while (length < count && length < MOST_STEPS_IN_A_RUN && is_translatable(b, &steps[length]) &&
           (length == 0 ||
            (!steps[length].is_jumped_to && steps[length].at == end_of(b, &steps[length - 1])))) {
        length++;
    }
    return length;
}

size_t plumb_native_compile(ir_function *ir, const native_step *steps, size_t count,
                            size_t word_count, size_t spare, plumb_arena *arena, vm_stage *stage,
                            vm_code *code)
{
    uint32_t *words = plumb_ir_need(ir, PLUMB_NEW(arena, uint32_t, word_count));
    stage->native_steps = memcpy(words, stage->steps, word_count * sizeof *words);
    builder b = {.ir = ir, .words = stage->steps};
    size_t most_used = 0;
    for (size_t first = 0, length = 0; first < count; first += length ? length : 1) {
        const native_step *run = steps + first;
        length = run_length(&b, run, count - first);
        if (length == 0) {
            continue;
        }
        b.run++;
        b.values.count = 0;
        append(&b, (x86_value){0});
        for (size_t i = 0; i < length; i++) {
            add_step(&b, &run[i], run[length - 1].position);
        }
        words[run->at + VM_OP] = IR_NATIVE;
        words[run->at + VM_IMMEDIATE] = (uint32_t)code->count;
        words[run->at + VM_REGISTERS] = (uint32_t)(end_of(&b, &run[length - 1]) - run->at);
        const size_t used =
            plumb_x86_encode(ir, b.values.items, b.values.count, spare, arena, code);
        most_used = used > most_used ? used : most_used;
    }
    return (most_used + X86_VECTOR_BYTES) / VM_SHARED_REGISTER_BYTES * VM_SHARED_REGISTER_BYTES;
}
