// Roofs, and the plain solids that stand outside: trim, stacks, paving, rubble and trees.
#include "kit/meshes.h"

static plumb_corner taper_corner(const plumb_taper *taper, int index, bool high)
{
    const float step = 2 * PLUMB_PI / (float)taper->sides;
    const float angle = ((float)(index % taper->sides) - 0.5f) * step;
    const float radius = (high ? taper->high_radius : taper->low_radius) / plumb_cos(0.5f * step);
    const plumb_vec3 offset = {radius * plumb_sin(angle), high ? taper->height : 0,
                               radius * plumb_cos(angle)};
    return (plumb_corner){plumb_vec3_add(taper->foot, offset), 0, EDGE_THRESHOLD};
}

void plumb_kit_add_taper(plumb_kit *kit, plumb_taper taper)
{
    for (int i = 0; i < taper.sides; i++) {
        plumb_kit_add_quad(
            kit, &(plumb_kit_quad){{taper_corner(&taper, i, false), taper_corner(&taper, i, true),
                                    taper_corner(&taper, i + 1, true),
                                    taper_corner(&taper, i + 1, false)},
                                   taper.role});
    }
}

plumb_status plumb_kit_lathe(const plumb_form *form, const plumb_vec2 *points, size_t count,
                             plumb_taper taper, plumb_mesh **out, plumb_error *err)
{
    plumb_kit kit = {0};
    for (const plumb_vec2 *p = points; p + 1 < points + count; p++) {
        taper.foot.y = p[0].y * form->size.y;
        taper.height = p[1].y * form->size.y - taper.foot.y;
        taper.low_radius = p[0].x * 0.5f * form->size.x;
        taper.high_radius = p[1].x * 0.5f * form->size.x;
        plumb_kit_add_taper(&kit, taper);
    }
    return plumb_kit_finish(&kit, out, err);
}

// ---- Boxes, level or sloping

typedef struct solid {
    const plumb_form *form;
    float depth; // the rest of the form's height is its rise towards -z
    plumb_role top, bottom, sides;
} solid;

static plumb_role solid_role(const plumb_kit_box *box, plumb_side side, plumb_vec3 centre)
{
    (void)centre;
    const solid *s = box->context;
    if (side == PLUMB_SIDE_TOP) {
        return s->top;
    }
    return side == PLUMB_SIDE_BOTTOM ? s->bottom : s->sides;
}

static plumb_corner solid_corner(const plumb_kit_box *box, plumb_side side, plumb_vec3 point)
{
    (void)side;
    const solid *s = box->context;
    const plumb_vec3 size = s->form->size;
    if (size.z > 0) {
        point.y += (size.y - s->depth) * (0.5f - point.z / size.z);
    }
    return (plumb_corner){point, 0.15f, EDGE_THRESHOLD};
}

static plumb_status finish_solid(solid s, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = s.form->size;
    const plumb_kit_box box = {.x = plumb_cuts_even(-0.5f * size.x, 0.5f * size.x, 1),
                               .y = plumb_cuts_even(0, s.depth, 1),
                               .z = plumb_cuts_even(-0.5f * size.z, 0.5f * size.z, 1),
                               .context = &s,
                               .role_at = solid_role,
                               .corner_at = solid_corner};
    plumb_kit kit = {0};
    plumb_kit_add_box(&kit, &box);
    return plumb_kit_finish(&kit, out, err);
}

static plumb_status generate_block(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_role role = (uint32_t)form->variant % PLUMB_ROLE_COUNT;
    return finish_solid((solid){form, form->size.y, role, role, role}, out, err);
}

static plumb_status generate_slope(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    return finish_solid(
        (solid){form, PLUMB_SLOPE_DEPTH, PLUMB_ROLE_SLOPE, PLUMB_ROLE_SLOPE, PLUMB_ROLE_FRAME}, out,
        err);
}

static plumb_status generate_cover(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    return finish_solid(
        (solid){form, PLUMB_COVER_DEPTH, PLUMB_ROLE_COVER, PLUMB_ROLE_COVER, PLUMB_ROLE_COVER}, out,
        err);
}

