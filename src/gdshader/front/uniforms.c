// Uniforms with their hints and defaults, and varyings.
#include "gdshader/front/parser.h"

#include <stdlib.h>

typedef enum hint_kind {
    SOURCE_COLOR,
    NO_CONVERSION,
    FILTER,
    REPEAT,
    // Arrays take none of the rest.
    CONTENT,
    RANGE,
    ENUM,
    INSTANCE_INDEX,
} hint_kind;

typedef struct hint {
    const char *name;
    hint_kind kind;
    int value;
} hint;

static const hint hints[] = {
    {"source_color", SOURCE_COLOR, 0},
    {"color_conversion_disabled", NO_CONVERSION, 0},
    {"hint_range", RANGE, 0},
    {"hint_enum", ENUM, 0},
    {"instance_index", INSTANCE_INDEX, 0},
    {"hint_default_white", CONTENT, GD_CONTENT_DEFAULT_WHITE},
    {"hint_default_black", CONTENT, GD_CONTENT_DEFAULT_BLACK},
    {"hint_default_transparent", CONTENT, GD_CONTENT_DEFAULT_TRANSPARENT},
    {"hint_normal", CONTENT, GD_CONTENT_NORMAL},
    {"hint_anisotropy", CONTENT, GD_CONTENT_ANISOTROPY},
    {"hint_roughness_normal", CONTENT, GD_CONTENT_ROUGHNESS_NORMAL},
    {"hint_roughness_r", CONTENT, GD_CONTENT_ROUGHNESS},
    {"hint_roughness_g", CONTENT, GD_CONTENT_ROUGHNESS},
    {"hint_roughness_b", CONTENT, GD_CONTENT_ROUGHNESS},
    {"hint_roughness_a", CONTENT, GD_CONTENT_ROUGHNESS},
    {"hint_roughness_gray", CONTENT, GD_CONTENT_ROUGHNESS},
    {"hint_screen_texture", CONTENT, GD_CONTENT_SCREEN},
    {"hint_depth_texture", CONTENT, GD_CONTENT_DEPTH},
    {"hint_normal_roughness_texture", CONTENT, GD_CONTENT_NORMAL_ROUGHNESS},
    {"filter_nearest", FILTER, GD_FILTER_NEAREST},
    {"filter_linear", FILTER, GD_FILTER_LINEAR},
    {"filter_nearest_mipmap", FILTER, GD_FILTER_NEAREST_MIPMAP},
    {"filter_linear_mipmap", FILTER, GD_FILTER_LINEAR_MIPMAP},
    {"filter_nearest_mipmap_anisotropic", FILTER, GD_FILTER_NEAREST_MIPMAP_ANISOTROPIC},
    {"filter_linear_mipmap_anisotropic", FILTER, GD_FILTER_LINEAR_MIPMAP_ANISOTROPIC},
    {"repeat_enable", REPEAT, GD_REPEAT_ENABLE},
    {"repeat_disable", REPEAT, GD_REPEAT_DISABLE},
};

void plumb_gd_reserve_hints(gd_context *context)
{
    for (size_t i = 0; i < PLUMB_COUNT(hints); i++) {
        plumb_gd_name(context, hints[i].name, strlen(hints[i].name))->role = GD_ROLE_KEYWORD;
    }
}

static const hint *parse_hint_name(gd_parser *parser)
{
    for (size_t i = 0; i < PLUMB_COUNT(hints); i++) {
        if (gd_accept(parser, hints[i].name)) {
            return &hints[i];
        }
    }
    const gd_token *token = &parser->token;
    if (!token->name) {
        plumb_gd_fail_expected(parser, "a hint");
    }
    if (gd_is(token, "hint_color") || gd_is(token, "hint_albedo")) {
        GD_REJECT(parser, token->place, "%s is Godot 3's; use source_color", token->text);
    }
    plumb_suggestion suggestion = {.typed = token->text};
    for (size_t i = 0; i < PLUMB_COUNT(hints); i++) {
        plumb_suggestion_consider(&suggestion, hints[i].name);
    }
    GD_REJECT(parser, token->place, "unknown hint '%s'%s", token->text,
              plumb_gd_advice(parser->context, &suggestion));
}

static bool hint_suits(const hint *given, gd_type type)
{
    if (type.array_length > 0 && given->kind >= CONTENT) {
        return false;
    }
    const bool is_color = type.base == GD_FLOAT && type.rows >= 3 && type.columns == 1;
    switch (given->kind) {
    case SOURCE_COLOR:
        return is_color || type.base == GD_SAMPLER;
    case NO_CONVERSION:
        return is_color;
    case RANGE:
        return gd_is_scalar(type, GD_FLOAT) || gd_is_scalar(type, GD_INT);
    case ENUM:
        return gd_is_scalar(type, GD_INT);
    case INSTANCE_INDEX:
        return true;

    default:
        return type.base == GD_SAMPLER;
    }
}

