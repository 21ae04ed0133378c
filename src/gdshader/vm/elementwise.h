// Makes the handler of an arithmetic op from an expression in its arguments, a to f.
#ifndef PLUMB_GDSHADER_VM_ELEMENTWISE_H
#define PLUMB_GDSHADER_VM_ELEMENTWISE_H

#include "gdshader/vm/machine.h"

typedef struct vm_argument {
    vm_cursor cursor;
    floatw first; // its first group
} vm_argument;

// In place of a shape: the registers say which they are.
#define VM_ANY_SHAPE 0U

PLUMB_INLINE vm_argument vm_open_argument(const vm_machine *machine, const uint32_t *step,
                                          int arity, uint32_t shape, int index)
{
    vm_argument argument = {0};
    if (index < arity) {
        const uint32_t word = step[VM_REGISTERS + 1 + index];
        const size_t per_lane = shape == VM_ANY_SHAPE ? word & VM_PER_LANE : shape >> index & 1;
        argument.cursor =
            (vm_cursor){machine->scratch + word - per_lane, per_lane * sizeof(floatw)};
        argument.first = *(const floatw *)argument.cursor.at;
    }
    return argument;
}

PLUMB_INLINE floatw vm_next(vm_argument *argument, int arity, uint32_t shape, int index)
{
    if (index >= arity || (shape != VM_ANY_SHAPE && !(shape >> index & 1))) {
        return argument->first;
    }
    return vm_read(&argument->cursor);
}

// clang-format off
#define VM_EACH_ARGUMENT(X, shape) \
    X(a, 0, shape) X(b, 1, shape) X(c, 2, shape) X(d, 3, shape) X(e, 4, shape) X(f, 5, shape)
#define VM_OPEN(name, index, shape) \
    vm_argument from_##name = vm_open_argument(machine, step, arity, shape, index);
#define VM_NEXT(name, index, shape) \
    const floatw name __attribute__((unused)) = vm_next(&from_##name, arity, shape, index);

#define VM_ANY_BATCH(name, expression) \
    { \
        const int arity = IR_ARITY_##name; \
        VM_EACH_ARGUMENT(VM_OPEN, VM_ANY_SHAPE) \
        floatw *out = vm_result(machine, step[VM_REGISTERS]); \
        for (int left = vm_groups(machine, step[VM_REGISTERS]); left > 0; left--) { \
            VM_EACH_ARGUMENT(VM_NEXT, VM_ANY_SHAPE) \
            *out++ = (floatw)(expression); \
        } \
        return step + VM_REGISTERS + 1 + arity; \
    }

#define VM_FULL_BATCH(shape, expression) \
    if (step[VM_IMMEDIATE] == (shape)) { \
        VM_EACH_ARGUMENT(VM_OPEN, shape) \
        floatw *out = (floatw *)(machine->scratch + step[VM_REGISTERS] - VM_PER_LANE); \
        _Pragma("GCC unroll 8") \
        for (int group = 0; group < PLUMB_BATCH_GROUPS; group++) { \
            VM_EACH_ARGUMENT(VM_NEXT, shape) \
            out[group] = (floatw)(expression); \
        } \
        return step + VM_REGISTERS + 1 + arity; \
    }

// For an op whose arithmetic outweighs its loop.
#define VM_DEFINE(name, expression) VM_HANDLER(name) VM_ANY_BATCH(name, expression)

// For a long chain of operations that each wait for the last. A CPU overlaps more groups in two
// loops over half of it than in one over all.
#define VM_DEFINE_IN_TWO(name, type, expression, then) \
    VM_HANDLER(name) \
    { \
        const int arity = IR_ARITY_##name; \
        const int groups = vm_groups(machine, step[VM_REGISTERS]); \
        VM_EACH_ARGUMENT(VM_OPEN, VM_ANY_SHAPE) \
        type half_done[PLUMB_BATCH_GROUPS]; \
        for (int group = 0; group < groups; group++) { \
            VM_EACH_ARGUMENT(VM_NEXT, VM_ANY_SHAPE) \
            half_done[group] = (expression); \
        } \
        floatw *out = vm_result(machine, step[VM_REGISTERS]); \
        for (int group = 0; group < groups; group++) { \
            out[group] = then(half_done[group]); \
        } \
        return step + VM_REGISTERS + 1 + arity; \
    }

// A cheap op has code of its own for a full batch in each of its usual shapes, with no pointers to
// step and with shared arguments in the CPU's registers.
#define VM_DEFINE_QUICK(name, SHAPES, expression) \
    __attribute__((noinline)) static const uint32_t *any_##name(const vm_machine *machine, \
                                                                const uint32_t *step) \
    VM_ANY_BATCH(name, expression) \
    VM_HANDLER(name) \
    { \
        const int arity = IR_ARITY_##name; \
        if (machine->groups == PLUMB_BATCH_GROUPS) { \
            SHAPES(VM_FULL_BATCH, expression) \
        } \
        return any_##name(machine, step); \
    }

// Lists of shapes. In those named for pairs, a pair's shared argument comes second.
#define VM_ONE(X, e) X(1, e)
#define VM_PAIR(X, e) X(3, e) X(1, e)
#define VM_TWO(X, e) VM_PAIR(X, e) X(2, e)
#define VM_PAIR_AND_ONE(X, e) X(7, e) X(5, e) X(1, e) X(3, e)
#define VM_THREE(X, e) VM_PAIR_AND_ONE(X, e) X(6, e) X(2, e)
#define VM_ONE_SHARED_FACTOR(X, e) X(5, e) X(6, e)
#define VM_CHOICE(X, e) X(7, e) X(6, e) X(5, e) X(3, e) X(1, e) X(4, e) X(2, e)
#define VM_TWO_PAIRS(X, e) X(15, e) X(5, e) X(7, e) X(13, e)
#define VM_THREE_PAIRS(X, e) X(63, e) X(21, e)
#define VM_COMPARED_CHOICE(X, e) X(15, e) X(13, e) X(14, e) X(1, e) X(2, e) X(3, e)
// clang-format on

#endif
