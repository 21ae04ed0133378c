// The branches that no shot runs, and the parameters that no shot notices.
#include "base/files.h"
#include "base/paths.h"
#include "gdshader/loader.h"
#include "hazards/flow.h"
#include "hazards/nudges.h"
#include "scene/shot.h"
#include "suite/audit.h"

#include <stdlib.h>

typedef struct owned_coverage {
    plumb_coverage coverage;
    plumb_arena arena;
} owned_coverage;

// Scenes may reach one file by several paths. It goes by the first.
typedef struct known_file {
    const char *spelling, *absolute, *name;
    bool is_first;
} known_file;

typedef struct known_shader {
    const char *name;
    const plumb_shader *shader;
    bool *noticed; // for each parameter
} known_shader;

typedef struct coverage_run {
    plumb_audit audit;
    plumb_arena *arena;
    PLUMB_LIST(known_file) files;
    PLUMB_LIST(known_shader) shaders;
    plumb_code_pieces branches;
    PLUMB_LIST(const char *) left_out; // the originals of the engine's ports
    PLUMB_LIST(plumb_knob) knobs;      // of the current shot
    bool apart;
} coverage_run;

// A path that is joined from several files' own may go down into folders and up again. It stays
// relative or absolute, as it was.
static const char *without_detours(plumb_arena *arena, const known_file *file)
{
    if (!strstr(file->spelling, "/../") && !strstr(file->spelling, "/./")) {
        return file->spelling;
    }
    const char *here = plumb_path_absolute(arena, ".");
    const char *direct = here && file->spelling[0] != '/' && file->absolute[0] == '/'
                             ? plumb_path_relative(arena, here, file->absolute)
                             : NULL;
    return direct ? direct : file->absolute;
}

// Gives NULL for want of memory.
static const known_file *know_file(coverage_run *run, const char *spelling)
{
    for (size_t i = 0; i < run->files.count; i++) {
        if (strcmp(run->files.items[i].spelling, spelling) == 0) {
            return &run->files.items[i];
        }
    }
    known_file file = {.spelling = plumb_arena_format(run->arena, "%s", spelling),
                       .absolute = plumb_path_absolute(run->arena, spelling)};
    file.absolute = file.absolute ? file.absolute : file.spelling;
    file.name = file.spelling ? without_detours(run->arena, &file) : NULL;
    file.is_first = true;
    for (size_t i = 0; file.spelling && i < run->files.count; i++) {
        if (strcmp(run->files.items[i].absolute, file.absolute) == 0) {
            file.name = run->files.items[i].name;
            file.is_first = false;
        }
    }
    known_file *added = file.spelling ? PLUMB_APPEND(run->arena, &run->files) : NULL;
    return added ? memcpy(added, &file, sizeof file) : NULL;
}

// ---- Branches

static plumb_status note_branches(void *user, const plumb_suite_shot *entry, const plumb_shot *shot,
                                  plumb_error *err)
{
    (void)entry;
    coverage_run *run = user;
    const size_t first = run->branches.count;
    PLUMB_TRY(plumb_shot_pieces(run->audit.context, shot, true, run->arena, &run->branches, err));
    for (size_t i = first; i < run->branches.count; i++) {
        const known_file *file = know_file(run, run->branches.items[i].place.file);
        if (!file) {
            return PLUMB_FAIL_MEMORY(err);
        }
        run->branches.items[i].place.file = file->name;
    }
    plumb_code_pieces_merge(&run->branches);
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const char *path = shot->frame.materials[i].shader->path;
        if (path && !know_file(run, path)) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return PLUMB_OK;
}

