// The built-in functions on bits: fields, counts, wide arithmetic and packing.
#include "gdshader/lower/intrinsics.h"

#define LEFT(x, count) OP(SHIFT_LEFT, x, WORD(count))
#define RIGHT(x, count) OP(UINT_SHIFT_RIGHT, x, WORD(count))
#define MASKED(x, bits) OP(AND, x, WORD(bits))

// Each picks the lower half of every field of 2, 4, 8, 16 and 32 bits.
static const uint32_t lower_halves[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};

static ir_value count_bits(ir_function *ir, ir_value x)
{
    for (int i = 0; i < 5; i++) {
        x = OP(INT_ADD, MASKED(x, lower_halves[i]), MASKED(RIGHT(x, 1 << i), lower_halves[i]));
    }
    return x;
}

static ir_value reverse_bits(ir_function *ir, ir_value x)
{
    for (int i = 0; i < 5; i++) {
        x = OP(OR, LEFT(MASKED(x, lower_halves[i]), 1 << i),
               MASKED(RIGHT(x, 1 << i), lower_halves[i]));
    }
    return x;
}

// -1 if no bit is set.
static ir_value highest_bit(ir_function *ir, ir_value x)
{
    for (int i = 0; i < 5; i++) {
        x = OP(OR, x, RIGHT(x, 1 << i));
    }
    return OP(INT_SUB, count_bits(ir, x), WORD(1));
}

static ir_value lowest_bits(ir_function *ir, ir_value count)
{
    return OP(SELECT, OP(INT_LESS, count, WORD(32)), OP(NOT, OP(SHIFT_LEFT, IR_TRUE, count)),
              IR_TRUE);
}

static ir_value extract_field(ir_function *ir, bool is_signed, ir_value x, ir_value offset,
                              ir_value count)
{
    const ir_value field = OP(AND, OP(UINT_SHIFT_RIGHT, x, offset), lowest_bits(ir, count));
    const ir_value spare = OP(INT_SUB, WORD(32), count);
    return is_signed ? OP(INT_SHIFT_RIGHT, OP(SHIFT_LEFT, field, spare), spare) : field;
}

static ir_value insert_field(ir_function *ir, ir_value x, ir_value field, ir_value offset,
                             ir_value count)
{
    const ir_value mask = OP(SHIFT_LEFT, lowest_bits(ir, count), offset);
    return OP(OR, OP(AND, x, OP(NOT, mask)), OP(AND, OP(SHIFT_LEFT, field, offset), mask));
}

// The upper word of the product, by long multiplication of 16-bit halves.
static ir_value multiply_high(ir_function *ir, bool is_signed, ir_value a, ir_value b)
{
    const ir_value low = OP(INT_MUL, MASKED(a, 0xffff), MASKED(b, 0xffff));
    const ir_value first =
        OP(INT_ADD, OP(INT_MUL, RIGHT(a, 16), MASKED(b, 0xffff)), RIGHT(low, 16));
    const ir_value second =
        OP(INT_ADD, OP(INT_MUL, MASKED(a, 0xffff), RIGHT(b, 16)), MASKED(first, 0xffff));
    const ir_value carries = OP(INT_ADD, RIGHT(first, 16), RIGHT(second, 16));
    const ir_value high = OP(INT_ADD, OP(INT_MUL, RIGHT(a, 16), RIGHT(b, 16)), carries);
    if (!is_signed) {
        return high;
    }
    const ir_value less_b = OP(INT_SUB, high, OP(AND, OP(INT_LESS, a, IR_ZERO), b));
    return OP(INT_SUB, less_b, OP(AND, OP(INT_LESS, b, IR_ZERO), a));
}

ir_value plumb_lower_integer_function(const intrinsic_call *call, int component)
{
    ir_function *ir = call->ir;
    const bool is_signed = call->type.base == GD_INT;
    const ir_value a = intrinsic_argument(call, 0, component);
    const ir_value b = intrinsic_argument(call, 1, component);
    const ir_value c = intrinsic_argument(call, 2, component);
    switch (call->expr->intrinsic) {
    case GD_FN_BITFIELD_EXTRACT:
        return extract_field(ir, is_signed, a, b, c);
    case GD_FN_BITFIELD_INSERT:
        return insert_field(ir, a, b, c, intrinsic_argument(call, 3, component));
    case GD_FN_BITFIELD_REVERSE:
        return reverse_bits(ir, a);
    case GD_FN_BIT_COUNT:
        return count_bits(ir, a);
    case GD_FN_FIND_LSB:
        return highest_bit(ir, OP(AND, a, OP(INT_SUB, IR_ZERO, a)));
    case GD_FN_FIND_MSB:
        return highest_bit(ir, is_signed ? OP(XOR, a, OP(INT_LESS, a, IR_ZERO)) : a);
    case GD_FN_UADD_CARRY:
        call->args[2][component] = MASKED(OP(UINT_LESS, OP(INT_ADD, a, b), a), 1);
        return OP(INT_ADD, a, b);
    case GD_FN_USUB_BORROW:
        call->args[2][component] = MASKED(OP(UINT_LESS, a, b), 1);
        return OP(INT_SUB, a, b);
    default: // umulExtended and imulExtended
        call->args[2][component] = multiply_high(ir, is_signed, a, b);
        call->args[3][component] = OP(INT_MUL, a, b);
        return IR_ZERO;
    }
}

