// Solids as triangles, with their colours in the vertices.
#include "furniture/model.h"

#include <math.h>

typedef struct vertex {
    plumb_vec3 position, normal;
    plumb_vec4 color;
} vertex;

typedef struct builder {
    int part;
    plumb_arena arena;
    PLUMB_LIST(vertex) vertices;
    PLUMB_LIST(uint32_t) indices;
    bool out_of_memory;
} builder;

// Between a solid's own space, whose axis is y, and the model's. Each way is the same swap.
static plumb_vec3 swap_axis(plumb_vec3 v, plumb_solid_axis axis)
{
    if (axis == PLUMB_ALONG_Y) {
        return v;
    }
    return axis == PLUMB_ALONG_Z ? (plumb_vec3){v.x, v.z, v.y} : (plumb_vec3){v.y, v.x, v.z};
}

static plumb_vec3 half_size(const plumb_lump *lump)
{
    return swap_axis(plumb_vec3_scale(plumb_vec3_sub(lump->high, lump->low), 0.5f), lump->axis);
}

// The point is in the solid's own space, from its middle.
static uint32_t add_vertex(builder *b, const plumb_lump *lump, plumb_vec3 point, plumb_vec3 normal)
{
    vertex *added = PLUMB_APPEND(&b->arena, &b->vertices);
    b->out_of_memory |= !added;
    if (added) {
        const plumb_vec3 middle = plumb_vec3_scale(plumb_vec3_add(lump->low, lump->high), 0.5f);
        *added = (vertex){plumb_vec3_add(middle, swap_axis(point, lump->axis)),
                          swap_axis(plumb_vec3_normalize(normal), lump->axis), lump->color};
    }
    return (uint32_t)b->vertices.count - 1;
}

// Winds it to face along its normals, and leaves it out if it has no area.
static void add_triangle(builder *b, uint32_t i, uint32_t j, uint32_t k)
{
    if (b->out_of_memory) {
        return;
    }
    const vertex *v = b->vertices.items;
    const float facing =
        plumb_vec3_dot(plumb_vec3_cross(plumb_vec3_sub(v[k].position, v[i].position),
                                        plumb_vec3_sub(v[j].position, v[i].position)),
                       plumb_vec3_add(v[i].normal, plumb_vec3_add(v[j].normal, v[k].normal)));
    const uint32_t corners[3] = {i, facing > 0 ? j : k, facing > 0 ? k : j};
    for (int corner = 0; corner < 3 && facing != 0; corner++) {
        uint32_t *added = PLUMB_APPEND(&b->arena, &b->indices);
        b->out_of_memory |= !added;
        if (added) {
            *added = corners[corner];
        }
    }
}

static void add_quad(builder *b, const plumb_lump *lump, const plumb_vec3 *corners,
                     plumb_vec3 normal)
{
    const uint32_t first = (uint32_t)b->vertices.count;
    for (int i = 0; i < 4; i++) {
        add_vertex(b, lump, corners[i], normal);
    }
    add_triangle(b, first, first + 1, first + 2);
    add_triangle(b, first, first + 2, first + 3);
}

// `end` is 1 or -1.
static void add_side(builder *b, plumb_lump lump, plumb_solid_axis axis, float end)
{
    lump.axis = axis;
    const plumb_vec3 h = half_size(&lump);
    const float y = end * h.y;
    const plumb_vec3 corners[] = {{-h.x, y, -h.z}, {h.x, y, -h.z}, {h.x, y, h.z}, {-h.x, y, h.z}};
    add_quad(b, &lump, corners, (plumb_vec3){0, end, 0});
}

