// Binding by name, and numbers of every shape.
#include "scene/binding.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

plumb_binding plumb_binding_for(plumb_loading *loading, const plumb_bound_material *material,
                                void *block)
{
    return (plumb_binding){
        .loading = loading,
        .table = material->table,
        .count = material->shader->param_count,
        .block = block,
        .linear = material->shader->kind == PLUMB_SHADER_SPATIAL,
        // The names have been checked against the port.
        .skips_unknown = material->shader != material->named_shader,
    };
}

const plumb_param *plumb_param_find(const plumb_param *table, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(table[i].name, name) == 0) {
            return &table[i];
        }
    }
    return NULL;
}

size_t plumb_param_components(const plumb_param *param)
{
    return (size_t)plumb_greater(param->rows, 1) * (size_t)plumb_greater(param->columns, 1);
}

size_t plumb_param_elements(const plumb_param *param)
{
    return (size_t)plumb_greater(param->array_length, 1);
}

// Zero, but for a matrix's diagonal.
static double blank_value(const plumb_param *param, size_t index)
{
    const size_t rows = (size_t)plumb_greater(param->rows, 1);
    const size_t component = index % plumb_param_components(param);
    return param->columns > 1 && component % rows == component / rows;
}

double plumb_param_initial(const plumb_param *param, size_t index)
{
    if (param->initial) {
        return param->initial[index];
    }
    const bool is_alpha = param->source_color && param->rows == 4 && index % 4 == 3;
    return is_alpha ? 1 : blank_value(param, index);
}

static void store(const plumb_binding *binding, const plumb_param *param, size_t index,
                  double value)
{
    char *target = binding->block + param->offset + index * sizeof(float);
    if (param->type == PLUMB_PARAM_FLOAT) {
        const float number = (float)value;
        memcpy(target, &number, sizeof number);
    } else {
        const uint32_t bits = (uint32_t)(int64_t)value;
        memcpy(target, &bits, sizeof bits);
    }
}

static bool decodes_colors(const plumb_binding *binding, const plumb_param *param)
{
    return binding->linear && !param->color_conversion_disabled &&
           param->scope != PLUMB_SCOPE_GLOBAL;
}

void plumb_bind_defaults(const plumb_binding *binding)
{
    for (size_t p = 0; p < binding->count; p++) {
        const plumb_param *param = &binding->table[p];
        if (param->type == PLUMB_PARAM_SAMPLER) {
            continue;
        }
        const size_t components = plumb_param_components(param);
        const bool decoded = param->source_color && decodes_colors(binding, param);
        for (size_t i = 0; i < components * plumb_param_elements(param); i++) {
            const double value = plumb_param_initial(param, i);
            store(binding, param, i,
                  decoded && i % components < 3 ? (double)plumb_srgb_to_linear((float)value)
                                                : value);
        }
    }
}

static double read_choice(const plumb_param *param, const plumb_node *node)
{
    const char *typed = json_string_value(node->json);
    plumb_known known = {.suggestion.typed = typed};
    for (const plumb_choice *choice = param->choices; choice->name; choice++) {
        if (plumb_same_name(choice->name, typed)) {
            return choice->value;
        }
    }
    for (const plumb_choice *choice = param->choices; choice->name; choice++) {
        plumb_known_add(&known, choice->name);
    }
    plumb_node_unknown(node, "choice", &known);
    return 0;
}

static double read_whole_number(const plumb_param *param, const plumb_node *node)
{
    if (param->choices && json_is_string(node->json)) {
        return read_choice(param, node);
    }
    if (param->strict_range) {
        return (double)plumb_read_integer(node, (int64_t)param->low, (int64_t)param->high, 0);
    }
    return (double)(param->type == PLUMB_PARAM_UINT
                        ? plumb_read_integer(node, 0, UINT32_MAX, 0)
                        : plumb_read_integer(node, INT32_MIN, INT32_MAX, 0));
}

static double read_number(const plumb_binding *binding, const plumb_param *param,
                          const plumb_node *node)
{
    const double given = json_is_true(node->json) ? 1 : json_number_value(node->json);
    const bool coerced = binding->coerces && fabs(given) <= UINT32_MAX &&
                         (json_is_number(node->json) || json_is_boolean(node->json));
    if (coerced) {
        return param->type == PLUMB_PARAM_BOOL ? given != 0 : given;
    }
    if (param->type == PLUMB_PARAM_BOOL) {
        return json_is_integer(node->json) ? (double)plumb_read_integer(node, 0, 1, 0)
                                           : plumb_read_bool(node, false);
    }
    if (param->type != PLUMB_PARAM_FLOAT) {
        return read_whole_number(param, node);
    }
    return (double)(param->strict_range ? plumb_read_between(node, param->low, param->high, 0)
                                        : plumb_read_float(node, 0));
}

// How many of a list's items to take, when `wanted` are.
static size_t read_length(const plumb_binding *binding, const plumb_node *node, size_t wanted,
                          const char *items)
{
    const size_t given = json_array_size(node->json);
    if (given == wanted || (binding->coerces && json_is_array(node->json))) {
        return given < wanted ? given : wanted;
    }
    char what[64];
    snprintf(what, sizeof what, "a list of %zu %s", wanted, items);
    plumb_node_expected(node, what);
    return 0;
}

static void bind_numbers(const plumb_binding *binding, const plumb_param *param, size_t first,
                         size_t count, const plumb_node *list)
{
    for (size_t i = 0; i < count; i++) {
        store(binding, param, first + i, read_number(binding, param, PLUMB_ITEM(list, i)));
    }
}

