// Frames, doors, panes, stairs and sconces.
#include "kit/meshes.h"

#define REVEAL 0.03f // how far the boards that line a hole stand into it
#define CASING 0.08f
#define PROUD 0.035f // of the wall: more than any moulding that a hole cuts

static void add_wood(plumb_kit *kit, plumb_vec3 low, plumb_vec3 high)
{
    add_bar(kit, PLUMB_ROLE_FRAME, low, high);
}

// Each board is both reveal and casing: it overlaps the hole's edge, and stands out of both faces.
static void add_surround(plumb_kit *kit, plumb_vec3 size)
{
    const float x = 0.5f * size.x, z = 0.5f * size.z + PROUD, head = size.y - REVEAL;
    add_wood(kit, (plumb_vec3){-x - CASING, 0, -z}, (plumb_vec3){REVEAL - x, head, z});
    add_wood(kit, (plumb_vec3){x - REVEAL, 0, -z}, (plumb_vec3){x + CASING, head, z});
    add_wood(kit, (plumb_vec3){-x - CASING - 0.02f, head, -z - 0.015f},
             (plumb_vec3){x + CASING + 0.02f, size.y + CASING + 0.02f, z + 0.015f});
}

static plumb_status generate_door_frame(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const float x = 0.5f * form->size.x, z = 0.5f * form->size.z + 0.025f;
    plumb_kit kit = {0};
    add_surround(&kit, form->size);
    add_bar(&kit, PLUMB_ROLE_FLOOR, (plumb_vec3){-x, -0.05f, -z}, (plumb_vec3){x, 0.012f, z});
    return plumb_kit_finish(&kit, out, err);
}

static plumb_status generate_window_frame(const plumb_form *form, plumb_mesh **out,
                                          plumb_error *err)
{
    const plumb_vec3 size = form->size;
    const float x = 0.5f * size.x, z = 0.5f * size.z + PROUD + 0.04f, bar = 0.016f;
    const int columns = form->variant & 15, rows = form->variant >> 4 & 15;
    plumb_kit kit = {0};
    add_surround(&kit, size);
    add_wood(&kit, (plumb_vec3){-x - CASING - 0.03f, -0.06f, -z},
             (plumb_vec3){x + CASING + 0.03f, REVEAL, z});
    for (int i = 1; i < columns; i++) {
        const float at = size.x * (float)i / (float)columns - x;
        add_wood(&kit, (plumb_vec3){at - bar, 0, -0.025f}, (plumb_vec3){at + bar, size.y, 0.025f});
    }
    for (int i = 1; i < rows; i++) {
        const float at = size.y * (float)i / (float)rows;
        add_wood(&kit, (plumb_vec3){-x, at - bar, -0.02f}, (plumb_vec3){x, at + bar, 0.02f});
    }
    return plumb_kit_finish(&kit, out, err);
}

// Sunk panels between stiles and rails. It serves as a shutter too.
static plumb_status generate_door(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = form->size;
    const float x = 0.5f * size.x, z = 0.5f * size.z,
                stile = plumb_lesser_float(0.12f, 0.15f * size.x);
    const float rails[] = {0, 0.42f, 1};
    plumb_kit kit = {0};
    add_bar(&kit, PLUMB_ROLE_WAINSCOT, (plumb_vec3){stile - x, stile, -0.3f * z},
            (plumb_vec3){x - stile, size.y - stile, 0.3f * z});
    add_wood(&kit, (plumb_vec3){-x, 0, -z}, (plumb_vec3){stile - x, size.y, z});
    add_wood(&kit, (plumb_vec3){x - stile, 0, -z}, (plumb_vec3){x, size.y, z});
    if (size.x > 0.7f) {
        add_wood(&kit, (plumb_vec3){-0.4f * stile, stile, -0.8f * z},
                 (plumb_vec3){0.4f * stile, size.y - stile, 0.8f * z});
    }
    for (size_t i = 0; i < PLUMB_COUNT(rails); i++) {
        const float y = rails[i] * (size.y - 1.3f * stile);
        add_wood(&kit, (plumb_vec3){stile - x, y, -z},
                 (plumb_vec3){x - stile, y + 1.3f * stile, z});
    }
    return plumb_kit_finish(&kit, out, err);
}

static void add_sheet(plumb_kit *kit, plumb_vec2 low, plumb_vec2 high)
{
    plumb_kit_add_quad(kit, &(plumb_kit_quad){{{{low.x, low.y, 0}, 0, 1},
                                               {{low.x, high.y, 0}, 0, 1},
                                               {{high.x, high.y, 0}, 0, 1},
                                               {{high.x, low.y, 0}, 0, 1}},
                                              PLUMB_ROLE_NONE});
}

static void add_cracked_sheet(plumb_kit *kit, plumb_vec3 size, int columns, int rows)
{
    const plumb_cuts x = plumb_cuts_even(-0.5f * size.x, 0.5f * size.x, columns);
    const plumb_cuts y = plumb_cuts_even(0, size.y, rows);
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        if (i == 0 || plumb_random((uint32_t)rows, (uint32_t)i) > 0.4f) {
            add_sheet(kit, (plumb_vec2){x.at[column], y.at[row]},
                      (plumb_vec2){x.at[column + 1], y.at[row + 1]});
        }
    }
}

