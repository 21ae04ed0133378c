#include "suite/suite.h"

#include "plumbline/plugin.h"
#include "plumbline/system.h"

// NULL if `line` is, or if memory runs out.
static const char *add_word(plumb_arena *arena, const char *line, const char *before,
                            const char *text)
{
    const char *word = line ? plumb_shell_word(arena, text) : NULL;
    return word ? plumb_arena_format(arena, "%s%s%s", line, before, word) : NULL;
}

// It names the scene and the shot, since a filter would read their names as a glob.
const char *plumb_suite_approve_command(plumb_arena *arena, const char *program,
                                        const plumb_registry *registry, const plumb_case *result)
{
    const char *line = plumb_shell_word(arena, program ? program : "plumbline");
    line = add_word(arena, line, result->scene_path[0] == '-' ? " approve ./" : " approve ",
                    result->scene_path);
    if (result->shot) {
        line =
            add_word(arena, line, result->shot[0] == '-' ? " --shot=" : " --shot ", result->shot);
    }
    for (size_t i = 0; plumb_registry_plugin(registry, i); i++) {
        line = add_word(arena, line, " --plugin=", plumb_registry_plugin(registry, i));
    }
    return line;
}
