// A stage's beginning and end: its inputs are read first, and its outputs written last.
#include "gdshader/lower/bindings.h"
#include "gdshader/trace/hooks.h"
#include "plumbline/stages.h"

void plumb_lower_load(ir_function *ir, ir_address address, int count, ir_value *out)
{
    const ir_op op = IR_ADDRESS_SPACE(address) <= IR_LIGHT_SAMPLE ? IR_INPUT : IR_UNIFORM;
    for (int i = 0; i < count; i++) {
        out[i] = plumb_ir_pure(ir, op, address + i, NULL);
    }
}

static void store(ir_function *ir, ir_address address, int count, const ir_value *values)
{
    for (int i = 0; i < count; i++) {
        plumb_ir_add(ir, IR_OUTPUT, address + i, &values[i]);
    }
}

int plumb_lower_builtin_slot(lowering *l, gd_builtin builtin)
{
    if (l->slot_of_builtin[builtin] == NO_SLOT) {
        plumb_ir_fail(l->ir, PLUMB_ERROR_UNSUPPORTED, "%s is not supported",
                      plumb_gd_builtin_info(l->layout->shader->kind, builtin)->name);
    }
    if (builtin == GD_VAR_SSS_STRENGTH) {
        l->scatter = l->ir->place;
    }
    return l->slot_of_builtin[builtin];
}

static bool in_stage(const lowering *l, unsigned stages)
{
    return stages >> l->stage & 1;
}

// ---- Built-ins

// Whether the pipeline expects it to be written, whatever the code does.
static bool is_owed(const lowering *l, const lower_binding *binding)
{
    return binding->to && binding->to != binding->from &&
           (binding->writes & l->layout->state.writes);
}

static void bind(lowering *l, const lower_binding *binding)
{
    ir_function *ir = l->ir;
    const gd_type type = plumb_gd_builtin_type(l->layout->shader->kind, binding->builtin);
    const int count = gd_type_components(type);
    l->slot_of_builtin[binding->builtin] = plumb_lower_push_slots(l, count);
    ir_value *slots = l->slots + l->slot_of_builtin[binding->builtin];
    if (binding->from) {
        plumb_lower_load(ir, binding->from, count, slots);
    } else if (binding->compute) {
        binding->compute(l, slots);
    } else {
        for (int i = 0; i < count; i++) {
            slots[i] =
                type.base == GD_FLOAT ? FLOAT(binding->initial[i]) : WORD(binding->initial[i]);
        }
    }
    plumb_lower_note(l, l->layout->value_of_builtin[binding->builtin], NULL, type, slots);
}

static void bind_builtins(lowering *l)
{
    const gd_shader *shader = l->layout->shader;
    for (gd_builtin builtin = 0; builtin < GD_VAR_COUNT; builtin++) {
        const lower_binding *binding = plumb_lower_find_binding(shader->kind, l->stage, builtin);
        l->slot_of_builtin[builtin] = NO_SLOT;
        if (binding && (in_stage(l, shader->mentioned[builtin]) || is_owed(l, binding))) {
            bind(l, binding);
        }
    }
}

// `before` is the slots as the stage began.
static void store_builtins(lowering *l, const ir_value *before)
{
    const plumb_shader_kind kind = l->layout->shader->kind;
    for (gd_builtin builtin = 0; builtin < GD_VAR_COUNT; builtin++) {
        const int first = l->slot_of_builtin[builtin];
        const lower_binding *binding =
            first == NO_SLOT ? NULL : plumb_lower_find_binding(kind, l->stage, builtin);
        for (int i = 0;
             binding && binding->to && i < gd_type_components(plumb_gd_builtin_type(kind, builtin));
             i++) {
            if (is_owed(l, binding) || l->slots[first + i] != before[first + i]) {
                store(l->ir, binding->to + i, 1, &l->slots[first + i]);
            }
        }
    }
}

static void store_canvas_position(lowering *l)
{
    ir_function *ir = l->ir;
    ir_value position[4] = {IR_ZERO, IR_ZERO, FLOAT(0.5f), FLOAT(1.0f)};
    plumb_lower_load(ir, OF_VIEW(viewport_size), 2, position);
    for (int i = 0; i < 2; i++) {
        const ir_value share =
            OP(DIV, l->slots[l->slot_of_builtin[GD_VAR_VERTEX] + i], position[i]);
        position[i] = OP(SUB, OP(MUL, share, FLOAT(2.0f)), FLOAT(1.0f));
    }
    store(ir, OF_VERTEX(position), 4, position);
}

// Godot blurs only opaque surfaces, and its transmittance is a term of the built-in light().
static bool scattering_shows(const gd_layout *layout)
{
    const plumb_render_state *state = &layout->state;
    const bool transmits = layout->shader->mentioned[GD_VAR_SSS_TRANSMITTANCE_DEPTH] &&
                           !(state->writes & PLUMB_WRITES_LIGHT);
    return !(state->modes & PLUMB_MODE_UNSHADED) &&
           (transmits || !plumb_render_state_is_transparent(state));
}

static void refuse_scattering(lowering *l)
{
    ir_function *ir = l->ir;
    const ir_value strength = l->slots[l->slot_of_builtin[GD_VAR_SSS_STRENGTH]];
    const ir_value spared = OP(OR, OP(EQUAL, strength, IR_ZERO), l->slots[SLOT_DISCARDED]);
    ir->place = l->scatter;
    plumb_ir_add(ir, IR_SCATTER, 0, (ir_value[]){OP(NOT, spared)});
}

