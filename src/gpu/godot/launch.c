#include "gpu/godot/launch.h"

#include "base/folders.h"
#include "base/process.h"

#include <string.h>

#define LOG_NAME ".plumbline.log"

extern const plumb_embedded_file plumb_add_on_scripts[];

enum {
    QUOTED_LOG_BYTES = 600,
    MOST_ARGUMENTS = 16,
};

static const char *program_of(const plumb_launch *launch)
{
    return launch->program ? launch->program : "godot";
}

plumb_status plumb_launch_write(const plumb_launch *launch, const char *name, const char *text,
                                plumb_error *err)
{
    const char *path =
        name ? plumb_arena_format(launch->arena, "%s/%s", launch->project, name) : NULL;
    if (!path || !text) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_folder_make_for(path, err));
    return plumb_file_write(path, text, strlen(text), err);
}

plumb_status plumb_launch_install_add_on(const plumb_launch *launch, plumb_error *err)
{
    for (const plumb_embedded_file *file = plumb_add_on_scripts; file->name; file++) {
        const char *name = plumb_arena_format(launch->arena, PLUMB_ADD_ON_FOLDER "%s", file->name);
        PLUMB_TRY(plumb_launch_write(launch, name, file->text, err));
    }
    return PLUMB_OK;
}

plumb_status plumb_launch_run(plumb_launch *launch, const char *const *arguments, plumb_error *err)
{
    const char *log = plumb_arena_format(launch->arena, "%s/" LOG_NAME, launch->project);
    if (!log) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const char *all[MOST_ARGUMENTS + 1] = {program_of(launch), "--path", launch->project};
    for (size_t i = 3; *arguments && i < MOST_ARGUMENTS; i++) {
        all[i] = *arguments++;
    }
    const plumb_process process = {
        .arguments = all,
        // On Mesa's CPU driver, optimising a lit shader takes far longer than the drawing it saves.
        .settings = (const char *[]){"GALLIVM_PERF=nopt", NULL},
        .output = log,
        .errors = log,
    };
    const plumb_status status = plumb_process_run(&process, &launch->exit_status, err);
    if (status == PLUMB_ERROR_NOT_FOUND) {
        return PLUMB_FAIL(err, status,
                          "%s: no such program; put Godot 4.6 on the PATH, or give it with --godot",
                          program_of(launch));
    }
    return status;
}

plumb_status plumb_launch_explain_silence(const plumb_launch *launch, plumb_error *err)
{
    const char *log = plumb_arena_format(launch->arena, "%s/" LOG_NAME, launch->project);
    plumb_bytes output;
    PLUMB_TRY(log ? plumb_file_read(launch->arena, log, &output, err) : PLUMB_FAIL_MEMORY(err));
    const char *end = output.data + output.size;
    const char *tail =
        output.size > QUOTED_LOG_BYTES ? strchr(end - QUOTED_LOG_BYTES, '\n') : output.data;
    return PLUMB_FAIL(err, PLUMB_ERROR_IO,
                      "%s ended with status %d and drew nothing. It must be Godot 4.6, with a "
                      "display (xvfb-run gives one) and a Vulkan driver. Its last words:\n%s",
                      program_of(launch), launch->exit_status, tail ? tail : "");
}
