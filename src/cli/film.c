#include "plumbline/film.h"

#include "cli.h"
#include "plumbline/arena.h"
#include "plumbline/text.h"

#include <string.h>

static const plumb_option output = {
    .name = "--output",
    .alias = "-o",
    .value = "FOLDER",
    .help = "receives frame-00000.png... and film.png; OUT.png gets the animation alone"};

static plumb_status report(plumb_call *call, const plumb_shot *shot,
                           const plumb_film_options *options, const plumb_check_result *checks,
                           plumb_error *err)
{
    const plumb_film film = plumb_shot_film(shot);
    call->say(call, "%s: %d frame%s at %g a second\n", options->animation_path, film.frame_count,
              plumb_plural(film.frame_count), film.fps);
    if (call->json) {
        PLUMB_TRY(cli_json_merge(call->json,
                                 json_pack("{so so si sf s[]}", "animation",
                                           plumb_json_text(options->animation_path), "folder",
                                           plumb_json_text(options->frames_folder), "frames",
                                           film.frame_count, "fps", film.fps, "checks"),
                                 err));
    }
    for (size_t i = 0; i < plumb_shot_check_count(shot); i++) {
        PLUMB_TRY(cli_report_check(call, &checks[i], err));
    }
    return PLUMB_OK;
}

static plumb_status shoot(plumb_call *call, const plumb_loaded_shot *loaded,
                          plumb_film_options options, plumb_arena *arena, plumb_error *err)
{
    plumb_check_result *checks =
        PLUMB_NEW(arena, plumb_check_result, plumb_shot_check_count(loaded->shot) + 1);
    if (!checks) {
        return PLUMB_FAIL_MEMORY(err);
    }
    cli_progress progress = cli_progress_start();
    progress.noun = "frames";
    options.progress = cli_progress_update;
    options.user = &progress;
    const plumb_status status =
        plumb_film_write(loaded->context, loaded->shot, &options, checks, err);
    cli_progress_end(&progress);
    PLUMB_TRY(status);
    return report(call, loaded->shot, &options, checks, err);
}

static plumb_status choose_files(const char *path, plumb_arena *arena, plumb_film_options *out,
                                 plumb_error *err)
{
    static const char *const formats[] = {".gif",  ".jpg", ".jpeg", ".mp4", ".webm",
                                          ".webp", ".avi", ".mov",  ".mkv"};
    if (!path) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "film needs somewhere to write: -o FOLDER or -o OUT.png");
    }
    const char *dot = strrchr(path, '.'), *extension = dot ? dot : "";
    for (size_t i = 0; i < PLUMB_COUNT(formats); i++) {
        PLUMB_TRY(plumb_same_name(extension, formats[i]) ? plumb_check_png_name(path, err)
                                                         : PLUMB_OK);
    }
    if (plumb_same_name(extension, ".png") || plumb_same_name(extension, ".apng")) {
        out->animation_path = path;
        return PLUMB_OK;
    }
    const int length = (int)strlen(path) - (path[strlen(path) - 1] == '/');
    out->frames_folder = plumb_arena_format(arena, "%.*s", length, path);
    out->animation_path = plumb_arena_format(arena, "%.*s/film.png", length, path);
    return out->frames_folder && out->animation_path ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    plumb_arena arena = {0};
    plumb_film_options options = {0};
    plumb_loaded_shot loaded = {0};
    plumb_status status = choose_files(plumb_call_value(call, &output), &arena, &options, err);
    if (status == PLUMB_OK) {
        status = plumb_call_load_shot(call, plumb_call_operand(call, 0),
                                      plumb_call_value(call, &plumb_option_originals) != NULL,
                                      &loaded, err);
    }
    if (status == PLUMB_OK) {
        status = shoot(call, &loaded, options, &arena, err);
    }
    plumb_unload_shot(&loaded);
    plumb_arena_free(&arena);
    return status;
}

const plumb_command cli_film = {
    .name = "film",
    .operands = "SCENE -o FOLDER",
    .operand_count = 1,
    .summary = "draw a scene's frames and an animated PNG",
    .details = "Draws every frame of a scene's \"film\", and holds each to the scene's checks.",
    .options = (const plumb_option *const[]){&output, &plumb_option_shot, &plumb_option_view,
                                             &plumb_option_size, &plumb_option_set,
                                             &plumb_option_originals, PLUMB_CONTEXT_OPTIONS, NULL},
    .refused = (const plumb_option *const[]){&plumb_option_frame, NULL},
    .refusal = "a film has all its frames; render draws one",
    .run = run,
};