// ---- Varyings

static ir_address varying_address(const lowering *l, const gd_variable *varying)
{
    const ir_address first =
        l->stage == GD_STAGE_VERTEX ? OF_VERTEX(varyings) : OF_FRAGMENT(varyings);
    return first + l->layout->position[varying->id];
}

static void declare_varyings(lowering *l)
{
    const gd_shader *shader = l->layout->shader;
    for (size_t i = 0; i < shader->varying_count; i++) {
        const gd_variable *varying = shader->varyings[i];
        if (!in_stage(l, varying->mentioned)) {
            continue;
        }
        const int count = gd_type_components(varying->type);
        ir_value *initial = lower_new_values(l, count);
        const unsigned earlier_stages = (1U << l->stage) - 1;
        const bool arrives = l->layout->position[varying->id] != GD_NOT_STORED &&
                             (varying->written & earlier_stages);
        if (arrives) {
            plumb_lower_load(l->ir, varying_address(l, varying), count, initial);
        }
        plumb_lower_declare(l, varying, initial);
        if (!arrives) {
            plumb_lower_leave_unset(l, l->slot_of_variable[varying->id], count);
        }
    }
}

static void store_varyings(lowering *l)
{
    const gd_shader *shader = l->layout->shader;
    for (size_t i = 0; i < shader->varying_count; i++) {
        const gd_variable *varying = shader->varyings[i];
        if (in_stage(l, varying->written) && l->layout->position[varying->id] != GD_NOT_STORED) {
            ir_value *values = l->slots + l->slot_of_variable[varying->id];
            if (l->tracing) {
                l->ir->place = &varying->place;
                plumb_trace_use(l, varying->type, values);
            }
            store(l->ir, varying_address(l, varying), gd_type_components(varying->type), values);
        }
    }
}

// ---- The whole

static void note_uniforms(lowering *l)
{
    const gd_shader *shader = l->layout->shader;
    for (size_t i = 0; i < shader->uniform_count; i++) {
        const gd_variable *uniform = shader->uniforms[i];
        const int value = l->layout->value_of_variable[uniform->id];
        const bool watched = value != PLUMB_NO_VALUE && value == l->watched;
        plumb_lower_note(l, value, &uniform->place, uniform->type,
                         watched ? plumb_lower_content(l, uniform) : NULL);
    }
}

// light() leaves alone the lanes that its light does not reach.
static void lower_entry(lowering *l, const gd_function *entry)
{
    ir_value active = IR_TRUE;
    l->ir->place = &entry->place;
    if (l->stage == GD_STAGE_LIGHT) {
        plumb_lower_load(l->ir, OF_SAMPLE(active), 1, &active);
        if (l->layout->state.writes & PLUMB_WRITES_DISCARD) {
            plumb_lower_load(l->ir, OF_FRAGMENT(discarded), 1, &l->slots[SLOT_DISCARDED]);
        }
    }
    const lower_branch branch = plumb_lower_open_round(l, active, l->slot_count);
    plumb_lower_body(l, entry);
    l->ir->place = &entry->place;
    plumb_lower_close(l, &branch);
    if (entry->discards && l->stage != GD_STAGE_VERTEX) {
        store(l->ir, OF_FRAGMENT(discarded), 1, &l->slots[SLOT_DISCARDED]);
    }
}

void plumb_lower_stage(ir_function *ir, const gd_layout *layout, gd_stage stage, int watched)
{
    const gd_shader *shader = layout->shader;
    if (stage == GD_STAGE_LIGHT && !(layout->state.writes & PLUMB_WRITES_LIGHT)) {
        return;
    }
    lowering l = {.ir = ir, .layout = layout, .stage = stage, .running = IR_TRUE, .quads = IR_TRUE};
    l.watched = stage == GD_STAGE_FRAGMENT ? watched : PLUMB_NO_VALUE;
    l.slots =
        plumb_ir_need(ir, plumb_arena_alloc_lanes(ir->arena, LOWER_MAX_SLOTS, sizeof *l.slots));
    l.slot_of_variable = IR_NEW(ir, int, shader->variable_count + 1);
    l.local_of_variable = IR_NEW(ir, int, shader->variable_count + 1);
    l.constants = IR_NEW(ir, ir_value *, shader->variable_count + 1);
    plumb_lower_push_slots(&l, FIXED_SLOTS);
    plumb_trace_begin(&l);

    bind_builtins(&l);
    note_uniforms(&l);
    declare_varyings(&l);
    const ir_value *before = lower_copy_values(&l, l.slots, l.slot_count);
    if (shader->stages[stage]) {
        lower_entry(&l, shader->stages[stage]);
    }
    store_builtins(&l, before);
    store_varyings(&l);
    if (l.scatter && scattering_shows(layout)) {
        refuse_scattering(&l);
    }
    if (stage == GD_STAGE_VERTEX && shader->kind == PLUMB_SHADER_CANVAS_ITEM) {
        store_canvas_position(&l);
    }
    if (l.watched != PLUMB_NO_VALUE) {
        store(ir, OF_FRAGMENT(value), 4, l.slots + SLOT_WATCHED);
        store(ir, OF_FRAGMENT(value_place), 1, l.slots + SLOT_WATCHED_PLACE);
    }
    if (l.tracing) {
        plumb_trace_end(&l);
    }
}
