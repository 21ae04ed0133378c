// Times frames beside llvmpipe, and a .gdshader beside its port. See docs/performance.md.
#include "bench/peer.h"
#include "bench/timing.h"
#include "bench/verdict.h"
#include "plumbline/scene.h"
#include "scene/lookup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOM_SCENE PLUMB_SOURCE_DIR "/tests/bench/room.scene.json"
#define DECALS_SCENE PLUMB_SOURCE_DIR "/tests/bench/decals.scene.json"

typedef struct bench {
    plumb_context_options options;
    plumb_shot_options shot;
    const char *only; // a row's name, or NULL for all
    plumb_context *context;
    const plumb_lighting_model *model;
    plumb_gl *peer;
    plumb_error err;
} bench;

static bool wanted(const bench *b, const char *row)
{
    return !b->only || strcmp(b->only, row) == 0;
}

static plumb_status time_frame(bench *b, const plumb_shot *shot, double *milliseconds)
{
    plumb_image *image = NULL;
    const double start = milliseconds_now();
    PLUMB_TRY(plumb_shot_render(b->context, shot, &image, &b->err));
    *milliseconds = milliseconds_now() - start;
    plumb_image_destroy(image);
    return PLUMB_OK;
}

static double time_peer(peer_target target)
{
    const double start = milliseconds_now();
    peer_draw(target);
    return milliseconds_now() - start;
}

static void print_row(const char *name, const double *ours, const char *other_name,
                      const double *other)
{
    const spread ratio = spread_of_ratios(other, ours);
    printf("%-10s %7.1f ms   %-20s %7.1f ms   %.2fx (%.2f to %.2f)\n", name, spread_of(ours).median,
           other_name, spread_of(other).median, ratio.median, ratio.least, ratio.most);
}

// A race counts only if both drew the same thing.
static plumb_status check_same_picture(bench *b, const char *row, const plumb_shot *shot,
                                       const plumb_image *theirs)
{
    plumb_image *ours = NULL;
    PLUMB_TRY(plumb_shot_render(b->context, shot, &ours, &b->err));
    const int pixels = ours->width * ours->height;
    double mean = 0;
    for (int i = 0; i < 4 * pixels; i++) {
        const int step = ((uint8_t *)ours->pixels)[i] - ((uint8_t *)theirs->pixels)[i];
        mean += i % 4 < 3 ? abs(step) / (3.0 * pixels) : 0;
    }
    plumb_image_destroy(ours);
    return mean <= 2 ? PLUMB_OK
                     : PLUMB_FAIL(&b->err, PLUMB_ERROR_INPUT,
                                  "%s: the pictures differ by a mean of %.1f levels", row, mean);
}

static plumb_status check_peer(bench *b, const bench_scene *scene, const plumb_shot *shot)
{
    plumb_image *theirs = NULL;
    PLUMB_TRY(plumb_image_create(b->shot.width, b->shot.height, PLUMB_RGBA8, &theirs, &b->err));
    peer_read(theirs);
    const plumb_status status = check_same_picture(b, scene->shape.name, shot, theirs);
    plumb_image_destroy(theirs);
    return status;
}

static plumb_status race(bench *b, const bench_scene *scene, const plumb_shot *shot)
{
    PLUMB_TRY(peer_load(scene, b->shot.width, b->shot.height, &b->err));
    peer_draw(PEER_SRGB8);
    peer_draw(PEER_HALF_FLOAT);
    PLUMB_TRY(check_peer(b, scene, shot));
    double ours[BENCH_ROUNDS];
    double srgb[BENCH_ROUNDS];
    double half[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        PLUMB_TRY(time_frame(b, shot, &ours[round]));
        srgb[round] = time_peer(PEER_SRGB8);
        half[round] = time_peer(PEER_HALF_FLOAT);
    }
    const bool srgb_wins = spread_of(srgb).median < spread_of(half).median;
    print_row(scene->shape.name, ours, srgb_wins ? "OpenGL, 8-bit sRGB" : "OpenGL, half float",
              srgb_wins ? srgb : half);
    return PLUMB_OK;
}

static plumb_status run_scene(bench *b, const bench_scene *scene)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{\"format\": 1, \"camera\": {\"position\": [0, 0, 0], \"look_at\": [0, 0, -1], "
             "\"fov\": %g},"
             "\"environment\": {\"background\": \"#000000\"},"
             "\"materials\": {\"it\": {\"shader\": \"standard\", \"params\": {\"unshaded\": true,"
             "\"transparency\": \"%s\", %s}}},"
             "\"objects\": [{\"name\": \"it\", \"mesh\": \"%s\", \"material\": \"it\"}]}",
             BENCH_FOV_DEGREES, scene->blended ? "blend" : "opaque",
             scene->textured ? "\"albedo_texture\": \"bench_tiles\""
                             : "\"vertex_color_use_as_albedo\": true",
             scene->shape.name);
    plumb_scene *parsed = NULL;
    plumb_shot *shot = NULL;
    plumb_status status = plumb_scene_parse(text, scene->shape.name, &parsed, &b->err);
    status = status ? status : plumb_shot_load(b->context, parsed, &b->shot, &shot, &b->err);
    status = status ? status : race(b, scene, shot);
    plumb_shot_destroy(shot);
    plumb_scene_destroy(parsed);
    return status;
}

