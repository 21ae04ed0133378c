// The exchange with Godot goes through a temporary project: the scripts, and N.json for each shot.
// run.gd answers with N.png for each and one results.json.
#include "gpu/godot/godot.h"

#include "base/built_in.h"
#include "base/process.h"
#include "gpu/godot/launch.h"
#include "gpu/godot/portable.h"
#include "plumbline/json.h"
#include "plumbline/text.h"
#include "scene/shot.h"

#include <stdlib.h>
#include <string.h>

extern const plumb_embedded_file plumb_godot_scripts[];

enum {
    // More than run.gd needs for a shot. Past them Godot quits, even if the script has died.
    FRAMES_FOR_A_SHOT = 16,
};

struct plumb_godot {
    plumb_arena arena;
    plumb_temporary_folder project;
    plumb_launch launch;
    plumb_porter porter;
    size_t shot_count;
    json_t *results;
};

static plumb_status make_project(plumb_godot *godot, plumb_error *err)
{
    godot->porter.pictures = json_object();
    if (!godot->porter.pictures) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_temporary_folder_create(&godot->arena, &godot->project, err));
    godot->launch.project = godot->porter.folder = godot->project.path;
    PLUMB_TRY(plumb_launch_install_add_on(&godot->launch, err));
    for (const plumb_embedded_file *file = plumb_godot_scripts; file->name; file++) {
        PLUMB_TRY(plumb_launch_write(&godot->launch, file->name, file->text, err));
    }
    return plumb_built_in_unpack(&godot->arena, godot->porter.folder, err);
}

plumb_status plumb_godot_open(const char *program, const plumb_registry *registry,
                              plumb_godot **out, plumb_error *err)
{
    *out = NULL;
    plumb_godot *godot = malloc(sizeof *godot);
    if (!godot) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *godot = (plumb_godot){.launch = {.arena = &godot->arena, .program = program},
                           .porter.registry = registry};
    const plumb_status status = make_project(godot, err);
    if (status == PLUMB_OK) {
        *out = godot;
    } else {
        plumb_godot_close(godot);
    }
    return status;
}

plumb_status plumb_godot_add(plumb_godot *godot, const plumb_shot *shot, size_t *ticket,
                             plumb_error *err)
{
    const char *beside = plumb_path_beside(&godot->arena, shot->path, ".");
    const char *path = beside ? plumb_path_absolute(&godot->arena, beside) : NULL;
    if (!path) {
        return plumb_fail_with_errno(shot->path, "find its folder", err);
    }
    json_t *scene = NULL;
    PLUMB_TRY(plumb_portable_scene(&godot->porter, shot, &scene, err));
    json_t *job = json_pack("{ss so}", "folder", path, "scene", scene);
    char *text = json_dumps(job, JSON_COMPACT);
    const plumb_status status = plumb_launch_write(
        &godot->launch, plumb_arena_format(&godot->arena, "%zu.json", godot->shot_count), text,
        err);
    free(text);
    json_decref(job);
    *ticket = godot->shot_count;
    godot->shot_count += status == PLUMB_OK;
    return status;
}

plumb_status plumb_godot_run(plumb_godot *godot, plumb_error *err)
{
    const char *folder = godot->porter.folder;
    const char *results = plumb_arena_format(&godot->arena, "%s/results.json", folder);
    const char *frames =
        plumb_arena_format(&godot->arena, "%zu", (godot->shot_count + 1) * FRAMES_FOR_A_SHOT);
    if (!results || !frames) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const char *const arguments[] = {"--quit-after", frames, "--script", "run.gd", NULL};
    PLUMB_TRY(plumb_launch_run(&godot->launch, arguments, err));
    json_decref(godot->results);
    plumb_bytes text;
    const bool answered = plumb_file_read(&godot->arena, results, &text, NULL) == PLUMB_OK;
    godot->results = answered ? json_loadb(text.data, text.size, 0, NULL) : NULL;
    if (!godot->results ||
        json_array_size(json_object_get(godot->results, "shots")) != godot->shot_count) {
        return plumb_launch_explain_silence(&godot->launch, err);
    }
    return PLUMB_OK;
}

plumb_godot_build plumb_godot_get_build(const plumb_godot *godot)
{
    return (plumb_godot_build){
        .version = plumb_json_text_at(godot->results, "version"),
        .renderer = plumb_json_text_at(godot->results, "renderer"),
        .adapter = plumb_json_text_at(godot->results, "adapter"),
        .software = json_is_true(json_object_get(godot->results, "software")),
    };
}

bool plumb_godot_is_modelled(const char *versions)
{
    return (plumb_after_prefix(versions, "Godot 4.6.") ||
            plumb_after_prefix(versions, "Godot 4.6-")) &&
           !strstr(versions, ", mobile,") && !strstr(versions, ", gl_compatibility,");
}

static plumb_status read_picture(const plumb_godot *godot, size_t ticket, plumb_arena *arena,
                                 plumb_bytes *out, plumb_error *err)
{
    const json_t *result = json_array_get(json_object_get(godot->results, "shots"), ticket);
    if (*plumb_json_text_at(result, "lacks")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED, "%s", plumb_json_text_at(result, "lacks"));
    }
    if (*plumb_json_text_at(result, "error")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "Godot reports: %s",
                          plumb_json_text_at(result, "error"));
    }
    const char *path = plumb_arena_format(arena, "%s/%zu.png", godot->porter.folder, ticket);
    return path ? plumb_file_read(arena, path, out, err) : PLUMB_FAIL_MEMORY(err);
}

plumb_status plumb_godot_get_picture(const plumb_godot *godot, size_t ticket, plumb_image **out,
                                     plumb_error *err)
{
    *out = NULL;
    plumb_arena arena = {0};
    plumb_bytes png = {0};
    plumb_status status = read_picture(godot, ticket, &arena, &png, err);
    if (status == PLUMB_OK) {
        status = plumb_image_decode(png.data, png.size, "Godot's picture", out, err);
    }
    plumb_arena_free(&arena);
    return status;
}

plumb_status plumb_godot_save_picture(const plumb_godot *godot, size_t ticket, const char *path,
                                      plumb_error *err)
{
    plumb_arena arena = {0};
    plumb_bytes png = {0};
    plumb_status status = read_picture(godot, ticket, &arena, &png, err);
    if (status == PLUMB_OK) {
        status = plumb_file_write(path, png.data, png.size, err);
    }
    plumb_arena_free(&arena);
    return status;
}

void plumb_godot_close(plumb_godot *godot)
{
    if (!godot) {
        return;
    }
    plumb_temporary_folder_remove(godot->project);
    json_decref(godot->porter.pictures);
    json_decref(godot->results);
    plumb_arena_free(&godot->arena);
    free(godot);
}
