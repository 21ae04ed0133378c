#include "suite/suite.h"

#include "plumbline/plugin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_shell_word(FILE *command, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+-";
    if (*word && word[strspn(word, plain)] == '\0') {
        fputs(word, command);
        return;
    }
    fputc('\'', command);
    for (; *word; word++) {
        if (*word == '\'') {
            fputs("'\\''", command);
        } else {
            fputc(*word, command);
        }
    }
    fputc('\'', command);
}

// It names the scene and the shot, since a filter would read their names as a glob.
const char *plumb_suite_approve_command(plumb_arena *arena, const char *program,
                                        const plumb_registry *registry, const plumb_case *result)
{
    char *text = NULL;
    size_t size = 0;
    FILE *command = open_memstream(&text, &size);
    if (!command) {
        return NULL;
    }
    put_shell_word(command, program ? program : "plumbline");
    fputs(result->scene_path[0] == '-' ? " approve ./" : " approve ", command);
    put_shell_word(command, result->scene_path);
    if (result->shot) {
        fputs(result->shot[0] == '-' ? " --shot=" : " --shot ", command);
        put_shell_word(command, result->shot);
    }
    for (size_t i = 0; plumb_registry_plugin(registry, i); i++) {
        fputs(" --plugin=", command);
        put_shell_word(command, plumb_registry_plugin(registry, i));
    }
    const bool whole = !ferror(command);
    const char *kept = fclose(command) == 0 && whole ? plumb_arena_copy(arena, text, size) : NULL;
    free(text);
    return kept;
}
