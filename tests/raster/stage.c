#include "raster/stage.h"

#include "raster/renderer.h"
#include "scene/lookup.h"
#include "support/shots.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const plumb_shader probe_shader = {.name = "probe",
                                          .kernels = PLUMB_KERNEL_TABLE(probe_kernels)};

stage *stage_create(int width, int height)
{
    stage *s = calloc(1, sizeof *s);
    cr_assert_not_null(s);
    s->threads = 1;
    s->frame = (plumb_frame){
        .width = width,
        .height = height,
        .samples = 1,
        .camera = {.transform = plumb_mat4_identity(),
                   .fov_degrees = 90,
                   .near = 0.05f,
                   .far = 4000},
        .environment = {.exposure = 1, .white = 1},
        .materials = s->materials,
        .draws = s->draws,
    };
    cr_assert_eq(plumb_image_create(width, height, PLUMB_RGBA_FLOAT, &s->picture, NULL), PLUMB_OK);
    return s;
}

void stage_destroy(stage *s)
{
    for (size_t i = 0; i < s->frame.draw_count; i++) {
        plumb_mesh_destroy((plumb_mesh *)s->draws[i].mesh);
    }
    plumb_image_destroy(s->picture);
    free(s);
}

actor stage_add(stage *s, plumb_topology topology, uint32_t vertex_count, uint32_t index_count)
{
    const uint32_t index = (uint32_t)s->frame.draw_count++;
    cr_assert_lt(index, STAGE_CAPACITY);
    s->frame.material_count++;
    actor a = {NULL, &s->draws[index], &s->materials[index], &s->materials[index].prepared.state,
               &s->params[index]};
    cr_assert_eq(plumb_mesh_create(topology, vertex_count, index_count,
                                   PLUMB_MESH_COLORS | PLUMB_MESH_UVS, &a.mesh, NULL),
                 PLUMB_OK);
    for (uint32_t i = 0; i < vertex_count; i++) {
        a.mesh->colors[i] = (plumb_vec4){1, 1, 1, 1};
    }
    for (uint32_t i = 0; i < index_count; i++) {
        a.mesh->indices[i] = i % vertex_count;
    }
    *a.draw = (plumb_draw){.mesh = a.mesh, .material = index, .transform = plumb_mat4_identity()};
    *a.material =
        (plumb_material){.shader = &probe_shader, .params = a.params, .watched = PLUMB_NO_VALUE};
    *a.state = (plumb_render_state){
        .cull = PLUMB_CULL_DISABLED,
        .modes = PLUMB_MODE_UNSHADED,
        .reads = PLUMB_READS_UV | PLUMB_READS_COLOR | PLUMB_READS_FRAGCOORD,
        .writes = PLUMB_WRITES_POSITION,
        .flat_varyings = 3,
    };
    a.params->in_pixels = true;
    return a;
}

actor stage_add_triangles(stage *s, const plumb_vec3 *corners, uint32_t count)
{
    const actor a = stage_add(s, PLUMB_TRIANGLES, count, count);
    memcpy(a.mesh->positions, corners, count * sizeof *corners);
    return a;
}

actor stage_add_rectangle(stage *s, plumb_vec2 low, plumb_vec2 high, float depth, plumb_vec4 color)
{
    static const plumb_vec2 uvs[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const actor a = stage_add(s, PLUMB_TRIANGLES, 6, 6);
    for (int i = 0; i < 6; i++) {
        a.mesh->positions[i] =
            (plumb_vec3){uvs[i].x > 0 ? high.x : low.x, uvs[i].y > 0 ? high.y : low.y, depth};
        a.mesh->uvs[i] = uvs[i];
        a.mesh->colors[i] = color;
    }
    return a;
}

actor stage_add_sheet(stage *s, float depth, plumb_vec4 color)
{
    const plumb_vec2 size = {(float)s->frame.width, (float)s->frame.height};
    return stage_add_rectangle(s, (plumb_vec2){0, 0}, size, depth, color);
}

void count_coverage(actor a)
{
    a.state->blend = PLUMB_BLEND_ADD;
}

void place_in_world(actor a)
{
    a.params->in_pixels = false;
    a.state->writes &= ~(uint32_t)PLUMB_WRITES_POSITION;
}

plumb_status stage_try_draw(stage *s, plumb_error *err)
{
    for (size_t i = 0; i < s->frame.draw_count; i++) {
        plumb_mesh_update_bounds((plumb_mesh *)s->draws[i].mesh);
    }
    plumb_renderer *renderer = NULL;
    cr_assert_eq(plumb_renderer_create(plumb_registry_lighting(test_registry()), s->isa, s->threads,
                                       &renderer, err),
                 PLUMB_OK);
    const plumb_status status = plumb_renderer_draw(renderer, &s->frame, s->picture, err);
    plumb_renderer_destroy(renderer);
    return status;
}

void stage_draw(stage *s)
{
    plumb_error err = {""};
    cr_assert_eq(stage_try_draw(s, &err), PLUMB_OK, "%s", err.message);
}

plumb_vec4 stage_pixel(const stage *s, int x, int y)
{
    return ((const plumb_vec4 *)s->picture->pixels)[y * s->frame.width + x];
}

double stage_total(const stage *s)
{
    double total = 0;
    for (int i = 0; i < s->frame.width * s->frame.height; i++) {
        total += stage_pixel(s, i, 0).x;
    }
    return total;
}

void expect_red_everywhere(const stage *s, float expected, uint32_t seed)
{
    for (int y = 0; y < s->frame.height; y++) {
        for (int x = 0; x < s->frame.width; x++) {
            if (stage_pixel(s, x, y).x != expected) {
                cr_assert_fail("seed %u: (%d, %d) is %g, not %g", seed, x, y,
                               stage_pixel(s, x, y).x, expected);
            }
        }
    }
}

float roll(dice *d, float low, float high)
{
    return low + (high - low) * plumb_random(d->seed, d->rolls++);
}
