// What each arithmetic op computes. Constant folding runs these too.
#include "gdshader/vm/elementwise.h"
#include "plumbline/lane_maths.h"

typedef double doublew __attribute__((vector_size(8 * PLUMB_LANES)));

#define WIDEN(x) __builtin_convertvector(x, doublew)

// The product is exact, as in a fused multiply-add, which not every CPU has.
PLUMB_INLINE floatw multiply_add_wide(floatw a, floatw b, floatw c)
{
    return __builtin_convertvector(WIDEN(a) * WIDEN(b) + WIDEN(c), floatw);
}

// A GPU's min and max give the number when one side is NaN.
PLUMB_INLINE floatw unless_nan(floatw b, floatw result, floatw a)
{
    return selectw(b == b, result, a); // NOLINT(misc-redundant-expression): false for NaN
}

// By way of two exact floats: GCC 12 cannot compile the direct conversion of 16 lanes at -O0.
#define WIDEN_INT(x) (WIDEN(to_floatw((x) & ~255)) + WIDEN(to_floatw((x)&255)))

// Doubles hold every quotient closely enough to truncate it. x / 0 is 0, and INT_MIN / -1 wraps.
PLUMB_INLINE intw divide_ints(intw a, intw b)
{
    const intw divisor = select_intw((b == 0) | ((b == -1) & (a == INT32_MIN)), 1, b);
    const doublew quotient = WIDEN_INT(a) / WIDEN_INT(divisor);
    return __builtin_convertvector(quotient, intw) & (b != 0);
}

// x / 0 has all bits set.
PLUMB_INLINE uintw divide_uints(uintw a, uintw b)
{
    const uintw by_zero = (uintw)(b == 0);
    return a / (b | by_zero) | by_zero;
}

// Both halves convert exactly, so only their sum rounds.
PLUMB_INLINE floatw uint_to_float(uintw x)
{
    return to_floatw((intw)(x >> 16)) * 65536.0f + to_floatw((intw)(x & 0xffff));
}

// Saturates; NaN gives 0.
PLUMB_INLINE intw float_to_uint(floatw x)
{
    const maskw high = x >= 0x1p31f;
    return to_intw(selectw(high, x - 0x1p31f, maxw(x, 0.0f))) | (high & INT32_MIN);
}

// Leaves the angles in the machine, for a step that wants their other function.
static const uint32_t *turn_and_take_sine(vm_machine *machine, const uint32_t *step,
                                          uint32_t quarters)
{
    const int groups = vm_groups(machine, step[VM_REGISTERS]);
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    if (step[VM_IMMEDIATE] != VM_SAME_ANGLE) {
        plumb_split_angle angles[PLUMB_BATCH_GROUPS];
        vm_cursor from = vm_open(machine, step[VM_REGISTERS + 1]);
        for (int group = 0; group < groups; group++) {
            angles[group] = plumb_split_into_quarters(vm_read(&from));
        }
        for (int group = 0; group < groups; group++) {
            machine->angles[group] = plumb_reduce_angle(angles[group]);
        }
    }
    for (int group = 0; group < groups; group++) {
        out[group] = plumb_sin_turned(machine->angles[group], quarters);
    }
    return step + VM_REGISTERS + 1 + IR_ARITY_SIN;
}

// clang-format off
VM_DEFINE_QUICK(COPY, VM_ONE, a)
VM_DEFINE_QUICK(SELECT, VM_CHOICE, plumb_select((maskw)a, b, c))

VM_DEFINE_QUICK(ADD, VM_PAIR, a + b)
VM_DEFINE_QUICK(SUB, VM_TWO, a - b)
VM_DEFINE_QUICK(MUL, VM_PAIR, a * b)
VM_DEFINE(DIV, a / b)
VM_DEFINE(MOD, modw(a, b))
VM_DEFINE_QUICK(FMA, VM_ONE_SHARED_FACTOR,  multiply_add_wide(a, b, c))
VM_DEFINE(SQRT, sqrtw(a))
VM_DEFINE_QUICK(MIN, VM_TWO, unless_nan(b, minw(a, b), a))
VM_DEFINE_QUICK(MAX, VM_TWO, unless_nan(b, maxw(a, b), a))
VM_DEFINE_QUICK(CLAMP, VM_ONE, clampw(a, b, c))
VM_DEFINE(SMOOTHSTEP, smoothstepw(a, b, c))
VM_DEFINE_QUICK(FLOOR, VM_ONE, floorw(a))
VM_DEFINE(CEIL, ceilw(a))
VM_DEFINE(TRUNC, truncw(a))
VM_DEFINE(ROUND, roundw(a))
VM_DEFINE_QUICK(FRACT, VM_ONE, fractw(a))

VM_HANDLER(SIN) { return turn_and_take_sine(machine, step, 0); }
VM_HANDLER(COS) { return turn_and_take_sine(machine, step, 1); }
VM_DEFINE(TAN, tanw(a))
VM_DEFINE(ASIN, asinw(a))
VM_DEFINE(ACOS, acosw(a))
VM_DEFINE(ATAN2, atan2w(a, b))
VM_DEFINE(SINH, sinhw(a))
VM_DEFINE(COSH, coshw(a))
VM_DEFINE(TANH, tanhw(a))
VM_DEFINE(ASINH, asinhw(a))
VM_DEFINE(ACOSH, acoshw(a))
VM_DEFINE(ATANH, atanhw(a))
VM_DEFINE_IN_TWO(POW, floatw, plumb_log2_of_pow(a, b), exp2w)
VM_DEFINE_IN_TWO(EXP, plumb_exponent, plumb_exponent_for_e(a), plumb_two_to_the)
VM_DEFINE(EXP2, exp2w(a))
VM_DEFINE(LOG, logw(a))
VM_DEFINE(LOG2, log2w(a))

