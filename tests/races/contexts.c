// Draws every shot of a scene in several contexts at once, which share the registry and the scene,
// and fails unless all get the same pixels.
#include "base/pool.h"
#include "plumbline/compare.h"
#include "plumbline/scene.h"

#include <stdio.h>

enum {
    CONTEXTS = 3,
    MOST_SHOTS = 8,
};

typedef struct work {
    plumb_registry *registry;
    plumb_scene *scene;
    size_t shot_count;
    plumb_image *images[CONTEXTS][MOST_SHOTS];
} work;

static plumb_status draw_all(void *user, int worker, size_t index, plumb_error *err)
{
    (void)worker;
    work *shared = user;
    plumb_context *context = NULL;
    plumb_status status = plumb_context_create(
        shared->registry, &(plumb_context_options){.threads = 2 + (int)index}, &context, err);
    for (size_t i = 0; status == PLUMB_OK && i < shared->shot_count; i++) {
        const plumb_shot_options options = {.shot = plumb_scene_shot_name(shared->scene, i)};
        status =
            plumb_scene_render(context, shared->scene, &options, &shared->images[index][i], err);
    }
    plumb_context_destroy(context);
    return status;
}

static plumb_status run(work *shared, plumb_pool **pool, const char *path, plumb_error *err)
{
    PLUMB_TRY(plumb_registry_create(&shared->registry, err));
    PLUMB_TRY(plumb_register_reference(shared->registry, err));
    PLUMB_TRY(plumb_register_gdshader(shared->registry, err));
    PLUMB_TRY(plumb_scene_open(path, &shared->scene, err));
    shared->shot_count = plumb_scene_shot_count(shared->scene);
    if (shared->shot_count < 1 || shared->shot_count > MOST_SHOTS) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: expected 1 to %d shots", path, MOST_SHOTS);
    }
    PLUMB_TRY(plumb_pool_create(CONTEXTS, pool, err));
    PLUMB_TRY(plumb_pool_run(*pool, CONTEXTS, draw_all, shared, err));
    for (size_t i = 0; i < shared->shot_count; i++) {
        for (int other = 1; other < CONTEXTS; other++) {
            if (plumb_compare_images(shared->images[0][i], shared->images[other][i]).pixels > 0) {
                return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "shot %zu differs in context %d", i,
                                  other);
            }
        }
    }
    return PLUMB_OK;
}

int main(int argc, char **argv)
{
    work shared = {0};
    plumb_pool *pool = NULL;
    plumb_error err = {"usage: plumbline_contexts SCENE"};
    const bool same = argc == 2 && run(&shared, &pool, argv[1], &err) == PLUMB_OK;
    for (int i = 0; i < CONTEXTS * MOST_SHOTS; i++) {
        plumb_image_destroy(shared.images[i / MOST_SHOTS][i % MOST_SHOTS]);
    }
    plumb_pool_destroy(pool);
    plumb_scene_destroy(shared.scene);
    plumb_registry_destroy(shared.registry);
    puts(same ? "the same pixels in each" : err.message);
    return !same;
}
