// What `lint` and `coverage` share.
#ifndef PLUMB_CLI_AUDIT_CALL_H
#define PLUMB_CLI_AUDIT_CALL_H

#include "numbers.h"
#include "plumbline/audit.h"
#include "suite_call.h"

extern const plumb_option cli_no_ports;

plumb_status cli_audit_options(const plumb_call *call, cli_progress *progress,
                               plumb_audit_options *out, plumb_error *err);

#endif
