// Draws one scene as the benchmark's driver asks, and times it. See docs/performance.md.
//
//   plumbline_bench SCENE THREADS best|ISA port|gdshader|gl [PATH=VALUE]...
//
// Each line of input is one of the requests below and a number, and gets one line of JSON.
#include "bench/peer.h"
#include "city/plan.h"
#include "plumbline/plugin.h"
#include "plumbline/system.h"
#include "scene/lookup.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SAMPLED_PIXELS = 20000
};

typedef struct worker {
    plumb_registry *registry;
    plumb_context_options threads;
    plumb_context *context;
    const char *path;
    plumb_scene *scene;
    plumb_shot_options options;
    plumb_shot *shot;
    plumb_image *picture;
    peer peer; // has a `gl` if it is the one that draws
    plumb_error err;
} worker;

static peer_tactic tactic_numbered(int number)
{
    return (peer_tactic){(peer_target)(number / 2), number % 2};
}

// At this height. Gives the names and numbers of the tactics that the peer may use.
static plumb_status load(worker *w, int height)
{
    static const char *const targets[] = {"srgb8", "half", "float"};
    plumb_shot_destroy(w->shot);
    w->options.width = height * 16 / 9;
    w->options.height = height;
    PLUMB_TRY(plumb_shot_load(w->context, w->scene, &w->options, &w->shot, &w->err));
    plumb_image_destroy(w->picture);
    PLUMB_TRY(plumb_image_create(w->options.width, height, PLUMB_RGBA8, &w->picture, &w->err));
    if (!w->peer.gl) {
        return PLUMB_OK;
    }
    PLUMB_TRY(peer_record(&w->peer, w->shot, &w->err));
    printf("\"tactics\": {");
    for (int i = 0, count = 0; i < 2 * PEER_TARGET_COUNT; i++) {
        const peer_tactic tactic = tactic_numbered(i);
        if (peer_may_use(&w->peer, tactic)) {
            printf("%s\"%s%s\": %d", count++ ? ", " : "", targets[tactic.target],
                   tactic.prepass ? "+prepass" : "", i);
        }
    }
    printf("}, ");
    return PLUMB_OK;
}

static plumb_status use(worker *w, int tactic)
{
    return peer_use(&w->peer, tactic_numbered(tactic), &w->err);
}

static plumb_status draw(worker *w, int frames)
{
    for (int i = 0; i < frames; i++) {
        PLUMB_TRY(w->peer.gl ? peer_draw(&w->peer, &w->err)
                             : plumb_shot_redraw(w->context, w->shot, w->picture, &w->err));
    }
    return PLUMB_OK;
}

// Gives the colours of scattered pixels, in hexadecimal.
static plumb_status sample(worker *w, int seed)
{
    plumb_image *image = w->picture;
    if (w->peer.gl) {
        peer_read(&w->peer, image);
    } else {
        PLUMB_TRY(draw(w, 1));
    }
    printf("\"colors\": \"");
    for (uint32_t i = 0; i < SAMPLED_PIXELS; i++) {
        const size_t at = plumb_hash((uint32_t)seed, i) % (uint32_t)(image->width * image->height);
        const uint8_t *pixel = (const uint8_t *)image->pixels + 4 * at;
        printf("%02x%02x%02x", pixel[0], pixel[1], pixel[2]);
    }
    printf("\", ");
    return PLUMB_OK;
}

// What a program calls for one picture: with a context that it keeps, or a new one.
static plumb_status call(worker *w, int with_new_context)
{
    plumb_context *own = NULL;
    plumb_scene *scene = NULL;
    plumb_image *image = NULL;
    plumb_status status =
        with_new_context ? plumb_context_create(w->registry, &w->threads, &own, &w->err) : PLUMB_OK;
    status = status ? status : plumb_scene_open(w->path, &scene, &w->err);
    status = status
                 ? status
                 : plumb_scene_render(own ? own : w->context, scene, &w->options, &image, &w->err);
    plumb_image_destroy(image);
    plumb_scene_destroy(scene);
    plumb_context_destroy(own);
    return status;
}