static double parse_bound(gd_parser *parser)
{
    const gd_expr *bound = plumb_gd_parse_expression(parser);
    if (!bound->known ||
        !(gd_is_integer_scalar(bound->type) || gd_is_scalar(bound->type, GD_FLOAT))) {
        GD_REJECT(parser, bound->place,
                  "Godot cannot work out this bound of hint_range; write it as a literal");
    }
    if (bound->type.base == GD_FLOAT) {
        return (double)bound->known->f;
    }
    return bound->type.base == GD_INT ? (double)bound->known->i : (double)bound->known->u;
}

static void parse_range(gd_parser *parser, gd_uniform *uniform, gd_base base)
{
    plumb_gd_expect(parser, "(");
    uniform->has_range = true;
    uniform->low = parse_bound(parser);
    plumb_gd_expect(parser, ",");
    uniform->high = parse_bound(parser);
    uniform->step = base == GD_INT ? 1 : 0.001;
    if (gd_accept(parser, ",")) {
        uniform->step = parse_bound(parser);
    }
    plumb_gd_expect(parser, ")");
}

// "Name" counts on from the choice before it, and "Name:5" has that value.
static void parse_choices(gd_parser *parser, gd_uniform *uniform)
{
    PLUMB_LIST(plumb_choice) choices = {0};
    uint32_t value = 0;
    plumb_gd_expect(parser, "(");
    do {
        if (parser->token.kind != GD_TOKEN_STRING) {
            plumb_gd_fail_expected(parser, "a string");
        }
        const char *text = plumb_gd_advance(parser).content;
        const size_t length = strcspn(text, ":");
        value = text[length] ? (uint32_t)strtoll(text + length + 1, NULL, 10) : value;
        const plumb_choice choice = {plumb_gd_copy(parser->context, text, length),
                                     (int32_t)value++};
        GD_PUSH(parser->context, &choices, choice);
    } while (gd_accept(parser, ","));
    plumb_gd_expect(parser, ")");
    GD_PUSH(parser->context, &choices, (plumb_choice){0});
    uniform->choices = choices.items;
}

static int parse_instance_index(gd_parser *parser)
{
    plumb_gd_expect(parser, "(");
    const gd_token index = plumb_gd_advance(parser);
    if ((index.base != GD_INT && index.base != GD_UINT) ||
        index.value.u >= GD_MAX_INSTANCE_UNIFORMS) {
        GD_REJECT(parser, index.place, "instance_index needs a literal from 0 to %d",
                  GD_MAX_INSTANCE_UNIFORMS - 1);
    }
    plumb_gd_expect(parser, ")");
    return index.value.i;
}

static void apply_hint(gd_parser *parser, const hint *given, gd_variable *variable)
{
    gd_uniform *uniform = &variable->uniform;
    switch (given->kind) {
    case SOURCE_COLOR:
        uniform->source_color = true;
        break;
    case NO_CONVERSION:
        if (!uniform->source_color) {
            GD_REJECT(parser, parser->previous, "%s must follow source_color", given->name);
        }
        uniform->color_conversion_disabled = true;
        break;
    case FILTER:
        uniform->filter = (gd_filter)given->value;
        break;
    case REPEAT:
        uniform->repeat = (gd_repeat)given->value;
        break;
    case CONTENT:
        uniform->content = (gd_content)given->value;
        if (uniform->content >= GD_CONTENT_DEPTH && parser->shader->kind != PLUMB_SHADER_SPATIAL) {
            GD_REJECT(parser, parser->previous, "%s is for spatial shaders", given->name);
        }
        break;
    case RANGE:
        parse_range(parser, uniform, variable->type.base);
        break;
    case ENUM:
        parse_choices(parser, uniform);
        break;
    case INSTANCE_INDEX:
        uniform->instance_index = parse_instance_index(parser);
        break;
    }
}

static void parse_hints(gd_parser *parser, gd_variable *variable)
{
    const hint *earlier[INSTANCE_INDEX + 1] = {0};
    do {
        const hint *given = parse_hint_name(parser);
        if (!hint_suits(given, variable->type)) {
            GD_REJECT(parser, parser->previous, "%s does not apply to %s", given->name,
                      GD_TYPE_NAME(variable->type));
        }
        const hint **rival = &earlier[given->kind == ENUM ? RANGE : given->kind];
        if (*rival) {
            GD_REJECT(parser, parser->previous, "%s cannot follow %s", given->name, (*rival)->name);
        }
        *rival = given;
        apply_hint(parser, given, variable);
    } while (gd_accept(parser, ","));
}

