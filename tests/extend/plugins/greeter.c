// A plug-in that brings a command, and leaves a file to show that some of its code has run.
#include "plumbline/command.h"
#include "plumbline/maths.h"
#include "plumbline/plugin.h"

#include <stdio.h>

__attribute__((constructor)) static void leave_mark(void)
{
    FILE *mark = fopen("loaded", "w");
    if (mark) {
        fclose(mark);
    }
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    (void)err;
    call->say(call, "hello, %s: %g\n", plumb_call_operand(call, 0), (double)plumb_exp2(3.0f));
    return PLUMB_OK;
}

static const plumb_command greet = {
    .name = "greet warmly",
    .operands = "NAME",
    .operand_count = 1,
    .summary = "say hello",
    .details = ".TH is text here,\n'and so is this \\fB",
    .options = (const plumb_option *const[]){NULL},
    .run = run,
};

plumb_status plumb_plugin_register(plumb_registry *registry, plumb_error *err)
{
    return plumb_registry_add_command(registry, &greet, err);
}
