// The shapes that are seen from within: a room and an attic.
#include "building/shapes.h"

#include <math.h>

// How far from a corner its crevice fades out, in metres.
#define CREVICE_REACH 0.4f
#define FRAME_CREVICE 0.3f

// The crevice's cuts, and the ends.
static plumb_cuts wall_to_wall(float low, float high)
{
    plumb_cuts cuts = plumb_cuts_even(low, high, 1);
    plumb_cuts_add(&cuts, low + CREVICE_REACH);
    plumb_cuts_add(&cuts, high - CREVICE_REACH);
    return cuts;
}

static float near_an_end(const plumb_cuts *cuts, float at)
{
    const float from_low = at - cuts->at[0], from_high = cuts->at[cuts->count - 1] - at;
    const float distance = from_low < from_high ? from_low : from_high;
    return distance < CREVICE_REACH ? 1.0f - distance / CREVICE_REACH : 0.0f;
}

// The crevice is 1 along the side's edges. Bands that cross are joined like overlapping shadows.
static plumb_corner inside_corner(const plumb_kit_box *box, plumb_side side, plumb_vec3 point)
{
    const float near[3] = {near_an_end(&box->x, point.x), near_an_end(&box->y, point.y),
                           near_an_end(&box->z, point.z)};
    const float a = near[(side / 2 + 1) % 3], b = near[(side / 2 + 2) % 3];
    return (plumb_corner){point, a + b - a * b, 0.0f};
}

static void add_frame(plumb_kit *kit, plumb_vec3 low, plumb_vec3 high)
{
    plumb_kit_add_block(kit, (plumb_block){low, high, PLUMB_ROLE_FRAME, FRAME_CREVICE, 0.0f});
}

// ---- Room

typedef struct room_params {
    plumb_vec3 size;
    float wainscot;
    int32_t window, door;
} room_params;

// The window is in the back wall, and the door in the left one.
#define WINDOW_SIZE ((plumb_vec2){1.0f, 1.3f})
#define WINDOW_SILL 1.1f
#define DOOR_HEIGHT 2.0f
#define LEAST_ROOM_WITH_OPENINGS 2.7f

static plumb_vec3 window_low(const room_params *room)
{
    return (plumb_vec3){0.2f * room->size.x - 0.5f, WINDOW_SILL, -0.5f * room->size.z};
}

static plumb_role room_role(const plumb_kit_box *box, plumb_side side, plumb_vec3 centre)
{
    const room_params *room = box->context;
    if (side == PLUMB_SIDE_BOTTOM || side == PLUMB_SIDE_TOP) {
        return side == PLUMB_SIDE_TOP ? PLUMB_ROLE_CEILING : PLUMB_ROLE_FLOOR;
    }
    const plumb_vec3 in_window = plumb_vec3_sub(centre, window_low(room));
    if (room->window && side == PLUMB_SIDE_BACK && in_window.x > 0.0f &&
        in_window.x < WINDOW_SIZE.x && in_window.y > 0.0f && in_window.y < WINDOW_SIZE.y) {
        return PLUMB_OPENING;
    }
    return centre.y < room->wainscot ? PLUMB_ROLE_WAINSCOT : PLUMB_ROLE_LINING;
}

// A moulding that runs round all four walls.
static void add_moulding(plumb_kit *kit, plumb_vec3 size, float bottom, float top, float depth)
{
    const float x = 0.5f * size.x, z = 0.5f * size.z;
    add_frame(kit, (plumb_vec3){-x, bottom, -z}, (plumb_vec3){x, top, depth - z});
    add_frame(kit, (plumb_vec3){-x, bottom, z - depth}, (plumb_vec3){x, top, z});
    add_frame(kit, (plumb_vec3){-x, bottom, depth - z}, (plumb_vec3){depth - x, top, z - depth});
    add_frame(kit, (plumb_vec3){x - depth, bottom, depth - z}, (plumb_vec3){x, top, z - depth});
}

