// A works: a workshop open to the roof, with a stair, a store and an office at its left end.
#include "house/parts.h"

enum choice {
    WALLS = 1,
    WOOD,
    BAYS,
    DEPTH,
    PITCH,
    CART_DOOR,
    STACK_HEIGHT,
    STACK_SIDE,
};

#define OFFICE_WIDTH 3.75f
#define SHOP_BAY 3.0f // from pier to pier
#define BAYS_TO_A_ROOM 2

typedef struct works {
    plumb_building *building;
    plumb_style style;
    plumb_roof roof;
    plumb_plot office, shop;
    int bays;
} works;

// A long workshop is several rooms with no walls between them, so that each has a lamp.
static void build_shop(const works *site, const plumb_level *hall)
{
    const int parts = site->bays / BAYS_TO_A_ROOM;
    plumb_plot plot = site->shop;
    for (int i = 0; i < parts; i++) {
        const bool last = i + 1 == parts;
        plot.x1 = last ? site->shop.x1 : plot.x0 + BAYS_TO_A_ROOM * SHOP_BAY;
        const unsigned open =
            (i > 0 ? 1U << PLUMB_FACING_LEFT : 0) | (last ? 0 : 1U << PLUMB_FACING_RIGHT);
        const int room = plumb_build_room(hall, &(plumb_room_design){.use = PLUMB_USE_WORKSHOP,
                                                                     .plot = plot,
                                                                     .style = PLUMB_LINING_DADO,
                                                                     .open_sides = open,
                                                                     .no_ceiling = true});
        const plumb_stretch back = plumb_inner_side(plot, PLUMB_FACING_BACK);
        plumb_build_sconce(hall, plumb_stretch_part(back, plot.x0 + SHOP_BAY, 0), room);
        if (i > 0) {
            const float z = plot.z1 - PLUMB_LINING_DEPTH, top = hall->height - 2 * PLUMB_SLAB_DEPTH;
            plumb_add_opening(site->building, (plumb_opening){PLUMB_MISSING_WALL,
                                                              {room - 1, room},
                                                              {plot.x0, 0, -z},
                                                              {plot.x0, top, z}});
        }
        for (plumb_facing end = PLUMB_FACING_RIGHT; end < PLUMB_FACING_COUNT; end += 2) {
            if (!(open & 1U << end)) {
                plumb_line_gable(hall, plumb_inner_side(plot, end), site->roof.pitch, room, NULL);
            }
        }
        plot.x0 = plot.x1;
    }
}

static void build_end(const works *site, plumb_bay *bay, const plumb_level *level)
{
    plumb_build_bay(level, bay);
    const int room = plumb_build_room(
        level, &(plumb_room_design){.use = level->storey ? PLUMB_USE_STUDY : PLUMB_USE_STORE,
                                    .plot = site->office,
                                    .style = PLUMB_LINING_DADO});
    plumb_build_sconce(level, plumb_inner_side(site->office, PLUMB_FACING_LEFT), room);
    plumb_add_inner_door(level, plumb_outer_side(site->office, PLUMB_FACING_LEFT),
                         site->office.z1 - 1);
    const plumb_stretch front = plumb_outer_side(bay->plot, PLUMB_FACING_FRONT);
    const plumb_stretch end = plumb_outer_side(bay->plot, PLUMB_FACING_LEFT);
    plumb_add_window_row(level, &site->style, plumb_outer_side(site->office, PLUMB_FACING_FRONT),
                         1.75f);
    plumb_add_window_row(level, &site->style, plumb_outer_side(site->office, PLUMB_FACING_BACK),
                         1.75f);
    plumb_add_styled_window(level, &site->style, end, end.to - 1.5f);
    if (level->storey > 0) {
        plumb_add_window_row(level, &site->style, front, 2);
        return;
    }
    plumb_add_street_door(level, &site->style,
                          plumb_stretch_part(front, 0.5f * (front.from + front.to), 1), 2.25f);
    plumb_add_inner_door(level, plumb_outer_side(site->office, PLUMB_FACING_RIGHT),
                         site->office.z1 - 1);
}

// Two piers outside, and within the workshop a truss between them.
static void add_frame(const works *site, const plumb_level *hall, float x)
{
    const float z = site->shop.z1;
    for (int side = -1; side <= 1; side += 2) {
        plumb_add_block(hall, &plumb_trim_piece, (plumb_vec3){x, 0, (float)side * (z + 0.1875f)},
                        (plumb_form){{0.5f, hall->height - 0.125f, 0.3125f}, 0}, site->style.walls);
    }
    if (x > site->shop.x0 && x < site->shop.x1) {
        plumb_add_block(hall, &plumb_roof_trim_piece, (plumb_vec3){x, hall->height - 0.375f, 0},
                        (plumb_form){{0.1875f, 0.25f, 2 * z}, PLUMB_ROLE_FRAME},
                        PLUMB_PAINT(PLAIN));
        for (int post = -1; post <= 1; post++) {
            const float at = 0.5f * z * (float)post,
                        rise = site->roof.pitch * (post ? 0.5f * z : z);
            plumb_add_block(hall, &plumb_roof_trim_piece,
                            (plumb_vec3){x, hall->height - 0.125f, at},
                            (plumb_form){{0.125f, rise + 0.125f, 0.125f}, PLUMB_ROLE_FRAME},
                            PLUMB_PAINT(PLAIN));
        }
    }
}

