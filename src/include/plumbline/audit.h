// Looking over all the shots of a suite: for hazards, and for what its goldens would not notice.
//
// `path` is a folder or any file that opens as a scene. Ports are run through their originals. A
// scene that does not load or draw, or a choice of no shot, fails the call.
#ifndef PLUMBLINE_AUDIT_H
#define PLUMBLINE_AUDIT_H

#include "plumbline/hazards.h"
#include "plumbline/suite.h"

// Zeroed, these ask for every shot as it is written.
typedef struct plumb_audit_options {
    plumb_suite_options suite;  // its filters, shot, context and progress
    plumb_shot_options changes; // its sets and size
    bool covers_engine;         // in coverage, include ports of the engine's own code
    bool skips_ports;           // look only at the .gdshader files that the scenes name
} plumb_audit_options;

// ---- Hazards

typedef struct plumb_shot_hazard {
    const char *shot;     // as plumb_case's name
    plumb_hazard hazard;  // without its images
    const char *map_path; // NULL unless maps were asked for
} plumb_shot_hazard;

typedef struct plumb_lint {
    const plumb_shot_hazard *hazards; // by shot, then file, then line
    size_t count, shot_count;
} plumb_lint;

// Writes each hazard's map under `map_folder`, if that is not NULL, and a page that shows them
// under the options' `report_folder`, if they have one. On PLUMB_OK the caller owns *out.
plumb_status plumb_suite_lint(const plumb_registry *registry, const char *path,
                              const plumb_audit_options *options, const char *map_folder,
                              plumb_lint **out, plumb_error *err);

// Accepts NULL.
void plumb_lint_destroy(plumb_lint *lint);

// ---- Coverage

typedef struct plumb_branch_gap {
    const char *kind; // as docs/hazards.md lists them
    const char *file;
    int line;
    bool of_port;
} plumb_branch_gap;

typedef struct plumb_param_gap {
    const char *shader, *name;
    int line; // of its uniform in the shader's file; 0 for a port
    bool of_port;
} plumb_param_gap;

typedef struct plumb_coverage {
    // Those that no shot runs, less the ones inside another of them.
    const plumb_branch_gap *branches;
    const plumb_param_gap *params; // those that can be nudged with no shot changing
    size_t branch_count, param_count;
    size_t shot_count, param_total;
} plumb_coverage;

// On PLUMB_OK the caller owns *out.
plumb_status plumb_suite_coverage(const plumb_registry *registry, const char *path,
                                  const plumb_audit_options *options, plumb_coverage **out,
                                  plumb_error *err);

// Accepts NULL.
void plumb_coverage_destroy(plumb_coverage *coverage);

#endif
