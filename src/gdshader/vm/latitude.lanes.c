// Runs a program with the arithmetic of a GPU that takes its latitude.
#include "gdshader/vm/machine.h"
#include "plumbline/lane_latitude.h"

#include <fenv.h>

static const uint32_t *run_exactly(vm_machine *machine, const uint32_t *step)
{
    return PLUMB_KERNEL(plumb_vm_handlers)[step[VM_OP]](machine, step);
}

static floatw argument(const vm_machine *machine, const uint32_t *step, int index, int group)
{
    const vm_cursor cursor = vm_open(machine, step[VM_REGISTERS + 1 + index]);
    return *(const floatw *)(cursor.at + group * cursor.stride);
}

// ---- Errors

// An operation may be off by absolute + relative * |result|, times 1 + growth * |last argument|.
typedef struct error_bound {
    float absolute, relative, growth;
} error_bound;

// docs/gpu.md sets these beside Vulkan's.
static const error_bound bounds[IR_CONSTANT] = {
    [IR_DIV] = {0, 0x1p-23f, 0},
    [IR_SUB_DIV] = {0, 0x1p-23f, 0},
    [IR_SQRT] = {0, 0x1p-22f, 0},
    [IR_DOT2_SQRT] = {0, 0x1p-22f, 0},
    [IR_DOT3_SQRT] = {0, 0x1p-22f, 0},
    [IR_MUL_ADD_SQRT] = {0, 0x1p-22f, 0},
    [IR_SIN] = {0x1p-14f, 0, 0x1p-8f},
    [IR_COS] = {0x1p-14f, 0, 0x1p-8f},
    [IR_TAN] = {0x1p-14f, 0x1p-13f, 0x1p-8f},
    [IR_ASIN] = {0x1p-11f, 0, 0},
    [IR_ACOS] = {0x1p-11f, 0, 0},
    [IR_ATAN2] = {0, 0x1p-14f, 0},
    [IR_SINH] = {0x1p-21f, 0x1p-21f, 1},
    [IR_COSH] = {0, 0x1p-21f, 1},
    [IR_TANH] = {0x1p-20f, 0, 0},
    [IR_ASINH] = {0x1p-20f, 0x1p-20f, 0},
    [IR_ACOSH] = {0x1p-20f, 0x1p-20f, 0},
    [IR_ATANH] = {0x1p-20f, 0x1p-20f, 0},
    [IR_POW] = {0, 0x1p-19f, 0.5f},
    [IR_EXP] = {0, 0x3p-23f, 1},
    [IR_EXP2] = {0, 0x3p-23f, 1},
    [IR_LOG] = {0x1p-21f, 0x3p-23f, 0},
    [IR_LOG2] = {0x1p-21f, 0x3p-23f, 0},
};

// Zero and infinity count too.
PLUMB_INLINE maskw is_power_of_two(floatw x)
{
    return ((intw)x & 0x7fffff) == 0;
}

// GPUs give sin(0), sqrt(4) and x / 2 exactly, but not 3 / 3.
static const uint32_t *run_with_error(vm_machine *machine, const uint32_t *step, float side)
{
    const ir_op op = step[VM_OP];
    const error_bound bound = bounds[op];
    const int groups = vm_groups(machine, step[VM_REGISTERS]);
    floatw last[PLUMB_BATCH_GROUPS];
    for (int group = 0; group < groups; group++) {
        last[group] = argument(machine, step, ir_arity(op) - 1, group);
    }
    const uint32_t *next = run_exactly(machine, step);
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    for (int group = 0; group < groups; group++) {
        const floatw size = absw(out[group]);
        const floatw growth = 1.0f + bound.growth * minw(absw(last[group]), 0x1p22f);
        const floatw error = (bound.absolute + bound.relative * minw(size, 0x1p100f)) * growth;
        const maskw exact = is_power_of_two(op == IR_DIV || op == IR_SUB_DIV ? last[group] : size);
        out[group] = selectw(exact, out[group], out[group] + side * error);
    }
    return next;
}

