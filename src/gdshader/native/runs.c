#include "gdshader/native/runs.h"

#include "gdshader/native/block.h"

enum {
    // Longer code would not stay in the CPU's cache of decoded instructions.
    MOST_STEPS_IN_A_RUN = 256,
};

typedef struct builder {
    ir_function *ir;
    const uint32_t *words;
    native_block once, each; // the run's steps into shared registers, and those for each group
    size_t spare;            // the next unused scratch space
} builder;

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
    if (op == IR_SHIFT_LEFT || op == IR_INT_SHIFT_RIGHT || op == IR_UINT_SHIFT_RIGHT) {
        return second_is_at_most(b, step, 0, 31);
    }
    return op == IR_INPUT || op == IR_OUTPUT || plumb_block_can_compute(op);
}

static uint32_t home_of_field(ir_address address)
{
    return IR_ADDRESS_INDEX(address) * X86_VECTOR_BYTES +
           (IR_ADDRESS_SPACE(address) == IR_RECORD ? X86_IN_RECORD : X86_IN_LIGHT_SAMPLE);
}

static uint32_t add_arithmetic(const builder *b, native_block *block, const native_step *step)
{
    const uint32_t *words = b->words + step->at;
    const ir_op op = words[VM_OP];
    uint32_t args[IR_MAX_ARITHMETIC_ARITY] = {0};
    for (int i = 0; i < ir_arity(op); i++) {
        args[i] = plumb_block_read(block, words[VM_REGISTERS + 1 + i]);
    }
    return plumb_block_compute(
        block, op, args, ir_arity(op) == 2 && second_is_at_most(b, step, 0x80000000U, 0x7f800000));
}

// It runs before all groups, so their earlier steps need a copy of what it writes over.
static void add_shared_step(builder *b, const native_step *step)
{
    const uint32_t home = b->words[step->at + VM_REGISTERS];
    const uint32_t copy = (uint32_t)b->spare;
    if (plumb_block_redirect(&b->each, home, copy)) {
        plumb_block_write(&b->once, copy, plumb_block_read(&b->once, home), true);
        b->spare += X86_VECTOR_BYTES;
    }
    plumb_block_write(&b->once, home, add_arithmetic(b, &b->once, step), true);
}

static void add_step(builder *b, const native_step *step, ir_value last_position)
{
    const uint32_t *words = b->words + step->at;
    const uint32_t first = words[VM_REGISTERS];
    const bool outlives = step->needed_until > last_position;
    if (words[VM_OP] == IR_OUTPUT) {
        plumb_block_write(&b->each, home_of_field(words[VM_IMMEDIATE]),
                          plumb_block_read(&b->each, first), true);
    } else if (words[VM_OP] == IR_INPUT) {
        plumb_block_write(&b->each, first,
                          plumb_block_read(&b->each, home_of_field(words[VM_IMMEDIATE])), outlives);
    } else if (first & VM_PER_LANE) {
        plumb_block_write(&b->each, first, add_arithmetic(b, &b->each, step), outlives);
    } else {
        add_shared_step(b, step);
    }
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
    builder b = {.ir = ir, .words = stage->steps, .once.ir = ir, .each.ir = ir};
    size_t end = spare;
    for (size_t first = 0, length = 0; first < count; first += length ? length : 1) {
        const native_step *run = steps + first;
        // What is hoisted runs too seldom to be worth compiling.
        length = run->at < stage->body ? 0 : run_length(&b, run, count - first);
        if (length == 0) {
            continue;
        }
        plumb_block_start(&b.once);
        plumb_block_start(&b.each);
        b.spare = spare;
        for (size_t i = 0; i < length; i++) {
            add_step(&b, &run[i], run[length - 1].position);
        }
        words[run->at + VM_OP] = IR_NATIVE;
        words[run->at + VM_IMMEDIATE] = (uint32_t)code->count;
        words[run->at + VM_REGISTERS] = (uint32_t)(end_of(&b, &run[length - 1]) - run->at);
        plumb_x86_encode(ir, &b.once.values, &b.each.values, &b.spare, arena, code);
        end = b.spare > end ? b.spare : end;
    }
    return (end + X86_VECTOR_BYTES) / VM_SHARED_REGISTER_BYTES * VM_SHARED_REGISTER_BYTES;
}
