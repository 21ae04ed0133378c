#include "gdshader/harness.h"

#include "gdshader/loader.h"
#include "support/isas.h"
#include "support/scratch.h"

#include <stdlib.h>

static plumb_status try_to_load(const char *code, bool optimise, plumb_shader **out,
                                plumb_error *err)
{
    const gd_source source = {.path = "test.gdshader",
                              .text = format_text("shader_type spatial;\n%s", code)};
    return plumb_gd_load(&source, optimise, out, err);
}

static plumb_shader *load(const char *code, bool optimise)
{
    plumb_shader *shader = NULL;
    plumb_error err = {0};
    const plumb_status status = try_to_load(code, optimise, &shader, &err);
    cr_assert_eq(status, PLUMB_OK, "%s in\n%s", err.message, code);
    return shader;
}

plumb_shader *load_spatial(const char *code)
{
    return load(code, true);
}

plumb_shader *load_unoptimised(const char *code)
{
    return load(code, false);
}

void expect_code_refusal(const char *code, plumb_status status, const char *message)
{
    plumb_shader *shader = NULL;
    plumb_error err = {0};
    const plumb_status given = try_to_load(code, true, &shader, &err);
    cr_expect_eq(given, status, "status %d: %s", given, err.message);
    cr_expect_not_null(strstr(err.message, message), "\"%s\" lacks \"%s\"", err.message, message);
    cr_expect_null(shader);
}

static void *filled_block(size_t size, int byte)
{
    size = size / 64 * 64 + 64;
    void *block = aligned_alloc(64, size);
    cr_assert_not_null(block);
    return memset(block, byte, size);
}

static void fill_defaults(const plumb_shader *shader, char *block)
{
    for (const plumb_param *p = shader->params; p < shader->params + shader->param_count; p++) {
        const int count = p->rows * p->columns * (p->array_length > 0 ? p->array_length : 1);
        for (int i = 0; p->initial && i < count; i++) {
            lane_word word = {.f = (float)p->initial[i]};
            if (p->type != PLUMB_PARAM_FLOAT) {
                word.u = (uint32_t)(int64_t)p->initial[i];
            }
            memcpy(block + p->offset + i * sizeof word, &word, sizeof word);
        }
    }
}

static int value_named(const plumb_shader *shader, const char *name)
{
    for (size_t i = 0; name && i < shader->value_count; i++) {
        if (strcmp(shader->values[i].name, name) == 0) {
            return (int)i;
        }
    }
    cr_assert_null(name, "there is no value %s", name);
    return PLUMB_NO_VALUE;
}

// The tests are built at the baseline's width, and every record is made of lanes alone.
static size_t batch_bytes(size_t record_size)
{
    return record_size * PLUMB_BATCH_GROUPS;
}

bench *open_bench(plumb_shader *shader, plumb_isa isa, const char *watched)
{
    static const int widths[PLUMB_ISA_COUNT] = {[PLUMB_ISA_BASELINE] = 4,
                                                [PLUMB_ISA_AVX2] = 8,
                                                [PLUMB_ISA_AVX512] = 16,
                                                [PLUMB_ISA_NEON] = 4};
    bench *b = filled_block(sizeof *b, 0);
    b->shader = shader;
    b->width = widths[isa];
    b->params = filled_block(shader->params_size, 0);
    b->vertices = filled_block(batch_bytes(sizeof(plumb_vertex)), 0);
    b->fragments = filled_block(batch_bytes(sizeof(plumb_fragment)), 0);
    b->samples = filled_block(batch_bytes(sizeof(plumb_light_sample)), 0);
    fill_defaults(shader, b->params);
    const int value = value_named(shader, watched);
    cr_assert_eq(shader->prepare(shader, b->params, value, &b->prepared, &b->err), PLUMB_OK);
    b->batch = (plumb_batch){
        .count = PLUMB_BATCH_LANES / b->width,
        .params = b->params,
        .prepared = &b->prepared,
        .kernels = shader->kernels[isa],
        .view = &b->view,
        .placement = &b->placement,
        .watched = value,
        // Rubbish, and different rubbish for each instruction set.
        .scratch = filled_block(b->prepared.scratch_size, 0xc5 - 0x29 * (int)isa),
        .fresh = true,
        .err = &b->err,
    };
    return b;
}

void close_bench(bench *b)
{
    free(b->batch.scratch);
    free(b->params);
    free(b->vertices);
    free(b->fragments);
    free(b->samples);
    free(b);
}

void *param_named(const bench *b, const char *name)
{
    const plumb_param *param = b->shader->params;
    while (strcmp(param->name, name) != 0) {
        param++;
    }
    return (char *)b->params + param->offset;
}

lane_word *lane_address(const bench *b, void *records, size_t record_size, size_t offset,
                        int component, int lane)
{
    const size_t vector = (lane / b->width * record_size + offset) / sizeof(floatw) + component;
    return (lane_word *)records + vector * b->width + lane % b->width;
}

plumb_status run_vertex(bench *b)
{
    return b->batch.kernels->vertex(&b->batch, b->vertices);
}

plumb_status run_fragment(bench *b)
{
    return b->batch.kernels->fragment(&b->batch, b->fragments);
}

plumb_status run_light(bench *b, plumb_light_source source)
{
    return b->batch.kernels->light(&b->batch, &source, b->fragments, b->samples);
}

static void expect_lanes_on(plumb_shader *shader, plumb_isa isa, const char *code,
                            float (*expected)(int lane))
{
    bench *b = open_bench(shader, isa, "r");
    for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
        FRAGMENT(b, uv, 0, lane).f = (float)lane;
    }
    cr_assert_eq(run_fragment(b), PLUMB_OK, "%s", b->err.message);
    for (int lane = 0; lane < PLUMB_BATCH_LANES; lane++) {
        const float got = FRAGMENT(b, value, 0, lane).f;
        if (got != expected(lane)) {
            cr_assert_fail("lane %d is %g, not %g, on %s in\n%s", lane, got, expected(lane),
                           plumb_isa_name(isa), code);
        }
    }
    close_bench(b);
}

void expect_lanes(const char *code, float (*expected)(int lane))
{
    for (int optimise = 0; optimise < 2; optimise++) {
        plumb_shader *shader = load(code, optimise);
        FOR_EACH_ISA(isa)
        {
            expect_lanes_on(shader, isa, code, expected);
        }
        shader->destroy(shader);
    }
}
