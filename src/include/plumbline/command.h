// Commands of the `plumbline` program. Its own are of this form, and a registry can hold more.
#ifndef PLUMBLINE_COMMAND_H
#define PLUMBLINE_COMMAND_H

#include "plumbline/json.h"
#include "plumbline/scene.h"

typedef struct plumb_option {
    const char *name;  // with its dashes
    const char *alias; // a short form, or NULL
    const char *value; // what the help calls its value; NULL if it takes none
    const char *help;
    bool repeats;
} plumb_option;

typedef struct plumb_call plumb_call;

typedef struct plumb_command {
    const char *name;     // one word, or two as in "bake detail"
    const char *operands; // for the help
    size_t operand_count;
    size_t optional_operands; // how many of the last may be left out
    bool last_operand_repeats;
    const char *summary, *details;
    const plumb_option *const *options; // ends with NULL, as does `refused`
    const plumb_option *const *refused; // options of other commands, with a reason not to be here
    const char *refusal;
    // An error ends the program with status 2.
    plumb_status (*run)(plumb_call *call, plumb_error *err);
} plumb_command;

struct plumb_call {
    const char *program; // as the user typed it
    const plumb_command *command;
    const plumb_registry *registry;
    // The arguments, with those of one option together and in order. An operand's option is NULL.
    const plumb_option **options;
    const char **values;
    size_t count;
    json_t *json; // under --json, the object to fill in place of speaking; otherwise NULL
    bool failed;  // a command sets it for status 1
    // Shows the user some text, unless they asked for JSON.
    void (*say)(const plumb_call *call, const char *format, ...) PLUMB_PRINTF(2, 3);
};

// Keeps the pointer, which must outlive the registry. A name that is taken is an error.
plumb_status plumb_registry_add_command(plumb_registry *registry, const plumb_command *command,
                                        plumb_error *err);

// In the order in which they were added. NULL past the last.
const plumb_command *plumb_registry_command(const plumb_registry *registry, size_t index);

// All the values of an option, or the operands for NULL.
const char *const *plumb_call_values(const plumb_call *call, const plumb_option *option,
                                     size_t *count);
const char *plumb_call_operand(const plumb_call *call, size_t index);

// NULL if the option was not given. One that takes no value has an empty one.
const char *plumb_call_value(const plumb_call *call, const plumb_option *option);

// Reads a value that is `count` whole numbers from 1 to `max` with `separator` between them.
// Leaves `out` alone if the option was not given.
plumb_status plumb_call_numbers(const plumb_call *call, const plumb_option *option, char separator,
                                int max, int count, int *out, plumb_error *err);

// Refuses a name that promises another format than PNG.
plumb_status plumb_check_png_name(const char *path, plumb_error *err);

// ---- The options of every command that reads a scene

extern const plumb_option plumb_option_shot, plumb_option_view, plumb_option_size, plumb_option_set;
extern const plumb_option plumb_option_frame;
extern const plumb_option plumb_option_threads, plumb_option_isa, plumb_option_originals;
#define PLUMB_SHOT_OPTIONS                                                                         \
    &plumb_option_shot, &plumb_option_frame, &plumb_option_view, &plumb_option_size,               \
        &plumb_option_set
#define PLUMB_CONTEXT_OPTIONS &plumb_option_threads, &plumb_option_isa

plumb_status plumb_call_context_options(const plumb_call *call, plumb_context_options *out,
                                        plumb_error *err);

plumb_status plumb_call_shot_options(const plumb_call *call, plumb_shot_options *out,
                                     plumb_error *err);

typedef struct plumb_loaded_shot {
    plumb_scene *scene;
    plumb_context *context;
    plumb_shot_options options;
    plumb_shot *shot;
} plumb_loaded_shot;

// Loads the shot that those options ask of the scene at `path`. Unload it whatever the status.
plumb_status plumb_call_load_shot(const plumb_call *call, const char *path, bool originals,
                                  plumb_loaded_shot *out, plumb_error *err);
void plumb_unload_shot(plumb_loaded_shot *loaded);

#endif