static plumb_status plan(worker *w, int buildings)
{
    plumb_arena arena = {0};
    const bool planned = plumb_plan_city(&arena, 0, (size_t)buildings);
    plumb_arena_free(&arena);
    return planned ? PLUMB_OK : PLUMB_FAIL_MEMORY(&w->err);
}

static plumb_status describe(worker *w, int unused)
{
    (void)unused;
    const plumb_gl_driver driver = w->peer.gl ? w->peer.gl->driver : (plumb_gl_driver){0};
    printf("\"isa\": \"%s\", \"renderer\": \"%s\", \"version\": \"%s\", ",
           plumb_isa_name(w->threads.isa), w->peer.gl ? driver.renderer : "",
           w->peer.gl ? driver.version : "");
    return PLUMB_OK;
}

static const struct {
    const char *name;
    plumb_status (*serve)(worker *w, int number);
} requests[] = {{"describe", describe}, {"load", load}, {"use", use},  {"draw", draw},
                {"sample", sample},     {"call", call}, {"plan", plan}};

static plumb_status serve(worker *w, char *line)
{
    char *space = strchr(line, ' ');
    for (size_t i = 0; space && i < PLUMB_COUNT(requests); i++) {
        if (strncmp(line, requests[i].name, (size_t)(space - line)) != 0) {
            continue;
        }
        const clock_t cpu = clock();
        const double wall = plumb_clock_seconds();
        printf("{");
        PLUMB_TRY(requests[i].serve(w, (int)strtol(space, NULL, 10)));
        printf("\"wall\": %f, \"cpu\": %f}\n", (plumb_clock_seconds() - wall) * 1e3,
               (double)(clock() - cpu) * 1e3 / CLOCKS_PER_SEC);
        fflush(stdout);
        return PLUMB_OK;
    }
    return PLUMB_FAIL(&w->err, PLUMB_ERROR_INPUT, "not a request: %s", line);
}

static plumb_isa isa_named(const char *name)
{
    for (plumb_isa isa = 0; isa < PLUMB_ISA_COUNT; isa++) {
        if (isa != PLUMB_ISA_BEST && strcmp(name, plumb_isa_name(isa)) == 0) {
            return isa;
        }
    }
    return plumb_isa_best();
}

static plumb_status run(worker *w, bool with_gl)
{
    PLUMB_TRY(plumb_registry_create(&w->registry, &w->err));
    PLUMB_TRY(plumb_register_reference(w->registry, &w->err));
    PLUMB_TRY(plumb_register_gdshader(w->registry, &w->err));
    PLUMB_TRY(plumb_plugin_register(w->registry, &w->err));
    PLUMB_TRY(plumb_context_create(w->registry, &w->threads, &w->context, &w->err));
    PLUMB_TRY(plumb_scene_open(w->path, &w->scene, &w->err));
    if (with_gl) {
        PLUMB_TRY(plumb_gl_open(plumb_registry_lighting(w->registry), &w->peer.gl, &w->err));
    }
    char line[64];
    while (fgets(line, sizeof line, stdin)) {
        PLUMB_TRY(serve(w, line));
    }
    return PLUMB_OK;
}

int main(int argc, char **argv)
{
    if (argc < 5) {
        fputs("plumbline_bench is run by ./dev bench\n", stderr);
        return 2;
    }
    // Static, since all that it holds lasts as long as the process.
    static worker w;
    w.path = argv[1];
    w.threads.threads = (int)strtol(argv[2], NULL, 10);
    w.threads.isa = isa_named(argv[3]);
    w.options.originals = strcmp(argv[4], "port") != 0;
    w.options.sets = (const char *const *)argv + 5;
    w.options.set_count = (size_t)argc - 5;
    if (run(&w, strcmp(argv[4], "gl") == 0) != PLUMB_OK) {
        fprintf(stderr, "plumbline_bench: %s\n", w.err.message);
        return 2;
    }
    return 0;
}
