// Uniforms as a table of parameters, and samplers as the machine finds them.
#include "gdshader/layout.h"

#include <stdalign.h>

enum {
    MAX_PARAMS_BYTES = 1 << 24,
    MAX_SAMPLERS = 4096,
    GODOT_ANISOTROPY = 4, // the project setting's default
};

static plumb_sampler_state sampler_state(const gd_uniform *uniform, plumb_shader_kind kind)
{
    const bool spatial = kind == PLUMB_SHADER_SPATIAL;
    gd_filter filter = uniform->filter;
    if (filter == GD_FILTER_DEFAULT) {
        filter = spatial ? GD_FILTER_LINEAR_MIPMAP : GD_FILTER_LINEAR;
    }
    const bool nearest = filter == GD_FILTER_NEAREST || filter == GD_FILTER_NEAREST_MIPMAP ||
                         filter == GD_FILTER_NEAREST_MIPMAP_ANISOTROPIC;
    const bool repeats =
        uniform->repeat == GD_REPEAT_DEFAULT ? spatial : uniform->repeat == GD_REPEAT_ENABLE;
    const plumb_wrap wrap = repeats ? PLUMB_WRAP_REPEAT : PLUMB_WRAP_CLAMP;
    return (plumb_sampler_state){
        .magnify = nearest ? PLUMB_FILTER_NEAREST : PLUMB_FILTER_LINEAR,
        .minify = nearest ? PLUMB_FILTER_NEAREST : PLUMB_FILTER_LINEAR,
        .mip = filter >= GD_FILTER_NEAREST_MIPMAP ? PLUMB_MIP_LINEAR : PLUMB_MIP_NONE,
        .wrap = {wrap, wrap, wrap},
        .anisotropy = filter >= GD_FILTER_NEAREST_MIPMAP_ANISOTROPIC ? GODOT_ANISOTROPY : 0,
    };
}

static const struct {
    plumb_texture_default texture_default;
    vm_texture_source source;
    uint32_t reads;
} contents[] = {
    [GD_CONTENT_DEFAULT_BLACK] = {.texture_default = PLUMB_DEFAULT_BLACK},
    [GD_CONTENT_DEFAULT_TRANSPARENT] = {.texture_default = PLUMB_DEFAULT_TRANSPARENT},
    [GD_CONTENT_NORMAL] = {.texture_default = PLUMB_DEFAULT_NORMAL},
    [GD_CONTENT_ANISOTROPY] = {.texture_default = PLUMB_DEFAULT_ANISOTROPY},
    [GD_CONTENT_ROUGHNESS_NORMAL] = {.texture_default = PLUMB_DEFAULT_NORMAL},
    [GD_CONTENT_SCREEN] = {.source = VM_FROM_SCREEN, .reads = PLUMB_READS_SCREEN_TEXTURE},
    [GD_CONTENT_DEPTH] = {.source = VM_FROM_DEPTH, .reads = PLUMB_READS_DEPTH_TEXTURE},
    [GD_CONTENT_NORMAL_ROUGHNESS] = {.source = VM_FROM_NORMAL_ROUGHNESS,
                                     .reads = PLUMB_READS_NORMAL_ROUGHNESS_TEXTURE},
};

static const plumb_texture_kind texture_kinds[] = {
    [GD_SAMPLER_2D] = PLUMB_TEXTURE_2D,
    [GD_SAMPLER_2D_ARRAY] = PLUMB_TEXTURE_ARRAY,
    [GD_SAMPLER_3D] = PLUMB_TEXTURE_3D,
    [GD_SAMPLER_CUBE] = PLUMB_TEXTURE_CUBE,
    [GD_SAMPLER_CUBE_ARRAY] = PLUMB_TEXTURE_CUBE_ARRAY,
    [GD_SAMPLER_EXTERNAL] = PLUMB_TEXTURE_2D,
};

static const plumb_param_type param_types[] = {
    [GD_BOOL] = PLUMB_PARAM_BOOL,       [GD_INT] = PLUMB_PARAM_INT,
    [GD_UINT] = PLUMB_PARAM_UINT,       [GD_FLOAT] = PLUMB_PARAM_FLOAT,
    [GD_SAMPLER] = PLUMB_PARAM_SAMPLER,
};

// Appends a parameter, whose components each take `size` bytes of the block.
static plumb_param *add_param(gd_layout *layout, const gd_variable *variable, size_t size,
                              size_t alignment)
{
    const gd_uniform *uniform = &variable->uniform;
    plumb_param *param = &layout->params[layout->param_count++];
    *param = (plumb_param){
        .name = variable->name,
        .doc = "",
        .type = param_types[variable->type.base],
        .scope = uniform->scope,
        .offset = (layout->params_size + alignment - 1) / alignment * alignment,
        .rows = variable->type.rows,
        .columns = variable->type.columns,
        .array_length = variable->type.array_length,
        .low = uniform->has_range ? uniform->low : 0,
        .high = uniform->has_range ? uniform->high : 0,
        .source_color = uniform->source_color,
        .color_conversion_disabled = uniform->color_conversion_disabled,
        .choices = uniform->choices,
    };
    layout->params_size = param->offset + size * gd_type_components(variable->type);
    return param;
}

