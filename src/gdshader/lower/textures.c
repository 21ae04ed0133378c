// The built-in functions on samplers.
#include "gdshader/lower/intrinsics.h"
#include "plumbline/sampling.h"

// The arguments of IR_SAMPLE. The other texture ops take the first few.
enum {
    SAMPLER,
    QUADS,
    AT,
    LOD = AT + 4,
    DX,
    DY = DX + 3,
    ARGUMENT_COUNT = DY + 3
};

enum {
    WIDTH,
    HEIGHT,
    LAYERS,
    LEVELS
};

static void read_texture(const lowering *l, ir_op op, uint32_t immediate, ir_value *args,
                         ir_value *out)
{
    // What can be hoisted is worth more than what can be skipped.
    args[QUADS] = IR_TRUE;
    for (int i = 0; i < ir_arity(op); i++) {
        if (ir_at(l->ir, args[i])->rate != IR_PER_MATERIAL) {
            args[QUADS] = l->quads;
        }
    }
    const ir_value read = plumb_ir_pure(l->ir, op, immediate, args);
    for (int i = 0; i < IR_TEXTURE_RESULTS; i++) {
        out[i] = read + 1 + i;
    }
}

void plumb_lower_sample(lowering *l, ir_value sampler, const ir_value *uv, ir_value *out)
{
    ir_value args[ARGUMENT_COUNT] = {[SAMPLER] = sampler, [AT] = uv[0], uv[1]};
    read_texture(l, IR_SAMPLE, PLUMB_LOD_IMPLICIT, args, out);
}

static void copy_argument(const intrinsic_call *call, int index, ir_value *to)
{
    memcpy(to, call->args[index], call->expr->operands[index]->type.rows * sizeof *to);
}

static void divide_by_last(const intrinsic_call *call, ir_value *at)
{
    ir_function *ir = call->ir;
    const ir_value divisor = at[call->expr->operands[1]->type.rows - 1];
    const int size = call->type.shape == GD_SAMPLER_3D ? 3 : 2;
    for (int i = 0; i < 4; i++) {
        at[i] = i < size ? OP(DIV, at[i], divisor) : IR_ZERO;
    }
}

// Keeps the level of the first texture() on a material's texture that has mipmaps.
static void note_mip_level(const intrinsic_call *call, ir_value *args)
{
    ir_function *ir = call->ir;
    ir_value *watched = call->l->slots + SLOT_WATCHED;
    ir_value *place = call->l->slots + SLOT_WATCHED_PLACE;
    ir_value size[IR_TEXTURE_RESULTS];
    ir_value level[IR_TEXTURE_RESULTS];
    read_texture(call->l, IR_TEXTURE_SIZE, 0, args, size);
    read_texture(call->l, IR_QUERY_LOD, 0, args, level);
    const ir_value first =
        OP(AND, OP(INT_EQUAL, *place, IR_ZERO), OP(INT_LESS, WORD(1), size[LEVELS]));
    *watched = OP(SELECT, first, level[0], *watched);
    *place = OP(SELECT, first, WORD(plumb_lower_place_word(call->l, &call->expr->place)), *place);
}

static void sample(const intrinsic_call *call, ir_value *args)
{
    const gd_intrinsic function = call->expr->intrinsic;
    if (function == GD_FN_TEXTURE_PROJ || function == GD_FN_TEXTURE_PROJ_LOD ||
        function == GD_FN_TEXTURE_PROJ_GRAD) {
        divide_by_last(call, args + AT);
    }
    plumb_lod_mode mode = call->expr->operand_count > 2 ? PLUMB_LOD_BIASED : PLUMB_LOD_IMPLICIT;
    if (function == GD_FN_TEXTURE_GRAD || function == GD_FN_TEXTURE_PROJ_GRAD) {
        mode = PLUMB_LOD_GRADIENTS;
        copy_argument(call, 2, args + DX);
        copy_argument(call, 3, args + DY);
    } else {
        args[LOD] = intrinsic_argument(call, 2, 0);
        if (function == GD_FN_TEXTURE_LOD || function == GD_FN_TEXTURE_PROJ_LOD ||
            call->l->stage == GD_STAGE_VERTEX) {
            mode = PLUMB_LOD_EXPLICIT;
        }
    }
    read_texture(call->l, IR_SAMPLE, mode, args, call->out);
    if (call->l->watched == PLUMB_MIP_VALUE && mode == PLUMB_LOD_IMPLICIT) {
        note_mip_level(call, args);
    }
}

static void measure(const intrinsic_call *call, ir_value *args)
{
    ir_function *ir = call->ir;
    ir_value size[IR_TEXTURE_RESULTS];
    read_texture(call->l, IR_TEXTURE_SIZE, 0, args, size);
    if (call->expr->intrinsic == GD_FN_TEXTURE_QUERY_LEVELS) {
        call->out[0] = size[LEVELS];
        return;
    }
    const ir_value level = OP(INT_LEAST, OP(INT_GREATEST, call->args[1][0], IR_ZERO),
                              OP(INT_SUB, size[LEVELS], WORD(1)));
    for (int i = WIDTH; i <= LAYERS; i++) {
        const bool shrinks = i != LAYERS || call->type.shape == GD_SAMPLER_3D;
        call->out[i] =
            shrinks ? OP(INT_GREATEST, OP(INT_SHIFT_RIGHT, size[i], level), WORD(1)) : size[i];
    }
    if (call->type.shape == GD_SAMPLER_CUBE_ARRAY) {
        call->out[LAYERS] = OP(INT_DIV, size[LAYERS], WORD(6));
    }
}

static void gather(const intrinsic_call *call, ir_value *args)
{
    const ir_instruction *channel = ir_at(call->ir, intrinsic_argument(call, 2, 0));
    if (channel->op != IR_CONSTANT || channel->immediate > 3) {
        plumb_ir_fail(call->ir, PLUMB_ERROR_INPUT,
                      "the channel of textureGather() must be a constant from 0 to 3");
    }
    read_texture(call->l, IR_SAMPLE_FOUR, channel->immediate, args, call->out);
}

void plumb_lower_texture_function(const intrinsic_call *call)
{
    const gd_intrinsic function = call->expr->intrinsic;
    ir_value args[ARGUMENT_COUNT] = {[SAMPLER] = call->args[0][0]};
    if (function == GD_FN_TEXTURE_SIZE || function == GD_FN_TEXTURE_QUERY_LEVELS) {
        measure(call, args);
        return;
    }
    // No texture holds integers, so an integer sampler gets a float's bits, as in Godot.
    copy_argument(call, 1, args + AT);
    if (function == GD_FN_TEXEL_FETCH) {
        args[AT + 3] = call->args[2][0];
        read_texture(call->l, IR_FETCH, 0, args, call->out);
    } else if (function == GD_FN_TEXTURE_GATHER) {
        gather(call, args);
    } else if (function != GD_FN_TEXTURE_QUERY_LOD) {
        sample(call, args);
    } else if (call->l->stage != GD_STAGE_VERTEX) {
        read_texture(call->l, IR_QUERY_LOD, 0, args, call->out);
    }
}
