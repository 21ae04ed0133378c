// What lint and coverage share: going through the chosen shots.
#ifndef PLUMB_SUITE_AUDIT_H
#define PLUMB_SUITE_AUDIT_H

#include "plumbline/audit.h"
#include "suite/suite.h"

typedef struct plumb_audit {
    const plumb_audit_options *options;
    plumb_suite suite;
    plumb_context *context;
} plumb_audit;

// Finds the shots. `options` may be NULL. Close the audit whatever the status.
plumb_status plumb_audit_open(plumb_audit *audit, const plumb_registry *registry, const char *path,
                              const plumb_audit_options *options, plumb_arena *arena,
                              plumb_error *err);
void plumb_audit_close(plumb_audit *audit);

typedef plumb_status plumb_audit_visit(void *user, const plumb_suite_shot *entry,
                                       const plumb_shot *shot, plumb_error *err);

// Loads and visits each shot in turn.
plumb_status plumb_audit_shots(const plumb_audit *audit, bool originals, plumb_audit_visit *visit,
                               void *user, plumb_error *err);

#endif
