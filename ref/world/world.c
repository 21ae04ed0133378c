#include "world/world.h"

// Items of `buildings`, and buildings made piece by piece. One takes up to a few megabytes.
enum {
    MOST_BUILDINGS = 2048
};

bool plumb_check_building_count(const plumb_node *node, size_t count)
{
    if (count > MOST_BUILDINGS) {
        plumb_node_fail(node, PLUMB_ERROR_LIMIT,
                        "a scene has at most %d buildings, besides the distant ones of its cities",
                        MOST_BUILDINGS);
    }
    return count <= MOST_BUILDINGS;
}

plumb_building *plumb_world_add(plumb_world *world, const plumb_node *entry,
                                const plumb_building *site)
{
    if (!plumb_check_building_count(entry, world->buildings.count + 1)) {
        return NULL;
    }
    plumb_building *added = plumb_node_need(entry, PLUMB_APPEND(site->arena, &world->buildings));
    if (added) {
        *added = *site;
    }
    return added;
}

static bool has_kind(const plumb_node *entry, const char *name)
{
    const char *kind = json_string_value(PLUMB_AT(entry, "kind")->json);
    return kind && plumb_same_name(kind, name);
}

bool plumb_is_street(const plumb_node *entry)
{
    return has_kind(entry, "street");
}

bool plumb_is_city(const plumb_node *entry)
{
    return has_kind(entry, "city");
}

static plumb_look usual_look(plumb_building_kind kind)
{
    if (kind == PLUMB_WORKS) {
        return PLUMB_LOOK_WORKS;
    }
    return kind == PLUMB_HOUSE ? PLUMB_LOOK_PARLOUR : PLUMB_LOOK_OFFICE;
}

void plumb_read_looks(plumb_building *site, const plumb_node *entry)
{
    site->look = (plumb_look)plumb_read_choice(PLUMB_AT(entry, "room"), plumb_look_names,
                                               (int)usual_look(site->kind));
    site->roofing = (plumb_roofing)plumb_read_choice(
        PLUMB_AT(entry, "cover"), plumb_roofing_names,
        site->kind == PLUMB_WORKS ? PLUMB_ROOFING_CORRUGATED : PLUMB_ROOFING_SLATE);
}
