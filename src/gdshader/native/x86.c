#include "gdshader/native/x86.h"

enum {
    REGISTERS = 16,
    NOWHERE = -1,
};

#define NO_USE UINT32_MAX

static const x86_op load = {.map = 1, .opcode = 0x28, .operands = 1};
static const x86_op store = {.map = 1, .opcode = 0x29, .operands = 1};

typedef struct value_state {
    int place; // its register, or NOWHERE
    bool is_at_home;
    uint32_t home; // its own, or where it was put for want of a register
    uint32_t next_use;
    uint32_t use_after[3]; // of each of its arguments
} value_state;

typedef struct encoder {
    ir_function *ir;
    plumb_arena *arena;
    vm_code *code;
    const x86_value *values;
    value_state *states;
    uint32_t held[REGISTERS]; // 0 where free
    size_t spare;             // where the next value that loses its register goes
} encoder;

static void put_bytes(const encoder *e, const uint8_t *bytes, size_t count)
{
    vm_code *code = e->code;
    if (!plumb_arena_reserve(e->arena, &code->items, &code->capacity, code->count + count, 1)) {
        plumb_ir_need(e->ir, NULL);
    }
    memcpy(code->items + code->count, bytes, count);
    code->count += count;
}

static size_t append_word(uint8_t *bytes, size_t count, uint32_t word)
{
    for (int shift = 0; shift < 32; shift += 8) {
        bytes[count++] = (uint8_t)(word >> shift);
    }
    return count;
}

// The last source of an instruction is a register, or else a home.
typedef struct operands {
    int target, first, last, mask;
    uint32_t home;
} operands;

// The general register that a home is counted from, given a vm_run's arguments by System V's rules.
static int base_of(uint32_t home)
{
    static const int rdi = 7, rax = 0, rdx = 2, r8 = 8;
    const int bases[] = {
        rdi, [X86_IN_LANES] = rax, [X86_IN_RECORD] = rdx, [X86_IN_LIGHT_SAMPLE] = r8};
    return bases[home & X86_HOME_KINDS];
}

static void put_instruction(const encoder *e, const x86_op *op, operands of)
{
    const bool in_memory = of.last == NOWHERE;
    const int last = in_memory ? base_of(of.home) : of.last;
    uint8_t bytes[10] = {
        0xc4, // VEX, which holds register numbers inverted
        (uint8_t)((of.target < 8) << 7 | 1 << 6 | (last < 8) << 5 | op->map),
        (uint8_t)((15 - of.first) << 3 | 1 << 2 | op->prefix),
        op->opcode,
        (uint8_t)((in_memory ? 2 : 3) << 6 | (of.target & 7) << 3 | (last & 7)),
    };
    size_t count = in_memory ? append_word(bytes, 5, of.home & ~(uint32_t)X86_HOME_KINDS) : 5;
    if (op->operands == 3 || op->has_immediate) {
        bytes[count++] = op->has_immediate ? op->immediate : (uint8_t)(of.mask << 4);
    }
    put_bytes(e, bytes, count);
}

static void move(const encoder *e, const x86_op *op, uint32_t value)
{
    put_instruction(e, op,
                    (operands){.target = e->states[value].place,
                               .last = NOWHERE,
                               .home = e->states[value].home});
    e->states[value].is_at_home = true;
}

static void release(encoder *e, uint32_t value)
{
    if (e->states[value].place != NOWHERE) {
        e->held[e->states[value].place] = 0;
        e->states[value].place = NOWHERE;
    }
}

// Takes a free register, or else that of the value that is needed last.
static void give_place(encoder *e, uint32_t value)
{
    int best = 0;
    uint32_t latest = 0;
    for (int place = 0; place < REGISTERS && latest != NO_USE; place++) {
        const uint32_t held = e->held[place];
        const uint32_t use = held ? e->states[held].next_use : NO_USE;
        if (use > latest) {
            best = place;
            latest = use;
        }
    }
    const uint32_t evicted = e->held[best];
    if (evicted && !e->states[evicted].is_at_home) {
        e->states[evicted].home = (uint32_t)e->spare;
        e->spare += X86_VECTOR_BYTES;
        move(e, &store, evicted);
    }
    release(e, evicted);
    e->held[best] = value;
    e->states[value].place = best;
}