VM_DEFINE_QUICK(LESS, VM_TWO, a < b)
VM_DEFINE_QUICK(LESS_EQUAL, VM_TWO, a <= b)
VM_DEFINE_QUICK(EQUAL, VM_PAIR, a == b)

VM_DEFINE_QUICK(INT_ADD, VM_PAIR, (uintw)a + (uintw)b)
VM_DEFINE(INT_SUB, (uintw)a - (uintw)b)
VM_DEFINE_QUICK(INT_MUL, VM_PAIR, (uintw)a * (uintw)b)
VM_DEFINE(INT_DIV, divide_ints((intw)a, (intw)b))
VM_DEFINE(UINT_DIV, divide_uints((uintw)a, (uintw)b))
VM_DEFINE_QUICK(INT_LEAST, VM_PAIR, min_intw((intw)a, (intw)b))
VM_DEFINE_QUICK(INT_GREATEST, VM_PAIR, max_intw((intw)a, (intw)b))
VM_DEFINE(INT_LESS, (intw)a < (intw)b)
VM_DEFINE(UINT_LESS, (uintw)a < (uintw)b)
VM_DEFINE_QUICK(INT_EQUAL, VM_PAIR, (intw)a == (intw)b)

VM_DEFINE_QUICK(AND, VM_PAIR, (intw)a & (intw)b)
VM_DEFINE_QUICK(OR, VM_PAIR, (intw)a | (intw)b)
VM_DEFINE_QUICK(XOR, VM_PAIR, (intw)a ^ (intw)b)
VM_DEFINE_QUICK(NOT, VM_ONE, ~(intw)a)
VM_DEFINE_QUICK(SHIFT_LEFT, VM_PAIR, (uintw)a << ((uintw)b & 31))
VM_DEFINE(INT_SHIFT_RIGHT, (intw)a >> ((intw)b & 31))
VM_DEFINE_QUICK(UINT_SHIFT_RIGHT, VM_PAIR, (uintw)a >> ((uintw)b & 31))

VM_DEFINE_QUICK(INT_TO_FLOAT, VM_ONE, to_floatw((intw)a))
VM_DEFINE(UINT_TO_FLOAT, uint_to_float((uintw)a))
VM_DEFINE(FLOAT_TO_INT, to_intw(a))
VM_DEFINE(FLOAT_TO_UINT, float_to_uint(a))
VM_DEFINE(CANONICAL, canonicalw(a))

VM_DEFINE_QUICK(QUAD_ANY, VM_ONE, vm_quad_any((maskw)a))
VM_DEFINE(DFDX, dfdxw(a))
VM_DEFINE(DFDY, dfdyw(a))
VM_DEFINE(DFDX_COARSE, dfdx_coarsew(a))
VM_DEFINE(DFDY_COARSE, dfdy_coarsew(a))

VM_DEFINE_QUICK(MUL_ADD, VM_PAIR_AND_ONE, a * b + c)
VM_DEFINE_QUICK(MUL_SUB, VM_PAIR_AND_ONE, a * b - c)
VM_DEFINE_QUICK(MUL_SUB_FROM, VM_PAIR_AND_ONE, c - a * b)
VM_DEFINE_QUICK(MUL_MUL, VM_PAIR_AND_ONE, a * b * c)
VM_DEFINE_QUICK(ADD_ADD, VM_PAIR_AND_ONE, a + b + c)
VM_DEFINE_QUICK(ADD_MUL, VM_PAIR_AND_ONE, (a + b) * c)
VM_DEFINE_QUICK(SUB_MUL, VM_THREE, (a - b) * c)
VM_DEFINE_QUICK(DOT2, VM_TWO_PAIRS, a * b + c * d)
VM_DEFINE_QUICK(DOT3, VM_THREE_PAIRS, a * b + c * d + e * f)
VM_DEFINE_QUICK(CROSS, VM_TWO_PAIRS, a * b - c * d)
VM_DEFINE_QUICK(SUB_MUL_ADD, VM_TWO_PAIRS, (a - b) * c + d)
VM_DEFINE_QUICK(MUL_FLOOR, VM_PAIR, floorw(a * b))
VM_DEFINE_QUICK(AND_SUB, VM_PAIR_AND_ONE, (floatw)((intw)a & (intw)b) - c)
VM_DEFINE(DOT2_SQRT, sqrtw(a * b + c * d))
VM_DEFINE(DOT3_SQRT, sqrtw(a * b + c * d + e * f))
VM_DEFINE(MUL_ADD_SQRT, sqrtw(a * b + c))
VM_DEFINE(SUB_DIV, (a - b) / c)
VM_DEFINE_QUICK(ADD_MUL_FRACT, VM_PAIR_AND_ONE, fractw((a + b) * c))
VM_DEFINE_QUICK(MUL_FRACT, VM_PAIR, fractw(a * b))
VM_DEFINE_QUICK(SELECT_LESS, VM_COMPARED_CHOICE, plumb_select(a < b, c, d))
VM_DEFINE_QUICK(AND_NOT, VM_PAIR, ~(intw)a & (intw)b)
// clang-format on
