// Saving a house, and the command that does it.
#include "generator/generator.h"
#include "pieces/design.h"
#include "plumbline/files.h"
#include "plumbline/png_note.h"

#include <stdlib.h>
#include <string.h>

typedef struct house_saving {
    const char *name;  // may be NULL if there is only one building
    const char *path;  // of a design, or of a picture that carries one
    int width, height; // 0 for the usual size
} house_saving;

static plumb_status find_building(const plumb_shot *shot, const char *name,
                                  const plumb_building **out, plumb_error *err)
{
    const plumb_world *world = plumb_shot_generated(shot, &plumb_world_generator);
    if (!world || world->buildings.count == 0) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the scene has no building to save");
    }
    plumb_known known = {.suggestion.typed = name ? name : ""};
    for (size_t i = 0; i < world->buildings.count; i++) {
        const plumb_building *building = &world->buildings.items[i];
        plumb_known_add(&known, building->name);
        if (name ? strcmp(name, building->name) == 0 : world->buildings.count == 1) {
            *out = building->as_designed;
            return *out ? PLUMB_OK
                        : PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                                     "\"%s\" is made only where the camera sees it; a house, a "
                                     "tower or a works can be saved",
                                     building->name);
        }
    }
    if (!name) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "choose a building with --building: %s",
                          known.list);
    }
    plumb_known_describe(&known, "building", err);
    return PLUMB_ERROR_INPUT;
}

// The picture is drawn from the design's text, so nothing is saved that would not load.
static plumb_status draw_design(plumb_context *context, const char *design,
                                const house_saving *saving, plumb_image **out, plumb_error *err)
{
    json_t *json = plumb_house_scene(json_loads(design, 0, NULL));
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    plumb_scene *scene = NULL;
    plumb_shot *shot = NULL;
    const plumb_shot_options options = {.width = saving->width, .height = saving->height};
    plumb_status status =
        text ? plumb_scene_parse(text, saving->path, &scene, err) : PLUMB_FAIL_MEMORY(err);
    status = status == PLUMB_OK ? plumb_shot_load(context, scene, &options, &shot, err) : status;
    status = status == PLUMB_OK && out ? plumb_shot_render(context, shot, out, err) : status;
    plumb_shot_destroy(shot);
    plumb_scene_destroy(scene);
    free(text);
    return status;
}

// Sets *pieces to their number.
static plumb_status save_house(plumb_context *context, const plumb_shot *shot,
                               const house_saving *saving, size_t *pieces, plumb_error *err)
{
    const plumb_building *building = NULL;
    PLUMB_TRY(find_building(shot, saving->name, &building, err));
    *pieces = building->pieces.count;
    char *text = NULL;
    PLUMB_TRY(plumb_design_text(building, &text, err));
    const bool as_picture = plumb_path_has_extension(saving->path, ".png");
    plumb_image *image = NULL;
    plumb_status status = strlen(text) > PLUMB_MAX_NOTE_SIZE
                              ? PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "a design has at most %d bytes",
                                           PLUMB_MAX_NOTE_SIZE)
                              : draw_design(context, text, saving, as_picture ? &image : NULL, err);
    if (status == PLUMB_OK) {
        const plumb_png_note note = {PLUMB_DESIGN_NOTE, text};
        status = as_picture ? plumb_png_save_with_note(image, note, saving->path, err)
                            : plumb_file_write(saving->path, text, strlen(text), err);
    }
    plumb_image_destroy(image);
    free(text);
    return status;
}

// ---- The command

static const plumb_option output = {
    .name = "--output",
    .alias = "-o",
    .value = "OUT.png",
    .help = "the picture to write; OUT.design.json gets the design alone"};
static const plumb_option building_option = {
    .name = "--building", .value = "NAME", .help = "which one, if the scene has several"};

static plumb_status run(plumb_call *call, plumb_error *err)
{
    house_saving saving = {plumb_call_value(call, &building_option),
                           plumb_call_value(call, &output), 0, 0};
    if (!saving.path || !(plumb_path_has_extension(saving.path, ".png") ||
                          plumb_path_has_extension(saving.path, ".design.json"))) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "house save needs a file to write: -o OUT.png or -o OUT.design.json");
    }
    plumb_loaded_shot loaded;
    size_t pieces = 0;
    plumb_status status =
        plumb_call_load_shot(call, plumb_call_operand(call, 0), false, &loaded, err);
    if (status == PLUMB_OK) {
        saving.width = loaded.options.width;
        saving.height = loaded.options.height;
        status = save_house(loaded.context, loaded.shot, &saving, &pieces, err);
    }
    plumb_unload_shot(&loaded);
    PLUMB_TRY(status);
    call->say(call, "%s: %zu pieces\n", saving.path, pieces);
    const bool failed =
        call->json && json_object_update_new(
                          call->json, json_pack("{so sI}", "output", plumb_json_text(saving.path),
                                                "pieces", (json_int_t)pieces)) != 0;
    return failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
}

const plumb_command plumb_house_save_command = {
    .name = "house save",
    .operands = "SCENE -o OUT.png",
    .operand_count = 1,
    .summary = "save a building as a picture that carries its design",
    .details =
        "Saves a house, tower or works, piece by piece, in a PNG that shows it. That file, or a\n"
        ".design.json design, opens wherever a scene does, and as a building's \"design\".",
    .options = (const plumb_option *const[]){&output, &building_option, &plumb_option_shot,
                                             &plumb_option_set, &plumb_option_size,
                                             PLUMB_CONTEXT_OPTIONS, NULL},
    .run = run,
};
