// The exchange with Godot is two files in a copy of the project: job.json for the add-on's
// runner.gd, and its result.json. The add-on writes the snapshots itself.
#include "import/job.h"

#include "base/paths.h"
#include "base/process.h"
#include "gpu/godot/launch.h"
#include "import/copy.h"
#include "plumbline/files.h"

#include <stdlib.h>

// Past this many frames Godot quits, even if a script has died or waits for ever.
#define MOST_FRAMES "20000"

static plumb_status write_job(plumb_launch *launch, const plumb_import_job *given, plumb_error *err)
{
    const char *here = plumb_arena_format(launch->arena, "%s.", given->prefix);
    const char *folder = here ? plumb_path_locate(launch->arena, here) : NULL;
    if (!folder) {
        return PLUMB_FAIL_MEMORY(err);
    }
    json_t *json = json_pack("{ss ss ss sO}", "project", given->project, "folder", folder,
                             "user_folder", PLUMB_USER_FOLDER, "recipe", given->recipe);
    if (!json) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: Godot needs paths in UTF-8", folder);
    }
    char *text = json_dumps(json, 0);
    const plumb_status status =
        plumb_launch_write(launch, PLUMB_ADD_ON_FOLDER "job.json", text, err);
    free(text);
    json_decref(json);
    return status;
}

static plumb_status run_in_copy(plumb_launch *launch, const plumb_import_job *given,
                                json_t **result, plumb_error *err)
{
    static const char *const editor[] = {"--headless", "--import", NULL};
    static const char runner[] = PLUMB_ADD_ON_FOLDER "runner.gd";
    static const char *const game[] = {
        "--rendering-method", "forward_plus", "--audio-driver", "Dummy", "--fixed-fps", "60",
        "--quit-after",       MOST_FRAMES,    "--script",       runner,  NULL};
    bool needs_editor = false;
    PLUMB_TRY(
        plumb_project_copy(launch->arena, given->project, launch->project, &needs_editor, err));
    PLUMB_TRY(plumb_launch_install_add_on(launch, err));
    PLUMB_TRY(write_job(launch, given, err));
    PLUMB_TRY(needs_editor ? plumb_launch_run(launch, editor, err) : PLUMB_OK);
    PLUMB_TRY(plumb_launch_run(launch, game, err));
    const char *path =
        plumb_arena_format(launch->arena, "%s/" PLUMB_ADD_ON_FOLDER "result.json", launch->project);
    if (!path) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_bytes text;
    const bool answered = plumb_file_read(launch->arena, path, &text, NULL) == PLUMB_OK;
    *result = answered ? json_loadb(text.data, text.size, 0, NULL) : NULL;
    if (!*result) {
        return plumb_launch_explain_silence(launch, err);
    }
    const char *error = plumb_json_text_at(*result, "error");
    return *error ? PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: nothing was written: %s",
                               plumb_json_text_at(given->recipe, "from"), error)
                  : PLUMB_OK;
}

plumb_status plumb_import_job_run(plumb_arena *arena, const char *program,
                                  const plumb_import_job *given, json_t **result, plumb_error *err)
{
    *result = NULL;
    plumb_temporary_folder copy;
    PLUMB_TRY(plumb_temporary_folder_create(arena, &copy, err));
    plumb_launch launch = {.arena = arena, .program = program, .project = copy.path};
    const plumb_status status = run_in_copy(&launch, given, result, err);
    plumb_temporary_folder_remove(copy);
    return status;
}