// Blades from the middle of the bottom, a golden angle apart; the higher lean out less.
static void add_leaves(builder *b, plumb_lump lump)
{
    enum {
        LEAVES = 13,
    };
    const plumb_vec3 h = half_size(&lump);
    const plumb_vec4 color = lump.color;
    for (int i = 0; i < LEAVES; i++) {
        const float angle = 2.4f * (float)i + lump.low.y, rise = (float)(i + 1) / LEAVES;
        const float sine = plumb_sin(angle), cosine = plumb_cos(angle),
                    lean = 1 - 0.7f * rise * rise;
        const plumb_vec3 tip = {h.x * cosine * lean, h.y * (1.4f * rise - 0.4f), h.z * sine * lean};
        const plumb_vec3 root = {0, -h.y, 0}, side = {-0.2f * h.x * sine, 0, 0.2f * h.z * cosine};
        const plumb_vec3 waist = {0.6f * tip.x, 0.6f * tip.y - 0.4f * h.y, 0.6f * tip.z};
        const plumb_vec3 corners[] = {root, plumb_vec3_add(waist, side), tip,
                                      plumb_vec3_sub(waist, side)};
        const plumb_vec3 normal = plumb_vec3_cross(plumb_vec3_sub(tip, root), side);
        const float shade = 0.7f + 0.1f * (float)(i % 4);
        lump.color = (plumb_vec4){color.x * shade, color.y * shade, color.z * shade, color.w};
        add_quad(b, &lump, corners, normal);
        add_quad(b, &lump, corners, plumb_vec3_scale(normal, -1));
    }
}

// A point of the outline that is turned about a solid's axis. Two alike make a sharp edge.
typedef struct outline_point {
    float out;   // as a share of the corners' radius; AXIS is on the axis
    float up;    // as a share of the height
    float inset; // radii to add to that height
    float normal_out, normal_up;
    float shade; // hollows are darker
} outline_point;

#define AXIS (-1.0f)
#define BOTTOM(out)                                                                                \
    {AXIS, 0, 0, 0, -1, 1},                                                                        \
    {                                                                                              \
        out, 0, 0, 0, -1, 1                                                                        \
    }
#define TOP(out)                                                                                   \
    {out, 1, 0, 0, 1, 1},                                                                          \
    {                                                                                              \
        AXIS, 1, 0, 0, 1, 1                                                                        \
    }
#define OUTLINE(...)                                                                               \
    {                                                                                              \
        (const outline_point[]){__VA_ARGS__}, PLUMB_COUNT(((const outline_point[]){__VA_ARGS__}))  \
    }

static const struct outline {
    const outline_point *points;
    size_t count;
} outlines[] = {
    [SOLID_SOFT] = OUTLINE(BOTTOM(0), {1, 0, 1, 1, 0, 1}, {1, 1, -1, 1, 0, 1}, TOP(0)),
    [SOLID_BASIN] = OUTLINE(BOTTOM(1), {1, 0, 0, 1, 0, 1}, {1, 1, 0, 1, 0, 1}, {1, 1, 0, 0, 1, 1},
                            {0.55f, 1, 0, 0, 1, 1}, {0.55f, 1, 0, -1, 0.3f, 0.8f},
                            {0, 0.2f, 0, -0.5f, 1, 0.6f}, {AXIS, 0.2f, 0, 0, 1, 0.7f}),
    [SOLID_ROD] = OUTLINE(BOTTOM(1), {1, 0, 0, 1, 0, 1}, {1, 1, 0, 1, 0, 1}, TOP(1)),
    [SOLID_CONE] = OUTLINE(BOTTOM(1), {1, 0, 0, 1, 0.3f, 1}, {0.6f, 1, 0, 1, 0.3f, 1}, TOP(0.6f)),
    [SOLID_POT] = OUTLINE(BOTTOM(0.7f), {0.7f, 0, 0, 1, -0.1f, 1}, {1, 1, 0, 1, -0.1f, 1}, TOP(1)),
    [SOLID_BALL] = OUTLINE({AXIS, 0, 0, 0, -1, 1}, {0.7f, 0.15f, 0, 1, -1, 1},
                           {1, 0.5f, 0, 1, 0, 1}, {0.7f, 0.85f, 0, 1, 1, 1}, {AXIS, 1, 0, 0, 1, 1}),
    [SOLID_BOWL] =
        OUTLINE(BOTTOM(0.5f), {0.9f, 0.5f, 0, 1, -0.5f, 1}, {1, 1, 0, 1, 0, 1}, {1, 1, 0, 0, 1, 1},
                {0.75f, 1, 0, 0, 1, 1}, {0.75f, 1, 0, -1, 0.3f, 0.6f},
                {0.45f, 0.4f, 0, -0.5f, 1, 0.4f}, {AXIS, 0.4f, 0, 0, 1, 0.4f}),
    [SOLID_CASK] = OUTLINE(BOTTOM(0.8f), {0.8f, 0, 0, 1, -0.3f, 1}, {1, 0.33f, 0, 1, -0.1f, 1},
                           {1, 0.67f, 0, 1, 0.1f, 1}, {0.8f, 1, 0, 1, 0.3f, 1}, TOP(0.8f)),
    [SOLID_VASE] = OUTLINE(BOTTOM(0.6f), {0.6f, 0, 0, 1, -0.5f, 1}, {1, 0.3f, 0, 1, 0, 1},
                           {0.35f, 0.85f, 0, 1, 0.3f, 1}, {0.45f, 1, 0, 1, 0, 1}, TOP(0.45f)),
};