// A shader in the folder that no shot draws with is one branch that never runs.
static plumb_status note_unused_shaders(coverage_run *run, plumb_error *err)
{
    const plumb_suite *suite = &run->audit.suite;
    const plumb_suite_options *chosen = &run->audit.options->suite;
    if (plumb_file_kind_of(suite->path) != PLUMB_FILE_FOLDER || chosen->filter_count > 0 ||
        chosen->shot) {
        return PLUMB_OK;
    }
    for (size_t i = 0; i < suite->files.count; i++) {
        if (!plumb_path_has_extension(suite->files.items[i], ".gdshader")) {
            continue;
        }
        const size_t known = run->files.count;
        const char *path =
            plumb_arena_format(run->arena, "%s%s", suite->prefix, suite->files.items[i]);
        const known_file *file = path ? know_file(run, path) : NULL;
        plumb_code_piece *piece = PLUMB_APPEND(run->arena, &run->branches);
        if (!file || !piece) {
            return PLUMB_FAIL_MEMORY(err);
        }
        const bool is_new = run->files.count > known && file->is_first;
        *piece = (plumb_code_piece){"shader", {file->name, 1}, 0, true, !is_new, false};
    }
    plumb_code_pieces_merge(&run->branches);
    return PLUMB_OK;
}

static bool is_left_out(const coverage_run *run, const char *file)
{
    for (size_t i = 0; i < run->left_out.count; i++) {
        if (strcmp(run->left_out.items[i], file) == 0) {
            return true;
        }
    }
    return false;
}

static plumb_status leave_out(coverage_run *run, const char *original, plumb_error *err)
{
    const known_file *file = original ? know_file(run, original) : NULL;
    if (!original || (file && is_left_out(run, file->name))) {
        return PLUMB_OK;
    }
    const char **added = file ? PLUMB_APPEND(run->arena, &run->left_out) : NULL;
    if (!added) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *added = file->name;
    return PLUMB_OK;
}

static plumb_status list_branch_gaps(const coverage_run *run, plumb_coverage *out, plumb_error *err)
{
    plumb_branch_gap *gaps = PLUMB_NEW(run->arena, plumb_branch_gap, run->branches.count + 1);
    if (!gaps) {
        return PLUMB_FAIL_MEMORY(err);
    }
    out->branches = gaps;
    for (size_t i = 0; i < run->branches.count; i++) {
        const plumb_code_piece *piece = &run->branches.items[i];
        if (piece->reached && !piece->runs && !is_left_out(run, piece->place.file)) {
            gaps[out->branch_count++] = (plumb_branch_gap){piece->kind, piece->place.file,
                                                           piece->place.line, piece->of_port};
        }
    }
    return PLUMB_OK;
}

// ---- Parameters

// Gives NULL for want of memory.
static const known_shader *know_shader(coverage_run *run, const plumb_shader *shader)
{
    const known_file *file = shader->path ? know_file(run, shader->path) : NULL;
    if (shader->path && !file) {
        return NULL;
    }
    const char *name = file ? file->name : shader->name;
    for (size_t i = 0; i < run->shaders.count; i++) {
        const known_shader *known = &run->shaders.items[i];
        if (known->name == name && known->shader->param_count == shader->param_count) {
            return known;
        }
    }
    const known_shader known = {name, shader, PLUMB_NEW(run->arena, bool, shader->param_count + 1)};
    known_shader *added = known.noticed ? PLUMB_APPEND(run->arena, &run->shaders) : NULL;
    return added ? memcpy(added, &known, sizeof known) : NULL;
}

