// A plug-in with the meshes and the picture that are too large for a scene file. Each mesh fills a
// view of 90 degrees from the origin along -Z.
#include "plumbline/plugin.h"

#include <string.h>

#define ASPECT (16.0f / 9.0f)

static plumb_vec4 random_color(uint32_t index, float alpha)
{
    return (plumb_vec4){plumb_random(1, index), plumb_random(2, index), plumb_random(3, index),
                        alpha};
}

static void join_corners(plumb_mesh *mesh, uint32_t quad, uint32_t top_left, uint32_t row_length)
{
    const uint32_t below = top_left + row_length;
    const uint32_t two[6] = {top_left, top_left + 1, below + 1, top_left, below + 1, below};
    memcpy(&mesh->indices[6 * quad], two, sizeof two);
}

static plumb_status finish(plumb_mesh *mesh)
{
    plumb_mesh_update_bounds(mesh);
    return PLUMB_OK;
}

// A million triangles that fill the frame, about two pixels each at 1080p.
static plumb_status triangles(const void *params, plumb_mesh **out, plumb_error *err)
{
    (void)params;
    enum {
        ACROSS = 1000,
        DOWN = 500,
        ROW = ACROSS + 1
    };
    PLUMB_TRY(plumb_mesh_create(PLUMB_TRIANGLES, ROW * (DOWN + 1), 6 * ACROSS * DOWN,
                                PLUMB_MESH_COLORS, out, err));
    for (uint32_t i = 0; i < (*out)->vertex_count; i++) {
        const uint32_t row = i / ROW;
        const float x = ((float)(i % ROW) + 0.4f * plumb_random(4, i)) / ACROSS * 2 - 1;
        const float y = 1 - ((float)row + 0.4f * plumb_random(5, i)) / DOWN * 2;
        const float distance = 2 + plumb_random(6, i);
        (*out)->positions[i] = plumb_vec3_scale((plumb_vec3){x * ASPECT, y, -1}, distance);
        (*out)->colors[i] = random_color(i, 1);
    }
    for (uint32_t i = 0; i < ACROSS * DOWN; i++) {
        join_corners(*out, i, i / ACROSS * ROW + i % ACROSS, ROW);
    }
    return finish(*out);
}

// A plane whose horizon is just above the frame.
static plumb_status grazing(const void *params, plumb_mesh **out, plumb_error *err)
{
    (void)params;
    PLUMB_TRY(plumb_mesh_create(PLUMB_TRIANGLES, 4, 6, PLUMB_MESH_UVS, out, err));
    for (int i = 0; i < 4; i++) {
        const float distance = i < 2 ? 100 : 0.2f;
        const float x = (i % 2 ? 2.0f : -2.0f) * distance;
        (*out)->positions[i] = (plumb_vec3){x, 1.02f * distance - 1, -distance};
        (*out)->uvs[i] = (plumb_vec2){0.4f * x + 0.3f * distance, 0.4f * distance - 0.3f * x};
    }
    join_corners(*out, 0, 0, 2);
    return finish(*out);
}

// Twenty sheets of glass over the whole frame, from far to near.
static plumb_status layers(const void *params, plumb_mesh **out, plumb_error *err)
{
    (void)params;
    enum {
        LAYERS = 20
    };
    PLUMB_TRY(
        plumb_mesh_create(PLUMB_TRIANGLES, 4 * LAYERS, 6 * LAYERS, PLUMB_MESH_COLORS, out, err));
    for (uint32_t i = 0; i < 4 * LAYERS; i++) {
        const uint32_t layer = i / 4;
        const plumb_vec3 corner = {i % 2 ? ASPECT : -ASPECT, i % 4 < 2 ? 1 : -1, -1};
        (*out)->positions[i] = plumb_vec3_scale(corner, 30 - (float)layer);
        (*out)->colors[i] = random_color(i, 0.25f);
        join_corners(*out, layer, 4 * layer, 2);
    }
    return finish(*out);
}

// Tiles of random colours with a grain, so that every mip level has detail.
static plumb_status tiles(int layer, plumb_image **out, plumb_error *err)
{
    (void)layer;
    enum {
        SIZE = 1024,
        TILE = 64
    };
    PLUMB_TRY(plumb_image_create(SIZE, SIZE, PLUMB_RGBA8, out, err));
    uint8_t *bytes = (*out)->pixels;
    for (uint32_t i = 0; i < 4 * SIZE * SIZE; i++) {
        const uint32_t tile = i / 4 / SIZE / TILE * SIZE + i / 4 % SIZE / TILE;
        bytes[i] =
            i % 4 == 3 ? 255 : (uint8_t)(plumb_hash(i % 4, tile) % 224 + plumb_hash(7, i) % 32);
    }
    return PLUMB_OK;
}

plumb_status plumb_plugin_register(plumb_registry *registry, plumb_error *err)
{
    static const plumb_shape shapes[] = {
        {.name = "bench_triangles", .generate = triangles},
        {.name = "bench_grazing", .generate = grazing},
        {.name = "bench_layers", .generate = layers},
    };
    static const plumb_picture picture = {
        .name = "bench_tiles", .layer_count = 1, .generate = tiles};
    for (size_t i = 0; i < PLUMB_COUNT(shapes); i++) {
        PLUMB_TRY(plumb_registry_add_shape(registry, &shapes[i], err));
    }
    return plumb_registry_add_picture(registry, &picture, err);
}
