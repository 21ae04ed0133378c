// The fuzzer of every parser. PLUMB_FUZZ_FILE names where each input is written, and
// PLUMB_FUZZ_SCENE what is then opened: the same file, or a scene that refers to it. So an input
// goes the whole way of a user's file, to the picture.
#include "fuzz/json_mutator.h"
#include "gdshader/loader.h"
#include "scene/shot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 12,
    // Past this, drawing is honest work that would only slow the search.
    MOST_INDICES = 30000,
};

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed);
// NOLINTEND(readability-identifier-naming)

static plumb_registry *registry;
static const char *file_path, *scene_path;

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "fuzz: %s\n", what);
        abort();
    }
}

static bool has_loops(const plumb_material *material)
{
    const vm_program *program =
        plumb_gd_layout_of(material->shader) ? material->prepared.data : NULL;
    size_t loops = 0;
    for (gd_stage stage = 0; program && stage < GD_STAGE_COUNT; stage++) {
        loops += program->stages[stage].loop_count;
    }
    return loops > 0;
}

static bool is_quick_to_draw(const plumb_frame *frame)
{
    double indices = 0;
    for (size_t i = 0; i < frame->draw_count; i++) {
        const plumb_draw *draw = &frame->draws[i];
        indices += (double)draw->mesh->index_count * (draw->instances ? draw->instance_count : 1);
    }
    // An endless loop takes seconds to meet its limit.
    for (size_t i = 0; i < frame->material_count; i++) {
        indices += has_loops(&frame->materials[i]) ? MOST_INDICES : 0;
    }
    return indices < MOST_INDICES;
}

static plumb_image *draw(const plumb_scene *scene, plumb_isa isa, size_t choice)
{
    const size_t shots = plumb_scene_shot_count(scene);
    const plumb_shot_options options = {.shot = shots ? plumb_scene_shot_name(scene, choice % shots)
                                                      : NULL,
                                        .width = SIZE,
                                        .height = SIZE};
    plumb_context *context = NULL;
    plumb_shot *shot = NULL;
    plumb_image *image = NULL;
    plumb_error err = {""};
    plumb_status status =
        plumb_context_create(registry, &(plumb_context_options){1, isa}, &context, &err);
    status = status == PLUMB_OK ? plumb_shot_load(context, scene, &options, &shot, &err) : status;
    if (status == PLUMB_OK && is_quick_to_draw(&shot->frame)) {
        status = plumb_shot_render(context, shot, &image, &err);
    }
    require(status == PLUMB_OK || strchr(err.message, '/') || status == PLUMB_ERROR_MEMORY,
            err.message);
    plumb_shot_destroy(shot);
    plumb_context_destroy(context);
    return image;
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    file_path = getenv("PLUMB_FUZZ_FILE");   // NOLINT(concurrency-mt-unsafe): no thread yet
    scene_path = getenv("PLUMB_FUZZ_SCENE"); // NOLINT(concurrency-mt-unsafe)
    require(file_path && scene_path, "run this through ./dev fuzz");
    require(plumb_registry_create(&registry, NULL) == PLUMB_OK &&
                plumb_register_reference(registry, NULL) == PLUMB_OK &&
                plumb_register_gdshader(registry, NULL) == PLUMB_OK,
            "no registry");
    return 0;
}

// Beyond the sanitizers: a refusal names a file, and a picture is the same at each width of lanes.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = fopen(file_path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0,
            "cannot write the input");
    plumb_scene *scene = NULL;
    plumb_error err = {""};
    if (plumb_scene_open(scene_path, &scene, &err) != PLUMB_OK) {
        require(strchr(err.message, '/'), err.message);
        return 0;
    }
    plumb_image *widest = draw(scene, PLUMB_ISA_BEST, size);
    plumb_image *baseline = widest ? draw(scene, PLUMB_ISA_BASELINE, size) : NULL;
    require(!widest || (baseline && memcmp(widest->pixels, baseline->pixels, 4 * SIZE * SIZE) == 0),
            "the picture depends on the instruction set");
    plumb_image_destroy(widest);
    plumb_image_destroy(baseline);
    plumb_scene_destroy(scene);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const size_t changed = seed % 4 ? mutate_json(data, size, NULL, 0, seed, data, room) : 0;
    return changed ? changed : LLVMFuzzerMutate(data, size, room);
}

static size_t line_start(const uint8_t *text, size_t at)
{
    while (at > 0 && text[at - 1] != '\n') {
        at--;
    }
    return at;
}

// What is not JSON gets a line of the second input among its own.
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t room, unsigned seed)
{
    const size_t grafted = mutate_json(first, first_size, second, second_size, seed, out, room);
    if (grafted || first_size == 0 || second_size == 0) {
        return grafted;
    }
    const size_t cut = line_start(first, plumb_hash(seed, 0) % first_size);
    const size_t start = line_start(second, plumb_hash(seed, 1) % second_size);
    const uint8_t *end = memchr(second + start, '\n', second_size - start);
    const size_t length = end ? (size_t)(end + 1 - second) - start : second_size - start;
    if (first_size + length > room) {
        return 0;
    }
    memcpy(out, first, cut);
    memcpy(out + cut, second + start, length);
    memcpy(out + cut + length, first + cut, first_size - cut);
    return first_size + length;
}