// They hang under the slopes of the same form, and their battens lie hidden inside those.
static plumb_status generate_rafters(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const float x = 0.5f * form->size.x, z = 0.5f * form->size.z;
    const float rise = form->size.y - PLUMB_SLOPE_DEPTH, pitch = z > 0 ? rise / (2 * z) : 0;
    const int rafters = cells_in(2 * x, 0.8f), battens = cells_in(2 * z, 1);
    plumb_kit kit = {0};
    for (int i = 0; i < rafters; i++) {
        const float at = ((float)i + 0.5f) / (float)rafters * 2 * x - x;
        plumb_kit_add_block(&kit, (plumb_block){{at - 0.04f, 0.5f * rise, -z},
                                                {at + 0.04f, 0.5f * rise + PLUMB_SLOPE_DEPTH, z},
                                                PLUMB_ROLE_FRAME,
                                                0.3f,
                                                -pitch});
    }
    for (int i = 0; i < battens; i++) {
        const float at = ((float)i + 0.5f) / (float)battens * 2 * z - z;
        const float y = 0.5f * rise + PLUMB_SLOPE_DEPTH;
        plumb_kit_add_block(&kit, (plumb_block){{0.01f - x, y, at - 0.04f},
                                                {x - 0.01f, y + 0.06f, at + 0.04f},
                                                PLUMB_ROLE_FRAME,
                                                0.3f,
                                                -pitch});
    }
    return plumb_kit_finish(&kit, out, err);
}

// ---- Turned shapes

static plumb_status generate_spire(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    static const plumb_vec2 outline[] = {{0, 0},          {1, 0},         {1, 0.015f},
                                         {0.7f, 0.16f},   {0.02f, 0.86f}, {0.045f, 0.885f},
                                         {0.012f, 0.91f}, {0, 1}};
    return plumb_kit_lathe(form, outline, PLUMB_COUNT(outline),
                           (plumb_taper){.sides = 4, .role = PLUMB_ROLE_COVER}, out, err);
}

// The variant chooses between a works' tapering stack, 0, and a chimney pot.
static plumb_status generate_stack(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    static const plumb_vec2 stack[] = {{1, 0},          {1, 0.2f},      {0.84f, 0.215f},
                                       {0.52f, 0.92f},  {0.68f, 0.94f}, {0.68f, 0.965f},
                                       {0.55f, 0.975f}, {0.55f, 1},     {0, 1}};
    static const plumb_vec2 pot[] = {{1, 0}, {0.75f, 0.8f}, {1, 1}, {0, 0.9f}};
    return form->variant
               ? plumb_kit_lathe(form, pot, PLUMB_COUNT(pot), (plumb_taper){.sides = 6}, out, err)
               : plumb_kit_lathe(form, stack, PLUMB_COUNT(stack), (plumb_taper){.sides = 4}, out,
                                 err);
}

// ---- Seeded by the variant

static plumb_status generate_rubble(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = form->size;
    plumb_kit kit = {0};
    for (uint32_t i = 0; i < 22; i++) {
        const uint32_t seed = plumb_hash((uint32_t)form->variant, i);
        const float x = plumb_random(seed, 0) - 0.5f, z = plumb_random(seed, 1) - 0.5f;
        const float heaped = 1 - 1.8f * plumb_greater_float(fabsf(x), fabsf(z));
        const float radius =
            plumb_lesser_float(size.x, size.z) * (0.04f + 0.07f * plumb_random(seed, 2));
        plumb_taper lump = {{0.65f * x * size.x, 0, 0.65f * z * size.z},
                            size.y * heaped * (0.4f + 0.5f * plumb_random(seed, 3)),
                            radius * 1.2f,
                            radius * 0.6f,
                            4 + (int)(i % 3),
                            PLUMB_ROLE_NONE};
        plumb_kit_add_taper(&kit, lump);
        lump.foot.y = lump.height;
        lump.height *= 0.1f;
        lump.low_radius = lump.high_radius;
        lump.high_radius = 0;
        plumb_kit_add_taper(&kit, lump);
    }
    return plumb_kit_finish(&kit, out, err);
}

