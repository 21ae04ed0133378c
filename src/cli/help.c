#include "cli.h"
#include "plumbline/text.h"

#include <stdio.h>

const char cli_description[] =
    "Plumbline renders scenes to the same pixels on every machine, and compares them with\n"
    "golden images.";
const char cli_exit_statuses[] =
    "Exit status: 0 same or passed, 1 different or failed, 2 could not do it.";

const char *cli_second_word(const plumb_command *command, const char *first)
{
    const char *rest = plumb_after_prefix(command->name, first);
    return rest && *rest == ' ' ? rest + 1 : NULL;
}

static void print_summary(const plumb_command *command)
{
    enum {
        COLUMN = 33
    };
    const int width = printf("  %s %s", command->name, command->operands);
    const bool fits = width + 2 <= COLUMN;
    printf("%s%*s%s\n", fits ? "" : "\n", fits ? COLUMN - width : COLUMN, "", command->summary);
}

void cli_print_overview(const plumb_registry *registry, const char *group)
{
    printf("%s\n\nUsage: plumbline COMMAND [OPTION]...\n\nCommands:\n", cli_description);
    for (size_t i = 0; plumb_registry_command(registry, i); i++) {
        const plumb_command *command = plumb_registry_command(registry, i);
        if (!group || cli_second_word(command, group)) {
            print_summary(command);
        }
    }
    printf("\n\"plumbline COMMAND --help\" describes a command, and \"plumbline --version\" this "
           "build.\n%s\n",
           cli_exit_statuses);
}

static void print_option(const plumb_option *option)
{
    int width = printf("  %s%s%s", option->alias ? option->alias : "", option->alias ? ", " : "",
                       option->name);
    width += option->value ? printf(" %s", option->value) : 0;
    printf("%*s%s%s\n", width < 22 ? 24 - width : 2, "", option->help,
           option->repeats ? " (repeatable)" : "");
}

void cli_print_help(const plumb_command *command)
{
    printf("Usage: plumbline %s %s [OPTION]...\n\n%s\n\nOptions:\n", command->name,
           command->operands, command->details);
    for (const plumb_option *const *option = command->options; *option; option++) {
        print_option(*option);
    }
    for (const plumb_option *const *option = cli_common_options; *option; option++) {
        print_option(*option);
    }
    printf("\n%s\n", cli_exit_statuses);
}