// ---- Packing

enum {
    HALF_REBIAS = (127 - 15) << 23
};

// Rounds to nearest, ties to even.
static ir_value float_to_half(ir_function *ir, ir_value given)
{
    const ir_value x = OP(CANONICAL, given);
    const ir_value size = ABS(x);
    const ir_value rounded =
        OP(INT_ADD, size, OP(INT_ADD, MASKED(RIGHT(size, 13), 1), WORD(0xfff)));
    const ir_value normal =
        OP(INT_LEAST, RIGHT(OP(INT_SUB, rounded, WORD(HALF_REBIAS)), 13), WORD(0x7c00));
    const ir_value denormal = OP(FLOAT_TO_INT, OP(ROUND, OP(MUL, size, FLOAT(0x1p24f))));
    const ir_value number = OP(SELECT, OP(LESS, size, FLOAT(0x1p-14f)), denormal, normal);
    return OP(OR, OP(SELECT, OP(EQUAL, x, x), number, WORD(0x7e00)), MASKED(RIGHT(x, 16), 0x8000));
}

static ir_value half_to_float(ir_function *ir, ir_value half)
{
    const ir_value size = MASKED(half, 0x7fff);
    const ir_value rebias =
        OP(SELECT, OP(INT_LESS, size, WORD(0x7c00)), WORD(HALF_REBIAS), WORD(2 * HALF_REBIAS));
    const ir_value denormal = OP(MUL, OP(INT_TO_FLOAT, size), FLOAT(0x1p-24f));
    const ir_value number =
        OP(SELECT, OP(INT_LESS, size, WORD(0x400)), denormal, OP(INT_ADD, LEFT(size, 13), rebias));
    return OP(OR, number, LEFT(MASKED(half, 0x8000), 16));
}

typedef struct packing {
    int bits;
    float low, scale; // a scale of 0 means a half float
} packing;

static ir_value pack(ir_function *ir, packing format, const ir_value *components)
{
    ir_value word = IR_ZERO;
    for (int i = 0; i < 32 / format.bits; i++) {
        const ir_value held = OP(CLAMP, components[i], FLOAT(format.low), FLOAT(1.0f));
        const ir_value field =
            format.scale == 0.0f ? float_to_half(ir, components[i])
                                 : OP(FLOAT_TO_INT, OP(ROUND, OP(MUL, held, FLOAT(format.scale))));
        word = OP(OR, word, LEFT(MASKED(field, (1 << format.bits) - 1), i * format.bits));
    }
    return word;
}

static void unpack(ir_function *ir, packing format, ir_value word, ir_value *out)
{
    for (int i = 0; i < 32 / format.bits; i++) {
        const ir_value field =
            extract_field(ir, format.low < 0.0f, word, WORD(i * format.bits), WORD(format.bits));
        out[i] =
            format.scale == 0.0f
                ? half_to_float(ir, field)
                : OP(MAX, OP(DIV, OP(INT_TO_FLOAT, field), FLOAT(format.scale)), FLOAT(format.low));
    }
}

void plumb_lower_packing_function(const intrinsic_call *call)
{
    // In the order of gd_intrinsic.
    static const packing formats[] = {
        {16, 0, 0}, {16, 0, 65535}, {16, -1, 32767}, {8, 0, 255}, {8, -1, 127}};
    const gd_intrinsic function = call->expr->intrinsic;
    if (function < GD_FN_UNPACK_HALF_2X16) {
        call->out[0] = pack(call->ir, formats[function - GD_FN_PACK_HALF_2X16], call->args[0]);
    } else {
        unpack(call->ir, formats[function - GD_FN_UNPACK_HALF_2X16], call->args[0][0], call->out);
    }
}