static const uint32_t *run_mod(vm_machine *machine, const uint32_t *step, float side)
{
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    for (int group = 0; group < vm_groups(machine, step[VM_REGISTERS]); group++) {
        const floatw x = argument(machine, step, 0, group), y = argument(machine, step, 1, group);
        const floatw error = selectw(is_power_of_two(y), 1.0f, 1.0f + side * 0x1p-23f);
        out[group] = x - y * floorw(x / y * error);
    }
    return step + VM_REGISTERS + 1 + IR_ARITY_MOD;
}

static bool only_rounds(ir_op op)
{
    return (op >= IR_ADD && op <= IR_MUL) || op == IR_FMA || op == IR_SMOOTHSTEP ||
           (op >= IR_MUL_ADD && op <= IR_MUL_FRACT);
}

// Rounding up or down leaves exact results alone, and brackets a fused multiply-add.
static const uint32_t *run_rounded(vm_machine *machine, const uint32_t *step, float side)
{
    fesetround(side > 0 ? FE_UPWARD : FE_DOWNWARD);
    const uint32_t *next = run_exactly(machine, step);
    fesetround(FE_TONEAREST);
    return next;
}

// A stored depth has been through the rasterizer's own arithmetic.
static const uint32_t *run_lookup(vm_machine *machine, const uint32_t *step, float side)
{
    const vm_program *program = machine->program;
    const uint32_t index = ((uintw)argument(machine, step, IR_TEXTURE_RESULTS - 1, 0))[0];
    const bool reads_depth = !(step[VM_REGISTERS + IR_TEXTURE_RESULTS] & VM_PER_LANE) &&
                             index < program->sampler_count &&
                             program->samplers[index].source == VM_FROM_DEPTH;
    const uint32_t *next = run_exactly(machine, step);
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    for (int group = 0; reads_depth && group < vm_groups(machine, step[VM_REGISTERS]); group++) {
        out[group] *= 1.0f + side * 0x1p-22f;
    }
    return next;
}

static const uint32_t *run_inexactly(vm_machine *machine, const uint32_t *step, int side)
{
    const ir_op op = step[VM_OP];
    if (op == IR_MOD) {
        return run_mod(machine, step, (float)side);
    }
    if (op == IR_SAMPLE || op == IR_FETCH) {
        return run_lookup(machine, step, (float)side);
    }
    if (ir_is_arithmetic(op) && (bounds[op].absolute > 0 || bounds[op].relative > 0)) {
        return run_with_error(machine, step, (float)side);
    }
    return only_rounds(op) ? run_rounded(machine, step, (float)side) : run_exactly(machine, step);
}

static const uint32_t *run_derivative(vm_machine *machine, const uint32_t *step)
{
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    for (int group = 0; group < vm_groups(machine, step[VM_REGISTERS]); group++) {
        const floatw x = argument(machine, step, 0, group);
        out[group] = step[VM_OP] == IR_DFDX ? dfdx_withinw(machine->latitude, x)
                                            : dfdy_withinw(machine->latitude, x);
    }
    return step + VM_REGISTERS + 1 + IR_ARITY_DFDX;
}

// ---- Chaos
//
// A twin runs each step in the second half of the scratch space, with every error that is allowed.
// Where the two give a periodic function arguments that are this far apart, in periods, it is a
// hash.
#define CHAOTIC_PERIODS (1.0f / 16)

// A whole number that is hashed from the bits of a float has no period, but jumps this far.
#define CHAOTIC_INTEGER_JUMP 16.0f

static bool is_periodic(ir_op op)
{
    return op == IR_FRACT || op == IR_MUL_FRACT || op == IR_ADD_MUL_FRACT || op == IR_MOD ||
           op == IR_SIN || op == IR_COS || op == IR_UINT_TO_FLOAT;
}

static floatw phase_of(const vm_machine *machine, const uint32_t *step, int group)
{
    const floatw a = argument(machine, step, 0, group);
    switch (step[VM_OP]) {
    case IR_MUL_FRACT:
        return a * argument(machine, step, 1, group);
    case IR_ADD_MUL_FRACT:
        return (a + argument(machine, step, 1, group)) * argument(machine, step, 2, group);
    case IR_MOD:
        return a / argument(machine, step, 1, group);
    case IR_SIN:
    case IR_COS:
        return a * 0.159154943f;
    case IR_UINT_TO_FLOAT:
        return to_floatw((intw)a) * (CHAOTIC_PERIODS / CHAOTIC_INTEGER_JUMP);
    default:
        return a;
    }
}

