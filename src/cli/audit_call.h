// What `lint` and `coverage` share.
#ifndef PLUMB_CLI_AUDIT_CALL_H
#define PLUMB_CLI_AUDIT_CALL_H

#include "numbers.h"
#include "plumbline/audit.h"
#include "suite_call.h"

static inline plumb_status cli_audit_options(const cli_call *call, cli_progress *progress,
                                             plumb_audit_options *out, plumb_error *err)
{
    *out = (plumb_audit_options){.suite = {.progress = cli_progress_update, .user = progress}};
    out->suite.filters = cli_values(call, &cli_filter, &out->suite.filter_count);
    out->suite.shot = cli_value(call, &cli_shot);
    PLUMB_TRY(cli_context_options(call, &out->suite.context, err));
    return cli_shot_options(call, &out->changes, err);
}

static inline const char *cli_plural(size_t count, const char *ending)
{
    return count == 1 ? "" : ending;
}

#endif
