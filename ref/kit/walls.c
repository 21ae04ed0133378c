// The leaves of walls, and the floors and ceilings between them.
#include "kit/meshes.h"

// A point of a leaf's section, from the foot up. The role is that of the face above it.
typedef struct course {
    float y, out; // `out` is from the leaf's face
    plumb_role role;
    float crevice;
} course;

typedef struct leaf {
    const plumb_form *form;
    course courses[72];
    int count;
    plumb_cuts columns;
    plumb_role body, top;
    // Shades a point, and may move it up or down.
    plumb_corner (*corner_at)(const struct leaf *leaf, plumb_vec3 point, float crevice);
} leaf;

static void add_course(leaf *wall, float y, float out, plumb_role role, float crevice)
{
    wall->courses[wall->count++] = (course){y, out, role, crevice};
}

// A hidden face is shaded as the face beside it, which leaves no sliver of another mask.
static plumb_corner leaf_corner(const leaf *wall, float x, const course *at, float z, bool hidden)
{
    const plumb_vec3 size = wall->form->size;
    plumb_corner corner = wall->corner_at(wall, (plumb_vec3){x, at->y, 0}, at->crevice);
    if (hidden) {
        corner.position.x -= copysignf(RECESS, x);
        corner.position.y -= at->y == size.y ? RECESS : 0;
    }
    corner.position.z = z;
    return corner;
}

static void add_face(plumb_kit *kit, const leaf *wall, const course *low, const course *high)
{
    const float face = 0.5f * wall->form->size.z;
    for (const float *x = wall->columns.at; x + 1 < wall->columns.at + wall->columns.count; x++) {
        plumb_kit_add_quad(
            kit, &(plumb_kit_quad){{leaf_corner(wall, x[0], low, face + low->out, false),
                                    leaf_corner(wall, x[0], high, face + high->out, false),
                                    leaf_corner(wall, x[1], high, face + high->out, false),
                                    leaf_corner(wall, x[1], low, face + low->out, false)},
                                   low->role});
    }
}

// An upright quad of the body between two courses. Each edge is an x and a z.
static void add_hidden(plumb_kit *kit, const leaf *wall, const course *low, const course *high,
                       plumb_vec2 left, plumb_vec2 right)
{
    plumb_kit_add_quad(kit, &(plumb_kit_quad){{leaf_corner(wall, left.x, low, left.y, true),
                                               leaf_corner(wall, left.x, high, left.y, true),
                                               leaf_corner(wall, right.x, high, right.y, true),
                                               leaf_corner(wall, right.x, low, right.y, true)},
                                              wall->body});
}

static plumb_status finish_leaf(const leaf *wall, plumb_mesh **out, plumb_error *err)
{
    const float x = 0.5f * wall->form->size.x, front = 0.5f * wall->form->size.z;
    const float back = RECESS - front;
    const course *foot = wall->courses, *head = foot + wall->count - 1;
    plumb_kit kit = {0};
    for (const course *low = foot, *ended = foot; low < head; low++) {
        add_face(&kit, wall, low, low + 1);
        // The ends skip the mouldings' small steps.
        if (low + 1 == head || low[1].y - ended->y > 0.3f) {
            add_hidden(&kit, wall, ended, low + 1, (plumb_vec2){-x, back}, (plumb_vec2){-x, front});
            add_hidden(&kit, wall, ended, low + 1, (plumb_vec2){x, front}, (plumb_vec2){x, back});
            ended = low + 1;
        }
    }
    add_hidden(&kit, wall, foot, head, (plumb_vec2){x, back}, (plumb_vec2){-x, back});
    plumb_kit_add_quad(&kit, &(plumb_kit_quad){{leaf_corner(wall, -x, head, front, true),
                                                leaf_corner(wall, -x, head, back, true),
                                                leaf_corner(wall, x, head, back, true),
                                                leaf_corner(wall, x, head, front, true)},
                                               wall->top});
    return plumb_kit_finish(&kit, out, err);
}

// ---- Linings

static plumb_corner lining_corner(const leaf *wall, plumb_vec3 point, float crevice)
{
    const float half = 0.5f * wall->form->size.x;
    if (wall->form->variant & PLUMB_LEFT_CORNER) {
        crevice = join_crevices(crevice, crevice_near(half + point.x));
    }
    if (wall->form->variant & PLUMB_RIGHT_CORNER) {
        crevice = join_crevices(crevice, crevice_near(half - point.x));
    }
    return (plumb_corner){point, crevice, inside_threshold(point)};
}