static plumb_status add_knobs(coverage_run *run, const plumb_shader *shader, plumb_error *err)
{
    for (size_t i = 0; i < run->knobs.count; i++) {
        if (run->knobs.items[i].shader == shader) {
            return PLUMB_OK;
        }
    }
    const known_shader *known = know_shader(run, shader);
    for (size_t i = 0; known && i < shader->param_count; i++) {
        plumb_knob *knob = PLUMB_APPEND(run->arena, &run->knobs);
        if (!knob) {
            return PLUMB_FAIL_MEMORY(err);
        }
        *knob = (plumb_knob){shader, &shader->params[i], &known->noticed[i]};
    }
    return known ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status nudge_params(void *user, const plumb_suite_shot *entry, const plumb_shot *shot,
                                 plumb_error *err)
{
    (void)entry;
    coverage_run *run = user;
    run->knobs.count = 0;
    for (size_t i = 0; i < shot->frame.material_count; i++) {
        const plumb_shader *shader = shot->frame.materials[i].shader;
        if (shader->of_engine && !run->audit.options->covers_engine) {
            PLUMB_TRY(leave_out(run, shader->original, err));
        } else if (shader->path || !run->audit.options->skips_ports) {
            PLUMB_TRY(add_knobs(run, shader, err));
        }
    }
    return plumb_shot_nudge(run->audit.context, shot, run->knobs.items, run->knobs.count,
                            run->apart, err);
}

static int line_of_uniform(const plumb_shader *shader, const char *name)
{
    const gd_layout *layout = plumb_gd_layout_of(shader);
    for (size_t i = 0; layout && i < layout->shader->uniform_count; i++) {
        const gd_variable *uniform = layout->shader->uniforms[i];
        if (strcmp(uniform->name, name) == 0 && strcmp(uniform->place.file, shader->path) == 0) {
            return uniform->place.line;
        }
    }
    return 0;
}

static plumb_status list_param_gaps(const coverage_run *run, plumb_coverage *out, plumb_error *err)
{
    PLUMB_LIST(plumb_param_gap) gaps = {0};
    out->param_total = 0;
    for (size_t i = 0; i < run->shaders.count; i++) {
        const known_shader *known = &run->shaders.items[i];
        out->param_total += known->shader->param_count;
        for (size_t k = 0; k < known->shader->param_count; k++) {
            if (known->noticed[k]) {
                continue;
            }
            const char *name = plumb_arena_format(run->arena, "%s", known->shader->params[k].name);
            const char *shader = plumb_arena_format(run->arena, "%s", known->name);
            plumb_param_gap *gap = PLUMB_APPEND(run->arena, &gaps);
            if (!name || !shader || !gap) {
                return PLUMB_FAIL_MEMORY(err);
            }
            *gap = (plumb_param_gap){shader, name, line_of_uniform(known->shader, name),
                                     !known->shader->path};
        }
    }
    out->params = gaps.items;
    out->param_count = gaps.count;
    return PLUMB_OK;
}

// ---- The whole

// Branches are those of the originals, but a port may have parameters that its original lacks.
static plumb_status measure(coverage_run *run, plumb_coverage *out, plumb_error *err)
{
    out->shot_count = run->audit.suite.shots.count;
    PLUMB_TRY(
        plumb_audit_shots(&run->audit, !run->audit.options->skips_ports, note_branches, run, err));
    PLUMB_TRY(note_unused_shaders(run, err));
    PLUMB_TRY(plumb_audit_shots(&run->audit, false, nudge_params, run, err));
    PLUMB_TRY(list_branch_gaps(run, out, err));
    PLUMB_TRY(list_param_gaps(run, out, err));
    if (out->param_count == 0) {
        return PLUMB_OK;
    }
    run->apart = true;
    PLUMB_TRY(plumb_audit_shots(&run->audit, false, nudge_params, run, err));
    return list_param_gaps(run, out, err);
}

plumb_status plumb_suite_coverage(const plumb_registry *registry, const char *path,
                                  const plumb_audit_options *options, plumb_coverage **out,
                                  plumb_error *err)
{
    *out = NULL;
    owned_coverage *owned = calloc(1, sizeof *owned);
    if (!owned) {
        return PLUMB_FAIL_MEMORY(err);
    }
    coverage_run run = {.arena = &owned->arena};
    plumb_status status = plumb_audit_open(&run.audit, registry, path, options, run.arena, err);
    status = status == PLUMB_OK ? measure(&run, &owned->coverage, err) : status;
    plumb_audit_close(&run.audit);
    if (status != PLUMB_OK) {
        plumb_coverage_destroy(&owned->coverage);
        return status;
    }
    *out = &owned->coverage;
    return PLUMB_OK;
}

void plumb_coverage_destroy(plumb_coverage *coverage)
{
    owned_coverage *owned = (owned_coverage *)coverage;
    if (owned) {
        plumb_arena_free(&owned->arena);
        free(owned);
    }
}
