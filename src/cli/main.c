#include "cli.h"

#include <stdio.h>
#include <string.h>

enum {
    EXIT_PASSED,
    EXIT_FAILED,
    EXIT_COULD_NOT
};

static const cli_command *const commands[] = {
    &cli_render,  &cli_test, &cli_approve, &cli_diff,     &cli_judge, &cli_probe, &cli_stats,
    &cli_inspect, &cli_gpu,  &cli_lint,    &cli_coverage, &cli_merge, &cli_sheet, NULL};

static plumb_status find_command(const char *name, const cli_command **out, plumb_error *err)
{
    for (const cli_command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            *out = *command;
            return PLUMB_OK;
        }
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                      "\"%s\" is not a command; \"plumbline --help\" lists them", name);
}

static void print_version(void)
{
    printf("plumbline %s\ninstruction sets:", PLUMB_VERSION);
    for (plumb_isa isa = PLUMB_ISA_BASELINE; isa < PLUMB_ISA_COUNT; isa++) {
        if (plumb_isa_available(isa)) {
            printf(" %s", plumb_isa_name(isa));
        }
    }
    putchar('\n');
}

static plumb_status fill_registry(plumb_registry *registry, plumb_error *err)
{
    PLUMB_TRY(plumb_register_reference(registry, err));
    return plumb_register_gdshader(registry, err);
}

static plumb_status run_command(cli_call *call, plumb_error *err)
{
    plumb_registry *registry = NULL;
    PLUMB_TRY(plumb_registry_create(&registry, err));
    call->registry = registry;
    plumb_status status = fill_registry(registry, err);
    status = status == PLUMB_OK ? call->command->run(call, err) : status;
    plumb_registry_destroy(registry);
    return status;
}

static plumb_status dispatch(cli_call *call, int count, char **arguments, plumb_error *err)
{
    if (count == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "no command; \"plumbline --help\" lists them");
    }
    const char *first = arguments[0];
    if (strcmp(first, "--version") == 0) {
        print_version();
        return PLUMB_OK;
    }
    const bool help = strcmp(first, cli_help.name) == 0 || strcmp(first, cli_help.alias) == 0 ||
                      strcmp(first, "help") == 0;
    if (help && count == 1) {
        cli_print_overview(commands);
        return PLUMB_OK;
    }
    PLUMB_TRY(find_command(help ? arguments[1] : first, &call->command, err));
    if (!help) {
        PLUMB_TRY(cli_parse(call, count - 1, arguments + 1, err));
    }
    if (help || cli_value(call, &cli_help)) {
        cli_print_help(call->command);
        return PLUMB_OK;
    }
    if (cli_value(call, &cli_json) && !(call->json = json_object())) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return run_command(call, err);
}

static plumb_status flush_output(const json_t *json, plumb_error *err)
{
    const bool whole = !json || (json_dumpf(json, stdout, JSON_INDENT(2)) == 0 && puts("") >= 0);
    return fflush(stdout) == 0 && !ferror(stdout) && whole
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_IO, "cannot write to standard output");
}

int main(int argc, char **argv)
{
    cli_call call = {.program = argv[0]};
    plumb_error err;
    plumb_status status = dispatch(&call, argc > 0 ? argc - 1 : 0, argv + 1, &err);
    if (status == PLUMB_OK) {
        status = flush_output(call.json, &err);
    } else {
        if (call.json) {
            json_object_set_new(call.json, "error", plumb_json_text(err.message));
        }
        flush_output(call.json, NULL);
    }
    cli_call_free(&call);
    if (status != PLUMB_OK) {
        fprintf(stderr, "plumbline: %s\n", err.message);
        return EXIT_COULD_NOT;
    }
    return call.failed ? EXIT_FAILED : EXIT_PASSED;
}