// The directions from a corner's centre to the points of a ring that lie in its quarter.
typedef struct quarter {
    uint32_t count;
    plumb_vec2 ways[4];
} quarter;

static const quarter *quarter_for(plumb_solid_shape shape, float radius)
{
    static const quarter bevelled = {2, {{1, 0}, {0, 1}}};
    static const quarter rounded = {3, {{1, 0}, {0.7071f, 0.7071f}, {0, 1}}};
    static const quarter coarse = {2, {{1, 0}, {0.7071f, 0.7071f}}};
    static const quarter fine = {
        4, {{1, 0}, {0.9239f, 0.3827f}, {0.7071f, 0.7071f}, {0.3827f, 0.9239f}}};
    if (shape < SOLID_ROD) {
        return shape == SOLID_SOFT ? &bevelled : &rounded;
    }
    return radius < 7 ? &coarse : &fine;
}

// Of the corners of a ring, along x and z. A round solid's four corners meet.
static plumb_vec2 corner_radii(plumb_solid_shape shape, plumb_vec3 half)
{
    if (shape >= SOLID_ROD) {
        return (plumb_vec2){half.x, half.z};
    }
    const float narrow = plumb_lesser_float(half.x, half.z);
    const float radius = shape == SOLID_SOFT
                             ? plumb_lesser_float(4.5f, 0.7f * plumb_lesser_float(narrow, half.y))
                             : 0.4f * narrow;
    return (plumb_vec2){radius, radius};
}

static plumb_vec2 turn_quarters(plumb_vec2 v, uint32_t quarters)
{
    for (uint32_t i = 0; i < quarters; i++) {
        v = (plumb_vec2){-v.y, v.x};
    }
    return v;
}

static void add_ring(builder *b, plumb_lump lump, const quarter *ring, const outline_point *point)
{
    const plumb_vec3 h = half_size(&lump);
    const plumb_vec2 r = corner_radii(lump.shape, h);
    const float y = h.y * (2 * point->up - 1) + point->inset * r.x;
    const plumb_vec4 c = lump.color;
    lump.color = (plumb_vec4){c.x * point->shade, c.y * point->shade, c.z * point->shade, c.w};
    if (point->out == AXIS) {
        add_vertex(b, &lump, (plumb_vec3){0, y, 0}, (plumb_vec3){0, point->normal_up, 0});
        return;
    }
    for (uint32_t i = 0; i < 4 * ring->count; i++) {
        const plumb_vec2 corner = turn_quarters((plumb_vec2){1, 1}, i / ring->count);
        const plumb_vec2 way = turn_quarters(ring->ways[i % ring->count], i / ring->count);
        add_vertex(
            b, &lump,
            (plumb_vec3){corner.x * (h.x - r.x) + way.x * r.x * point->out, y,
                         corner.y * (h.z - r.y) + way.y * r.y * point->out},
            (plumb_vec3){way.x * point->normal_out, point->normal_up, way.y * point->normal_out});
    }
}

static void add_turned(builder *b, const plumb_lump *lump)
{
    const struct outline *outline = &outlines[lump->shape];
    const quarter *ring = quarter_for(lump->shape, half_size(lump).x);
    const uint32_t sides = 4 * ring->count;
    uint32_t below = 0, below_count = 0;
    for (size_t p = 0; p < outline->count; p++) {
        const uint32_t above = (uint32_t)b->vertices.count;
        const uint32_t above_count = outline->points[p].out == AXIS ? 1 : sides;
        add_ring(b, *lump, ring, &outline->points[p]);
        for (uint32_t i = 0; i < sides && below_count > 0; i++) {
            const uint32_t from = below + i % below_count, to = above + (i + 1) % above_count;
            add_triangle(b, from, below + (i + 1) % below_count, to);
            add_triangle(b, from, to, above + i % above_count);
        }
        below = above;
        below_count = above_count;
    }
}

