#include "gdshader/native/x86.h"

enum {
    REGISTERS = 16,
    NOWHERE = -1,
    // The System V convention's first and third arguments, and the pointer that walks over groups.
    RDI = 7,
    RDX = 2,
    RAX = 0,
};

#define NO_USE UINT32_MAX

static const x86_op load = {.map = 1, .opcode = 0x28, .operands = 1};
static const x86_op store = {.map = 1, .opcode = 0x29, .operands = 1};

typedef struct value_state {
    int place; // its register, or NOWHERE
    bool is_at_home;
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

static int base_of(uint32_t home)
{
    if (home & X86_IN_RECORD) {
        return RDX;
    }
    return home & VM_PER_LANE ? RAX : RDI;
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
    size_t count = in_memory ? append_word(bytes, 5, of.home & ~(VM_PER_LANE | X86_IN_RECORD)) : 5;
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
                               .home = e->values[value].home});
    e->states[value].is_at_home = true;
}

static void release(encoder *e, uint32_t value)
{
    if (e->states[value].place != NOWHERE) {
        e->held[e->states[value].place] = 0;
        e->states[value].place = NOWHERE;
    }
}

// Takes a free register, or else that of the value that is needed last. A value with no home is a
// part of one step, and no step has enough of those to fill the registers.
static void give_place(encoder *e, uint32_t value)
{
    int best = 0;
    uint32_t latest = 0;
    for (int place = 0; place < REGISTERS && latest != NO_USE; place++) {
        const uint32_t held = e->held[place];
        const uint32_t use = held ? e->states[held].next_use : NO_USE;
        if (use > latest && (!held || e->values[held].home != X86_NO_HOME)) {
            best = place;
            latest = use;
        }
    }
    const uint32_t evicted = e->held[best];
    if (evicted && !e->states[evicted].is_at_home) {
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

static void encode_value(encoder *e, uint32_t value)
{
    const x86_value *at = &e->values[value];
    const int count = at->op.operands;
    const bool swaps =
        at->op.commutes && e->states[at->args[0]].place == NOWHERE &&
        (e->states[at->args[1]].place != NOWHERE || !(e->values[at->args[0]].home & VM_PER_LANE));
    const uint32_t last = at->args[count > 1 && !swaps];
    operands of = {.home = e->values[last].home};
    of.first = count > 1 ? in_register(e, at->args[swaps]) : 0;
    of.mask = count > 2 ? in_register(e, at->args[2]) : 0;
    of.last = e->states[last].place;
    for (int i = 0; i < count; i++) {
        value_state *argument = &e->states[at->args[i]];
        argument->next_use = e->states[value].use_after[i];
        if (argument->next_use == NO_USE) {
            release(e, at->args[i]);
        }
    }
    give_place(e, value);
    of.target = e->states[value].place;
    put_instruction(e, &at->op, of);
    if (at->outlives_run) {
        move(e, &store, value);
    }
    if (e->states[value].next_use == NO_USE) {
        release(e, value);
    }
}

static void find_uses(const encoder *e, size_t count)
{
    for (size_t value = 0; value < count; value++) {
        e->states[value] = (value_state){
            .place = NOWHERE, .is_at_home = e->values[value].op.operands == 0, .next_use = NO_USE};
    }
    for (uint32_t value = (uint32_t)count - 1; value > 0; value--) {
        const x86_value *at = &e->values[value];
        for (int i = 0; i < at->op.operands; i++) {
            e->states[value].use_after[i] = e->states[at->args[i]].next_use;
        }
        for (int i = 0; i < at->op.operands; i++) {
            e->states[at->args[i]].next_use = value;
        }
    }
}

void plumb_x86_encode(ir_function *ir, const x86_value *values, size_t count, plumb_arena *arena,
                      vm_code *code)
{
    static const uint8_t opening[] = {
        0xf3, 0x0f, 0x1e, 0xfa, // endbr64
        0x48, 0x89, 0xf8,       // mov rax, rdi
    };
    encoder e = {ir, arena, code, values, IR_NEW(ir, value_state, count), {0}};
    find_uses(&e, count);
    put_bytes(&e, opening, sizeof opening);
    const size_t top = code->count;
    for (uint32_t value = 1; value < count; value++) {
        if (values[value].op.operands > 0) {
            encode_value(&e, value);
        }
    }
    uint8_t closing[] = {
        0x48, 0x83, 0xc0, X86_VECTOR_BYTES, // add rax, one group
        0x48, 0x01, 0xca,                   // add rdx, rcx
        0x48, 0x39, 0xf0,                   // cmp rax, rsi
        0x0f, 0x82, 0,    0,
        0,    0, // jb top
        0xc3,    // ret
    };
    append_word(closing, sizeof closing - 5, (uint32_t)(top - (code->count + sizeof closing - 1)));
    put_bytes(&e, closing, sizeof closing);
}