// Variant 1 has a back as well, for a finish that culls.
static plumb_status generate_pane(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const float x = 0.5f * form->size.x;
    const int columns = form->variant & 15, rows = form->variant >> 4 & 15;
    plumb_kit kit = {0};
    if (columns > 0 && rows > 0) {
        add_cracked_sheet(&kit, form->size, columns, rows);
    } else {
        add_sheet(&kit, (plumb_vec2){-x, 0}, (plumb_vec2){x, form->size.y});
    }
    if (form->variant == 1) {
        add_sheet(&kit, (plumb_vec2){x, 0}, (plumb_vec2){-x, form->size.y});
    }
    return plumb_kit_finish(&kit, out, err);
}

// ---- Stairs

#define RAIL_HEIGHT 0.9f

// A board along z, whose top is at `y` in the middle.
static void add_raking(plumb_kit *kit, plumb_role role, plumb_vec3 top_middle, plumb_vec3 size,
                       float pitch)
{
    const plumb_vec3 low = {top_middle.x - 0.5f * size.x, top_middle.y - size.y, -0.5f * size.z};
    plumb_kit_add_block(kit, (plumb_block){low, plumb_vec3_add(low, size), role, 0.3f, -pitch});
}

static void add_post(plumb_kit *kit, plumb_vec3 foot, float radius, float height)
{
    add_wood(kit, (plumb_vec3){foot.x - radius, foot.y, foot.z - radius},
             (plumb_vec3){foot.x + radius, foot.y + height, foot.z + radius});
}

static void add_banister(plumb_kit *kit, plumb_vec3 size, int steps, float x)
{
    const float rise = size.y / (float)steps, going = size.z / (float)steps;
    const float z = 0.5f * size.z, pitch = z > 0 ? size.y / size.z : 0;
    for (int i = 1; i + 1 < steps; i++) {
        const plumb_vec3 foot = {x, rise * (float)(i + 1), z - going * ((float)i + 0.5f)};
        plumb_kit_add_taper(kit, (plumb_taper){foot, RAIL_HEIGHT - 0.5f * rise - 0.02f, 0.02f,
                                               0.013f, 4, PLUMB_ROLE_FRAME});
    }
    add_raking(kit, PLUMB_ROLE_FLOOR, (plumb_vec3){x, 0.5f * size.y + RAIL_HEIGHT + 0.04f, 0},
               (plumb_vec3){0.06f, 0.08f, size.z - 0.1f}, pitch);
    add_post(kit, (plumb_vec3){x, 0, z - 0.05f}, 0.046f, RAIL_HEIGHT + 0.2f);
    add_post(kit, (plumb_vec3){x, size.y, 0.05f - z}, 0.046f, RAIL_HEIGHT + 0.15f);
}

// Treads are floor, the soffit is ceiling, and risers, stringers and balusters are frame. The top
// tread is level with the next floor.
static plumb_status generate_flight(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = form->size;
    const int steps = cells_in(size.y, 0.2f);
    const float rise = size.y / (float)steps, going = size.z / (float)steps;
    const float x = 0.5f * size.x - 0.03f, z = 0.5f * size.z, pitch = z > 0 ? size.y / size.z : 0;
    plumb_kit kit = {0};
    for (int i = 0; i < steps; i++) {
        const float top = rise * (float)(i + 1), nose = z - going * (float)i;
        add_bar(&kit, PLUMB_ROLE_FLOOR, (plumb_vec3){-x, top - 0.035f, nose - going},
                (plumb_vec3){x, top, nose});
        add_wood(&kit, (plumb_vec3){-x, top - rise - 0.03f, nose - 0.045f},
                 (plumb_vec3){x, top - 0.035f, nose - 0.025f});
    }
    add_raking(&kit, PLUMB_ROLE_CEILING, (plumb_vec3){0, 0.5f * size.y - 0.08f, 0},
               (plumb_vec3){2 * x, 0.02f, size.z}, pitch);
    for (int side = 0; side < 2; side++) {
        const float at = side ? x - 0.01f : 0.01f - x;
        add_raking(&kit, PLUMB_ROLE_FRAME, (plumb_vec3){at, 0.5f * size.y + rise + 0.02f, 0},
                   (plumb_vec3){0.05f, rise + 0.14f, size.z - 0.02f}, pitch);
        if (form->variant & (side ? PLUMB_RAIL_RIGHT : PLUMB_RAIL_LEFT)) {
            add_banister(&kit, size, steps, at);
        }
    }
    return plumb_kit_finish(&kit, out, err);
}

