// What each arithmetic op computes. Constant folding runs these too.
#include "gdshader/vm/machine.h"
#include "plumbline/lane_maths.h"

PLUMB_INLINE void open_arguments(const vm_machine *machine, const uint32_t *step, int arity,
                                 vm_cursor *cursors)
{
    PLUMB_UNROLL
    for (int i = 0; i < arity; i++) {
        cursors[i] = vm_open(machine, step[VM_REGISTERS + 1 + i]);
    }
}

PLUMB_INLINE floatw read_argument(vm_cursor *cursors, int index, int arity)
{
    if (index < arity) {
        return vm_read(&cursors[index]);
    }
    return splatw(0.0f);
}

#define ARGUMENT(name, index)                                                                      \
    const floatw name __attribute__((unused)) = read_argument(in, index, arity)

#define EACH_GROUP(count, expression)                                                              \
    for (int group = 0; group < (count); group++) {                                                \
        ARGUMENT(a, 0);                                                                            \
        ARGUMENT(b, 1);                                                                            \
        ARGUMENT(c, 2);                                                                            \
        ARGUMENT(d, 3);                                                                            \
        ARGUMENT(e, 4);                                                                            \
        ARGUMENT(f, 5);                                                                            \
        out[group] = (floatw)(expression);                                                         \
    }

// The arguments are a to f. For a cheap op, a full batch runs without a loop's overhead.
#define DEFINE(name, expression)                                                                   \
    VM_HANDLER(name)                                                                               \
    {                                                                                              \
        const int arity = IR_ARITY_##name;                                                         \
        vm_cursor in[IR_MAX_ARITHMETIC_ARITY];                                                     \
        open_arguments(machine, step, arity, in);                                                  \
        floatw *out = vm_result(machine, step[VM_REGISTERS]);                                      \
        const int groups = vm_groups(machine, step[VM_REGISTERS]);                                 \
        if (IR_COST_##name <= 2 && PLUMB_LANES > 4 && groups == PLUMB_BATCH_GROUPS) {              \
            PLUMB_UNROLL                                                                           \
            EACH_GROUP(PLUMB_BATCH_GROUPS, expression)                                             \
        } else {                                                                                   \
            EACH_GROUP(groups, expression)                                                         \
        }                                                                                          \
        return step + VM_REGISTERS + 1 + arity;                                                    \
    }

// A GPU's min and max give the number when one side is NaN.
PLUMB_INLINE floatw unless_nan(floatw b, floatw result, floatw a)
{
    return selectw(b == b, result, a); // NOLINT(misc-redundant-expression): false for NaN
}

