// Options are spelt in full: with abbreviations, as getopt_long has them, each new option could
// break someone's script.
#include "cli.h"

#include <stdlib.h>
#include <string.h>

const cli_option cli_json = {.name = "--json", .help = "print one JSON object and nothing else"};
const cli_option cli_help = {.name = "--help", .alias = "-h", .help = "print this help"};

static bool is_spelt(const char *name, const char *typed, size_t length)
{
    return name && strlen(name) == length && strncmp(name, typed, length) == 0;
}

static const cli_option *find_in(const cli_option *const *options, const char *typed, size_t length)
{
    for (; options && *options; options++) {
        if (is_spelt((*options)->name, typed, length) ||
            is_spelt((*options)->alias, typed, length)) {
            return *options;
        }
    }
    return NULL;
}

static plumb_status find_option(const cli_command *command, const char *typed, size_t length,
                                const cli_option **out, plumb_error *err)
{
    static const cli_option *const common[] = {&cli_json, &cli_help, NULL};
    *out = find_in(command->options, typed, length);
    *out = *out ? *out : find_in(common, typed, length);
    if (*out) {
        return PLUMB_OK;
    }
    if (find_in(command->refused, typed, length)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s refuses %.*s: %s", command->name, (int)length,
                          typed, command->refusal);
    }
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                      "%s has no option %.*s; \"plumbline %s --help\" lists its options",
                      command->name, (int)length, typed, command->name);
}

static void add_argument(cli_call *call, const cli_option *option, const char *value)
{
    size_t count = 0;
    const char *const *group = cli_values(call, option, &count);
    const size_t place = group ? (size_t)(group - call->values) + count : call->count;
    for (size_t i = call->count++; i > place; i--) {
        call->options[i] = call->options[i - 1];
        call->values[i] = call->values[i - 1];
    }
    call->options[place] = option;
    call->values[place] = value;
}

// Reads the option at *cursor, and leaves that at the last argument used.
static plumb_status parse_option(cli_call *call, char ***cursor, char **end, plumb_error *err)
{
    const char *typed = **cursor;
    const size_t length = strcspn(typed, "=");
    const cli_option *option = NULL;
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
    if (option->value && !option->repeats && cli_value(call, option)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s is given twice", option->name);
    }
    add_argument(call, option, value ? value : "");
    return PLUMB_OK;
}

// Where an operand's word starts in the usage line.
static const char *operand_name(const cli_command *command, size_t index)
{
    const char *name = command->operands;
    for (size_t i = 0; i < index && i + 1 < command->operand_count; i++) {
        name += strcspn(name, " ");
        name += strspn(name, " [");
    }
    return name;
}

static plumb_status check_operands(const cli_call *call, plumb_error *err)
{
    const cli_command *command = call->command;
    size_t count = 0;
    const char *const *operands = cli_values(call, NULL, &count);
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

plumb_status cli_parse(cli_call *call, int count, char **arguments, plumb_error *err)
{
    call->options = calloc((size_t)count + 1, sizeof(const cli_option *));
    call->values = calloc((size_t)count + 1, sizeof(const char *));
    if (!call->options || !call->values) {
        return PLUMB_FAIL_MEMORY(err);
    }
    bool operands_only = false;
    for (char **cursor = arguments; cursor < arguments + count; cursor++) {
        if (operands_only || (*cursor)[0] != '-') {
            add_argument(call, NULL, *cursor);
        } else if (strcmp(*cursor, "--") == 0) {
            operands_only = true;
        } else {
            PLUMB_TRY(parse_option(call, &cursor, arguments + count, err));
        }
    }
    return cli_value(call, &cli_help) ? PLUMB_OK : check_operands(call, err);
}

void cli_call_free(cli_call *call)
{
    free(call->options);
    free(call->values);
    json_decref(call->json);
}

const char *const *cli_values(const cli_call *call, const cli_option *option, size_t *count)
{
    const char *const *first = NULL;
    *count = 0;
    for (size_t i = 0; i < call->count; i++) {
        if (call->options[i] == option) {
            first = first ? first : &call->values[i];
            ++*count;
        }
    }
    return first;
}

const char *cli_operand(const cli_call *call, size_t index)
{
    size_t count = 0;
    const char *const *operands = cli_values(call, NULL, &count);
    return index < count ? operands[index] : NULL;
}

const char *cli_value(const cli_call *call, const cli_option *option)
{
    size_t count = 0;
    const char *const *values = cli_values(call, option, &count);
    return values ? values[0] : NULL;
}

plumb_status cli_numbers(const cli_call *call, const cli_option *option, char separator, int max,
                         int count, int *out, plumb_error *err)
{
    const char *value = cli_value(call, option);
    const char *cursor = value;
    for (int i = 0; value && i < count; i++) {
        char *end = NULL;
        const long number = strtol(cursor, &end, 10);
        if (number < 1 || number > max || *end != (i + 1 < count ? separator : '\0')) {
            return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s %s: expected %s, %s from 1 to %d",
                              option->name, value, option->value,
                              count > 1 ? "whole numbers" : "a whole number", max);
        }
        out[i] = (int)number;
        cursor = end + 1;
    }
    return PLUMB_OK;
}