static int in_register(encoder *e, uint32_t value)
{
    if (e->states[value].place == NOWHERE) {
        give_place(e, value);
        move(e, &load, value);
    }
    return e->states[value].place;
}

static void finish_with_arguments(encoder *e, uint32_t value)
{
    const x86_value *at = &e->values[value];
    for (int i = 0; i < at->op.operands; i++) {
        value_state *argument = &e->states[at->args[i]];
        argument->next_use = e->states[value].use_after[i];
        if (argument->next_use == NO_USE) {
            release(e, at->args[i]);
        }
    }
}

static void encode_store(encoder *e, uint32_t value)
{
    const x86_value *at = &e->values[value];
    put_instruction(
        e, &store,
        (operands){.target = in_register(e, at->args[0]), .last = NOWHERE, .home = at->home});
    finish_with_arguments(e, value);
}

static void encode_value(encoder *e, uint32_t value)
{
    const x86_value *at = &e->values[value];
    const int count = at->op.operands;
    const bool swaps = at->op.commutes && e->states[at->args[0]].place == NOWHERE &&
                       (e->states[at->args[1]].place != NOWHERE ||
                        !(e->states[at->args[0]].home & X86_HOME_KINDS));
    const uint32_t last = at->args[count > 1 && !swaps];
    operands of = {0};
    of.first = count > 1 ? in_register(e, at->args[swaps]) : 0;
    of.mask = count > 2 ? in_register(e, at->args[2]) : 0;
    of.last = e->states[last].place;
    of.home = e->states[last].home;
    finish_with_arguments(e, value);
    give_place(e, value);
    of.target = e->states[value].place;
    put_instruction(e, &at->op, of);
    if (e->states[value].next_use == NO_USE) {
        release(e, value);
    }
}

// A use is counted by its turn, from 1.
static void find_uses(const encoder *e, size_t count, const uint32_t *order)
{
    uint32_t turns = 0;
    for (size_t value = 0; value < count; value++) {
        const x86_value *at = &e->values[value];
        e->states[value] = (value_state){.place = NOWHERE,
                                         .is_at_home = at->op.operands == 0,
                                         .home = at->home,
                                         .next_use = NO_USE};
        turns += at->op.operands > 0;
    }
    for (uint32_t turn = turns; turn > 0; turn--) {
        const uint32_t value = order[turn - 1];
        const x86_value *at = &e->values[value];
        for (int i = 0; i < at->op.operands; i++) {
            e->states[value].use_after[i] = e->states[at->args[i]].next_use;
        }
        for (int i = 0; i < at->op.operands; i++) {
            e->states[at->args[i]].next_use = turn;
        }
    }
}

// It leaves every register free.
static void encode_values(encoder *e, const x86_values *values)
{
    e->values = values->items;
    e->states = IR_NEW(e->ir, value_state, values->count);
    const uint32_t *order = plumb_x86_schedule(e->ir, values->items, values->count);
    find_uses(e, values->count, order);
    for (; *order != 0; order++) {
        (e->values[*order].is_store ? encode_store : encode_value)(e, *order);
    }
}

void plumb_x86_encode(ir_function *ir, const x86_values *once, const x86_values *each,
                      size_t *spare, plumb_arena *arena, vm_code *code)
{
    // clang-format off
    static const uint8_t opening[] = {
        0xf3, 0x0f, 0x1e, 0xfa, // endbr64
        0x48, 0x89, 0xf8,       // mov rax, rdi
    };
    uint8_t closing[] = {
        0x48, 0x83, 0xc0, X86_VECTOR_BYTES, // add rax, one group
        0x48, 0x01, 0xca,                   // add rdx, rcx
        0x4d, 0x01, 0xc8,                   // add r8, r9
        0x48, 0x39, 0xf0,                   // cmp rax, rsi
        0x0f, 0x82, 0, 0, 0, 0,             // jb top
    };
    // clang-format on
    encoder e = {.ir = ir, .arena = arena, .code = code, .spare = *spare};
    put_bytes(&e, opening, sizeof opening);
    encode_values(&e, once);
    const size_t top = code->count;
    encode_values(&e, each);
    if (code->count > top) {
        append_word(closing, sizeof closing - 4, (uint32_t)(top - (code->count + sizeof closing)));
        put_bytes(&e, closing, sizeof closing);
    }
    put_bytes(&e, (uint8_t[]){0xc3}, 1); // ret
    *spare = e.spare;
}