static floatw chaotic_result(const vm_machine *machine, const uint32_t *step, int group,
                             floatw phase)
{
    const floatw share = chaos_withinw(machine->latitude, phase, phase);
    switch (step[VM_OP]) {
    case IR_MOD:
        return share * argument(machine, step, 1, group);
    case IR_SIN:
    case IR_COS:
        return 2.0f * share - 1.0f;
    default:
        return share;
    }
}

static const uint32_t *run_periodic(vm_machine *machine, vm_machine *twin, const uint32_t *step)
{
    const int groups = vm_groups(machine, step[VM_REGISTERS]);
    maskw chaotic[PLUMB_BATCH_GROUPS];
    floatw instead[PLUMB_BATCH_GROUPS];
    maskw any = {0};
    for (int group = 0; group < groups; group++) {
        const floatw phase = phase_of(machine, step, group);
        chaotic[group] = absw(phase - phase_of(twin, step, group)) > CHAOTIC_PERIODS;
        instead[group] = chaotic_result(machine, step, group, phase);
        any |= chaotic[group];
    }
    run_inexactly(twin, step, 1);
    const uint32_t *next = run_exactly(machine, step);
    const floatw *others =
        step[VM_OP] == IR_UINT_TO_FLOAT ? vm_result(twin, step[VM_REGISTERS]) : instead;
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    for (int group = 0; group < groups; group++) {
        out[group] = selectw(chaotic[group], others[group], out[group]);
    }
    plumb_latitude_meet(machine->latitude, anyw(any) ? PLUMB_MET_CHAOS : 0);
    return next;
}

// The twin's interpolated inputs are those of a point one snapping step away.
static void move_input(const vm_machine *twin, const uint32_t *step)
{
    const size_t at = IR_ADDRESS_INDEX(step[VM_IMMEDIATE]) * sizeof(floatw);
    const bool interpolated =
        (at >= offsetof(plumb_fragment, vertex) && at < offsetof(plumb_fragment, fragcoord)) ||
        at >= offsetof(plumb_fragment, varyings);
    if (!interpolated || twin->stage == &twin->program->stages[GD_STAGE_VERTEX]) {
        return;
    }
    floatw *input = vm_result(twin, step[VM_REGISTERS]);
    for (int group = 0; group < twin->groups; group++) {
        const floatw move = (dfdxw(input[group]) + 0.6f * dfdyw(input[group])) * (1.0f / 256);
        input[group] = selectw(absw(move) > 0.0f, input[group] + move, input[group]);
    }
}

static const uint32_t *run_with_twin(vm_machine *machine, vm_machine *twin, const uint32_t *step)
{
    const ir_op op = step[VM_OP];
    if (is_periodic(op)) {
        return run_periodic(machine, twin, step);
    }
    if (op < IR_IF && op != IR_OUTPUT) {
        run_inexactly(twin, step, 1);
    }
    if (op == IR_INPUT) {
        move_input(twin, step);
    }
    const uint32_t *next = run_exactly(machine, step);
    if (op == IR_LOOP_TEST && (step[VM_REGISTERS] & VM_PER_LANE)) {
        memcpy(vm_result(twin, step[VM_REGISTERS]), vm_result(machine, step[VM_REGISTERS]),
               machine->groups * sizeof(floatw));
    }
    return next;
}

void PLUMB_KERNEL(plumb_vm_run_within_latitude)(vm_machine *machine, const uint32_t *step)
{
    const plumb_latitude *latitude = machine->latitude;
    vm_machine twin = *machine;
    twin.scratch += machine->program->scratch_size;
    while (step) {
        const ir_op op = step[VM_OP];
        if (is_periodic(op)) {
            plumb_latitude_meet(latitude, PLUMB_MET_PERIODIC);
        }
        if (latitude->chaos != PLUMB_CHAOS_AS_COMPUTED) {
            step = run_with_twin(machine, &twin, step);
        } else if (latitude->error_side != 0) {
            const uint32_t number = (uint32_t)(step - machine->stage->steps);
            step = run_inexactly(machine, step, plumb_latitude_side(latitude, number));
        } else if (op == IR_DFDX || op == IR_DFDY) {
            step = run_derivative(machine, step);
        } else {
            step = run_exactly(machine, step);
        }
    }
}
