#include "gdshader/native/block.h"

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

static uint32_t append(native_block *b, x86_value value)
{
    *IR_APPEND(b->ir, &b->values) = value;
    return (uint32_t)b->values.count - 1;
}

static uint32_t add(native_block *b, ir_op op, uint32_t first, uint32_t second, uint32_t mask)
{
    return append(b, (x86_value){.op = instructions[op], .args = {first, second, mask}});
}

// Noise takes both floor() and fract() of one number, close together.
static uint32_t add_floor(native_block *b, uint32_t x)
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

static uint32_t translate(native_block *b, ir_op op, const uint32_t *args);

static uint32_t translate_fused(native_block *b, const ir_fusion *rule, const uint32_t *args)
{
    uint32_t outer[IR_MAX_ARITHMETIC_ARITY] = {0};
    const uint32_t *rest = args + ir_arity(rule->inner);
    for (int i = 0; i < ir_arity(rule->outer); i++) {
        outer[i] = i == rule->argument ? translate(b, rule->inner, args) : *rest++;
    }
    return translate(b, rule->outer, outer);
}

static uint32_t translate(native_block *b, ir_op op, const uint32_t *args)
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

void plumb_block_start(native_block *b)
{
    b->use++;
    b->values.count = 0;
    append(b, (x86_value){0});
}

bool plumb_block_can_compute(ir_op op)
{
    return instructions[op].operands > 0 || plumb_ir_fusion_of(op) || op == IR_CLAMP ||
           op == IR_FRACT || op == IR_NOT;
}

uint32_t plumb_block_compute(native_block *b, ir_op op, const uint32_t *args, bool second_is_number)
{
    return (op == IR_MIN || op == IR_MAX) && second_is_number ? add(b, op, args[0], args[1], 0)
                                                              : translate(b, op, args);
}

static native_slot *slot_of(native_block *b, uint32_t home)
{
    const uint32_t kind = home & X86_HOME_KINDS;
    const size_t index = home / (kind == X86_IN_LANES ? VM_LANE_REGISTER_BYTES : X86_VECTOR_BYTES);
    while (b->slots[kind].count <= index) {
        *IR_APPEND(b->ir, &b->slots[kind]) = (native_slot){0};
    }
    native_slot *found = &b->slots[kind].items[index];
    if (found->use != b->use) {
        *found = (native_slot){.use = b->use};
    }
    return found;
}

uint32_t plumb_block_read(native_block *b, uint32_t home)
{
    native_slot *from = slot_of(b, home);
    if (from->now == 0) {
        from->now = from->at_start = append(b, (x86_value){.home = home});
    }
    return from->now;
}

void plumb_block_write(native_block *b, uint32_t home, uint32_t value, bool outlives)
{
    native_slot *to = slot_of(b, home);
    to->now = value;
    if (!outlives) {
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

bool plumb_block_redirect(native_block *b, uint32_t home, uint32_t instead)
{
    native_slot *from = slot_of(b, home);
    const uint32_t read = from->at_start;
    b->values.items[read].home = instead;
    from->at_start = from->now = 0;
    return read != 0;
}