// The leaf is a metre wide, so that it holds one whole tile of the wainscot's panels.
static void add_door(plumb_kit *kit, float wall)
{
    const float casing = 0.11f, front = wall + 0.07f;
    plumb_kit_add_block(kit, (plumb_block){{wall, 0.0f, -1.0f},
                                           {wall + 0.045f, DOOR_HEIGHT, 0.0f},
                                           PLUMB_ROLE_WAINSCOT,
                                           FRAME_CREVICE,
                                           0.0f});
    add_frame(kit, (plumb_vec3){wall, 0.0f, -1.0f - casing},
              (plumb_vec3){front, DOOR_HEIGHT, -1.0f});
    add_frame(kit, (plumb_vec3){wall, 0.0f, 0.0f}, (plumb_vec3){front, DOOR_HEIGHT, casing});
    add_frame(kit, (plumb_vec3){wall, DOOR_HEIGHT, -1.0f - casing},
              (plumb_vec3){front, DOOR_HEIGHT + casing, casing});
    add_frame(kit, (plumb_vec3){wall, 0.98f, -0.1f}, (plumb_vec3){wall + 0.1f, 1.03f, -0.05f});
}

static plumb_status generate_room(const void *params, plumb_mesh **out, plumb_error *err)
{
    const room_params *room = params;
    const plumb_vec3 size = room->size;
    const float least = LEAST_ROOM_WITH_OPENINGS;
    *out = NULL;
    if ((room->window || room->door) && (size.x < least || size.y < least || size.z < least)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "a room with a window or a door needs a size of at least 2.7 m each way");
    }
    plumb_kit_box box = {
        .x = wall_to_wall(-0.5f * size.x, 0.5f * size.x),
        .y = wall_to_wall(0.0f, size.y),
        .z = wall_to_wall(-0.5f * size.z, 0.5f * size.z),
        .inward = true,
        .context = room,
        .role_at = room_role,
        .corner_at = inside_corner,
    };
    plumb_kit kit = {0};
    plumb_cuts_add(&box.y, room->wainscot);
    if (room->window) {
        const plumb_vec3 low = window_low(room);
        plumb_cuts_add(&box.x, low.x);
        plumb_cuts_add(&box.x, low.x + WINDOW_SIZE.x);
        plumb_cuts_add(&box.y, low.y);
        plumb_cuts_add(&box.y, low.y + WINDOW_SIZE.y);
        plumb_kit_add_window_frame(&kit, low, WINDOW_SIZE);
    }
    if (room->door) {
        add_door(&kit, -0.5f * size.x);
    }
    plumb_kit_add_box(&kit, &box);
    add_moulding(&kit, size, 0.0f, 0.13f, 0.025f);
    if (room->wainscot > 0.0f) {
        add_moulding(&kit, size, room->wainscot - 0.03f, room->wainscot + 0.02f, 0.03f);
    }
    add_moulding(&kit, size, size.y - 0.14f, size.y - 0.06f, 0.035f);
    add_moulding(&kit, size, size.y - 0.06f, size.y, 0.09f);
    return plumb_kit_finish(&kit, out, err);
}

static const plumb_param room_table[] = {
    PLUMB_SHAPE_PARAM(room_params, size, 3, 1.5, 40, "width, height and depth", 5, 3, 4),
    PLUMB_SHAPE_PARAM(room_params, wainscot, 1, 0, 1.05, "the wainscot's height, or 0 for none", 1),
    {.name = "window",
     .doc = "whether the back wall has one",
     .type = PLUMB_PARAM_BOOL,
     .offset = offsetof(room_params, window),
     .initial = PLUMB_INITIAL(1)},
    {.name = "door",
     .doc = "whether the left wall has one",
     .type = PLUMB_PARAM_BOOL,
     .offset = offsetof(room_params, door),
     .initial = PLUMB_INITIAL(1)},
};

const plumb_shape plumb_room_shape = PLUMB_SHAPE("room", room_params, room_table, generate_room,
                                                 "A room with wainscot and mouldings, from inside");

