#include "furniture/plans.h"

#include "furniture/catalogue.h"

// clang-format off
#define PIECE(name, ...) {.model = &plumb_model_##name, __VA_ARGS__}
#define TOP(name, across, forward, percent, ...)                                                   \
    PIECE(name, across, forward, .on_top = true, .chance = percent, __VA_ARGS__)
#define GROUP(group, where, ...)                                                                   \
    {.members = group, .member_count = PLUMB_COUNT(group), .spot = PLUMB_##where, __VA_ARGS__}
#define ONE(name, height, where, ...)                                                              \
    {.members = &(const plumb_member)PIECE(name, .y = (height)), .member_count = 1,                \
     .spot = PLUMB_##where, __VA_ARGS__}
#define END {0}
// clang-format on

#define OLD .era = PLUMB_OLD
#define MODERN .era = PLUMB_MODERN
#define ALWAYS .era = PLUMB_ANY_ERA
#define ESSENTIAL .essential = true
#define OTHERWISE .otherwise = true

// ---- Arrangements

static const plumb_member double_bed[] = {
    PIECE(bed, 0, 0),
    PIECE(nightstand, -40, 0, .chance = 100),
    TOP(table_lamp, 7, 5, 90, ALWAYS),
    PIECE(nightstand, 150, 0, .chance = 80),
    TOP(books, 8, 12, 60, ALWAYS),
    PIECE(picture, 40, 0, 135, .chance = 70),
};

static const plumb_member single_bed[] = {
    PIECE(single_bed, 0, 0),
    PIECE(nightstand, 100, 0, .chance = 100),
    TOP(table_lamp, 7, 5, 90, ALWAYS),
};

static const plumb_member twin_beds[] = {
    PIECE(single_bed, 0, 0),
    PIECE(single_bed, 170, 0),
    PIECE(nightstand, 110, 0, .chance = 100),
    TOP(table_lamp, 7, 5, 100, ALWAYS),
    PIECE(picture, 100, 0, 135, .chance = 80),
};

static const plumb_member chest[] = {
    PIECE(dresser, 0, 0),
    TOP(vase, 4, 16, 60, ALWAYS),
    TOP(candlestick, 82, 20, 70, OLD),
    PIECE(mirror, 28, 0, 112, .chance = 60),
};

static const plumb_member writing_desk[] = {
    PIECE(desk, 0, 0),
    PIECE(chair, 40, 60, .quarters = 2),
    TOP(table_lamp, 4, 4, 80, ALWAYS),
    TOP(books, 96, 14, 80, ALWAYS),
};

static const plumb_member office_desk[] = {
    PIECE(desk, 0, 0),
    PIECE(office_chair, 40, 60, .quarters = 2),
    TOP(computer, 40, 8, 100, ALWAYS),
    TOP(books, 98, 14, 60, ALWAYS),
};

static const plumb_member hearth[] = {
    PIECE(fireplace, 0, 0),
    TOP(mantel_clock, 58, 16, 100, ALWAYS),
    TOP(candlestick, 10, 16, 100, ALWAYS),
    TOP(candlestick, 130, 16, 100, ALWAYS),
    PIECE(picture, 40, 0, 146, .chance = 100),
    PIECE(rug, -25, 58, .chance = 100),
    PIECE(armchair, -60, 80, .quarters = 1, .chance = 100),
    PIECE(armchair, 130, 80, .quarters = 3, .chance = 100),
};

static const plumb_member sofa[] = {
    PIECE(couch, 0, 0),
    PIECE(coffee_table, 30, 110, .chance = 85, MODERN),
    TOP(books, 20, 10, 60, ALWAYS),
    PIECE(side_table, 180, 10, .chance = 70),
    TOP(table_lamp, 12, 12, 100, ALWAYS),
    PIECE(picture, 55, 0, 130, .chance = 80),
    PIECE(rug, -10, 62, .chance = 70, MODERN),
};

static const plumb_member television[] = {PIECE(tv_table, 0, 0), TOP(tv, 9, 10, 0, ALWAYS)};

static const plumb_member lamp_table[] = {PIECE(side_table, 0, 0), TOP(vase, 13, 13, 100, ALWAYS)};

static const plumb_member dining[] = {
    PIECE(table, 0, 50),
    PIECE(chair, 10, 0),
    PIECE(chair, 70, 130, .quarters = 2),
    TOP(vase, 53, 28, 60, ALWAYS),
    PIECE(chair, 70, 0, .chance = 90),
    PIECE(chair, 10, 130, .quarters = 2, .chance = 90),
};

static const plumb_member table_at_wall[] = {
    PIECE(table, 0, 0),
    PIECE(chair, 10, 80, .quarters = 2),
    TOP(vase, 53, 20, 60, ALWAYS),
    PIECE(chair, 70, 80, .quarters = 2, .chance = 100),
    PIECE(chair, 130, 10, .quarters = 3, .chance = 60),
};

static const plumb_member bar[] = {
    PIECE(tall_table, 0, 0),
    PIECE(stool, -40, 10, .quarters = 1),
    PIECE(stool, 70, 20, .quarters = 3),
    PIECE(stool, 10, 70, .quarters = 2, .chance = 70),
};

#define COUNTER(x)                                                                                 \
    PIECE(counter, x, 0, .chance = 100), PIECE(wall_cupboard, x, 0, 145, .chance = 100, MODERN)

static const plumb_member galley[] = {
    PIECE(counter, 0, 0),
    PIECE(kitchen_sink, 60, 0),
    PIECE(stove, -60, 0),
    TOP(microwave, 6, 6, 80, ALWAYS),
    PIECE(wall_cupboard, 0, 0, 145, .chance = 100),
    PIECE(wall_cupboard, 60, 0, 145, .chance = 100),
    COUNTER(120),
    COUNTER(-120),
};

static const plumb_member washing_up[] = {PIECE(kitchen_sink, 0, 0), COUNTER(60), COUNTER(-60)};

static const plumb_member basin[] = {PIECE(sink, 0, 0), PIECE(mirror, 0, 0, 118, .chance = 100)};

static const plumb_member sickbed[] = {
    PIECE(hospital_bed, 0, 0),
    PIECE(nightstand, 100, 0, .chance = 100),
    TOP(vase, 8, 8, 50, ALWAYS),
    PIECE(drip_stand, -43, 12, .chance = 80),
    PIECE(chair, 100, 60, .quarters = 3, .chance = 40),
};

static const plumb_member bench[] = {
    PIECE(workbench, 0, 0),
    PIECE(tool_rack, 35, 0, 125, .chance = 100),
    PIECE(stool, 140, 80, .chance = 60),
};

static const plumb_member crates[] = {
    PIECE(crate, 0, 0),
    TOP(crate, 0, 0, 50, ALWAYS),
    PIECE(crate, 60, 0, .quarters = 1, .chance = 70),
    PIECE(crate, 30, 60, .chance = 40),
};

static const plumb_member barrels[] = {
    PIECE(barrel, 0, 0),
    PIECE(barrel, 60, 0, .chance = 70),
    PIECE(barrel, 30, 60, .chance = 40),
};

static const plumb_member runner[] = {PIECE(rug, 0, 0, .width = 220, .depth = 80)};

// ---- Plans

static const plumb_room_step nothing[] = {END};

static const plumb_room_step wiring[] = {
    ONE(light_switch, 120, BESIDE_DOOR, ALWAYS),
    ONE(outlet, 30, AT_WALL, MODERN, .per_area = 8),
    ONE(vent, -14, AT_WALL, MODERN, .per_area = 30),
    END,
};

static const plumb_room_step finishing[] = {
    {.plan = wiring},
    ONE(plant, 0, IN_CORNER, .chance = 70, .per_area = 25),
    ONE(picture, 135, MID_WALL, .per_area = 12),
    ONE(rug, 0, MID_FLOOR, .chance = 80, .unless_there = &plumb_model_rug),
    END,
};

static const plumb_room_step hall[] = {
    ONE(light_switch, 120, BESIDE_DOOR, ALWAYS),
    ONE(closet, 0, IN_CORNER, MODERN, .chance = 50),
    ONE(coat_stand, 0, IN_CORNER, .chance = 70),
    ONE(long_clock, 0, MID_WALL, OLD),
    GROUP(lamp_table, AT_WALL, .chance = 60),
    ONE(mirror, 118, MID_WALL, .chance = 60),
    ONE(picture, 135, MID_WALL, ALWAYS),
    ONE(outlet, 30, AT_WALL, MODERN),
    GROUP(runner, MID_FLOOR, ALWAYS),
    END,
};

static const plumb_room_step parlour[] = {
    GROUP(hearth, MID_WALL, ESSENTIAL),
    GROUP(sofa, MID_WALL, ALWAYS),
    ONE(long_clock, 0, IN_CORNER, ALWAYS),
    ONE(piano, 0, AT_WALL, .chance = 40),
    ONE(bookcase, 0, IN_CORNER, ALWAYS),
    GROUP(lamp_table, IN_CORNER, ALWAYS),
    GROUP(dining, MID_FLOOR, .least_area = 26, .margin = 60),
    GROUP(chest, AT_WALL, .least_area = 20),
    {.plan = finishing},
    END,
};

static const plumb_room_step kitchen[] = {
    ONE(range, 0, MID_WALL, OLD, ESSENTIAL),
    GROUP(galley, IN_CORNER, MODERN, ESSENTIAL),
    ONE(stove, 0, IN_CORNER, MODERN, ESSENTIAL, OTHERWISE),
    GROUP(washing_up, AT_WALL, ESSENTIAL, .unless_there = &plumb_model_kitchen_sink),
    ONE(refrigerator, 0, IN_CORNER, MODERN, ESSENTIAL),
    GROUP(dining, MID_FLOOR, ESSENTIAL, .margin = 40),
    GROUP(table_at_wall, AT_WALL, OTHERWISE, ESSENTIAL),
    GROUP(bar, AT_WALL, MODERN, OTHERWISE, ESSENTIAL),
    ONE(hutch, 0, AT_WALL, OLD),
    ONE(shelves, 0, AT_WALL, OLD, .least_area = 16),
    ONE(barrel, 0, IN_CORNER, OLD, .chance = 50),
    ONE(bin, 0, IN_CORNER, ALWAYS),
    {.plan = wiring},
    ONE(picture, 135, MID_WALL, .chance = 50),
    END,
};

static const plumb_room_step bedroom_rest[] = {
    ONE(closet, 0, IN_CORNER, ALWAYS),
    GROUP(chest, AT_WALL, ALWAYS),
    GROUP(writing_desk, AT_WALL, .chance = 60),
    ONE(trunk, 0, AT_WALL, OLD, .chance = 60),
    ONE(armchair, 0, IN_CORNER, .chance = 40),
    {.plan = finishing},
    END,
};

static const plumb_room_step bedroom[] = {
    GROUP(double_bed, MID_WALL, ESSENTIAL),
    GROUP(single_bed, IN_CORNER, ESSENTIAL, OTHERWISE),
    {.plan = bedroom_rest},
    END,
};

static const plumb_room_step twin_bedroom[] = {
    GROUP(twin_beds, MID_WALL, ESSENTIAL),
    GROUP(single_bed, IN_CORNER, ESSENTIAL, OTHERWISE, .copies = 2),
    ONE(wall_tv, 115, OPPOSITE, MODERN),
    {.plan = bedroom_rest},
    END,
};

static const plumb_room_step restroom[] = {
    ONE(toilet, 0, IN_CORNER, ESSENTIAL),
    GROUP(basin, AT_WALL, ESSENTIAL),
    ONE(light_switch, 120, BESIDE_DOOR, ALWAYS),
    ONE(towel_rail, 85, AT_WALL, ALWAYS),
    ONE(bin, 0, IN_CORNER, ALWAYS),
    ONE(vent, -14, AT_WALL, MODERN),
    END,
};

static const plumb_room_step bathroom[] = {
    ONE(shower_tub, 0, IN_CORNER, MODERN, ESSENTIAL),
    ONE(shower_tub, 0, IN_CORNER, OLD, ESSENTIAL, OTHERWISE, .chance = 40),
    ONE(tub, 0, IN_CORNER, ESSENTIAL, OTHERWISE),
    {.plan = restroom},
    GROUP(chest, AT_WALL, OLD),
    ONE(stool, 0, AT_WALL, OLD),
    ONE(plant, 0, IN_CORNER, OLD, .chance = 60),
    GROUP(runner, MID_FLOOR, OLD),
    END,
};

static const plumb_room_step study[] = {
    GROUP(writing_desk, MID_WALL, ESSENTIAL),
    ONE(bookcase, 0, IN_CORNER, .copies = 2, .per_area = 8),
    ONE(armchair, 0, IN_CORNER, ALWAYS),
    ONE(floor_lamp, 0, IN_CORNER, ALWAYS),
    ONE(filing_cabinet, 0, AT_WALL, .chance = 40, .per_area = 14),
    ONE(long_clock, 0, AT_WALL, .chance = 40),
    ONE(bin, 0, AT_WALL, ALWAYS),
    {.plan = finishing},
    END,
};

// Nothing here is as high as the walls under the slopes.
static const plumb_room_step attic[] = {
    ONE(trunk, 0, AT_WALL, ESSENTIAL),
    GROUP(single_bed, IN_CORNER, .chance = 50),
    GROUP(crates, AT_WALL, .per_area = 14),
    ONE(dresser, 0, AT_WALL, ALWAYS),
    GROUP(table_at_wall, ON_FLOOR, .chance = 60),
    ONE(trunk, 0, ON_FLOOR, .per_area = 20),
    ONE(chair, 0, ON_FLOOR, .per_area = 30),
    ONE(armchair, 0, AT_WALL, .chance = 60),
    ONE(sacks, 0, AT_WALL, .per_area = 30),
    GROUP(barrels, IN_CORNER, .chance = 50),
    ONE(rug, 0, MID_FLOOR, .chance = 60),
    END,
};

static const plumb_room_step workshop[] = {
    GROUP(bench, AT_WALL, ESSENTIAL),
    ONE(engine, 0, MID_FLOOR, .chance = 60, .margin = 60),
    ONE(lathe, 0, IN_ROWS, .copies = 2, .per_area = 40, .gap = 110, .margin = 60),
    GROUP(bench, AT_WALL, .per_area = 25),
    ONE(drill_press, 0, AT_WALL, .per_area = 35),
    ONE(shelves, 0, AT_WALL, .per_area = 50),
    GROUP(crates, AT_WALL, .per_area = 25),
    GROUP(barrels, IN_CORNER, .per_area = 35),
    ONE(sacks, 0, ON_FLOOR, .per_area = 50),
    END,
};

static const plumb_room_step store[] = {
    GROUP(crates, IN_CORNER, ESSENTIAL),
    ONE(shelves, 0, AT_WALL, .per_area = 10),
    GROUP(barrels, IN_CORNER, .per_area = 14),
    GROUP(crates, AT_WALL, .per_area = 12),
    ONE(sacks, 0, AT_WALL, .per_area = 14),
    {.plan = wiring},
    END,
};

static const plumb_room_step hallway[] = {
    ONE(extinguisher, 75, AT_WALL, .chance = 85, .per_area = 35),
    ONE(fountain, 0, AT_WALL, .chance = 70, .per_area = 70),
    ONE(camera, -10, IN_CORNER, .copies = 2),
    ONE(bin, 0, AT_WALL, .per_area = 35),
    ONE(plant, 0, IN_CORNER, .chance = 70, .per_area = 40),
    ONE(picture, 135, AT_WALL, .per_area = 14),
    {.plan = wiring},
    END,
};

static const plumb_room_step lift[] = {
    ONE(lift_buttons, 105, MID_WALL, ESSENTIAL),
    ONE(lift_buttons, 105, OPPOSITE, ALWAYS),
    ONE(handrail, 88, MID_WALL, .copies = 3),
    ONE(mirror, 118, MID_WALL, ALWAYS),
    ONE(vent, -14, MID_WALL, ALWAYS),
    END,
};

static const plumb_room_step living[] = {
    GROUP(sofa, MID_WALL, ESSENTIAL),
    ONE(armchair, 0, IN_CORNER, ESSENTIAL, OTHERWISE),
    GROUP(television, OPPOSITE, ALWAYS),
    GROUP(table_at_wall, AT_WALL, .chance = 70),
    GROUP(sofa, AT_WALL, .least_area = 40),
    ONE(bookcase, 0, IN_CORNER, .chance = 60),
    ONE(armchair, 0, AT_WALL, .chance = 50),
    ONE(floor_lamp, 0, IN_CORNER, .chance = 50),
    {.plan = finishing},
    END,
};

static const plumb_room_step lounge[] = {
    GROUP(sofa, MID_WALL, ESSENTIAL),
    ONE(armchair, 0, IN_CORNER, ESSENTIAL, OTHERWISE),
    ONE(wall_tv, 115, OPPOSITE, ALWAYS),
    GROUP(bar, MID_FLOOR, .per_area = 25, .margin = 40),
    GROUP(bar, AT_WALL, OTHERWISE),
    ONE(fish_tank, 0, AT_WALL, .chance = 50),
    ONE(bookcase, 0, IN_CORNER, .per_area = 25),
    ONE(refrigerator, 0, IN_CORNER, .chance = 40),
    GROUP(sofa, AT_WALL, .chance = 50),
    ONE(bin, 0, AT_WALL, ALWAYS),
    {.plan = finishing},
    END,
};

static const plumb_room_step office[] = {
    ONE(cubicle, 0, IN_ROWS, MODERN, ESSENTIAL, .per_area = 3),
    GROUP(office_desk, AT_WALL, MODERN, ESSENTIAL, OTHERWISE),
    GROUP(writing_desk, AT_WALL, OLD, ESSENTIAL, OTHERWISE),
    ONE(filing_cabinet, 0, AT_WALL, .per_area = 15),
    ONE(bookcase, 0, IN_CORNER, .chance = 50),
    ONE(plant, 0, IN_CORNER, .per_area = 25),
    ONE(bin, 0, AT_WALL, .per_area = 25),
    ONE(picture, 140, MID_WALL, .per_area = 25),
    {.plan = wiring},
    END,
};

static const plumb_room_step ward[] = {
    GROUP(sickbed, AT_WALL, ESSENTIAL, .margin = 90),
    ONE(wall_tv, 150, OPPOSITE, ALWAYS),
    GROUP(sickbed, ALONGSIDE, .per_area = 14, .margin = 70),
    GROUP(sickbed, OPPOSITE, .per_area = 20, .margin = 70),
    GROUP(basin, AT_WALL, ALWAYS),
    ONE(closet, 0, IN_CORNER, .chance = 60),
    ONE(bin, 0, AT_WALL, ALWAYS),
    ONE(picture, 135, MID_WALL, ALWAYS),
    {.plan = wiring},
    END,
};

const plumb_room_step *plumb_steps_for(plumb_room_use use)
{
    static const plumb_room_step *const plans[PLUMB_USE_COUNT] = {
        [PLUMB_USE_HALL] = hall,         [PLUMB_USE_PARLOUR] = parlour,
        [PLUMB_USE_KITCHEN] = kitchen,   [PLUMB_USE_BEDROOM] = bedroom,
        [PLUMB_USE_BATHROOM] = bathroom, [PLUMB_USE_STUDY] = study,
        [PLUMB_USE_ATTIC] = attic,       [PLUMB_USE_WORKSHOP] = workshop,
        [PLUMB_USE_STORE] = store,       [PLUMB_USE_HALLWAY] = hallway,
        [PLUMB_USE_ENTRY] = hall,        [PLUMB_USE_LIVING] = living,
        [PLUMB_USE_LOUNGE] = lounge,     [PLUMB_USE_TWIN_BEDROOM] = twin_bedroom,
        [PLUMB_USE_ENTRYWAY] = living,   [PLUMB_USE_RESTROOM] = restroom,
        [PLUMB_USE_OFFICE] = office,     [PLUMB_USE_WARD] = ward,
        [PLUMB_USE_LIFT] = lift,
    };
    return plans[use] ? plans[use] : nothing;
}
