#include "cli.h"
#include "plumbline/inputs.h"
#include "plumbline/plugin.h"
#include "plumbline/text.h"
#include "plumbline/version.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_PASSED,
    EXIT_FAILED,
    EXIT_COULD_NOT
};

static const plumb_command *const own_commands[] = {
    &cli_init,  &cli_import, &cli_render,  &cli_test,   &cli_approve, &cli_diff,     &cli_judge,
    &cli_probe, &cli_stats,  &cli_inspect, &cli_gpu,    &cli_lint,    &cli_coverage, &cli_merge,
    &cli_sheet, &cli_film,   &cli_export,  &cli_manual, &cli_complete};

// Sets *used to the number of `words` that its name takes. The list ends at NULL.
static const plumb_command *find_command(const plumb_registry *registry, char **words, int *used)
{
    const plumb_command *command = NULL;
    for (size_t i = 0; (command = plumb_registry_command(registry, i)); i++) {
        const char *second = cli_second_word(command, words[0]);
        *used = second ? 2 : 1;
        if (second ? words[1] && strcmp(second, words[1]) == 0
                   : strcmp(command->name, words[0]) == 0) {
            break;
        }
    }
    return command;
}

static bool asks_for_help(const char *word)
{
    return word && (strcmp(word, cli_help.name) == 0 || strcmp(word, cli_help.alias) == 0 ||
                    strcmp(word, "help") == 0);
}

// `words` start with no command. It may be mistyped, out of place, or the first word of several.
static plumb_status answer_no_command(const plumb_registry *registry, char **words, bool help,
                                      plumb_error *err)
{
    plumb_known second_words = {.suggestion.typed = ""};
    plumb_suggestion meant = {.typed = words[0]};
    const plumb_command *command = NULL;
    for (size_t i = 0; (command = plumb_registry_command(registry, i)); i++) {
        plumb_suggestion_consider(&meant, command->name);
        if (cli_second_word(command, words[0])) {
            plumb_known_add(&second_words, cli_second_word(command, words[0]));
        }
    }
    if (second_words.list[0] && (help || asks_for_help(words[1]))) {
        cli_print_overview(registry, words[0]);
        return PLUMB_OK;
    }
    if (second_words.list[0]) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s must be followed by one of: %s", words[0],
                          second_words.list);
    }
    if (meant.distance <= CLI_TYPO_DISTANCE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "\"%s\" is not a command; did you mean \"%s\"?",
                          words[0], meant.nearest);
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                      "\"%s\" is not a command; one comes first, as in \"plumbline render SCENE -o "
                      "OUT.png\", and \"plumbline --help\" lists them",
                      words[0]);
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
    for (size_t i = 0; i < PLUMB_COUNT(own_commands); i++) {
        PLUMB_TRY(plumb_registry_add_command(registry, own_commands[i], err));
    }
    PLUMB_TRY(plumb_register_reference(registry, err));
    return plumb_register_gdshader(registry, err);
}

PLUMB_PRINTF(2, 3) static void say(const plumb_call *call, const char *format, ...)
{
    if (!call->json) {
        va_list arguments;
        va_start(arguments, format);
        vprintf(format, arguments);
        va_end(arguments);
    }
}

static plumb_status run_command(void *user, plumb_error *err)
{
    plumb_call *call = user;
    return call->command->run(call, err);
}

static plumb_status dispatch(plumb_call *call, int count, char **arguments, plumb_error *err)
{
    if (count == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "no command; \"plumbline --help\" lists them");
    }
    const char *first = arguments[0];
    if (strcmp(first, cli_version.name) == 0 || strcmp(first, "version") == 0) {
        print_version();
        return PLUMB_OK;
    }
    const bool help = asks_for_help(first);
    if (help && (count == 1 || arguments[1][0] == '-')) {
        cli_print_overview(call->registry, NULL);
        return PLUMB_OK;
    }
    int used = 0;
    call->command = find_command(call->registry, arguments + help, &used);
    if (!call->command) {
        return answer_no_command(call->registry, arguments + help, help, err);
    }
    if (!help) {
        PLUMB_TRY(cli_parse(call, count - used, arguments + used, err));
    }
    if (help || plumb_call_value(call, &cli_help)) {
        cli_print_help(call->command);
        return PLUMB_OK;
    }
    if (plumb_call_value(call, &cli_json) && !(call->json = json_object())) {
        return PLUMB_FAIL_MEMORY(err);
    }
    return cli_names_output(call) ? plumb_spare_inputs(run_command, call, err)
                                  : run_command(call, err);
}

// Before the arguments are parsed, since a plug-in may bring the command. No option's value starts
// with two dashes, so these words can be nothing else. Sets *wants_json for the sake of a failure.
static plumb_status load_plugins(plumb_registry *registry, char **words, bool *wants_json,
                                 plumb_error *err)
{
    plumb_status status = PLUMB_OK;
    for (; *words && strcmp(*words, "--") != 0; words++) {
        *wants_json = *wants_json || strcmp(*words, cli_json.name) == 0;
        const char *rest = plumb_after_prefix(*words, cli_plugin.name);
        const char *path = rest && *rest == '=' ? rest + 1 : NULL;
        if (rest && !*rest && words[1] && !plumb_after_prefix(words[1], "--")) {
            path = words[1];
        }
        if (status == PLUMB_OK && path && *path) {
            status = plumb_registry_load_plugin(registry, path, err);
        }
    }
    return status;
}

// Jansson's lexer ignores a failure to grow its buffer, and then misreads a token or crashes. So
// no such failure may reach it. Files are replaced whole, which makes stopping at once safe.
static void *allocate_or_stop(size_t size, const char *output)
{
    void *memory = malloc(size);
    if (!memory) {
        fputs("plumbline: out of memory\n", stderr);
        fputs(output, stdout);
        fflush(stdout);
        _Exit(EXIT_COULD_NOT);
    }
    return memory;
}

static void *allocate_for_jansson(size_t size)
{
    return allocate_or_stop(size, "");
}

static void *allocate_under_json_option(size_t size)
{
    return allocate_or_stop(size, "{\"error\": \"out of memory\"}\n");
}

static plumb_status run(plumb_call *call, int count, char **arguments, plumb_error *err)
{
    plumb_registry *registry = NULL;
    PLUMB_TRY(plumb_registry_create(&registry, err));
    call->registry = registry;
    plumb_status status = fill_registry(registry, err);
    bool wants_json = false;
    if (status == PLUMB_OK && count > 0) {
        status = load_plugins(registry, arguments, &wants_json, err);
    }
    json_set_alloc_funcs(wants_json ? allocate_under_json_option : allocate_for_jansson, free);
    if (status == PLUMB_OK) {
        status = dispatch(call, count, arguments, err);
    } else if (wants_json) {
        call->json = json_object();
    }
    plumb_registry_destroy(registry);
    return status;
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
    plumb_call call = {.program = argv[0], .say = say};
    plumb_error err;
    plumb_status status = run(&call, argc > 0 ? argc - 1 : 0, argv + 1, &err);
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
