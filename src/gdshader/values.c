// The table of values: every scalar or vector that fragment() reaches, under a unique name.
#include "gdshader/layout.h"

#include <stdlib.h>

typedef struct candidate {
    const char *name;
    int rank;          // who gets a shared name: the file's, then fragment()'s, then a helper's
    const char *owner; // the function's name, or ""
    gd_type type;
    gd_place place; // no file for a built-in
    int *index;     // where its index in the table goes
    size_t order;
} candidate;

typedef struct collector {
    plumb_arena *arena;
    gd_layout *layout;
    const gd_function *function;
    PLUMB_LIST(candidate) found;
    bool out_of_memory;
} collector;

static void offer(collector *c, const char *name, gd_type type, gd_place place, int *index)
{
    if (type.base < GD_BOOL || type.base > GD_FLOAT || type.columns > 1 || type.array_length > 0) {
        return;
    }
    candidate *added = PLUMB_APPEND(c->arena, &c->found);
    if (!added) {
        c->out_of_memory = true;
        return;
    }
    *added = (candidate){
        .name = name, .owner = "", .type = type, .place = place, .order = c->found.count};
    added->index = index;
    if (c->function) {
        added->owner = c->function->name;
        added->rank = c->function == c->layout->shader->stages[GD_STAGE_FRAGMENT] ? 1 : 2;
    }
}

static void offer_variable(collector *c, const gd_variable *variable)
{
    offer(c, variable->name, variable->type, variable->place,
          &c->layout->value_of_variable[variable->id]);
}

static void offer_mentioned(collector *c, const gd_variable *const *variables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (variables[i]->mentioned & GD_IN_FRAGMENT) {
            offer_variable(c, variables[i]);
        }
    }
}

static void offer_locals(collector *c, const gd_stmt *stmt)
{
    for (; stmt; stmt = stmt->next) {
        if (stmt->kind == GD_STMT_DECLARE) {
            offer_variable(c, stmt->variable);
        }
        offer_locals(c, stmt->init);
        offer_locals(c, stmt->body);
        offer_locals(c, stmt->otherwise);
    }
}

static void collect(collector *c)
{
    const gd_shader *shader = c->layout->shader;
    for (gd_builtin builtin = 0; builtin < GD_VAR_COUNT; builtin++) {
        c->layout->value_of_builtin[builtin] = PLUMB_NO_VALUE;
        if (shader->mentioned[builtin] & GD_IN_FRAGMENT) {
            offer(c, plumb_gd_builtin_info(shader->kind, builtin)->name,
                  plumb_gd_builtin_type(shader->kind, builtin), (gd_place){0},
                  &c->layout->value_of_builtin[builtin]);
        }
    }
    offer_mentioned(c, shader->uniforms, shader->uniform_count);
    offer_mentioned(c, shader->varyings, shader->varying_count);
    for (size_t i = 0; i < shader->function_count; i++) {
        c->function = shader->functions[i];
        if (c->function->stages & GD_IN_FRAGMENT) {
            for (int k = 0; k < c->function->parameter_count; k++) {
                offer_variable(c, c->function->parameters[k]);
            }
            offer_locals(c, c->function->body);
        }
    }
}

static int compare_candidates(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    const int keys[] = {strcmp(a->name, b->name), a->rank - b->rank, strcmp(a->owner, b->owner),
                        a->type.rows - b->type.rows, (a->order > b->order) - (a->order < b->order)};
    for (size_t i = 0; i < PLUMB_COUNT(keys); i++) {
        if (keys[i] != 0) {
            return keys[i];
        }
    }
    return 0;
}

// `before` is the previous candidate in sorted order, if it has the same name.
static plumb_value describe(plumb_arena *arena, const candidate *each, const candidate *before)
{
    plumb_value value = {.name = each->name, .doc = "a built-in", .components = each->type.rows};
    if (before && strcmp(before->owner, each->owner) == 0) {
        value.name =
            plumb_arena_format(arena, "%s.%s.%d", each->owner, each->name, each->type.rows);
    } else if (before) {
        value.name = plumb_arena_format(arena, "%s.%s", each->owner, each->name);
    }
    if (each->place.file) {
        value.doc = plumb_arena_format(arena, "%s, declared on line %d",
                                       plumb_gd_type_name(each->type).text, each->place.line);
    }
    return value;
}

// Variables of one name and size in one function are one value.
static bool name_values(plumb_arena *arena, gd_layout *layout, const candidate *sorted,
                        size_t count)
{
    for (const candidate *each = sorted; each < sorted + count; each++) {
        const candidate *before =
            each > sorted && strcmp(each[-1].name, each->name) == 0 ? each - 1 : NULL;
        if (!before || strcmp(before->owner, each->owner) != 0 ||
            before->type.rows != each->type.rows) {
            const plumb_value value = describe(arena, each, before);
            if (!value.name || !value.doc) {
                return false;
            }
            layout->values[layout->value_count++] = value;
        }
        *each->index = (int)layout->value_count - 1;
    }
    return true;
}

plumb_status plumb_gd_lay_out_values(plumb_arena *arena, gd_layout *layout, plumb_error *err)
{
    layout->value_of_variable = PLUMB_NEW(arena, int, layout->shader->variable_count + 1);
    if (!layout->value_of_variable) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (int i = 0; i < layout->shader->variable_count; i++) {
        layout->value_of_variable[i] = PLUMB_NO_VALUE;
    }
    collector c = {.arena = arena, .layout = layout};
    collect(&c);
    layout->values = PLUMB_NEW(arena, plumb_value, c.found.count + 1);
    layout->origins = PLUMB_NEW(arena, plumb_value_origin, c.found.count + 1);
    if (c.out_of_memory || !layout->values || !layout->origins) {
        return PLUMB_FAIL_MEMORY(err);
    }
    if (c.found.count == 0) {
        return PLUMB_OK;
    }
    qsort(c.found.items, c.found.count, sizeof *c.found.items, compare_candidates);
    return name_values(arena, layout, c.found.items, c.found.count) ? PLUMB_OK
                                                                    : PLUMB_FAIL_MEMORY(err);
}
