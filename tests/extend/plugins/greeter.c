// A plug-in that brings a command and a picture, and leaves a file to show that it has run.
#include "plumbline/command.h"
#include "plumbline/maths.h"
#include "plumbline/plugin.h"

#include <stdio.h>
#include <string.h>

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

static plumb_status draw_dot(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    PLUMB_TRY(plumb_image_create(1, 1, PLUMB_RGBA8, out, err));
    memset((*out)->pixels, 255, 4);
    return PLUMB_OK;
}

static const plumb_picture dot = {"dot", "One white texel.", 1, draw_dot};

plumb_status plumb_plugin_register(plumb_registry *registry, plumb_error *err)
{
    PLUMB_TRY(plumb_registry_add_picture(registry, &dot, err));
    return plumb_registry_add_command(registry, &greet, err);
}
