#include "audit_call.h"

const plumb_option cli_no_ports = {.name = "--no-ports",
                                   .help = "leave out C ports, such as the standard material"};

plumb_status cli_audit_options(const plumb_call *call, cli_progress *progress,
                               plumb_audit_options *out, plumb_error *err)
{
    *out = (plumb_audit_options){.suite = {.progress = cli_progress_update, .user = progress}};
    out->suite.filters = plumb_call_values(call, &cli_filter, &out->suite.filter_count);
    out->skips_ports = plumb_call_value(call, &cli_no_ports) != NULL;
    out->suite.shot = plumb_call_value(call, &plumb_option_shot);
    PLUMB_TRY(plumb_call_context_options(call, &out->suite.context, err));
    return plumb_call_shot_options(call, &out->changes, err);
}
