// The tables of a port of stripes.gdshader, and the plug-in's entry point.
#include "stripes.h"

#include "plumbline/plugin.h"

static plumb_status prepare(const plumb_shader *shader, const void *params, int watched,
                            plumb_prepared *out, plumb_error *err)
{
    (void)shader, (void)params, (void)watched, (void)err;
    out->state.reads = PLUMB_READS_UV;
    return PLUMB_OK;
}

static const plumb_param params[] = {
    {.name = "count", .offset = offsetof(stripes_params, count), .initial = PLUMB_INITIAL(8)},
};

static const plumb_value values[] = {
    [STRIPES_VALUE_STRIPE] = {.name = "stripe", .components = 1},
};

static const plumb_shader stripes = {
    .name = "stripes",
    .params = params,
    .param_count = PLUMB_COUNT(params),
    .params_size = sizeof(stripes_params),
    .values = values,
    .value_count = PLUMB_COUNT(values),
    .prepare = prepare,
    .kernels = PLUMB_KERNEL_TABLE(stripes_kernels),
    .original = PLUMB_PLUGIN_DIR "/stripes.gdshader",
};

plumb_status plumb_plugin_register(plumb_registry *registry, plumb_error *err)
{
    return plumb_registry_add_shader(registry, &stripes, err);
}