// The port, its original, and that original through the OpenGL back end with no readback.
static plumb_status race_original(bench *b, const char *row, const plumb_shot *port,
                                  const plumb_shot *original, plumb_gl *gl, plumb_image *theirs)
{
    PLUMB_TRY(check_same_picture(b, row, port, theirs));
    double times[3][BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        PLUMB_TRY(time_frame(b, port, &times[0][round]));
        PLUMB_TRY(time_frame(b, original, &times[1][round]));
        const double start = milliseconds_now();
        PLUMB_TRY(plumb_gl_repeat(gl, original, theirs, &b->err));
        times[2][round] = milliseconds_now() - start;
    }
    print_row(row, times[0], "OpenGL, half float", times[2]);
    print_row(row, times[0], "its .gdshader", times[1]);
    print_row(".gdshader", times[1], "OpenGL, half float", times[2]);
    return PLUMB_OK;
}

static plumb_status run_file(bench *b, const char *row, const char *path)
{
    plumb_scene *scene = NULL;
    plumb_shot *shots[2] = {NULL};
    plumb_status status = plumb_scene_open(path, &scene, &b->err);
    for (int i = 0; i < 2 && status == PLUMB_OK; i++) {
        plumb_shot_options options = b->shot;
        options.originals = i == 1;
        status = plumb_shot_load(b->context, scene, &options, &shots[i], &b->err);
    }
    plumb_gl *gl = NULL;
    plumb_image *theirs = NULL;
    status = status ? status : plumb_gl_open(b->model, &gl, &b->err);
    status = status ? status : plumb_gl_draw(gl, shots[1], &theirs, &b->err);
    status = status ? status : race_original(b, row, shots[0], shots[1], gl, theirs);
    plumb_image_destroy(theirs);
    plumb_gl_close(gl);
    plumb_shot_destroy(shots[0]);
    plumb_shot_destroy(shots[1]);
    plumb_scene_destroy(scene);
    return status;
}

static plumb_status run_all(bench *b, plumb_registry *registry)
{
    PLUMB_TRY(plumb_register_reference(registry, &b->err));
    PLUMB_TRY(plumb_register_gdshader(registry, &b->err));
    PLUMB_TRY(plumb_registry_add_picture(registry, &bench_picture, &b->err));
    for (int i = 0; i < BENCH_SCENE_COUNT; i++) {
        PLUMB_TRY(plumb_registry_add_shape(registry, &bench_scenes[i].shape, &b->err));
    }
    b->model = plumb_registry_lighting(registry);
    PLUMB_TRY(peer_start(b->model, b->options.threads, &b->peer, &b->err));
    const plumb_gl_driver driver = plumb_gl_get_driver(b->peer);
    PLUMB_TRY(plumb_context_create(registry, &b->options, &b->context, &b->err));
    printf("%dx%d, %d threads, %s, medians of %d rounds\npeer: %s, OpenGL %s\n", b->shot.width,
           b->shot.height, b->options.threads, plumb_isa_name(b->options.isa), BENCH_ROUNDS,
           driver.renderer, driver.version);
    for (int i = 0; i < BENCH_SCENE_COUNT; i++) {
        if (wanted(b, bench_scenes[i].shape.name)) {
            PLUMB_TRY(run_scene(b, &bench_scenes[i]));
        }
    }
    if (wanted(b, "room")) {
        PLUMB_TRY(run_file(b, "room", ROOM_SCENE));
    }
    if (wanted(b, "decals")) {
        PLUMB_TRY(run_file(b, "decals", DECALS_SCENE));
    }
    return wanted(b, "verdict") ? time_verdict(&b->err) : PLUMB_OK;
}

static bool read_argument(bench *b, const char *name, const char *value)
{
    if (strcmp(name, "--only") == 0) {
        b->only = value;
    } else if (strcmp(name, "--threads") == 0) {
        b->options.threads = (int)strtol(value, NULL, 10);
    } else if (strcmp(name, "--height") == 0) {
        b->shot.height = (int)strtol(value, NULL, 10);
        b->shot.width = b->shot.height * 16 / 9;
    } else if (strcmp(name, "--isa") == 0) {
        for (b->options.isa = 0; b->options.isa < PLUMB_ISA_COUNT; b->options.isa++) {
            if (strcmp(value, plumb_isa_name(b->options.isa)) == 0) {
                break;
            }
        }
    } else {
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    bench b = {.options = {.threads = 2, .isa = plumb_isa_best()},
               .shot = {.width = 1920, .height = 1080}};
    for (int i = 1; i < argc; i += 2) {
        if (i + 1 == argc || !read_argument(&b, argv[i], argv[i + 1])) {
            fputs("usage: plumbline_bench [--only ROW] [--threads N] [--height PIXELS] [--isa "
                  "NAME]\n",
                  stderr);
            return 2;
        }
    }
    plumb_registry *registry = NULL;
    plumb_status status = plumb_registry_create(&registry, &b.err);
    status = status ? status : run_all(&b, registry);
    if (status != PLUMB_OK) {
        fprintf(stderr, "plumbline_bench: %s\n", b.err.message);
    }
    plumb_gl_close(b.peer);
    plumb_context_destroy(b.context);
    plumb_registry_destroy(registry);
    return status == PLUMB_OK ? 0 : 2;
}
