// The man page, written from the tables that --help reads.
#include "cli.h"
#include "plumbline/arena.h"
#include "plumbline/version.h"

#include <string.h>

typedef struct page {
    plumb_arena arena;
    PLUMB_LIST(char) text;
    bool failed;
} page;

static void put_char(page *self, char c)
{
    char *added = PLUMB_APPEND(&self->arena, &self->text);
    if (added) {
        *added = c;
    }
    self->failed = self->failed || !added;
}

static void put_markup(page *self, const char *markup)
{
    for (; *markup; markup++) {
        put_char(self, *markup);
    }
}

// Text stays text, and what a user may copy into a shell stays ASCII. NULL puts nothing.
static void put(page *self, const char *markup, const char *text)
{
    static const char special[] = "\\-'`~^";
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ti", "\\(ha"};
    put_markup(self, text ? markup : "");
    for (const char *at = text; at && *at; at++) {
        const char *found = strchr(special, *at);
        if (*at == '.' && (at == text || at[-1] == '\n')) {
            put_markup(self, "\\&");
        }
        if (found) {
            put_markup(self, escapes[found - special]);
        } else {
            put_char(self, *at);
        }
    }
}

static void put_options(page *self, const plumb_option *const *options)
{
    for (; options && *options; options++) {
        put_markup(self, "\n.TP\n");
        put(self, "\\fB", (*options)->alias);
        put(self, (*options)->alias ? "\\fR, \\fB" : "\\fB", (*options)->name);
        put(self, " \\fI", (*options)->value);
        put(self, "\\fR\n", (*options)->help);
        put_markup(self, (*options)->repeats ? " (repeatable)" : "");
    }
}

static void put_page(page *self, const plumb_registry *registry)
{
    put_markup(self, ".TH PLUMBLINE 1 \"\" \"Plumbline " PLUMB_VERSION "\"\n"
                     ".SH NAME\nplumbline \\- deterministic reference renderer for game shaders\n"
                     ".SH SYNOPSIS\n.B plumbline\n.IR COMMAND \" [\" OPTION ]...");
    put(self, "\n.SH DESCRIPTION\n", cli_description);
    put_markup(self, "\n.SH OPTIONS\nEvery command takes these.");
    put_options(self, cli_common_options);
    put_markup(self, "\n.SH COMMANDS");
    for (size_t i = 0; plumb_registry_command(registry, i); i++) {
        const plumb_command *command = plumb_registry_command(registry, i);
        put(self, "\n.SS ", command->name);
        put(self, "\n\\fBplumbline ", command->name);
        put(self, " \\fI", command->operands);
        put(self, "\\fR: ", command->summary);
        put(self, "\n.PP\n", command->details);
        put_options(self, command->options);
    }
    put(self, "\n.SH EXIT STATUS\n", cli_exit_statuses);
    put_markup(self, "\n.SH SEE ALSO\nThe whole manual is in\n.I share/doc/plumbline\n"
                     "under the prefix that holds the program.\n");
    put_char(self, '\0');
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    page self = {0};
    put_page(&self, call->registry);
    plumb_status status = self.failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
    if (status == PLUMB_OK && call->json) {
        status = cli_json_merge(call->json,
                                json_pack("{so}", "text", plumb_json_text(self.text.items)), err);
    } else if (status == PLUMB_OK) {
        call->say(call, "%s", self.text.items);
    }
    plumb_arena_free(&self.arena);
    return status;
}

const plumb_command cli_manual = {
    .name = "manual",
    .operands = "",
    .summary = "print the man page",
    .details = "Prints the man page as roff. To read it: plumbline manual | man -l -",
    .options = (const plumb_option *const[]){NULL},
    .run = run,
};
