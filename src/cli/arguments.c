// Options are spelt in full: with abbreviations, as getopt_long has them, each new option could
// break someone's script.
#include "cli.h"

#include "plumbline/files.h"
#include "plumbline/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const plumb_option cli_json = {.name = "--json", .help = "print one JSON object and nothing else"};
const plumb_option cli_help = {.name = "--help", .alias = "-h", .help = "print this help"};
const plumb_option cli_version = {.name = "--version", .help = "describe this build"};
const plumb_option cli_plugin = {
    .name = "--plugin", .value = "FILE", .help = "load C ports of your own", .repeats = true};

const plumb_option *const cli_common_options[] = {&cli_plugin, &cli_json, &cli_help, NULL};

static bool is_spelt(const char *name, const char *typed, size_t length)
{
    return name && strlen(name) == length && strncmp(name, typed, length) == 0;
}

static const plumb_option *find_in(const plumb_option *const *options, const char *typed,
                                   size_t length)
{
    for (; options && *options; options++) {
        if (is_spelt((*options)->name, typed, length) ||
            is_spelt((*options)->alias, typed, length)) {
            return *options;
        }
    }
    return NULL;
}

static void consider_all(plumb_suggestion *meant, const plumb_option *const *options)
{
    for (; options && *options; options++) {
        plumb_suggestion_consider(meant, (*options)->name);
    }
}

static plumb_status fail_unknown_option(const plumb_command *command, const char *typed,
                                        size_t length, plumb_error *err)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, typed);
    if (strcmp(name, "--time") == 0 && find_in(command->options, "--set", strlen("--set"))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s has no option --time; write --set time=SECONDS", command->name);
    }
    plumb_suggestion meant = {.typed = name};
    consider_all(&meant, command->options);
    consider_all(&meant, cli_common_options);
    if (meant.distance <= CLI_TYPO_DISTANCE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s has no option %s; did you mean %s?",
                          command->name, name, meant.nearest);
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                      "%s has no option %s; \"plumbline %s --help\" lists its options",
                      command->name, name, command->name);
}

static plumb_status find_option(const plumb_command *command, const char *typed, size_t length,
                                const plumb_option **out, plumb_error *err)
{
    *out = find_in(command->options, typed, length);
    *out = *out ? *out : find_in(cli_common_options, typed, length);
    if (*out) {
        return PLUMB_OK;
    }
    if (find_in(command->refused, typed, length)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s refuses %.*s: %s", command->name, (int)length,
                          typed, command->refusal);
    }
    return fail_unknown_option(command, typed, length, err);
}

static void add_argument(plumb_call *call, const plumb_option *option, const char *value)
{
    size_t count = 0;
    const char *const *group = plumb_call_values(call, option, &count);
    const size_t place = group ? (size_t)(group - call->values) + count : call->count;
    for (size_t i = call->count++; i > place; i--) {
        call->options[i] = call->options[i - 1];
        call->values[i] = call->values[i - 1];
    }
    call->options[place] = option;
    call->values[place] = value;
}

// An option whose name ends in "output" names a file to write, in a plug-in's commands too.
static bool is_output(const plumb_option *option)
{
    return option && plumb_path_has_extension(option->name, "output");
}

bool cli_names_output(const plumb_call *call)
{
    for (size_t i = 0; i < call->count; i++) {
        if (is_output(call->options[i])) {
            return true;
        }
    }
    return false;
}

static plumb_status check_output(const plumb_option *option, const char *path, plumb_error *err)
{
    static const char golden[] = ".golden.png";
    if (!path || !is_output(option)) {
        return PLUMB_OK;
    }
    plumb_arena arena = {0};
    const char *target = plumb_path_absolute(&arena, path);
    const bool is_golden = plumb_path_has_extension(path, golden) ||
                           (target && plumb_path_has_extension(target, golden));
    plumb_arena_free(&arena);
    return is_golden ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: only approve writes goldens", path)
                     : PLUMB_OK;
}

// Reads the option at *cursor, and leaves that at the last argument used.
static plumb_status parse_option(plumb_call *call, char ***cursor, char **end, plumb_error *err)
{
    const char *typed = **cursor;
    const size_t length = strcspn(typed, "=");
    const plumb_option *option = NULL;
    PLUMB_TRY(find_option(call->command, typed, length, &option, err));
    const char *value = typed[length] ? typed + length + 1 : NULL;
    if (!option->value && value) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s takes no value", option->name);
    }
    if (option->value && !value && *cursor + 1 < end) {
        // "--junit --json" lacks a value; a value that starts so can be given after "=".
        value = strncmp((*cursor)[1], "--", 2) != 0 ? *++*cursor : NULL;
    }
    if (option->value && (!value || !*value)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s needs a value: %s %s", option->name,
                          option->name, option->value);
    }
    if (option->value && !option->repeats && plumb_call_value(call, option)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s is given twice", option->name);
    }
    PLUMB_TRY(check_output(option, value, err));
    add_argument(call, option, value ? value : "");
    return PLUMB_OK;
}

// Where an operand's word starts in the usage line.
static const char *operand_name(const plumb_command *command, size_t index)
{
    const char *name = command->operands;
    for (size_t i = 0; i < index && i + 1 < command->operand_count; i++) {
        name += strcspn(name, " ");
        name += strspn(name, " [");
    }
    return name;
}

static plumb_status check_operands(const plumb_call *call, plumb_error *err)
{
    const plumb_command *command = call->command;
    size_t count = 0;
    const char *const *operands = plumb_call_values(call, NULL, &count);
    if (count > command->operand_count && !command->last_operand_repeats) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "unexpected \"%s\"; usage: plumbline %s %s",
                          operands[command->operand_count], command->name, command->operands);
    }
    size_t given = 0;
    while (given < count && *operands[given]) {
        given++;
    }
    if (given == count && count + command->optional_operands >= command->operand_count) {
        return PLUMB_OK;
    }
    const char *name = operand_name(command, given);
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%.*s is missing; usage: plumbline %s %s",
                      (int)strcspn(name, " .]"), name, command->name, command->operands);
}

// No option starts with a digit, so "-1" is a number.
static bool is_operand(const char *word)
{
    return word[0] != '-' || (word[1] >= '0' && word[1] <= '9');
}

plumb_status cli_parse(plumb_call *call, int count, char **arguments, plumb_error *err)
{
    call->options = calloc((size_t)count + 1, sizeof(const plumb_option *));
    call->values = calloc((size_t)count + 1, sizeof(const char *));
    if (!call->options || !call->values) {
        return PLUMB_FAIL_MEMORY(err);
    }
    bool operands_only = false;
    for (char **cursor = arguments; cursor < arguments + count; cursor++) {
        if (operands_only || is_operand(*cursor)) {
            add_argument(call, NULL, *cursor);
        } else if (strcmp(*cursor, "--") == 0) {
            operands_only = true;
        } else {
            PLUMB_TRY(parse_option(call, &cursor, arguments + count, err));
        }
    }
    return plumb_call_value(call, &cli_help) ? PLUMB_OK : check_operands(call, err);
}

void cli_call_free(plumb_call *call)
{
    free(call->options);
    free(call->values);
    json_decref(call->json);
}
