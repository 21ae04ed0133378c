#include "audit_call.h"

const cli_option cli_no_ports = {.name = "--no-ports",
                                 .help = "leave out C ports, such as the standard material"};

plumb_status cli_audit_options(const cli_call *call, cli_progress *progress,
                               plumb_audit_options *out, plumb_error *err)
{
    *out = (plumb_audit_options){.suite = {.progress = cli_progress_update, .user = progress}};
    out->suite.filters = cli_values(call, &cli_filter, &out->suite.filter_count);
    out->skips_ports = cli_value(call, &cli_no_ports) != NULL;
    out->suite.shot = cli_value(call, &cli_shot);
    PLUMB_TRY(cli_context_options(call, &out->suite.context, err));
    return cli_shot_options(call, &out->changes, err);
}
