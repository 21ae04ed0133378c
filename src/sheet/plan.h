// The steps of a sheet: axes become a plan of cells, which is measured, laid out and drawn.
#ifndef PLUMB_SHEET_PLAN_H
#define PLUMB_SHEET_PLAN_H

#include "plumbline/inspect.h"
#include "plumbline/sheet.h"
#include "suite/suite.h"

// One row or column: what it changes, each NULL if it does not.
typedef struct plumb_step {
    const char *label;
    const plumb_scene *scene; // with `shot`
    const char *shot, *view, *set;
    bool drops_view;
} plumb_step;

typedef PLUMB_LIST(plumb_step) plumb_steps;

// An axis that the sheet lacks has no steps.
typedef struct plumb_plan {
    const plumb_sheet_options *options;
    const plumb_scene *scene; // for cells whose steps name none
    plumb_steps rows, columns;
    const plumb_shader *shader; // if given, views leave out other shaders' values of the same name
} plumb_plan;

// axes.c

// Fills the plan's axes from its options. `suite` has `arena` and `path`, and keeps the scenes:
// close it whatever the status.
plumb_status plumb_plan_axes(plumb_context *context, plumb_suite *suite, plumb_plan *plan,
                             plumb_error *err);

// Adds a step for each value of a part's shader but its uniforms; or, for PLUMB_NO_PART, of all.
plumb_status plumb_steps_add_values(plumb_arena *arena, const plumb_shot *shot, int32_t part,
                                    plumb_steps *steps, plumb_error *err);

// The same for the built-in views that the shot has.
plumb_status plumb_steps_add_built_ins(plumb_arena *arena, const plumb_shot *shot,
                                       plumb_steps *steps, plumb_error *err);

// Whether a value is only one of the shader's parameters, as a .gdshader's uniforms are.
bool plumb_value_is_uniform(const plumb_shader *shader, const char *name);

// sheet.c

// On PLUMB_OK the caller owns *out, which needs nothing of the plan.
plumb_status plumb_plan_draw(plumb_context *context, const plumb_plan *plan, plumb_sheet **out,
                             plumb_error *err);

#endif
