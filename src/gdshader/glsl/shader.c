// A whole stage: its structs, constants, uniforms, varyings and entry points.
#include "gdshader/glsl/writer.h"

#include <stdlib.h>
#include <string.h>

// In the uniform block, each scalar, vector or column takes this many words.
#define SLOT_WORDS 4

static void write_struct(const glsl_writer *w, size_t index)
{
    const gd_struct *structure = w->layout->shader->structs[index];
    fprintf(w->out, "struct gd_struct%zu {\n", index);
    for (int i = 0; i < structure->member_count; i++) {
        plumb_glsl_type(w, structure->members[i].type);
        fprintf(w->out, " at%d;\n", structure->members[i].offset);
    }
    fprintf(w->out, "};\nconst gd_struct%zu gd_struct%zu_zero = gd_struct%zu", index, index, index);
    for (int i = 0; i < structure->member_count; i++) {
        fputs(i == 0 ? "(" : ", ", w->out);
        plumb_glsl_zero(w, structure->members[i].type);
    }
    fputs(");\n", w->out);
}

static void write_uniforms(const glsl_writer *w, unsigned stages)
{
    const gd_shader *shader = w->layout->shader;
    fputs("layout(std140, align = 16, binding = PARAMS_BINDING) uniform gd_params {\n", w->out);
    for (size_t i = 0; i < shader->uniform_count; i++) {
        if (shader->uniforms[i]->type.base != GD_SAMPLER) {
            plumb_glsl_declarator(w, shader->uniforms[i]);
            fputs(";\n", w->out);
        }
    }
    fputs("vec4 gd_end; // a block cannot be empty\n};\n", w->out);
    for (size_t i = 0; i < shader->uniform_count; i++) {
        const gd_variable *uniform = shader->uniforms[i];
        if (uniform->type.base == GD_SAMPLER && (uniform->mentioned & stages)) {
            fprintf(w->out, "layout(binding = FIRST_SAMPLER_UNIT + %d) uniform ",
                    w->layout->position[uniform->id]);
            plumb_glsl_declarator(w, uniform);
            fputs(";\n", w->out);
        }
    }
}

static size_t columns_of(const gd_variable *uniform)
{
    return uniform->type.base == GD_SAMPLER
               ? 0
               : (size_t)(gd_type_components(uniform->type) / uniform->type.rows);
}

uint32_t *plumb_gd_pack_glsl_params(const gd_layout *layout, const void *params, size_t *out_bytes)
{
    const gd_shader *shader = layout->shader;
    size_t slots = 1;
    for (size_t i = 0; i < shader->uniform_count; i++) {
        slots += columns_of(shader->uniforms[i]);
    }
    *out_bytes = slots * SLOT_WORDS * sizeof(uint32_t);
    uint32_t *block = calloc(1, *out_bytes);
    uint32_t *slot = block;
    for (size_t i = 0; block && i < shader->uniform_count; i++) {
        const gd_variable *uniform = shader->uniforms[i];
        const size_t rows = (size_t)uniform->type.rows;
        for (size_t column = 0; column < columns_of(uniform); column++, slot += SLOT_WORDS) {
            memcpy(slot, (const uint32_t *)params + layout->position[uniform->id] + column * rows,
                   rows * sizeof *slot);
        }
    }
    return block;
}

static void write_globals(const glsl_writer *w, unsigned stages)
{
    const gd_shader *shader = w->layout->shader;
    for (size_t i = 0; i < shader->struct_count; i++) {
        write_struct(w, i);
    }
    for (size_t i = 0; i < shader->constant_count; i++) {
        plumb_glsl_declaration(w, shader->constants[i]);
    }
    write_uniforms(w, stages);
    for (size_t i = 0; i < shader->varying_count; i++) {
        plumb_glsl_declaration(w, shader->varyings[i]);
    }
}

static void write_component(const glsl_writer *w, const gd_variable *varying, int index)
{
    const gd_type type = varying->type;
    fprintf(w->out, "gd_variable%d", varying->id);
    if (type.array_length > 0) {
        fprintf(w->out, "[%d]", index / (type.rows * type.columns));
    }
    if (type.columns > 1) {
        fprintf(w->out, "[%d]", index / type.rows % type.columns);
    }
    if (type.rows > 1) {
        fprintf(w->out, "[%d]", index % type.rows);
    }
}

