// The built-in functions of whole vectors and matrices, in the order of lane_vectors.h.
#include "gdshader/lower/intrinsics.h"

static ir_value dot(ir_function *ir, const ir_value *a, const ir_value *b, int size)
{
    ir_value sum = OP(MUL, a[size - 1], b[size - 1]);
    for (int i = size - 2; i >= 0; i--) {
        sum = OP(ADD, sum, OP(MUL, a[i], b[i]));
    }
    return sum;
}

static ir_value length(ir_function *ir, const ir_value *v, int size)
{
    return size == 1 ? ABS(v[0]) : OP(SQRT, dot(ir, v, v, size));
}

static ir_value distance(ir_function *ir, const ir_value *a, const ir_value *b, int size)
{
    ir_value difference[4] = {0};
    for (int i = 0; i < size; i++) {
        difference[i] = OP(SUB, a[i], b[i]);
    }
    return length(ir, difference, size);
}

static void normalize(ir_function *ir, const ir_value *v, int size, ir_value *out)
{
    const ir_value scale = OP(DIV, FLOAT(1.0f), length(ir, v, size));
    for (int i = 0; i < size; i++) {
        out[i] = OP(MUL, v[i], scale);
    }
}

static void cross(ir_function *ir, const ir_value *a, const ir_value *b, ir_value *out)
{
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        out[i] = OP(SUB, OP(MUL, a[j], b[k]), OP(MUL, b[j], a[k]));
    }
}

static void reflect(ir_function *ir, const ir_value *incident, const ir_value *normal, int size,
                    ir_value *out)
{
    const ir_value twice = OP(MUL, FLOAT(2.0f), dot(ir, normal, incident, size));
    for (int i = 0; i < size; i++) {
        out[i] = OP(SUB, incident[i], OP(MUL, twice, normal[i]));
    }
}

static void refract(ir_function *ir, const ir_value *incident, const ir_value *normal, ir_value eta,
                    int size, ir_value *out)
{
    const ir_value one = FLOAT(1.0f);
    const ir_value cosine = dot(ir, normal, incident, size);
    const ir_value k =
        OP(SUB, one, OP(MUL, OP(MUL, eta, eta), OP(SUB, one, OP(MUL, cosine, cosine))));
    const ir_value along = OP(ADD, OP(MUL, eta, cosine), OP(SQRT, k));
    for (int i = 0; i < size; i++) {
        const ir_value bent = OP(SUB, OP(MUL, eta, incident[i]), OP(MUL, along, normal[i]));
        out[i] = OP(SELECT, OP(LESS, k, IR_ZERO), IR_ZERO, bent);
    }
}

static void face_forward(ir_function *ir, const intrinsic_call *call, int size, ir_value *out)
{
    const ir_value facing = OP(LESS, dot(ir, call->args[2], call->args[1], size), IR_ZERO);
    for (int i = 0; i < size; i++) {
        out[i] = OP(SELECT, facing, call->args[0][i], NEGATE(call->args[0][i]));
    }
}

// The determinant of the rows and columns whose bits are set, expanded along the first column.
static ir_value minor_of(ir_function *ir, const ir_value *m, int size, unsigned columns,
                         unsigned rows)
{
    if (columns == 0) {
        return FLOAT(1.0f);
    }
    const ir_value *column = m + __builtin_ctz(columns) * size;
    ir_value sum = IR_ZERO;
    for (int row = 0, taken = 0; row < size; row++) {
        if (rows >> row & 1) {
            const ir_value rest =
                minor_of(ir, m, size, columns & (columns - 1), rows & ~(1U << row));
            const ir_value term = OP(MUL, column[row], rest);
            sum = taken == 0 ? term : IR_EMIT(ir, taken % 2 ? IR_SUB : IR_ADD, sum, term);
            taken++;
        }
    }
    return sum;
}

static ir_value determinant(ir_function *ir, const ir_value *m, int size)
{
    return minor_of(ir, m, size, (1U << size) - 1, (1U << size) - 1);
}

static void invert(ir_function *ir, const ir_value *m, int size, ir_value *out)
{
    const unsigned all = (1U << size) - 1;
    const ir_value scale = OP(DIV, FLOAT(1.0f), determinant(ir, m, size));
    for (int column = 0; column < size; column++) {
        for (int row = 0; row < size; row++) {
            const ir_value rest = minor_of(ir, m, size, all & ~(1U << row), all & ~(1U << column));
            out[column * size + row] = OP(MUL, rest, (row + column) % 2 ? NEGATE(scale) : scale);
        }
    }
}

static ir_value join_all(ir_function *ir, ir_op op, const ir_value *v, int size)
{
    ir_value joined = v[0];
    for (int i = 1; i < size; i++) {
        joined = IR_EMIT(ir, op, joined, v[i]);
    }
    return joined;
}

void plumb_lower_geometric_function(const intrinsic_call *call)
{
    ir_function *ir = call->ir;
    const int size = call->type.rows;
    const ir_value *a = call->args[0];
    const ir_value *b = call->args[1];
    ir_value *out = call->out;
    switch (call->expr->intrinsic) {
    case GD_FN_LENGTH:
        out[0] = length(ir, a, size);
        break;
    case GD_FN_DISTANCE:
        out[0] = distance(ir, a, b, size);
        break;
    case GD_FN_DOT:
        out[0] = dot(ir, a, b, size);
        break;
    case GD_FN_CROSS:
        cross(ir, a, b, out);
        break;
    case GD_FN_NORMALIZE:
        normalize(ir, a, size, out);
        break;
    case GD_FN_REFLECT:
        reflect(ir, a, b, size, out);
        break;
    case GD_FN_REFRACT:
        refract(ir, a, b, call->args[2][0], size, out);
        break;
    case GD_FN_FACEFORWARD:
        face_forward(ir, call, size, out);
        break;
    case GD_FN_OUTER_PRODUCT:
        for (int i = 0; i < size * size; i++) {
            out[i] = OP(MUL, a[i % size], b[i / size]);
        }
        break;
    case GD_FN_TRANSPOSE:
        for (int i = 0; i < size * size; i++) {
            out[i] = a[i % size * size + i / size];
        }
        break;
    case GD_FN_DETERMINANT:
        out[0] = determinant(ir, a, size);
        break;
    case GD_FN_INVERSE:
        invert(ir, a, size, out);
        break;
    default:
        out[0] = join_all(ir, call->expr->intrinsic == GD_FN_ANY ? IR_OR : IR_AND, a, size);
    }
}