// Doubles hold every quotient closely enough to truncate it. x / 0 is 0, and INT_MIN / -1 wraps.
PLUMB_INLINE intw divide_ints(intw a, intw b)
{
    typedef double doublew __attribute__((vector_size(8 * PLUMB_LANES)));
    const intw divisor = select_intw((b == 0) | ((b == -1) & (a == INT32_MIN)), 1, b);
    const doublew quotient =
        __builtin_convertvector(a, doublew) / __builtin_convertvector(divisor, doublew);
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

// A negative number wraps, as it would by way of int.
PLUMB_INLINE intw float_to_uint(floatw x)
{
    const maskw high = x >= 0x1p31f;
    return to_intw(selectw(high, x - 0x1p31f, x)) | (high & INT32_MIN);
}

// clang-format off
DEFINE(COPY, a)
DEFINE(SELECT, plumb_select((maskw)a, b, c))

DEFINE(ADD, a + b)
DEFINE(SUB, a - b)
DEFINE(MUL, a * b)
DEFINE(DIV, a / b)
DEFINE(MOD, modw(a, b))
DEFINE(SQRT, sqrtw(a))
DEFINE(MIN, unless_nan(b, minw(a, b), a))
DEFINE(MAX, unless_nan(b, maxw(a, b), a))
DEFINE(CLAMP, clampw(a, b, c))
DEFINE(SMOOTHSTEP, smoothstepw(a, b, c))
DEFINE(FLOOR, floorw(a))
DEFINE(CEIL, ceilw(a))
DEFINE(TRUNC, truncw(a))
DEFINE(ROUND, roundw(a))
DEFINE(FRACT, fractw(a))

DEFINE(SIN, sinw(a))
DEFINE(COS, cosw(a))
DEFINE(TAN, tanw(a))
DEFINE(ASIN, asinw(a))
DEFINE(ACOS, acosw(a))
DEFINE(ATAN2, atan2w(a, b))
DEFINE(SINH, sinhw(a))
DEFINE(COSH, coshw(a))
DEFINE(TANH, tanhw(a))
DEFINE(ASINH, asinhw(a))
DEFINE(ACOSH, acoshw(a))
DEFINE(ATANH, atanhw(a))
DEFINE(POW, poww(a, b))
DEFINE(EXP, expw(a))
DEFINE(EXP2, exp2w(a))
DEFINE(LOG, logw(a))
DEFINE(LOG2, log2w(a))

DEFINE(LESS, a < b)
DEFINE(LESS_EQUAL, a <= b)
DEFINE(EQUAL, a == b)

DEFINE(INT_ADD, (uintw)a + (uintw)b)
DEFINE(INT_SUB, (uintw)a - (uintw)b)
DEFINE(INT_MUL, (uintw)a * (uintw)b)
DEFINE(INT_DIV, divide_ints((intw)a, (intw)b))
DEFINE(UINT_DIV, divide_uints((uintw)a, (uintw)b))
DEFINE(INT_LEAST, min_intw((intw)a, (intw)b))
DEFINE(INT_GREATEST, max_intw((intw)a, (intw)b))
DEFINE(INT_LESS, (intw)a < (intw)b)
DEFINE(UINT_LESS, (uintw)a < (uintw)b)
DEFINE(INT_EQUAL, (intw)a == (intw)b)

DEFINE(AND, (intw)a & (intw)b)
DEFINE(OR, (intw)a | (intw)b)
DEFINE(XOR, (intw)a ^ (intw)b)
DEFINE(NOT, ~(intw)a)
DEFINE(SHIFT_LEFT, (uintw)a << ((uintw)b & 31))
DEFINE(INT_SHIFT_RIGHT, (intw)a >> ((intw)b & 31))
DEFINE(UINT_SHIFT_RIGHT, (uintw)a >> ((uintw)b & 31))

DEFINE(INT_TO_FLOAT, to_floatw((intw)a))
DEFINE(UINT_TO_FLOAT, uint_to_float((uintw)a))
DEFINE(FLOAT_TO_INT, to_intw(a))
DEFINE(FLOAT_TO_UINT, float_to_uint(a))
DEFINE(CANONICAL, canonicalw(a))

DEFINE(QUAD_ANY, vm_quad_any((maskw)a))
DEFINE(DFDX, dfdxw(a))
DEFINE(DFDY, dfdyw(a))
DEFINE(DFDX_COARSE, dfdx_coarsew(a))
DEFINE(DFDY_COARSE, dfdy_coarsew(a))

DEFINE(MUL_ADD, a * b + c)
DEFINE(MUL_SUB, a * b - c)
DEFINE(MUL_SUB_FROM, c - a * b)
DEFINE(MUL_MUL, a * b * c)
DEFINE(ADD_ADD, a + b + c)
DEFINE(ADD_MUL, (a + b) * c)
DEFINE(SUB_MUL, (a - b) * c)
DEFINE(DOT2, a * b + c * d)
DEFINE(DOT3, a * b + c * d + e * f)
DEFINE(CROSS, a * b - c * d)
DEFINE(MUL_FRACT, fractw(a * b))
DEFINE(SELECT_LESS, plumb_select(a < b, c, d))
DEFINE(AND_NOT, ~(intw)a & (intw)b)
// clang-format on