// Copies one component of a varying to `carried`, or from it.
static void carry_component(const glsl_writer *w, const gd_variable *varying, int index, bool to)
{
    const bool is_float = varying->type.base == GD_FLOAT;
    const gd_type_text scalar = plumb_gd_type_name(gd_scalar_type(varying->type.base));
    const char *to_word = is_float ? "floatBitsToUint" : "uint";
    const char *from_word = is_float ? "uintBitsToFloat" : scalar.text;
    const int smooth_count = w->layout->state.smooth_varyings;
    const int position = w->layout->position[varying->id] + index;
    const bool flat = position >= smooth_count;
    const int word = flat ? position - smooth_count : position;
    char slot[64];
    snprintf(slot, sizeof slot, "carried.%s_words[%d][%d]", flat ? "flat" : "smooth", word / 4,
             word % 4);
    if (to) {
        fprintf(w->out, "%s = %s(", slot, flat ? to_word : "");
        write_component(w, varying, index);
    } else {
        write_component(w, varying, index);
        fprintf(w->out, " = %s(%s", flat ? from_word : "", slot);
    }
    fputs(");\n", w->out);
}

static void carry_varyings(const glsl_writer *w, bool to)
{
    const gd_shader *shader = w->layout->shader;
    for (size_t i = 0; i < shader->varying_count; i++) {
        const gd_variable *varying = shader->varyings[i];
        const bool travels =
            (varying->written & GD_IN_VERTEX) && w->layout->position[varying->id] != GD_NOT_STORED;
        for (int k = 0; travels && k < gd_type_components(varying->type); k++) {
            carry_component(w, varying, k, to);
        }
        plumb_glsl_note_variable(w, varying);
    }
}

static void note_inputs(const glsl_writer *w)
{
    const gd_shader *shader = w->layout->shader;
    for (size_t i = 0; i < shader->uniform_count; i++) {
        plumb_glsl_note_variable(w, shader->uniforms[i]);
    }
    for (gd_builtin builtin = 0; w->watched != PLUMB_NO_VALUE && builtin < GD_VAR_COUNT;
         builtin++) {
        if (w->layout->value_of_builtin[builtin] == w->watched) {
            const gd_type type = plumb_gd_builtin_type(shader->kind, builtin);
            plumb_glsl_note(w,
                            &(gd_expr){.kind = GD_EXPR_BUILTIN, .type = type, .builtin = builtin});
            fputs(";\n", w->out);
        }
    }
}

static void write_entry(const glsl_writer *w, gd_stage stage)
{
    static const char *const names[] = {"vertex", "fragment", "light"};
    fprintf(w->out, "void run_%s()\n{\n", names[stage]);
    if (stage == GD_STAGE_FRAGMENT) {
        carry_varyings(w, false);
        note_inputs(w);
    }
    if (w->layout->shader->stages[stage]) {
        fprintf(w->out, "gd_function%d();\n", w->layout->shader->stages[stage]->id);
    }
    if (stage == GD_STAGE_VERTEX) {
        carry_varyings(w, true);
    }
    fputs("}\n", w->out);
}

static void write_code(const glsl_writer *w, unsigned stages)
{
    const gd_shader *shader = w->layout->shader;
    for (size_t i = 0; i < shader->function_count; i++) {
        if (shader->functions[i]->stages & stages) {
            plumb_glsl_function(w, shader->functions[i]);
        }
    }
    for (gd_stage stage = 0; stage < GD_STAGE_COUNT; stage++) {
        if (stages >> stage & 1) {
            write_entry(w, stage);
        }
    }
}

bool plumb_gd_write_glsl(FILE *out, const gd_layout *layout, gd_stage stage, int watched)
{
    unsigned stages = 1U << stage;
    if (stage == GD_STAGE_FRAGMENT && layout->shader->kind == PLUMB_SHADER_SPATIAL) {
        stages |= GD_IN_LIGHT;
    }
    write_globals(&(glsl_writer){out, out, layout, PLUMB_NO_VALUE}, stages);
    char *code = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&code, &size);
    if (!stream) {
        return false;
    }
    write_code(
        &(glsl_writer){stream, out, layout, stage == GD_STAGE_VERTEX ? PLUMB_NO_VALUE : watched},
        stages);
    const bool complete = !ferror(stream);
    const bool copied = fclose(stream) == 0 && complete && fwrite(code, 1, size, out) == size;
    free(code);
    return copied;
}
