// Generated buildings for the tests of this folder.
#ifndef PLUMB_TESTS_PIECES_HOUSES_H
#define PLUMB_TESTS_PIECES_HOUSES_H

#include "generator/generator.h"
#include "support/scratch.h"
#include "support/shots.h"

// `members` are those of its entry. It lasts until the next shot is loaded.
static inline const plumb_building *load_building(const char *members)
{
    const plumb_shot *shot = load_shot(format_text("{'buildings': [{%s}]}", members), NULL);
    const plumb_world *world = plumb_shot_generated(shot, &plumb_world_generator);
    return world->buildings.items;
}

#endif