static plumb_status generate_railing(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = form->size;
    const float x = 0.5f * size.x, post = 0.5f * size.z;
    const int gaps = cells_in(size.x, 0.25f);
    plumb_kit kit = {0};
    for (int i = 1; i < gaps; i++) {
        const plumb_vec3 foot = {size.x * (float)i / (float)gaps - x, 0, 0};
        plumb_kit_add_taper(&kit,
                            (plumb_taper){foot, size.y - 0.1f, 0.02f, 0.013f, 4, PLUMB_ROLE_FRAME});
    }
    add_bar(&kit, PLUMB_ROLE_FLOOR, (plumb_vec3){post - x, size.y - 0.12f, -0.028f},
            (plumb_vec3){x - post, size.y - 0.06f, 0.028f});
    add_post(&kit, (plumb_vec3){post - x, 0, 0}, post, size.y);
    add_post(&kit, (plumb_vec3){x - post, 0, 0}, post, size.y);
    return plumb_kit_finish(&kit, out, err);
}

// ---- Sconces: a tulip of glass on a bracket

static plumb_status generate_sconce_glass(const plumb_form *form, plumb_mesh **out,
                                          plumb_error *err)
{
    static const plumb_vec2 outline[] = {{0.25f, 0.4f},  {0.8f, 0.52f}, {0.92f, 0.7f},
                                         {0.75f, 0.88f}, {0.9f, 1},     {0, 0.98f}};
    const plumb_taper tulip = {.foot.z = 0.5f * (form->size.z - form->size.x), .sides = 8};
    return plumb_kit_lathe(form, outline, PLUMB_COUNT(outline), tulip, out, err);
}

static plumb_status generate_bracket(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = form->size;
    const float back = -0.5f * size.z, stem = 0.5f * (size.z - size.x), arm = 0.18f * size.y;
    plumb_kit kit = {0};
    add_wood(&kit, (plumb_vec3){-0.035f, 0, back},
             (plumb_vec3){0.035f, 0.45f * size.y, back + 0.02f});
    add_wood(&kit, (plumb_vec3){-0.01f, arm, back}, (plumb_vec3){0.01f, arm + 0.02f, stem});
    plumb_kit_add_taper(
        &kit,
        (plumb_taper){
            {0, 0.1f * size.y, stem}, 0.32f * size.y, 0.004f, 0.2f * size.x, 6, PLUMB_ROLE_FRAME});
    return plumb_kit_finish(&kit, out, err);
}

// ---- Street lamps: a lantern on a post

static plumb_status generate_lantern(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 size = form->size;
    plumb_kit kit = {0};
    plumb_kit_add_taper(&kit, (plumb_taper){{0, 0.82f * size.y, 0},
                                            0.12f * size.y,
                                            0.22f * size.x,
                                            0.4f * size.x,
                                            4,
                                            PLUMB_ROLE_NONE});
    return plumb_kit_finish(&kit, out, err);
}

static plumb_status generate_lamp_post(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    static const plumb_vec2 outline[] = {
        {0.4f, 0},  {0.36f, 0.2f}, {0.2f, 0.23f}, {0.13f, 0.79f}, {0.5f, 0.82f},
        {0, 0.82f}, {0, 0.94f},    {1, 0.94f},    {0.2f, 0.98f},  {0, 1}};
    return plumb_kit_lathe(form, outline, PLUMB_COUNT(outline),
                           (plumb_taper){.sides = 4, .role = PLUMB_ROLE_FRAME}, out, err);
}

const plumb_piece_kind plumb_street_lamp_piece = {
    "street_lamp",
    PLUMB_PIECE_DECORATION,
    {{&plumb_lamp_glass_finish, generate_lantern}, PAINTED(GREEN_WOOD, generate_lamp_post)},
    {0.2f, 0.3f, 0.25f}};
const plumb_piece_kind plumb_door_frame_piece = {
    "door_frame", PLUMB_PIECE_FITTING, {PAINTED(PLAIN, generate_door_frame)}, {0.8f, 0.77f, 0.7f}};
const plumb_piece_kind plumb_window_frame_piece = {"window_frame",
                                                   PLUMB_PIECE_FITTING,
                                                   {PAINTED(PLAIN, generate_window_frame)},
                                                   {0.8f, 0.77f, 0.7f}};
const plumb_piece_kind plumb_door_piece = {
    "door", PLUMB_PIECE_FITTING, {PAINTED(DARK_WOOD, generate_door)}, {0.45f, 0.3f, 0.2f}};
const plumb_piece_kind plumb_pane_piece = {
    "pane", PLUMB_PIECE_PANE, {{&plumb_pane_finish, generate_pane}}, {0.55f, 0.7f, 0.85f}};
const plumb_piece_kind plumb_flight_piece = {
    "flight", PLUMB_PIECE_STAIR, {PAINTED(PLAIN, generate_flight)}, {0.65f, 0.52f, 0.37f}};
const plumb_piece_kind plumb_railing_piece = {
    "railing", PLUMB_PIECE_STAIR, {PAINTED(PLAIN, generate_railing)}, {0.8f, 0.77f, 0.7f}};
const plumb_piece_kind plumb_sconce_piece = {
    "sconce",
    PLUMB_PIECE_SCONCE,
    {{&plumb_lamp_glass_finish, generate_sconce_glass}, PAINTED(DARK_WOOD, generate_bracket)},
    {0.95f, 0.85f, 0.6f}};
