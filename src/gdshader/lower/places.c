// Reading and writing the parts of variables. An index is clamped to its array.
#include "gdshader/lower/bindings.h"
#include "gdshader/trace/hooks.h"

// ---- Finding a place

static ir_value *find_whole(lowering *l, const gd_expr *root)
{
    if (root->kind == GD_EXPR_BUILTIN) {
        l->ir->place = &root->place;
        return l->slots + plumb_lower_builtin_slot(l, root->builtin);
    }
    const int count = gd_type_components(root->type);
    if (root->kind != GD_EXPR_VARIABLE) {
        return lower_copy_values(l, plumb_lower_expr(l, root), count);
    }
    const gd_variable *variable = root->variable;
    if (variable->storage == GD_UNIFORM) {
        return NULL;
    }
    if (variable->storage != GD_CONSTANT) {
        const int slot = l->slot_of_variable[variable->id];
        return slot == NO_SLOT ? NULL : l->slots + slot;
    }
    if (!l->constants[variable->id]) {
        l->constants[variable->id] =
            lower_copy_values(l, plumb_lower_expr(l, variable->initial), count);
    }
    return l->constants[variable->id];
}

static ir_value clamp_index(ir_function *ir, ir_value index, gd_base base, int count)
{
    const ir_value last = WORD(count - 1);
    if (base == GD_UINT) {
        return OP(SELECT, OP(UINT_LESS, index, last), index, last);
    }
    return OP(INT_LEAST, OP(INT_GREATEST, index, IR_ZERO), last);
}

static ir_value index_through_swizzle(ir_function *ir, const lower_place *place, ir_value index,
                                      int *count)
{
    ir_value component = WORD(place->swizzle[0]);
    *count = 1;
    for (int i = 0; i < place->count; i++) {
        component = OP(SELECT, OP(INT_EQUAL, index, WORD(i)), WORD(place->swizzle[i]), component);
        *count = place->swizzle[i] < *count ? *count : place->swizzle[i] + 1;
    }
    return component;
}

static void apply_index(lowering *l, lower_place *place, const gd_expr *expr)
{
    ir_function *ir = l->ir;
    const int stride = gd_type_components(expr->type);
    int count = place->count / stride;
    const ir_value given = plumb_lower_expr(l, expr->operands[1])[0];
    ir_value index = clamp_index(ir, given, expr->operands[1]->type.base, count);
    if (l->tracing) {
        place->strays = OP(OR, place->strays, OP(NOT, OP(UINT_LESS, given, WORD(count))));
    }
    if (place->swizzled) {
        index = index_through_swizzle(ir, place, index, &count);
        place->swizzled = false;
    }
    if (ir_is_constant(ir, index)) {
        place->offset += (int)ir_at(ir, index)->immediate * stride;
    } else {
        lower_index *added = IR_NEW(ir, lower_index, 1);
        *added = (lower_index){index, count, stride, place->indices};
        place->indices = added;
    }
}

static void apply_swizzle(lower_place *place, const gd_expr *expr)
{
    const lower_place before = *place;
    for (int i = 0; i < expr->type.rows; i++) {
        place->swizzle[i] = before.swizzled ? before.swizzle[expr->swizzle[i]] : expr->swizzle[i];
    }
    place->swizzled = true;
}

lower_place plumb_lower_place(lowering *l, const gd_expr *expr)
{
    lower_place place = {.root = expr};
    if (expr->kind != GD_EXPR_INDEX && expr->kind != GD_EXPR_SWIZZLE &&
        expr->kind != GD_EXPR_MEMBER) {
        place.whole = find_whole(l, expr);
    } else {
        plumb_lower_descend(l, &expr->place);
        place = plumb_lower_place(l, expr->operands[0]);
        if (expr->kind == GD_EXPR_INDEX) {
            apply_index(l, &place, expr);
        } else if (expr->kind == GD_EXPR_SWIZZLE) {
            apply_swizzle(&place, expr);
        } else {
            place.offset += expr->member->offset;
        }
        lower_ascend(l);
    }
    place.type = expr->type;
    place.count = gd_type_components(expr->type);
    return place;
}

static int component_offset(const lower_place *place, int component)
{
    return place->swizzled ? place->swizzle[component] : component;
}

// ---- Reading

// What the run-time indices add to the place's offset, and the most that they can.
typedef struct displacement {
    ir_value value;
    int greatest;
} displacement;

static displacement displace(ir_function *ir, const lower_index *index)
{
    displacement sum = {IR_ZERO, 0};
    for (; index; index = index->next) {
        sum.value = OP(INT_ADD, sum.value, OP(INT_MUL, index->value, WORD(index->stride)));
        sum.greatest += (index->count - 1) * index->stride;
    }
    return sum;
}

static ir_value read_memory(ir_function *ir, ir_address address, displacement by)
{
    if (by.value == IR_ZERO) {
        return plumb_ir_pure(ir, IR_UNIFORM, address, NULL);
    }
    return plumb_ir_pure(ir, IR_GATHER, address, (ir_value[]){by.value, WORD(by.greatest)});
}