static void bind_color(const plumb_binding *binding, const plumb_param *param, size_t first,
                       const plumb_node *node)
{
    const plumb_vec4 color =
        plumb_read_color(node, decodes_colors(binding, param), (plumb_vec4){0});
    const float channels[] = {color.x, color.y, color.z, color.w};
    for (size_t i = 0; i < (size_t)param->rows && i < PLUMB_COUNT(channels); i++) {
        store(binding, param, first + i, (double)channels[i]);
    }
}

static void bind_vector(const plumb_binding *binding, const plumb_param *param, size_t first,
                        const plumb_node *node)
{
    const size_t rows = (size_t)param->rows;
    const bool takes_color = param->type == PLUMB_PARAM_FLOAT && (rows >= 3 || binding->coerces);
    if (takes_color && (plumb_node_is_color(node) || (param->source_color && !binding->coerces))) {
        bind_color(binding, param, first, node);
    } else if (binding->coerces && param->type == PLUMB_PARAM_BOOL && json_is_integer(node->json)) {
        // Godot saves a boolean vector as bit flags.
        for (size_t i = 0; i < rows; i++) {
            store(binding, param, first + i,
                  (double)((uint64_t)json_integer_value(node->json) >> i & 1));
        }
    } else {
        bind_numbers(binding, param, first, read_length(binding, node, rows, "numbers"), node);
    }
}

static bool holds_scalars(const plumb_node *list)
{
    const json_t *first = json_array_get(list->json, 0);
    return json_is_number(first) || json_is_boolean(first);
}

static void bind_matrix(const plumb_binding *binding, const plumb_param *param, size_t first,
                        const plumb_node *node)
{
    if (holds_scalars(node)) {
        const size_t count = read_length(binding, node, plumb_param_components(param), "numbers");
        bind_numbers(binding, param, first, count, node);
        return;
    }
    const size_t rows = (size_t)param->rows;
    const size_t columns = read_length(binding, node, (size_t)param->columns, "columns");
    for (size_t c = 0; c < columns; c++) {
        const plumb_node *column = PLUMB_ITEM(node, c);
        bind_numbers(binding, param, first + c * rows,
                     read_length(binding, column, rows, "numbers"), column);
    }
}

static void bind_element(const plumb_binding *binding, const plumb_param *param, size_t element,
                         const plumb_node *node)
{
    const size_t first = element * plumb_param_components(param);
    if (json_is_null(node->json)) {
        return;
    }
    if (param->type == PLUMB_PARAM_SAMPLER) {
        plumb_bind_texture(binding, param, element, node);
    } else if (param->columns > 1) {
        bind_matrix(binding, param, first, node);
    } else if (param->rows > 1) {
        bind_vector(binding, param, first, node);
    } else {
        store(binding, param, first, read_number(binding, param, node));
    }
}

// As in Godot, a short list leaves the remaining elements blank, whatever their default.
static void bind_array(const plumb_binding *binding, const plumb_param *param,
                       const plumb_node *list)
{
    const bool flat = param->type != PLUMB_PARAM_SAMPLER && holds_scalars(list);
    const size_t per_element = flat ? plumb_param_components(param) : 1;
    const size_t capacity = plumb_param_elements(param) * per_element;
    const size_t given = plumb_read_list(list);
    if (!binding->coerces && (given > capacity || (per_element > 1 && given % per_element))) {
        char what[96];
        snprintf(what, sizeof what, "a list of up to %d whole elements", param->array_length);
        plumb_node_expected(list, what);
        return;
    }
    const size_t count = given < capacity ? given : capacity;
    if (flat) {
        bind_numbers(binding, param, 0, count, list);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bind_element(binding, param, i, PLUMB_ITEM(list, i));
    }
}

void plumb_bind_value(const plumb_binding *binding, const plumb_param *param,
                      const plumb_node *node)
{
    if (json_is_null(node->json)) {
        return;
    }
    if (param->type != PLUMB_PARAM_SAMPLER) {
        for (size_t i = 0; i < plumb_param_components(param) * plumb_param_elements(param); i++) {
            store(binding, param, i, blank_value(param, i));
        }
    }
    if (param->array_length) {
        bind_array(binding, param, node);
    } else {
        bind_element(binding, param, 0, node);
    }
}

const plumb_param *plumb_binding_find(const plumb_binding *binding, const plumb_node *node,
                                      plumb_param_scope scope)
{
    static const char *const homes[] = {
        [PLUMB_SCOPE_MATERIAL] =
            "this is a material's parameter; set it in the material's \"params\"",
        [PLUMB_SCOPE_INSTANCE] = "this is an instance uniform; set it in the object's \"params\"",
        [PLUMB_SCOPE_GLOBAL] = "this is a global uniform; set it in \"globals\"",
    };
    const plumb_param *param = plumb_param_find(binding->table, binding->count, node->key);
    if (param && param->scope == scope) {
        return param;
    }
    if (binding->skips_unknown || json_object_get(binding->optional, node->key)) {
        return NULL;
    }
    if (param) {
        plumb_node_fail(node, PLUMB_ERROR_INPUT, "%s", homes[param->scope]);
        return NULL;
    }
    plumb_known known = {.suggestion.typed = node->key};
    for (size_t i = 0; i < binding->count; i++) {
        if (binding->table[i].scope == scope) {
            plumb_known_add(&known, binding->table[i].name);
        }
    }
    plumb_node_unknown(node, scope == PLUMB_SCOPE_INSTANCE ? "instance uniform" : "parameter",
                       &known);
    return NULL;
}

void plumb_bind_values(const plumb_binding *binding, const plumb_node *values,
                       plumb_param_scope scope)
{
    plumb_read_object(values, NULL);
    PLUMB_EACH_KEY (values, name) {
        const plumb_node *node = PLUMB_AT(values, name);
        const plumb_param *param = plumb_binding_find(binding, node, scope);
        if (param) {
            plumb_bind_value(binding, param, node);
        }
    }
}
