// Compiling a shader with extra code: marks that say what ran or went wrong in each lane, or other
// results in place of the undefined ones.
#ifndef PLUMB_GDSHADER_TRACE_TRACE_H
#define PLUMB_GDSHADER_TRACE_TRACE_H

#include "gdshader/layout.h"

typedef enum gd_hazard_kind {
    GD_HAZARD_NAN,
    GD_HAZARD_INFINITY,
    GD_HAZARD_POW_NEGATIVE,
    GD_HAZARD_POW_ZERO,
    GD_HAZARD_NORMALIZE_ZERO,
    GD_HAZARD_ATAN_ZERO,
    GD_HAZARD_SMOOTHSTEP_REVERSED,
    GD_HAZARD_CLAMP_REVERSED,
    GD_HAZARD_UNINITIALISED,
    GD_HAZARD_BAD_INDEX,
    GD_HAZARD_BAD_DIVISION,
    GD_HAZARD_BAD_SHIFT,
    GD_HAZARD_BAD_CONVERSION,
    GD_HAZARD_DIVERGENT_DERIVATIVE,
    GD_HAZARD_SINE_HASH,
    GD_HAZARD_UV_COMPRESSION,
    GD_HAZARD_KIND_COUNT,
} gd_hazard_kind;

// All the hazards of one kind on one line.
typedef struct gd_site {
    gd_hazard_kind kind;
    gd_place place;
    bool certain; // it arises whatever the inputs, so it has no mark
    int trial;    // under GD_TRACE_SUBSTITUTE: which result to give
} gd_site;

// The first trials give 0, 1 and a number between; the rest go outside that range.
enum {
    GD_TRIAL_BETWEEN = 2,
    GD_UNIT_TRIALS,
    GD_TRIALS = GD_UNIT_TRIALS + 2,
    GD_TRIAL_ORDINARY = GD_TRIALS, // one plain number, for a site that is not on trial
};

static inline bool gd_same_site(const gd_site *a, const gd_site *b)
{
    return a->place.line == b->place.line && a->kind == b->kind &&
           strcmp(a->place.file, b->place.file) == 0;
}

typedef enum gd_trace_purpose {
    GD_TRACE_FLOW,       // marks statements, and the arms of ?:
    GD_TRACE_HAZARDS,    // lists `sites`, and marks each by its index
    GD_TRACE_SUBSTITUTE, // gives other results at `sites`
} gd_trace_purpose;

typedef struct gd_trace {
    gd_trace_purpose purpose;
    plumb_arena *arena;
    PLUMB_LIST(gd_site) sites;

    // The rest is set by compiling.
    vm_program program;
    vm_code code; // give both to plumb_gd_release
    plumb_render_state state;
    // A stage's marks are bits in wide registers of the scratch space, which the caller clears.
    struct {
        size_t offset;
        int words;
    } marks[GD_STAGE_COUNT];
    // Before vertex(), the caller puts UV and UV2 as compressed into the four varyings from this
    // one on, unless it is GD_NOT_STORED.
    int compressed_uvs;
    bool twins_varyings; // each has a twin, computed from those
} gd_trace;

static inline int gd_mark_of_statement(const gd_stmt *stmt)
{
    return stmt->id;
}

static inline int gd_mark_of_arm(const gd_shader *shader, const gd_expr *arm)
{
    return shader->stmt_count + arm->id;
}

// Completes a trace whose first three fields are set. Everything lives in its arena.
plumb_status plumb_gd_trace(const gd_layout *layout, gd_trace *trace, plumb_error *err);

#endif