// A sampler's value is its index in the program's table.
static ir_value read_uniform(const lowering *l, const gd_variable *uniform, int offset,
                             displacement by)
{
    ir_function *ir = l->ir;
    const int position = l->layout->position[uniform->id] + offset;
    if (uniform->type.base == GD_SAMPLER) {
        return OP(INT_ADD, WORD(position), by.value);
    }
    const ir_value word = read_memory(ir, IR_ADDRESS(IR_PARAMS, position), by);
    return uniform->type.base == GD_BOOL ? plumb_lower_convert(ir, word, GD_INT, GD_BOOL) : word;
}

static ir_value read_stored(const lowering *l, const gd_variable *variable, int offset,
                            displacement by)
{
    ir_function *ir = l->ir;
    if (variable->storage == GD_UNIFORM) {
        return read_uniform(l, variable, offset, by);
    }
    const ir_address address = IR_ADDRESS(IR_LOCALS, l->local_of_variable[variable->id] + offset);
    return plumb_ir_add(ir, IR_LOAD, address, (ir_value[]){by.value, WORD(by.greatest)});
}

static ir_value choose_by_indices(ir_function *ir, const ir_value *first, const lower_index *index)
{
    if (!index) {
        return *first;
    }
    ir_value chosen = choose_by_indices(ir, first, index->next);
    for (int i = 1; i < index->count; i++) {
        const ir_value other = choose_by_indices(ir, first + i * index->stride, index->next);
        chosen = OP(SELECT, OP(INT_EQUAL, index->value, WORD(i)), other, chosen);
    }
    plumb_ir_spend(ir, 1);
    return chosen;
}

// Past a few choices, constants are quicker to read from memory than to select.
static bool suits_a_table(ir_function *ir, const ir_value *values, int count,
                          const lower_place *place)
{
    if (!place->indices || (!place->indices->next && place->indices->count <= 3)) {
        return false;
    }
    return plumb_ir_are_constant(ir, values, count);
}

static ir_value *read_place(lowering *l, const lower_place *place)
{
    ir_function *ir = l->ir;
    ir_value *values = lower_new_values(l, place->count);
    const displacement by = displace(ir, place->indices);
    if (!place->whole) {
        for (int i = 0; i < place->count; i++) {
            values[i] = read_stored(l, place->root->variable,
                                    place->offset + component_offset(place, i), by);
        }
        return values;
    }
    const int size = gd_type_components(place->root->type);
    const bool tabled = suits_a_table(ir, place->whole, size, place);
    const ir_address table = tabled ? plumb_ir_table(ir, place->whole, size) : 0;
    for (int i = 0; i < place->count; i++) {
        const int offset = place->offset + component_offset(place, i);
        values[i] = tabled ? read_memory(ir, table + offset, by)
                           : choose_by_indices(ir, place->whole + offset, place->indices);
    }
    return values;
}

const ir_value *plumb_lower_read(lowering *l, const lower_place *place)
{
    ir_value *values = read_place(l, place);
    if (l->tracing) {
        plumb_trace_read(l, place, values);
    }
    return values;
}

const ir_value *plumb_lower_content(lowering *l, const gd_variable *variable)
{
    const gd_expr whole = {.kind = GD_EXPR_VARIABLE, .type = variable->type, .variable = variable};
    const lower_place place = plumb_lower_place(l, &whole);
    return plumb_lower_read(l, &place);
}

// ---- Writing

static void write_stored(const lowering *l, const lower_place *place, const ir_value *values)
{
    ir_function *ir = l->ir;
    const displacement by = displace(ir, place->indices);
    const int first = l->local_of_variable[place->root->variable->id] + place->offset;
    for (int i = 0; i < place->count; i++) {
        plumb_ir_add(ir, IR_STORE, IR_ADDRESS(IR_LOCALS, first + component_offset(place, i)),
                     (ir_value[]){by.value, WORD(by.greatest), l->running, values[i]});
    }
}

static void write_where(ir_function *ir, const lower_place *place, ir_value *first,
                        const lower_index *index, ir_value mask, const ir_value *values)
{
    plumb_ir_spend(ir, 1);
    for (int i = 0; index && i < index->count; i++) {
        const ir_value here = OP(AND, mask, OP(INT_EQUAL, index->value, WORD(i)));
        write_where(ir, place, first + i * index->stride, index->next, here, values);
    }
    for (int i = 0; !index && i < place->count; i++) {
        ir_value *slot = first + component_offset(place, i);
        *slot = OP(SELECT, mask, values[i], *slot);
    }
}

void plumb_lower_write(lowering *l, const lower_place *place, const ir_value *values)
{
    if (l->tracing) {
        values = plumb_trace_write(l, place, values);
    }
    if (!place->whole) {
        write_stored(l, place, values);
        return;
    }
    write_where(l->ir, place, place->whole + place->offset, place->indices, IR_TRUE, values);
    const gd_expr *root = place->root;
    const int value = root->kind == GD_EXPR_BUILTIN
                          ? l->layout->value_of_builtin[root->builtin]
                          : l->layout->value_of_variable[root->variable->id];
    plumb_lower_note(l, value, &root->place, root->type, place->whole);
}