static void add_lower_courses(leaf *wall, plumb_lining_style style)
{
    const bool wainscot = style == PLUMB_LINING_PANELLED || style == PLUMB_LINING_DADO;
    const plumb_role role = wainscot ? PLUMB_ROLE_WAINSCOT : PLUMB_ROLE_LINING;
    if (style == PLUMB_LINING_BARE) {
        add_course(wall, 0, 0, role, 1);
    } else {
        add_course(wall, 0, 0.02f, PLUMB_ROLE_FRAME, 1);
        add_course(wall, 0.13f, 0.02f, PLUMB_ROLE_FRAME, 0.75f);
        add_course(wall, 0.145f, 0, role, 0.7f);
    }
    add_course(wall, CREVICE_REACH, 0, role, 0);
    if (wainscot) {
        add_course(wall, 0.94f, 0, PLUMB_ROLE_FRAME, 0);
        add_course(wall, 0.98f, 0.022f, PLUMB_ROLE_FRAME, 0);
        add_course(wall, 1.01f, 0, PLUMB_ROLE_LINING, 0);
    }
}

static plumb_status generate_lining(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const float half = 0.5f * form->size.x, ceiling = form->size.y - 2 * PLUMB_SLAB_DEPTH;
    const plumb_lining_style style = form->variant & PLUMB_LINING_STYLE_MASK;
    leaf wall = {.form = form,
                 .columns = plumb_cuts_even(-half, half, 1),
                 .body = PLUMB_ROLE_LINING,
                 .top = PLUMB_ROLE_FRAME,
                 .corner_at = lining_corner};
    if (form->variant & PLUMB_LEFT_CORNER) {
        plumb_cuts_add(&wall.columns, CREVICE_REACH - half);
    }
    if (form->variant & PLUMB_RIGHT_CORNER) {
        plumb_cuts_add(&wall.columns, half - CREVICE_REACH);
    }
    if (form->size.y < 1.25f) {
        add_course(&wall, 0, 0, PLUMB_ROLE_LINING, 1);
    } else {
        add_lower_courses(&wall, style);
    }
    if (form->size.y >= 2) {
        add_course(&wall, ceiling - CREVICE_REACH, 0, PLUMB_ROLE_LINING, 0);
        if (style == PLUMB_LINING_PANELLED) {
            add_course(&wall, ceiling - 0.13f, 0, PLUMB_ROLE_FRAME, 0.75f);
            add_course(&wall, ceiling - 0.03f, 0.08f, PLUMB_ROLE_FRAME, 1);
            add_course(&wall, ceiling, 0.08f, PLUMB_ROLE_FRAME, 1);
        }
        add_course(&wall, ceiling, 0, PLUMB_ROLE_LINING, 1);
    }
    add_course(&wall, form->size.y, 0, PLUMB_ROLE_LINING, 1);
    return finish_leaf(&wall, out, err);
}

// ---- Facades

static plumb_corner facade_corner(const leaf *wall, plumb_vec3 point, float crevice)
{
    const plumb_vec3 size = wall->form->size;
    const bool edge = fabsf(point.x) == 0.5f * size.x || point.y == 0 || point.y == size.y;
    const float splash =
        wall->form->variant & PLUMB_FACADE_ON_GROUND ? plumb_greater_float(1 - point.y, 0) : 0;
    const float grain = edge ? 0 : grain_at(point) - 0.5f;
    return (plumb_corner){point, crevice, EDGE_THRESHOLD + 0.08f * grain - 0.28f * splash};
}

static plumb_status generate_facade(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const float half = 0.5f * form->size.x;
    const plumb_cuts rows = plumb_cuts_even(0, form->size.y, cells_in(form->size.y, 1));
    leaf wall = {.form = form,
                 .columns = plumb_cuts_even(-half, half, cells_in(form->size.x, 1)),
                 .corner_at = facade_corner};
    for (int i = 0; i < rows.count; i++) {
        add_course(&wall, rows.at[i], 0, PLUMB_ROLE_NONE, 0);
    }
    return finish_leaf(&wall, out, err);
}

// ---- Gables

// `share` is of the gable's height at x.
static plumb_corner gable_corner(const plumb_form *form, float x, float share, float z)
{
    const float top = form->size.x > 0 ? form->size.y * (1 - fabsf(x) / (0.5f * form->size.x)) : 0;
    const plumb_vec3 point = {x, share * top, z};
    return (plumb_corner){point, share == 1 ? 1 : crevice_near(top - point.y), EDGE_THRESHOLD};
}

