#include "building/kit.h"

#include <stdlib.h>
#include <string.h>

typedef plumb_kit_quad quad;

void plumb_kit_add_quad(plumb_kit *kit, const quad *added)
{
    if (kit->count == kit->capacity && !kit->out_of_memory) {
        const size_t capacity = kit->capacity ? 2 * kit->capacity : 256;
        quad *quads = realloc(kit->quads, capacity * sizeof *quads);
        kit->out_of_memory = !quads;
        if (quads) {
            kit->quads = quads;
            kit->capacity = capacity;
        }
    }
    if (!kit->out_of_memory) {
        kit->quads[kit->count++] = *added;
    }
}

static void write_quad(plumb_mesh *mesh, uint32_t index, const quad *q)
{
    const plumb_corner *c = q->corners;
    // The diagonals give a normal even where one side has shrunk to a point.
    const plumb_vec3 normal =
        plumb_vec3_normalize(plumb_vec3_cross(plumb_vec3_sub(c[3].position, c[1].position),
                                              plumb_vec3_sub(c[2].position, c[0].position)));
    for (uint32_t i = 0; i < 4; i++) {
        mesh->positions[4 * index + i] = c[i].position;
        mesh->normals[4 * index + i] = normal;
        mesh->uv2s[4 * index + i] =
            (plumb_vec2){c[i].threshold, plumb_role_encode(q->role, c[i].crevice)};
    }
    static const uint32_t triangles[6] = {0, 1, 2, 0, 2, 3};
    for (uint32_t i = 0; i < 6; i++) {
        mesh->indices[6 * index + i] = 4 * index + triangles[i];
    }
}

plumb_status plumb_kit_finish(plumb_kit *kit, plumb_mesh **out, plumb_error *err)
{
    *out = NULL;
    const uint32_t count = (uint32_t)kit->count;
    const plumb_status status =
        kit->out_of_memory ? PLUMB_FAIL_MEMORY(err)
                           : plumb_mesh_create(PLUMB_TRIANGLES, 4 * count, 6 * count,
                                               PLUMB_MESH_NORMALS | PLUMB_MESH_UV2S, out, err);
    if (status == PLUMB_OK) {
        for (uint32_t i = 0; i < count; i++) {
            write_quad(*out, i, &kit->quads[i]);
        }
        plumb_mesh_update_bounds(*out);
    }
    free(kit->quads);
    *kit = (plumb_kit){0};
    return status;
}

plumb_cuts plumb_cuts_even(float low, float high, int count)
{
    plumb_cuts cuts = {.count = count + 1};
    for (int i = 0; i <= count; i++) {
        const float share = (float)i / (float)count;
        cuts.at[i] = low * (1.0f - share) + high * share;
    }
    return cuts;
}

void plumb_cuts_add(plumb_cuts *cuts, float at)
{
    for (int i = 1; i < cuts->count && cuts->count < PLUMB_KIT_MOST_CUTS; i++) {
        if (cuts->at[i - 1] < at && at < cuts->at[i]) {
            memmove(cuts->at + i + 1, cuts->at + i, (cuts->count - i) * sizeof at);
            cuts->at[i] = at;
            cuts->count++;
            return;
        }
    }
}

// The cuts along a side's own axis (0), or along the first or second axis after it.
static const plumb_cuts *cuts_of(const plumb_kit_box *box, plumb_side side, int step)
{
    const plumb_cuts *const axes[3] = {&box->x, &box->y, &box->z};
    return axes[(side / 2 + step) % 3];
}

static plumb_vec3 point_on(const plumb_kit_box *box, plumb_side side, float u, float v)
{
    const plumb_cuts *own = cuts_of(box, side, 0);
    float point[3];
    point[side / 2] = own->at[side % 2 ? own->count - 1 : 0];
    point[(side / 2 + 1) % 3] = u;
    point[(side / 2 + 2) % 3] = v;
    return (plumb_vec3){point[0], point[1], point[2]};
}

// `u` and `v` each point at two neighbouring cuts.
static void add_cell(plumb_kit *kit, const plumb_kit_box *box, plumb_side side, const float *u,
                     const float *v)
{
    const plumb_vec3 centre = point_on(box, side, 0.5f * (u[0] + u[1]), 0.5f * (v[0] + v[1]));
    quad cell = {.role = box->role_at(box, side, centre)};
    if (cell.role == PLUMB_OPENING) {
        return;
    }
    const bool faces_up_its_axis = (side % 2 == 1) != box->inward;
    for (int i = 0; i < 4; i++) {
        const int leading = i == 1 || i == 2, trailing = i >= 2;
        const plumb_vec3 point = faces_up_its_axis ? point_on(box, side, u[trailing], v[leading])
                                                   : point_on(box, side, u[leading], v[trailing]);
        cell.corners[i] = box->corner_at(box, side, point);
    }
    plumb_kit_add_quad(kit, &cell);
}

void plumb_kit_add_box(plumb_kit *kit, const plumb_kit_box *box)
{
    for (plumb_side side = 0; side < PLUMB_SIDE_COUNT; side++) {
        const plumb_cuts *u = cuts_of(box, side, 1), *v = cuts_of(box, side, 2);
        for (int i = 0; i + 1 < u->count; i++) {
            for (int j = 0; j + 1 < v->count; j++) {
                add_cell(kit, box, side, u->at + i, v->at + j);
            }
        }
    }
}

static plumb_role block_role(const plumb_kit_box *box, plumb_side side, plumb_vec3 centre)
{
    (void)side;
    (void)centre;
    return ((const plumb_block *)box->context)->role;
}

static plumb_corner block_corner(const plumb_kit_box *box, plumb_side side, plumb_vec3 point)
{
    (void)side;
    const plumb_block *block = box->context;
    point.y += block->rise_along_z * point.z;
    return (plumb_corner){point, block->crevice, 0.5f};
}

void plumb_kit_add_block(plumb_kit *kit, plumb_block block)
{
    const plumb_kit_box box = {
        .x = plumb_cuts_even(block.low.x, block.high.x, 1),
        .y = plumb_cuts_even(block.low.y, block.high.y, 1),
        .z = plumb_cuts_even(block.low.z, block.high.z, 1),
        .context = &block,
        .role_at = block_role,
        .corner_at = block_corner,
    };
    plumb_kit_add_box(kit, &box);
}