static void parse_default(gd_parser *parser, gd_variable *variable)
{
    if (variable->type.array_length > 0) {
        GD_REJECT(parser, parser->previous, "a uniform array cannot have a default");
    }
    parser->in_uniform_default = true;
    const gd_expr *value = plumb_gd_parse_expression(parser);
    parser->in_uniform_default = false;
    if (!value->is_literal) {
        GD_REJECT(parser, value->place,
                  "the default of '%s' must be a literal, or a constructor of literals",
                  variable->name);
    }
    if (!plumb_gd_converts(value, variable->type)) {
        plumb_gd_require_type(parser, value, variable->type, "the default");
    }
    variable->uniform.initial = plumb_gd_convert(parser, value, variable->type)->known;
}

// TYPE NAME, with an array size on either.
static gd_symbol *parse_interface_variable(gd_parser *parser, gd_storage storage)
{
    gd_declared declared = plumb_gd_parse_type(parser);
    if (declared.type.base == GD_STRUCT) {
        GD_REJECT(parser, declared.place, "a uniform or a varying cannot be a struct");
    }
    const gd_token name = plumb_gd_expect_name(parser);
    plumb_gd_parse_array_size(parser, &declared);
    gd_symbol *symbol = plumb_gd_new_symbol(parser, &name, storage);
    symbol->variable.type = plumb_gd_complete_type(parser, &declared, storage == GD_UNIFORM);
    return symbol;
}

static void check_scope(gd_parser *parser, const gd_variable *variable)
{
    const gd_type type = variable->type;
    const plumb_param_scope scope = variable->uniform.scope;
    if (scope != PLUMB_SCOPE_MATERIAL && type.array_length > 0) {
        GD_REJECT(parser, variable->place, "a global or instance uniform cannot be an array");
    }
    if (scope != PLUMB_SCOPE_INSTANCE) {
        return;
    }
    if (type.base == GD_SAMPLER || type.columns > 1) {
        GD_REJECT(parser, variable->place, "an instance uniform must be a scalar or a vector");
    }
    parser->instance_uniforms += variable->uniform.instance_index < 0;
    if (parser->instance_uniforms > GD_MAX_INSTANCE_UNIFORMS) {
        GD_REJECT(parser, variable->place, "Godot allows %d instance uniforms",
                  GD_MAX_INSTANCE_UNIFORMS);
    }
}

void plumb_gd_parse_uniform(gd_parser *parser, plumb_param_scope scope)
{
    gd_symbol *symbol = parse_interface_variable(parser, GD_UNIFORM);
    gd_variable *variable = &symbol->variable;
    variable->uniform = (gd_uniform){.scope = scope, .instance_index = -1, .group = parser->group};
    if (gd_accept(parser, ":")) {
        parse_hints(parser, variable);
    }
    check_scope(parser, variable);
    if (gd_accept(parser, "=")) {
        parse_default(parser, variable);
    }
    plumb_gd_expect(parser, ";");
    plumb_gd_declare(parser, symbol);
    GD_PUSH(parser->context, &parser->uniforms, variable);
}

void plumb_gd_parse_uniform_group(gd_parser *parser)
{
    if (parser->group && gd_accept(parser, ";")) {
        parser->group = NULL;
        return;
    }
    parser->group = plumb_gd_expect_name(parser).text;
    if (gd_accept(parser, ".")) {
        const char *subgroup = plumb_gd_expect_name(parser).text;
        parser->group = GD_FORMAT(parser->context, "%s.%s", parser->group, subgroup);
    }
    plumb_gd_expect(parser, ";");
}

void plumb_gd_parse_varying(gd_parser *parser)
{
    const bool flat = gd_accept(parser, "flat");
    const bool has_interpolation = flat || gd_accept(parser, "smooth");
    gd_symbol *symbol = parse_interface_variable(parser, GD_VARYING);
    gd_variable *variable = &symbol->variable;
    if (has_interpolation && variable->type.base == GD_BOOL) {
        GD_REJECT(parser, variable->place, "a boolean varying is neither flat nor smooth");
    }
    variable->flat = flat;
    plumb_gd_expect(parser, ";");
    plumb_gd_declare(parser, symbol);
    GD_PUSH(parser->context, &parser->varyings, variable);
}