// ---- Attic

typedef struct attic_params {
    plumb_vec3 size;
    float knee;
} attic_params;

#define RAFTER_SPACING 0.9f

static plumb_role attic_role(const plumb_kit_box *box, plumb_side side, plumb_vec3 centre)
{
    (void)box;
    (void)centre;
    static const plumb_role roles[PLUMB_SIDE_COUNT] = {PLUMB_ROLE_GABLE,  PLUMB_ROLE_GABLE,
                                                       PLUMB_ROLE_FLOOR,  PLUMB_ROLE_SLOPE,
                                                       PLUMB_ROLE_LINING, PLUMB_ROLE_LINING};
    return roles[side];
}

// The box is as high as the knee walls. Its upper half is raised to the slopes.
static plumb_corner attic_corner(const plumb_kit_box *box, plumb_side side, plumb_vec3 point)
{
    const attic_params *attic = box->context;
    plumb_corner corner = inside_corner(box, side, point);
    if (point.y > 0.5f * attic->knee) {
        const float towards_ridge = 1.0f - fabsf(point.z) / (0.5f * attic->size.z);
        corner.position.y += (attic->size.y - attic->knee) * towards_ridge;
    }
    if (side == PLUMB_SIDE_TOP && point.z == 0.0f) {
        corner.crevice = 1.0f;
    }
    return corner;
}

static void add_rafters(plumb_kit *kit, const attic_params *attic)
{
    const plumb_vec3 size = attic->size;
    const float run = 0.5f * size.z, pitch = (size.y - attic->knee) / run;
    const float span = size.x - 0.1f, underside = size.y - 0.16f;
    const int bays = (int)ceilf(span / RAFTER_SPACING);
    for (int i = 0; i <= bays; i++) {
        const float x = span * ((float)i / (float)bays - 0.5f);
        plumb_block rafter = {{x - 0.05f, underside, -run},
                              {x + 0.05f, size.y, 0.0f},
                              PLUMB_ROLE_FRAME,
                              FRAME_CREVICE,
                              pitch};
        plumb_kit_add_block(kit, rafter);
        rafter.low.z = 0.0f;
        rafter.high.z = run;
        rafter.rise_along_z = -pitch;
        plumb_kit_add_block(kit, rafter);
    }
    add_frame(kit, (plumb_vec3){-0.5f * size.x, size.y - 0.3f, -0.06f},
              (plumb_vec3){0.5f * size.x, size.y, 0.06f});
}

static plumb_status generate_attic(const void *params, plumb_mesh **out, plumb_error *err)
{
    const attic_params *attic = params;
    const plumb_vec3 size = attic->size;
    plumb_kit_box box = {
        .x = wall_to_wall(-0.5f * size.x, 0.5f * size.x),
        .y = wall_to_wall(0.0f, attic->knee),
        .z = wall_to_wall(-0.5f * size.z, 0.5f * size.z),
        .inward = true,
        .context = attic,
        .role_at = attic_role,
        .corner_at = attic_corner,
    };
    for (int i = -1; i <= 1; i++) {
        plumb_cuts_add(&box.z, (float)i * CREVICE_REACH);
    }
    plumb_kit kit = {0};
    plumb_kit_add_box(&kit, &box);
    add_rafters(&kit, attic);
    return plumb_kit_finish(&kit, out, err);
}

static const plumb_param attic_table[] = {
    PLUMB_SHAPE_PARAM(attic_params, size, 3, 2, 40, "length, height to the ridge and depth", 6, 3,
                      5),
    PLUMB_SHAPE_PARAM(attic_params, knee, 1, 0.85, 2, "the height of the walls under the slopes",
                      0.9),
};

const plumb_shape plumb_attic_shape =
    PLUMB_SHAPE("attic", attic_params, attic_table, generate_attic,
                "An attic with gables, slopes and rafters, from inside; its ridge runs along x");