static plumb_status finish_gable(const plumb_form *form, plumb_role role, plumb_mesh **out,
                                 plumb_error *err)
{
    const float half = 0.5f * form->size.x, front = 0.5f * form->size.z, back = RECESS - front;
    // Up the face, over the top and down the back: a share of the height, and a z.
    const plumb_vec2 path[] = {{0, front}, {0.75f, front}, {1, front}, {1, back}, {0, back}};
    const plumb_cuts columns = plumb_cuts_even(-half, half, 6);
    plumb_kit kit = {0};
    for (const float *x = columns.at; x + 1 < columns.at + columns.count; x++) {
        for (const plumb_vec2 *p = path; p + 1 < path + PLUMB_COUNT(path); p++) {
            plumb_kit_add_quad(&kit, &(plumb_kit_quad){{gable_corner(form, x[0], p[0].x, p[0].y),
                                                        gable_corner(form, x[0], p[1].x, p[1].y),
                                                        gable_corner(form, x[1], p[1].x, p[1].y),
                                                        gable_corner(form, x[1], p[0].x, p[0].y)},
                                                       role});
        }
    }
    return plumb_kit_finish(&kit, out, err);
}

static plumb_status generate_gable(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    return finish_gable(form, PLUMB_ROLE_NONE, out, err);
}

static plumb_status generate_gable_lining(const plumb_form *form, plumb_mesh **out,
                                          plumb_error *err)
{
    return finish_gable(form, PLUMB_ROLE_GABLE, out, err);
}

// ---- Floors and ceilings

typedef struct slab {
    const plumb_form *form;
    plumb_side face;
    plumb_role role;
} slab;

static plumb_role slab_role(const plumb_kit_box *box, plumb_side side, plumb_vec3 centre)
{
    (void)centre;
    const slab *s = box->context;
    return side == s->face ? s->role : PLUMB_ROLE_FRAME;
}

static plumb_corner slab_corner(const plumb_kit_box *box, plumb_side side, plumb_vec3 point)
{
    (void)side;
    const plumb_form *form = ((const slab *)box->context)->form;
    const float x = 0.5f * form->size.x, z = 0.5f * form->size.z;
    const float to_edge[] = {z - point.z, x - point.x, z + point.z, x + point.x};
    float crevice = 0;
    for (int edge = 0; edge < 4; edge++) {
        if (form->variant & 1 << edge) {
            crevice = join_crevices(crevice, crevice_near(to_edge[edge]));
        }
    }
    // Opposite corners are alike, so that `inside_mask: facade` shows its band in every room.
    return (plumb_corner){point, crevice,
                          (point.x * point.z > 0 ? 0.68f : 0.18f) + 0.08f * grain_at(point)};
}

static plumb_cuts slab_cuts(float length)
{
    plumb_cuts cuts = plumb_cuts_even(-0.5f * length, 0.5f * length, 1);
    plumb_cuts_add(&cuts, CREVICE_REACH - 0.5f * length);
    plumb_cuts_add(&cuts, 0.5f * length - CREVICE_REACH);
    return cuts;
}

static plumb_status finish_slab(slab s, plumb_mesh **out, plumb_error *err)
{
    const plumb_kit_box box = {.x = slab_cuts(s.form->size.x),
                               .y = plumb_cuts_even(0, s.form->size.y, 1),
                               .z = slab_cuts(s.form->size.z),
                               .context = &s,
                               .role_at = slab_role,
                               .corner_at = slab_corner};
    plumb_kit kit = {0};
    plumb_kit_add_box(&kit, &box);
    return plumb_kit_finish(&kit, out, err);
}

static plumb_status generate_floor(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    return finish_slab((slab){form, PLUMB_SIDE_TOP, PLUMB_ROLE_FLOOR}, out, err);
}

static plumb_status generate_ceiling(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    return finish_slab((slab){form, PLUMB_SIDE_BOTTOM, PLUMB_ROLE_CEILING}, out, err);
}

const plumb_piece_kind plumb_lining_piece = {
    "lining", PLUMB_PIECE_WALL, {PAINTED(PLAIN, generate_lining)}, {1, 1, 1}};
const plumb_piece_kind plumb_facade_piece = {
    "facade", PLUMB_PIECE_WALL, {PAINTED(PLAIN, generate_facade)}, {1, 1, 1}};
const plumb_piece_kind plumb_gable_piece = {
    "gable", PLUMB_PIECE_ROOF, {PAINTED(PLAIN, generate_gable)}, {1, 1, 1}};
const plumb_piece_kind plumb_gable_lining_piece = {
    "gable_lining", PLUMB_PIECE_ROOF, {PAINTED(PLAIN, generate_gable_lining)}, {1, 1, 1}};
const plumb_piece_kind plumb_floor_piece = {
    "floor", PLUMB_PIECE_FLOOR, {PAINTED(PLAIN, generate_floor)}, {0.65f, 0.52f, 0.37f}};
const plumb_piece_kind plumb_ceiling_piece = {
    "ceiling", PLUMB_PIECE_CEILING, {PAINTED(PLAIN, generate_ceiling)}, {0.9f, 0.89f, 0.86f}};