static void add_lump(void *context, const plumb_lump *lump)
{
    builder *b = context;
    if (lump->part != b->part) {
        return;
    }
    if (lump->shape == SOLID_BOX || lump->shape == SOLID_BOOK) {
        for (int side = 0; side < 6; side++) {
            add_side(b, *lump, (plumb_solid_axis)(side / 2), side % 2 ? 1.0f : -1.0f);
        }
    } else if (lump->shape == SOLID_FLAT || lump->shape == SOLID_POOL) {
        add_side(b, *lump, lump->axis, 1);
    } else if (lump->shape == SOLID_LEAVES) {
        add_leaves(b, *lump);
    } else {
        add_turned(b, lump);
    }
}

// Lamps cast no shadows, so what faces aside or down is painted darker, to keep its form.
static plumb_vec4 shaded(plumb_vec4 color, plumb_vec3 normal)
{
    const float shade = 0.8f + 0.2f * normal.y + 0.08f * fabsf(normal.z);
    return (plumb_vec4){color.x * shade, color.y * shade, color.z * shade, color.w};
}

// Godot keeps 8 bits of a vertex's colour, which in linear light is coarse enough to show.
static plumb_vec4 in_8_bits(plumb_vec4 color)
{
    return (plumb_vec4){floorf(255 * color.x + 0.5f) / 255, floorf(255 * color.y + 0.5f) / 255,
                        floorf(255 * color.z + 0.5f) / 255, floorf(255 * color.w + 0.5f) / 255};
}

static void write_vertices(const builder *b, const plumb_furniture_model *model,
                           const plumb_form *form, plumb_mesh *mesh)
{
    const plumb_vec3 size = form->size;
    for (size_t i = 0; i < b->vertices.count; i++) {
        const vertex *v = &b->vertices.items[i];
        plumb_vec3 share = {v->position.x / (float)model->width,
                            v->position.y / (float)model->height,
                            v->position.z / (float)model->depth - 0.5f};
        plumb_vec3 normal = v->normal;
        if (form->variant & PLUMB_STYLE_OVERTURNED) {
            share = (plumb_vec3){share.x, share.z + 0.5f, 0.5f - share.y};
            normal = (plumb_vec3){normal.x, normal.z, -normal.y};
        }
        mesh->positions[i] = (plumb_vec3){share.x * size.x, share.y * size.y, share.z * size.z};
        mesh->normals[i] = normal;
        mesh->colors[i] = in_8_bits(b->part == 0 ? shaded(v->color, normal) : v->color);
    }
}

static void lay_fabric(plumb_mesh *mesh)
{
    const plumb_vec3 size = plumb_vec3_sub(mesh->high, mesh->low);
    for (uint32_t i = 0; i < mesh->vertex_count && size.x > 0 && size.z > 0; i++) {
        const plumb_vec3 at = plumb_vec3_sub(mesh->positions[i], mesh->low);
        mesh->uvs[i] = (plumb_vec2){at.x / size.x, at.z / size.z};
        mesh->colors[i] = (plumb_vec4){1, 1, 1, 1};
    }
}

plumb_status plumb_model_mesh(const plumb_furniture_model *model, int part, const plumb_form *form,
                              plumb_mesh **out, plumb_error *err)
{
    *out = NULL;
    builder b = {.part = part};
    plumb_model_visit(model, form->variant, add_lump, &b);
    const bool woven = model->traits & PLUMB_WOVEN && (part == 1 || !model->kind.parts[1].finish);
    const unsigned arrays = PLUMB_MESH_NORMALS | PLUMB_MESH_COLORS | (woven ? PLUMB_MESH_UVS : 0);
    const plumb_status status =
        b.out_of_memory ? PLUMB_FAIL_MEMORY(err)
                        : plumb_mesh_create(PLUMB_TRIANGLES, (uint32_t)b.vertices.count,
                                            (uint32_t)b.indices.count, arrays, out, err);
    if (status == PLUMB_OK) {
        write_vertices(&b, model, form, *out);
        for (size_t i = 0; i < b.indices.count; i++) {
            (*out)->indices[i] = b.indices.items[i];
        }
        plumb_mesh_update_bounds(*out);
        if (woven) {
            lay_fabric(*out);
        }
    }
    plumb_arena_free(&b.arena);
    return status;
}
