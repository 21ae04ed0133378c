#include "gdshader/loader.h"

#include "base/float_mode.h"
#include "base/pages.h"
#include "gdshader/lower/lower.h"
#include "plumbline/registry.h"

#include <stdatomic.h>
#include <stdlib.h>

// What plumb_prepared.data points at.
typedef struct compiled {
    vm_program program;
    plumb_arena arena;
    vm_code machine_code;
} compiled;

// One program serves every material. Another is made for each value when it is first watched.
typedef struct loaded_shader {
    plumb_shader shader;
    plumb_arena arena;
    gd_layout layout;
    bool optimise;
    _Atomic(compiled *) *programs; // by what they watch, from PLUMB_MIP_VALUE up
} loaded_shader;

static void compile_stages(const gd_layout *layout, int watched, const ir_function *blank,
                           plumb_arena *arena, vm_program *program, vm_code *code)
{
    program->samplers = layout->samplers;
    program->sampler_count = layout->sampler_count;
    for (gd_stage stage = 0; stage < GD_STAGE_COUNT; stage++) {
        ir_function ir = *blank;
        plumb_ir_begin(&ir);
        plumb_lower_stage(&ir, layout, stage, watched);
        plumb_ir_finish(&ir);
        plumb_vm_assemble(&ir, arena, &program->stages[stage], &program->scratch_size, code);
        plumb_arena_reset(ir.arena);
    }
}

static void try_to_compile(const gd_layout *layout, int watched, const ir_function *blank,
                           plumb_arena *arena, vm_program *out, vm_code *code)
{
    if (setjmp(blank->failure->jump) == 0) {
        compile_stages(layout, watched, blank, arena, out, code);
    }
}

plumb_status plumb_gd_compile(const gd_layout *layout, int watched, bool optimise,
                              plumb_arena *arena, vm_program *out, vm_code *code, plumb_error *err)
{
    plumb_arena temporary = {0};
    ir_failure failure = {.err = err};
    const gd_place top = {layout->shader->files[0], 1};
    const ir_function blank = {
        .arena = &temporary, .failure = &failure, .optimise = optimise, .place = &top};
    const fenv_t callers = plumb_float_mode_enter();
    const bool native = optimise && plumb_isa_available(PLUMB_ISA_AVX2);
    try_to_compile(layout, watched, &blank, arena, out, native ? code : NULL);
    plumb_float_mode_leave(&callers);
    plumb_arena_free(&temporary);
    if (failure.status == PLUMB_OK) {
        out->machine_code = plumb_pages_for_code(code->items, code->count);
    }
    return failure.status;
}

void plumb_gd_release(const vm_program *program, const vm_code *code)
{
    plumb_pages_free_code(program->machine_code, code->count);
}

static void destroy_compiled(compiled *code)
{
    if (code) {
        plumb_gd_release(&code->program, &code->machine_code);
        plumb_arena_free(&code->arena);
        free(code);
    }
}

static plumb_status compile(const loaded_shader *loaded, int watched, compiled **out,
                            plumb_error *err)
{
    compiled *code = calloc(1, sizeof *code);
    if (!code) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const plumb_status status =
        plumb_gd_compile(&loaded->layout, watched, loaded->optimise, &code->arena, &code->program,
                         &code->machine_code, err);
    if (status != PLUMB_OK) {
        destroy_compiled(code);
        return status;
    }
    *out = code;
    return PLUMB_OK;
}

static size_t program_count(const loaded_shader *loaded)
{
    return loaded->layout.value_count + (size_t)-PLUMB_MIP_VALUE;
}

// Of two threads that compile the same program at once, one throws its own away.
static plumb_status find_program(const loaded_shader *loaded, int watched, compiled **out,
                                 plumb_error *err)
{
    _Atomic(compiled *) *slot = &loaded->programs[watched - PLUMB_MIP_VALUE];
    *out = atomic_load(slot);
    if (*out) {
        return PLUMB_OK;
    }
    compiled *made = NULL;
    PLUMB_TRY(compile(loaded, watched, &made, err));
    if (atomic_compare_exchange_strong(slot, out, made)) {
        *out = made;
    } else {
        destroy_compiled(made);
    }
    return PLUMB_OK;
}

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)params;
    const loaded_shader *loaded = (const loaded_shader *)shader;
    compiled *code = NULL;
    PLUMB_TRY(find_program(loaded, watched, &code, err));
    const vm_stage *stages = code->program.stages;
    *out = (plumb_prepared){
        .state = loaded->layout.state,
        .data = code,
        .scratch_size = code->program.scratch_size,
        .skips_vertex = stages[GD_STAGE_VERTEX].does_nothing,
        .loops_in_vertex = stages[GD_STAGE_VERTEX].loop_count > 0,
        .loops_in_pixel =
            stages[GD_STAGE_FRAGMENT].loop_count + stages[GD_STAGE_LIGHT].loop_count > 0};
    return PLUMB_OK;
}

static void destroy(plumb_shader *shader)
{
    loaded_shader *loaded = (loaded_shader *)shader;
    for (size_t i = 0; loaded->programs && i < program_count(loaded); i++) {
        destroy_compiled(loaded->programs[i]);
    }
    plumb_arena_free(&loaded->arena);
    free(loaded);
}

static plumb_status build(loaded_shader *loaded, const gd_source *source, plumb_error *err)
{
    gd_layout *layout = &loaded->layout;
    PLUMB_TRY(plumb_gd_parse(&loaded->arena, source, &layout->shader, err));
    PLUMB_TRY(plumb_gd_lay_out(&loaded->arena, layout, err));
    loaded->shader = (plumb_shader){
        .name = layout->shader->files[0],
        .doc = "",
        .kind = layout->shader->kind,
        .params = layout->params,
        .param_count = layout->param_count,
        .params_size = layout->params_size,
        .values = layout->values,
        .value_count = layout->value_count,
        .prepare = prepare,
        .kernels = PLUMB_KERNEL_TABLE(plumb_vm_stages),
        .path = layout->shader->files[0],
        .files = layout->shader->files,
        .origins = layout->origins,
        .destroy = destroy,
    };
    loaded->programs = PLUMB_NEW(&loaded->arena, _Atomic(compiled *), program_count(loaded));
    compiled *plain = NULL;
    return loaded->programs ? find_program(loaded, PLUMB_NO_VALUE, &plain, err)
                            : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_gd_load(const gd_source *source, bool optimise, plumb_shader **out,
                           plumb_error *err)
{
    *out = NULL;
    loaded_shader *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        return PLUMB_FAIL_MEMORY(err);
    }
    loaded->optimise = optimise;
    const plumb_status status = build(loaded, source, err);
    if (status != PLUMB_OK) {
        destroy(&loaded->shader);
        return status;
    }
    *out = &loaded->shader;
    return PLUMB_OK;
}

const gd_layout *plumb_gd_layout_of(const plumb_shader *shader)
{
    return shader->prepare == prepare ? &((const loaded_shader *)shader)->layout : NULL;
}

static plumb_status load(const char *path, const char *text, const char *macros, plumb_shader **out,
                         plumb_error *err)
{
    return plumb_gd_load(&(gd_source){path, text, macros}, true, out, err);
}

plumb_status plumb_register_gdshader(plumb_registry *registry, plumb_error *err)
{
    static const plumb_shader_loader loader = {".gdshader", load};
    return plumb_registry_add_loader(registry, &loader, err);
}