// The tall windows and the cart door run across the joint between the storeys' facades.
static void open_shop(const works *site, const plumb_level *hall)
{
    plumb_style tall = site->style;
    tall.window = (plumb_window_design){.sill = 1.25f, .height = 3.625f, .columns = 4, .rows = 7};
    tall.window_width = 1.75f;
    const plumb_stretch front = plumb_outer_side(site->shop, PLUMB_FACING_FRONT);
    const int cart_bay = 1 + plumb_choose(site->building, CART_DOOR, site->bays - 1);
    for (int i = 0; i < site->bays; i++) {
        const float middle = site->shop.x0 + SHOP_BAY * ((float)i + 0.5f);
        add_frame(site, hall, middle - 0.5f * SHOP_BAY);
        plumb_add_styled_window(hall, &tall, plumb_outer_side(site->shop, PLUMB_FACING_BACK),
                                middle);
        if (i == cart_bay) {
            plumb_add_street_door(hall, &tall, plumb_stretch_part(front, middle, 2.25f), 3.375f);
        } else {
            plumb_add_styled_window(hall, &tall, front, middle);
        }
    }
    add_frame(site, hall, site->shop.x1);
    const plumb_stretch end = plumb_outer_side(site->shop, PLUMB_FACING_RIGHT);
    plumb_add_window_row(hall, &tall, end, 3);
    tall.window = (plumb_window_design){.sill = 6.125f, .height = 0.875f, .columns = 4, .rows = 2};
    plumb_add_styled_window(hall, &tall, end, 0);
}

static works lay_out(plumb_building *building)
{
    const plumb_paintwork *const woods[] = {PLUMB_PAINT(GREEN_WOOD), PLUMB_PAINT(RED_WOOD)};
    works site = {.building = building, .bays = 3 + plumb_choose(building, BAYS, 3)};
    site.style = (plumb_style){
        .walls =
            plumb_choose(building, WALLS, 4) ? PLUMB_PAINT(RED_BRICK) : PLUMB_PAINT(YELLOW_BRICK),
        .wood = woods[plumb_choose(building, WOOD, PLUMB_COUNT(woods))],
        .window = {.sill = 1, .height = 1.375f, .columns = 3, .rows = 3},
        .window_width = 1,
        .lintels = true,
    };
    const float x = 0.5f * (PLUMB_BAY_WIDTH + OFFICE_WIDTH + SHOP_BAY * (float)site.bays);
    const float z = 0.5f * plumb_choose_length(building, DEPTH, 8, 10);
    site.roof = (plumb_roof){
        {-x, -z, x, z}, PLUMB_FACING_FRONT, plumb_choose(building, PITCH, 2) ? 0.5f : 0.625f};
    site.office = (plumb_plot){PLUMB_BAY_WIDTH - x, -z, PLUMB_BAY_WIDTH + OFFICE_WIDTH - x, z};
    site.shop = (plumb_plot){site.office.x1, -z, x, z};
    building->storeys = 2;
    return site;
}

void plumb_design_works(plumb_building *building)
{
    const works site = lay_out(building);
    const plumb_level ground = plumb_level_of(building, 0), upper = plumb_level_of(building, 1);
    plumb_level hall = ground;
    hall.height *= 2;
    plumb_bay bay = plumb_end_bay(site.roof.plot, PLUMB_FACING_LEFT);
    plumb_add_facades(&ground, site.roof.plot, site.style.walls);
    plumb_add_facades(&upper, site.roof.plot, site.style.walls);
    plumb_add_band(&ground, site.roof.plot, PLUMB_FOOTING, -PLUMB_FOOTING, 0.1875f);
    plumb_add_band(&upper, site.roof.plot, 2.5f, 0.1875f, 0.0625f);
    build_shop(&site, &hall);
    build_end(&site, &bay, &ground);
    build_end(&site, &bay, &upper);
    plumb_add_roof(&upper, &site.roof, site.style.walls, NULL);
    open_shop(&site, &hall);

    const float stack = plumb_choose_length(building, STACK_HEIGHT, 10, 14);
    const float back = plumb_choose(building, STACK_SIDE, 2) ? 0 : 0.5f * site.shop.z0;
    plumb_add_block(&upper, &plumb_stack_piece, (plumb_vec3){site.office.x1 - 2, hall.height, back},
                    (plumb_form){{2, stack, 2}, 0}, site.style.walls);
    plumb_set_size(building, site.roof.plot, hall.height + stack);
    plumb_add_litter(building, site.roof.plot, site.style.walls);
}
