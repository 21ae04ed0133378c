// Constructors of scalars, vectors, matrices, structs and arrays. Godot's are fewer than GLSL's.
#include "gdshader/front/parser.h"

static gd_expr *construct(gd_parser *parser, gd_type type, gd_place place, const gd_operands *parts)
{
    return plumb_gd_new_expr(parser, GD_EXPR_CONSTRUCT, type, place, parts->items, parts->count);
}

static const gd_expr *construct_array(gd_parser *parser, const gd_declared *declared,
                                      const gd_operands *elements)
{
    const gd_type element = gd_element_type(declared->type);
    if (elements->count == 0 || element.base == GD_VOID || element.base == GD_SAMPLER) {
        GD_REJECT(parser, declared->place, "an array constructor needs values");
    }
    if (!declared->is_unsized && elements->count != (size_t)declared->type.array_length) {
        GD_REJECT(parser, declared->place, "%s needs %d values, not %zu",
                  GD_TYPE_NAME(declared->type), declared->type.array_length, elements->count);
    }
    for (size_t i = 0; i < elements->count; i++) {
        plumb_gd_require_type(parser, elements->items[i], element, "each element");
    }
    return construct(parser, plumb_gd_array_type(parser, element, elements->count, declared->place),
                     declared->place, elements);
}

static const gd_expr *parse_struct_values(gd_parser *parser, gd_type type, gd_place place)
{
    const gd_struct *structure = type.structure;
    gd_operands values = {0};
    for (int i = 0; i < structure->member_count; i++) {
        const gd_member *member = &structure->members[i];
        if (gd_at(parser, ")")) {
            GD_REJECT(parser, place, "%s needs a value for '%s'", structure->name, member->name);
        }
        if (i > 0) {
            plumb_gd_expect(parser, ",");
        }
        const gd_expr *value = member->type.array_length > 0 && gd_at_type(parser)
                                   ? plumb_gd_parse_constructor(parser)
                                   : plumb_gd_parse_expression(parser);
        plumb_gd_require_type(parser, value, member->type, member->name);
        GD_PUSH(parser->context, &values, value);
    }
    plumb_gd_expect(parser, ")");
    return construct(parser, type, place, &values);
}

static bool is_plain(gd_type type)
{
    return type.base >= GD_BOOL && type.base <= GD_FLOAT && type.array_length == 0;
}

// A value of the same size and any base, or a matrix of another size.
static bool is_conversion(gd_type to, gd_type from)
{
    if (to.columns > 1) {
        return from.columns > 1 && from.columns != to.columns;
    }
    return from.columns == 1 && from.rows == to.rows;
}

// Whether the parts, of the type's own base, fill it or are one scalar.
static bool parts_fill(gd_type type, const gd_operands *parts)
{
    size_t components = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const int rows =
            type.columns > 1 && parts->count > 1 ? type.rows : parts->items[i]->type.rows;
        if (!plumb_gd_converts(parts->items[i], gd_vector_type(type.base, rows))) {
            return false;
        }
        components += (size_t)rows;
    }
    return components == 1 || (components == (size_t)gd_type_components(type) &&
                               (type.columns == 1 || parts->count > 1));
}

// The components of a constructor of literals, or NULL if a part is something else.
static const gd_scalar *literal_components(gd_parser *parser, gd_type type,
                                           const gd_operands *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        if (!parts->items[i]->is_literal) {
            return NULL;
        }
    }
    const int total = gd_type_components(type);
    gd_scalar *components = GD_NEW(parser->context, gd_scalar, total);
    int count = 0;
    for (size_t i = 0; i < parts->count; i++) {
        for (int k = 0; k < parts->items[i]->type.rows; k++) {
            components[count++] = parts->items[i]->known[k];
        }
    }
    const int stride = type.columns > 1 ? type.rows + 1 : 1;
    for (int i = stride; count == 1 && i < total; i += stride) {
        components[i] = components[0];
    }
    return components;
}

static const gd_expr *construct_plain(gd_parser *parser, gd_type type, gd_place place,
                                      gd_operands *parts)
{
    if (is_plain(type) && parts_fill(type, parts)) {
        for (size_t i = 0; i < parts->count; i++) {
            const gd_type wanted = gd_vector_type(type.base, parts->items[i]->type.rows);
            parts->items[i] = plumb_gd_convert(parser, parts->items[i], wanted);
        }
        if (type.rows == 1 && parts->items[0]->is_literal) {
            return parts->items[0];
        }
        gd_expr *expr = construct(parser, type, place, parts);
        expr->known = literal_components(parser, type, parts);
        expr->is_literal = expr->known != NULL;
        return expr;
    }
    if (!is_plain(type) || parts->count != 1 || !is_plain(parts->items[0]->type) ||
        !is_conversion(type, parts->items[0]->type)) {
        GD_REJECT(parser, place, "Godot has no constructor %s(%s)", GD_TYPE_NAME(type),
                  plumb_gd_list_types(parser, parts));
    }
    return construct(parser, type, place, parts);
}

static const gd_expr *parse_braced(gd_parser *parser)
{
    gd_declared declared = {.is_unsized = true, .place = parser->previous};
    const gd_operands elements = plumb_gd_parse_list(parser, "}");
    if (elements.count > 0) {
        declared.type = elements.items[0]->type;
    }
    return construct_array(parser, &declared, &elements);
}

static const gd_expr *parse_typed(gd_parser *parser)
{
    const gd_declared declared = plumb_gd_parse_type(parser);
    const bool is_array = declared.is_unsized || declared.type.array_length > 0;
    plumb_gd_expect(parser, "(");
    if (!is_array && declared.type.base == GD_STRUCT) {
        return parse_struct_values(parser, declared.type, declared.place);
    }
    gd_operands parts = plumb_gd_parse_list(parser, ")");
    return is_array ? construct_array(parser, &declared, &parts)
                    : construct_plain(parser, declared.type, declared.place, &parts);
}

const gd_expr *plumb_gd_parse_constructor(gd_parser *parser)
{
    plumb_gd_descend(parser);
    const gd_expr *expr = gd_accept(parser, "{") ? parse_braced(parser) : parse_typed(parser);
    parser->depth--;
    return expr;
}
