// The fuzzer of every parser. PLUMB_FUZZ_FILE names where each input is written, and
// PLUMB_FUZZ_SCENE what is then opened: the same file, or a scene that refers to it. So an input
// goes the whole way of a user's file, to the picture.
#include "fuzz/json_mutator.h"
#include "scene/shot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 12,
    // Past this, drawing is honest work that would only slow the search.
    MOST_INDICES = 30000,
    // Drawing takes far longer than loading, so one input in this many is drawn.
    DRAWN_ONE_IN = 4,
    FIRST_INPUTS = 900,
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
static plumb_context *widest, *baseline;
static const char *file_path, *scene_path;
static size_t tried, loaded;

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "fuzz: %s\n", what);
        abort();
    }
}

static bool is_quick_to_draw(const plumb_frame *frame)
{
    double indices = 0;
    for (size_t i = 0; i < frame->draw_count; i++) {
        const plumb_draw *draw = &frame->draws[i];
        indices += (double)draw->mesh->index_count * plumb_draw_copies(draw);
    }
    // An endless loop takes seconds to meet its limit.
    for (size_t i = 0; i < frame->material_count; i++) {
        const plumb_prepared *shader = &frame->materials[i].prepared;
        indices += shader->loops_in_vertex || shader->loops_in_pixel ? MOST_INDICES : 0;
    }
    return indices < MOST_INDICES;
}

static void require_explained(plumb_status status, const plumb_error *err)
{
    require(status == PLUMB_OK || status == PLUMB_ERROR_MEMORY || strchr(err->message, '/'),
            err->message);
}

static void renew(plumb_context **context, plumb_isa isa)
{
    plumb_context_destroy(*context);
    require(plumb_context_create(registry, &(plumb_context_options){1, isa}, context, NULL) ==
                PLUMB_OK,
            "no context");
}

static void draw(const plumb_shot *shot)
{
    plumb_image *images[2] = {0};
    plumb_error err = {""};
    require_explained(plumb_shot_render(widest, shot, &images[0], &err), &err);
    require(!images[0] || (plumb_shot_render(baseline, shot, &images[1], NULL) == PLUMB_OK &&
                           memcmp(images[0]->pixels, images[1]->pixels, 4 * SIZE * SIZE) == 0),
            "the picture depends on the instruction set");
    plumb_image_destroy(images[0]);
    plumb_image_destroy(images[1]);
}

static void try_scene(const plumb_scene *scene, size_t choice)
{
    const size_t shots = plumb_scene_shot_count(scene);
    const plumb_shot_options options = {.shot = shots ? plumb_scene_shot_name(scene, choice % shots)
                                                      : NULL,
                                        .width = SIZE,
                                        .height = SIZE};
    plumb_shot *shot = NULL;
    plumb_error err = {""};
    require_explained(plumb_shot_load(widest, scene, &options, &shot, &err), &err);
    loaded += shot != NULL;
    if (shot && plumb_hash((uint32_t)choice, 0) % DRAWN_ONE_IN == 0 &&
        is_quick_to_draw(&shot->frame)) {
        draw(shot);
    }
    plumb_shot_destroy(shot);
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
    renew(&baseline, PLUMB_ISA_BASELINE);
    return 0;
}

// Beyond the sanitizers: a refusal names a file, and a picture is the same at each width of lanes.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = fopen(file_path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0,
            "cannot write the input");
    // A context would remember the input, unless that is a scene or a design. Those gain most from
    // its other assets.
    if (!widest || !plumb_path_has_extension(file_path, ".json")) {
        renew(&widest, PLUMB_ISA_BEST);
    }
    plumb_scene *scene = NULL;
    plumb_error err = {""};
    require_explained(plumb_scene_open(scene_path, &scene, &err), &err);
    if (scene) {
        try_scene(scene, size);
    }
    plumb_scene_destroy(scene);
    require(++tried < FIRST_INPUTS || loaded > 0, "no seed loads, so the search is futile");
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