static double as_double(gd_base base, gd_scalar scalar)
{
    if (base == GD_FLOAT) {
        return (double)scalar.f;
    }
    return base == GD_INT ? (double)scalar.i : (double)scalar.u;
}

static plumb_status add_numbers(plumb_arena *arena, gd_layout *layout, const gd_variable *variable,
                                plumb_error *err)
{
    plumb_param *param = add_param(layout, variable, sizeof(uint32_t), alignof(uint32_t));
    layout->position[variable->id] = (int)(param->offset / sizeof(uint32_t));
    if (!variable->uniform.initial) {
        return PLUMB_OK;
    }
    const int count = gd_type_components(variable->type);
    double *initial = PLUMB_NEW(arena, double, count);
    if (!initial) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (int i = 0; i < count; i++) {
        initial[i] = as_double(variable->type.base, variable->uniform.initial[i]);
    }
    param->initial = initial;
    return PLUMB_OK;
}

static void add_samplers(gd_layout *layout, const gd_variable *variable)
{
    const gd_content content = variable->uniform.content;
    vm_sampler sampler = {.source = contents[content].source,
                          .state = sampler_state(&variable->uniform, layout->shader->kind)};
    if (sampler.source == VM_FROM_PARAMS) {
        plumb_param *param =
            add_param(layout, variable, sizeof(plumb_sampler), alignof(plumb_sampler));
        param->texture_kind = texture_kinds[variable->type.shape];
        param->sampler = sampler.state;
        param->texture_default = contents[content].texture_default;
        sampler.offset = param->offset;
    }
    const gd_filter filter = variable->uniform.filter;
    const bool blurs =
        content == GD_CONTENT_SCREEN && filter != GD_FILTER_NEAREST && filter != GD_FILTER_LINEAR;
    if (variable->mentioned) {
        layout->state.reads |= contents[content].reads | (blurs ? PLUMB_READS_SCREEN_MIPMAPS : 0);
    }
    layout->position[variable->id] = (int)layout->sampler_count;
    for (int i = 0; i < gd_type_components(variable->type); i++) {
        layout->samplers[layout->sampler_count++] = sampler;
        sampler.offset += sizeof(plumb_sampler);
    }
}

static plumb_status past_limit(const gd_variable *variable, int limit, const char *unit,
                               plumb_error *err)
{
    return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "%s:%d: with '%s', the uniforms hold more than %d %s",
                      variable->place.file, variable->place.line, variable->name, limit, unit);
}

static plumb_status allocate_tables(plumb_arena *arena, gd_layout *layout, plumb_error *err)
{
    const gd_shader *shader = layout->shader;
    size_t samplers = 0;
    for (size_t i = 0; i < shader->uniform_count; i++) {
        const gd_type type = shader->uniforms[i]->type;
        samplers += type.base == GD_SAMPLER ? gd_type_components(type) : 0;
        if (samplers > MAX_SAMPLERS) {
            return past_limit(shader->uniforms[i], MAX_SAMPLERS, "samplers", err);
        }
    }
    layout->params = PLUMB_NEW(arena, plumb_param, shader->uniform_count + 1);
    layout->samplers = PLUMB_NEW(arena, vm_sampler, GD_FIXED_SAMPLERS + samplers);
    if (!layout->params || !layout->samplers) {
        return PLUMB_FAIL_MEMORY(err);
    }
    layout->samplers[GD_SAMPLER_OF_CANVAS] =
        (vm_sampler){.source = VM_FROM_CANVAS, .color = {1, 1, 1, 1}};
    layout->samplers[GD_SAMPLER_OF_CANVAS_NORMAL] =
        (vm_sampler){.source = VM_FROM_COLOR, .color = {128 / 255.0f, 128 / 255.0f, 1, 1}};
    layout->samplers[GD_SAMPLER_OF_CANVAS_SPECULAR] =
        (vm_sampler){.source = VM_FROM_COLOR, .color = {1, 1, 1, 1}};
    layout->sampler_count = GD_FIXED_SAMPLERS;
    return PLUMB_OK;
}

plumb_status plumb_gd_lay_out_params(plumb_arena *arena, gd_layout *layout, plumb_error *err)
{
    PLUMB_TRY(allocate_tables(arena, layout, err));
    for (size_t i = 0; i < layout->shader->uniform_count; i++) {
        const gd_variable *variable = layout->shader->uniforms[i];
        if (variable->type.base == GD_SAMPLER) {
            add_samplers(layout, variable);
        } else {
            PLUMB_TRY(add_numbers(arena, layout, variable, err));
        }
        if (layout->params_size > MAX_PARAMS_BYTES) {
            return past_limit(variable, MAX_PARAMS_BYTES, "bytes", err);
        }
    }
    return PLUMB_OK;
}
