// Buildings of bare rooms, whose light can be worked out on paper.
#ifndef PLUMB_TESTS_PLAIN_BUILDING_H
#define PLUMB_TESTS_PLAIN_BUILDING_H

#include "light/budget.h"

// Storeys are 3 m apart. Each has a row of rooms from x = 0, 4 m square and 2.5 m high, from z = 0.
static inline plumb_building plain_building(plumb_arena *arena, int storeys, int rooms_in_a_row)
{
    plumb_building building = {.arena = arena,
                               .name = "plain",
                               .size = {8.0f * (float)rooms_in_a_row, 3.0f * (float)storeys, 8},
                               .storeys = storeys,
                               .storey_height = 3};
    for (int i = 0; i < storeys * rooms_in_a_row; i++) {
        const int storey = i / rooms_in_a_row;
        const plumb_vec3 low = {4.0f * (float)(i % rooms_in_a_row), 3.0f * (float)storey, 0};
        plumb_add_room(&building,
                       (plumb_room){.use = PLUMB_USE_PARLOUR,
                                    .storey = storey,
                                    .low = low,
                                    .high = plumb_vec3_add(low, (plumb_vec3){4, 2.5f, 4})});
    }
    return building;
}

static inline plumb_light_rules default_rules(void)
{
    plumb_source source = {.path = ""};
    return plumb_read_light_rules(&(plumb_node){.source = &source});
}

#endif