// The crown is painted as a facade is, and the trunk as a frame.
static plumb_status generate_tree(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    static const plumb_vec2 ball[] = {{0, -0.8f},     {0.7f, -0.6f},  {1, -0.1f},
                                      {0.85f, 0.45f}, {0.45f, 0.85f}, {0, 1}};
    const plumb_vec3 size = form->size;
    plumb_kit kit = {0};
    plumb_kit_add_taper(
        &kit, (plumb_taper){
                  {0, 0, 0}, 0.6f * size.y, 0.05f * size.x, 0.03f * size.x, 6, PLUMB_ROLE_FRAME});
    for (uint32_t i = 0; i < 12; i++) {
        const uint32_t seed = plumb_hash((uint32_t)form->variant, i);
        const float up = (float)i / 11, radius = size.x * (0.17f + 0.07f * plumb_random(seed, 0));
        const float reach = 0.24f * size.x * (1 - up * up), angle = 2.4f * (float)i;
        for (const plumb_vec2 *p = ball; p + 1 < ball + PLUMB_COUNT(ball); p++) {
            const plumb_vec3 foot = {reach * plumb_sin(angle),
                                     size.y * (0.47f + 0.35f * up) + radius * p[0].y,
                                     reach * plumb_cos(angle)};
            plumb_kit_add_taper(&kit,
                                (plumb_taper){foot, radius * (p[1].y - p[0].y), radius * p[0].x,
                                              radius * p[1].x, 6 + (int)(i % 2), PLUMB_ROLE_NONE});
        }
    }
    return plumb_kit_finish(&kit, out, err);
}

const plumb_piece_kind plumb_slope_piece = {
    "slope", PLUMB_PIECE_ROOF, {PAINTED(PLAIN, generate_slope)}, {0.75f, 0.65f, 0.5f}};
const plumb_piece_kind plumb_cover_piece = {
    "cover", PLUMB_PIECE_ROOF, {PAINTED(PLAIN, generate_cover)}, {0.45f, 0.48f, 0.53f}};
const plumb_piece_kind plumb_rafters_piece = {
    "rafters", PLUMB_PIECE_ROOF, {PAINTED(DARK_WOOD, generate_rafters)}, {0.4f, 0.28f, 0.2f}};
const plumb_piece_kind plumb_spire_piece = {
    "spire", PLUMB_PIECE_ROOF, {PAINTED(PLAIN, generate_spire)}, {0.45f, 0.48f, 0.53f}};
const plumb_piece_kind plumb_stack_piece = {
    "stack", PLUMB_PIECE_ROOF, {PAINTED(RED_BRICK, generate_stack)}, {0.65f, 0.42f, 0.33f}};
const plumb_piece_kind plumb_trim_piece = {
    "trim", PLUMB_PIECE_WALL, {PAINTED(STONE, generate_block)}, {0.75f, 0.73f, 0.68f}};
const plumb_piece_kind plumb_roof_trim_piece = {
    "roof_trim", PLUMB_PIECE_ROOF, {PAINTED(STONE, generate_block)}, {0.75f, 0.73f, 0.68f}};
const plumb_piece_kind plumb_paving_piece = {
    "paving", PLUMB_PIECE_FLOOR, {PAINTED(FLAGS, generate_block)}, {0.6f, 0.59f, 0.56f}};
const plumb_piece_kind plumb_rubble_piece = {
    "rubble", PLUMB_PIECE_DECORATION, {PAINTED(RED_BRICK, generate_rubble)}, {0.5f, 0.4f, 0.33f}};
const plumb_piece_kind plumb_tree_piece = {
    "tree", PLUMB_PIECE_DECORATION, {PAINTED(LEAVES, generate_tree)}, {0.3f, 0.42f, 0.22f}};
