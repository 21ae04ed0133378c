// Where variables are kept: in slots, or in memory if indexing them there would cost too much.
#include "gdshader/lower/lower.h"
#include "gdshader/trace/hooks.h"

enum {
    MOST_COMPONENTS_IN_SLOTS = 128
};

static void check_room(const lowering *l, int used, int count)
{
    if (count > LOWER_MAX_SLOTS - used) {
        plumb_ir_fail(l->ir, PLUMB_ERROR_LIMIT,
                      "the variables in scope have more than %d components", LOWER_MAX_SLOTS);
    }
}

int plumb_lower_push_slots(lowering *l, int count)
{
    plumb_ir_spend(l->ir, count / 2);
    check_room(l, l->slot_count, count);
    memset(l->slots + l->slot_count, 0, count * sizeof *l->slots);
    l->slot_count += count;
    return l->slot_count - count;
}

static ir_value unset_value(lowering *l)
{
    return l->tracing ? plumb_trace_unset(l) : IR_ZERO;
}

void plumb_lower_leave_unset(lowering *l, int first, int count)
{
    for (int i = 0; l->tracing && i < count; i++) {
        l->slots[first + i] = unset_value(l);
    }
}

int32_t plumb_lower_place_word(const lowering *l, const gd_place *place)
{
    const gd_shader *shader = l->layout->shader;
    for (size_t i = 0; place && place->file && i < shader->file_count; i++) {
        if (strcmp(shader->files[i], place->file) == 0 && i <= PLUMB_PLACE_FILE(INT32_MAX) &&
            place->line == PLUMB_PLACE_LINE(place->line)) {
            return PLUMB_PLACE(i, place->line);
        }
    }
    return PLUMB_NO_PLACE;
}

void plumb_lower_note(lowering *l, int value, const gd_place *place, gd_type type,
                      const ir_value *content)
{
    ir_function *ir = l->ir;
    if (value == PLUMB_NO_VALUE || l->stage != GD_STAGE_FRAGMENT) {
        return;
    }
    if (l->watched == PLUMB_NO_VALUE) {
        l->layout->origins[value] =
            (plumb_value_origin){plumb_lower_place_word(l, place), ++l->notes};
    } else if (value == l->watched) {
        for (int i = 0; i < type.rows; i++) {
            l->slots[SLOT_WATCHED + i] = plumb_lower_convert(ir, content[i], type.base, GD_FLOAT);
        }
        l->slots[SLOT_WATCHED_PLACE] = WORD(plumb_lower_place_word(l, place));
    }
}

static void declare_in_memory(lowering *l, const gd_variable *variable, const ir_value *initial,
                              int count)
{
    ir_function *ir = l->ir;
    while (l->locals.count > 0 && l->locals.items[l->locals.count - 1].slot >= l->slot_count) {
        l->locals.count--;
    }
    const int first = l->locals.count > 0 ? l->locals.items[l->locals.count - 1].end : 0;
    check_room(l, first, count);
    const lower_local local = {plumb_lower_push_slots(l, 1), first + count};
    *IR_APPEND(ir, &l->locals) = local;
    ir->local_count = local.end > ir->local_count ? local.end : ir->local_count;
    l->slot_of_variable[variable->id] = NO_SLOT;
    l->local_of_variable[variable->id] = first;
    for (int i = 0; i < count; i++) {
        plumb_ir_add(
            ir, IR_STORE, IR_ADDRESS(IR_LOCALS, first + i),
            (ir_value[]){IR_ZERO, IR_ZERO, IR_TRUE, initial ? initial[i] : unset_value(l)});
    }
}

void plumb_lower_declare(lowering *l, const gd_variable *variable, const ir_value *initial)
{
    const int count = gd_type_components(variable->type);
    if (count > MOST_COMPONENTS_IN_SLOTS &&
        (variable->written || (initial && !plumb_ir_are_constant(l->ir, initial, count)))) {
        declare_in_memory(l, variable, initial, count);
        return;
    }
    const int first = plumb_lower_push_slots(l, count);
    l->slot_of_variable[variable->id] = first;
    if (initial) {
        memcpy(l->slots + first, initial, count * sizeof *initial);
        plumb_lower_note(l, l->layout->value_of_variable[variable->id], &variable->place,
                         variable->type, initial);
    } else {
        plumb_lower_leave_unset(l, first, count);
    }
}
