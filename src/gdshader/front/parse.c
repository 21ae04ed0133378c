// The top level of a shader.
#include "gdshader/front/parse.h"

#include "gdshader/front/parser.h"

static void parse_shader_type(gd_parser *parser)
{
    if (!gd_accept(parser, "shader_type")) {
        plumb_gd_fail_expected(parser, "'shader_type spatial;' or 'shader_type canvas_item;'");
    }
    const gd_token type = plumb_gd_expect_name(parser);
    if (gd_is(&type, "particles") || gd_is(&type, "sky") || gd_is(&type, "fog")) {
        plumb_gd_stop(parser->context, PLUMB_ERROR_UNSUPPORTED, type.place,
                      "shader_type %s is not supported, only spatial and canvas_item", type.text);
    }
    if (!gd_is(&type, "spatial") && !gd_is(&type, "canvas_item")) {
        GD_REJECT(parser, type.place, "unknown shader_type '%s'; expected spatial or canvas_item",
                  type.text);
    }
    parser->shader->kind =
        gd_is(&type, "spatial") ? PLUMB_SHADER_SPATIAL : PLUMB_SHADER_CANVAS_ITEM;
    plumb_gd_expect(parser, ";");
}

static void parse_constant_or_function(gd_parser *parser)
{
    const bool is_const = gd_accept(parser, "const");
    if (!parser->token.name) {
        plumb_gd_fail_expected(parser, "a declaration");
    }
    const gd_declared declared = plumb_gd_parse_type(parser);
    if (is_const) {
        plumb_gd_parse_variables(parser, declared, true, NULL);
        return;
    }
    const gd_token after_name = plumb_gd_peek(parser);
    if (gd_at_name(parser) && !gd_is(&after_name, "(")) {
        GD_REJECT(parser, declared.place,
                  "outside a function, '%s' must be const, uniform or varying", parser->token.text);
    }
    plumb_gd_parse_function(parser, &declared);
}

static void parse_declaration(gd_parser *parser)
{
    if (gd_accept(parser, "uniform")) {
        plumb_gd_parse_uniform(parser, PLUMB_SCOPE_MATERIAL);
    } else if (gd_at(parser, "global") || gd_at(parser, "instance")) {
        const bool is_global = gd_at(parser, "global");
        plumb_gd_advance(parser);
        plumb_gd_expect(parser, "uniform");
        plumb_gd_parse_uniform(parser, is_global ? PLUMB_SCOPE_GLOBAL : PLUMB_SCOPE_INSTANCE);
    } else if (gd_accept(parser, "group_uniforms")) {
        plumb_gd_parse_uniform_group(parser);
    } else if (gd_accept(parser, "varying")) {
        plumb_gd_parse_varying(parser);
    } else if (gd_accept(parser, "struct")) {
        plumb_gd_parse_struct(parser);
    } else if (gd_accept(parser, "render_mode")) {
        plumb_gd_parse_render_modes(parser);
    } else if (gd_accept(parser, "stencil_mode")) {
        plumb_gd_parse_stencil_modes(parser);
    } else if (gd_at(parser, "shader_type")) {
        GD_REJECT(parser, parser->token.place, "shader_type is given twice");
    } else {
        parse_constant_or_function(parser);
    }
}

static void publish_lists(gd_parser *parser, const gd_preprocessor *preprocessor)
{
    gd_shader *shader = parser->shader;
    const gd_function **functions =
        GD_NEW(parser->context, const gd_function *, parser->routines.count + 1);
    for (size_t i = 0; i < parser->routines.count; i++) {
        functions[i] = &parser->routines.items[i]->function;
    }
    shader->functions = functions;
    shader->function_count = parser->routines.count;
    shader->modes = parser->modes.items;
    shader->mode_count = parser->modes.count;
    shader->structs = parser->structs.items;
    shader->struct_count = parser->structs.count;
    shader->constants = parser->constants.items;
    shader->constant_count = parser->constants.count;
    shader->uniforms = parser->uniforms.items;
    shader->uniform_count = parser->uniforms.count;
    shader->varyings = parser->varyings.items;
    shader->varying_count = parser->varyings.count;
    shader->file_count = preprocessor->files.count;
    const char **files = plumb_gd_checked(
        parser->context, PLUMB_NEW(parser->context->arena, const char *, shader->file_count + 1));
    memcpy(files, preprocessor->files.items, shader->file_count * sizeof *files);
    shader->files = files; // and then a NULL
    shader->variants = preprocessor->variants.items;
    shader->variant_count = preprocessor->variants.count;
}

static const gd_shader *parse_shader(gd_context *context, const gd_source *source)
{
    gd_preprocessor preprocessor = {.context = context};
    plumb_gd_preprocess(&preprocessor, source);

    gd_parser parser = {.context = context,
                        .lexer = plumb_gd_start_lexer(&preprocessor),
                        .shader = GD_NEW(context, gd_shader, 1)};
    plumb_gd_reserve_hints(context);
    plumb_gd_advance(&parser);
    parse_shader_type(&parser);
    plumb_gd_name_builtins(&parser);
    while (parser.token.kind != GD_TOKEN_END) {
        parse_declaration(&parser);
    }
    plumb_gd_finish_usage(&parser);
    // Godot uses the stencil buffer only when it is given a reference value.
    if (!parser.has_stencil_reference) {
        parser.shader->state.stencil = (plumb_stencil){0};
    }
    publish_lists(&parser, &preprocessor);
    return parser.shader;
}

plumb_status plumb_gd_parse(plumb_arena *arena, const gd_source *source, const gd_shader **out,
                            plumb_error *err)
{
    *out = NULL;
    // Not a local, which longjmp could leave stale.
    gd_context *const context = PLUMB_NEW(arena, gd_context, 1);
    if (!context) {
        return PLUMB_FAIL_MEMORY(err);
    }
    context->arena = arena;
    context->err = err;
    if (setjmp(context->failure) == 0) {
        *out = parse_shader(context, source);
    }
    return context->status;
}
