#include "pieces/costs.h"

#include "kit/catalog.h"
#include "pieces/boxes.h"
#include "plumbline/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A piece rests on anything whose box is this near to its own.
#define TOUCHING 0.08f

const char *const plumb_resource_names[] = {"timber", "brick", "plaster", "roofing",
                                            "glass",  "iron",  "cloth",   NULL};

// ---- Costs. Part-built pictures depend on these numbers, so they never change.

// Units for each square metre of the largest side of a piece's box.
typedef struct price {
    const char *kind;
    int units[PLUMB_RESOURCE_COUNT];
} price;

static const price prices_by_class[] = {
    [PLUMB_PIECE_FLOOR] = {.units = {[PLUMB_TIMBER] = 2}},
    [PLUMB_PIECE_WALL] = {.units = {[PLUMB_BRICK] = 4}},
    [PLUMB_PIECE_STAIR] = {.units = {[PLUMB_TIMBER] = 3}},
    [PLUMB_PIECE_CEILING] = {.units = {[PLUMB_TIMBER] = 1, [PLUMB_PLASTER] = 1}},
    [PLUMB_PIECE_ROOF] = {.units = {[PLUMB_BRICK] = 2}},
    [PLUMB_PIECE_FITTING] = {.units = {[PLUMB_TIMBER] = 2}},
    [PLUMB_PIECE_PANE] = {.units = {[PLUMB_GLASS] = 2}},
    [PLUMB_PIECE_SCONCE] = {.units = {[PLUMB_GLASS] = 1, [PLUMB_IRON] = 1}},
    [PLUMB_PIECE_PATH] = {.units = {0}},
    [PLUMB_PIECE_FURNITURE] = {.units = {[PLUMB_TIMBER] = 3}},
    [PLUMB_PIECE_DECORATION] = {.units = {[PLUMB_TIMBER] = 1}},
};

static const price prices_by_kind[] = {
    {"lining", {[PLUMB_TIMBER] = 1, [PLUMB_PLASTER] = 1}},
    {"gable_lining", {[PLUMB_PLASTER] = 1}},
    {"paving", {[PLUMB_BRICK] = 2}},
    {"rafters", {[PLUMB_TIMBER] = 1}},
    {"slope", {[PLUMB_TIMBER] = 1}},
    {"cover", {[PLUMB_ROOFING] = 2}},
    {"spire", {[PLUMB_TIMBER] = 1, [PLUMB_ROOFING] = 2}},
    {"door", {[PLUMB_TIMBER] = 2, [PLUMB_IRON] = 1}},
    {"rubble", {0}},
    {"tree", {0}},
    {"rug", {[PLUMB_CLOTH] = 1}},
    {"carpet", {[PLUMB_CLOTH] = 1}},
    {"quilted_bed", {[PLUMB_TIMBER] = 2, [PLUMB_CLOTH] = 2}},
    {"bed", {[PLUMB_TIMBER] = 2, [PLUMB_CLOTH] = 2}},
    {"single_bed", {[PLUMB_TIMBER] = 2, [PLUMB_CLOTH] = 2}},
    {"couch", {[PLUMB_TIMBER] = 2, [PLUMB_CLOTH] = 2}},
    {"armchair", {[PLUMB_TIMBER] = 2, [PLUMB_CLOTH] = 2}},
    {"fireplace", {[PLUMB_BRICK] = 4}},
    {"mirror", {[PLUMB_GLASS] = 2}},
    {"stove", {[PLUMB_IRON] = 4}},
    {"range", {[PLUMB_IRON] = 4}},
    {"tub", {[PLUMB_IRON] = 4}},
    {"lathe", {[PLUMB_IRON] = 4}},
    {"engine", {[PLUMB_IRON] = 4}},
    {"drill_press", {[PLUMB_IRON] = 4}},
};

static const price *price_of(const plumb_piece_kind *kind)
{
    for (size_t i = 0; i < PLUMB_COUNT(prices_by_kind); i++) {
        if (strcmp(prices_by_kind[i].kind, kind->name) == 0) {
            return &prices_by_kind[i];
        }
    }
    return &prices_by_class[kind->piece_class];
}

plumb_cost plumb_piece_cost(const plumb_piece *piece)
{
    const plumb_vec3 size = piece->form.size;
    const float area =
        plumb_greater_float(plumb_greater_float(size.x * size.y, size.z * size.y), size.x * size.z);
    const price *rates = price_of(piece->kind);
    plumb_cost cost;
    for (int i = 0; i < PLUMB_RESOURCE_COUNT; i++) {
        cost.units[i] = (int64_t)ceilf(area * (float)rates->units[i]);
    }
    return cost;
}

static void add_cost(plumb_cost *sum, plumb_cost more)
{
    for (int i = 0; i < PLUMB_RESOURCE_COUNT; i++) {
        sum->units[i] += more.units[i];
    }
}

static int64_t all_units(plumb_cost cost)
{
    int64_t sum = 0;
    for (int i = 0; i < PLUMB_RESOURCE_COUNT; i++) {
        sum += cost.units[i];
    }
    return sum;
}

// ---- The builder's order

typedef struct job {
    // The shell goes up by storeys. Each later trade then does the whole building.
    int trade, storey, step;
    size_t piece;
    plumb_extent box;
} job;

static int step_of(const plumb_piece_kind *kind)
{
    static const plumb_piece_kind *const roof[] = {&plumb_gable_piece, &plumb_gable_lining_piece,
                                                   &plumb_rafters_piece, &plumb_slope_piece,
                                                   &plumb_cover_piece};
    int step = 0;
    while (step < (int)PLUMB_COUNT(roof) && roof[step] != kind) {
        step++;
    }
    return 8 * (int)kind->piece_class + step;
}

static int compare_jobs(const void *first, const void *second)
{
    const job *a = first, *b = second;
    int order = a->trade - b->trade;
    order = order ? order : a->storey - b->storey;
    order = order ? order : a->step - b->step;
    order = order ? order : (a->box.low.y > b->box.low.y) - (a->box.low.y < b->box.low.y);
    return order ? order : (a->piece > b->piece) - (a->piece < b->piece);
}

// The jobs that are done come first in `jobs`, and then those that wait for something to rest on.
typedef struct building_site {
    job *jobs;
    size_t done, waiting;
} building_site;

static bool is_held_up(const building_site *site, const job *next)
{
    bool held = next->box.low.y <= 0;
    for (size_t i = site->done; i > 0 && !held; i--) {
        held = plumb_extent_gap(&next->box, &site->jobs[i - 1].box) <= TOUCHING;
    }
    return held;
}

static void finish(building_site *site, size_t index)
{
    const job done = site->jobs[index];
    site->jobs[index] = site->jobs[site->done];
    site->jobs[site->done++] = done;
    site->waiting--;
}

// Does the jobs that were waiting for one from `first` on, and those that waited for them.
static void catch_up(building_site *site, size_t first)
{
    for (size_t support = first; support < site->done; support++) {
        for (size_t i = site->done; i < site->done + site->waiting; i++) {
            if (plumb_extent_gap(&site->jobs[i].box, &site->jobs[support].box) <= TOUCHING) {
                finish(site, i);
            }
        }
    }
}

size_t *plumb_building_order(const plumb_building *building)
{
    const size_t count = building->pieces.count;
    building_site site = {.jobs = PLUMB_NEW(building->arena, job, count)};
    size_t *order = PLUMB_NEW(building->arena, size_t, count);
    if (!site.jobs || !order) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const plumb_piece *piece = &building->pieces.items[i];
        const plumb_piece_class class = piece->kind->piece_class;
        site.jobs[i] = (job){class <= PLUMB_PIECE_ROOF ? 0 : (int)class, piece->storey,
                             step_of(piece->kind), i, plumb_extent_of(piece)};
    }
    qsort(site.jobs, count, sizeof(job), compare_jobs);
    for (size_t i = 0; i < count; i++) {
        site.waiting++;
        if (is_held_up(&site, &site.jobs[i])) {
            finish(&site, i);
            catch_up(&site, site.done - 1);
        }
    }
    for (size_t i = 0; i < count; i++) {
        order[i] = site.jobs[i].piece;
    }
    return order;
}

// ---- Deliveries

// A share stands for deliveries that bring what is needed next, up to that share of all the units.
static plumb_cost read_stock(const plumb_node *node, const plumb_building *building,
                             const size_t *order)
{
    plumb_cost stock = {0}, whole = {0};
    if (json_is_object(node->json)) {
        plumb_read_object(node, plumb_resource_names);
        for (int i = 0; i < PLUMB_RESOURCE_COUNT; i++) {
            stock.units[i] =
                (int64_t)plumb_read_between(PLUMB_AT(node, plumb_resource_names[i]), 0, 1e9, 0);
        }
        return stock;
    }
    for (size_t i = 0; i < building->pieces.count; i++) {
        add_cost(&whole, plumb_piece_cost(&building->pieces.items[i]));
    }
    int64_t left = (int64_t)((double)plumb_read_between(node, 0, 1, 1) * (double)all_units(whole));
    for (size_t i = 0; i < building->pieces.count; i++) {
        const plumb_cost cost = plumb_piece_cost(&building->pieces.items[order[i]]);
        left -= all_units(cost);
        add_cost(&stock, left >= 0 ? cost : (plumb_cost){0});
    }
    return stock;
}

static plumb_progress build(const plumb_building *building, const size_t *order, plumb_cost stock)
{
    plumb_progress progress = {0};
    for (; progress.built < building->pieces.count; progress.built++) {
        plumb_cost after = progress.used;
        add_cost(&after, plumb_piece_cost(&building->pieces.items[order[progress.built]]));
        for (int i = 0; i < PLUMB_RESOURCE_COUNT; i++) {
            if (after.units[i] > stock.units[i]) {
                progress.waiting_for = plumb_resource_names[i];
                return progress;
            }
        }
        progress.used = after;
    }
    return progress;
}

static void drop_lights(plumb_building *building)
{
    size_t kept = 0;
    for (size_t i = 0; i < building->sconces.count; i++) {
        const plumb_sconce sconce = building->sconces.items[i];
        building->sconces.items[kept] = sconce;
        kept += !building->pieces.items[sconce.piece].hidden;
    }
    building->sconces.count = kept;
}

void plumb_build_from_deliveries(const plumb_node *delivered, plumb_building *building)
{
    if (!delivered->json) {
        return;
    }
    const size_t *order = plumb_node_need(delivered, plumb_building_order(building));
    plumb_progress *progress =
        plumb_node_need(delivered, PLUMB_NEW(building->arena, plumb_progress, 1));
    if (!order || !progress) {
        return;
    }
    *progress = build(building, order, read_stock(delivered, building, order));
    building->progress = progress;
    for (size_t i = progress->built; i < building->pieces.count; i++) {
        plumb_piece *piece = &building->pieces.items[order[i]];
        const bool encloses = piece->kind->piece_class == PLUMB_PIECE_FLOOR ||
                              piece->kind->piece_class == PLUMB_PIECE_CEILING ||
                              piece->kind == &plumb_gable_lining_piece;
        piece->hidden = true;
        if (encloses && piece->room != PLUMB_OUTDOORS) {
            building->rooms.items[piece->room].unbuilt = true;
        }
    }
    drop_lights(building);
}

// ---- For `inspect`

static json_t *describe_cost(plumb_cost cost)
{
    json_t *units = json_object();
    for (int i = 0; i < PLUMB_RESOURCE_COUNT; i++) {
        if (cost.units[i]) {
            units = plumb_json_set(units, plumb_resource_names[i], json_integer(cost.units[i]));
        }
    }
    return units;
}

// Of one kind, or of all for NULL.
static plumb_cost cost_of_all(const plumb_building *building, const plumb_piece_kind *kind)
{
    plumb_cost sum = {0};
    for (size_t i = 0; i < building->pieces.count; i++) {
        if (!kind || building->pieces.items[i].kind == kind) {
            add_cost(&sum, plumb_piece_cost(&building->pieces.items[i]));
        }
    }
    return sum;
}

json_t *plumb_describe_costs(const plumb_building *building, json_t *description)
{
    json_t *kinds = json_object();
    for (size_t i = 0; i < building->pieces.count && kinds; i++) {
        const plumb_piece_kind *kind = building->pieces.items[i].kind;
        if (!json_object_get(kinds, kind->name)) {
            kinds = plumb_json_set(kinds, kind->name, describe_cost(cost_of_all(building, kind)));
        }
    }
    description = plumb_json_set(description, "cost", describe_cost(cost_of_all(building, NULL)));
    description = plumb_json_set(description, "cost_by_kind", kinds);
    const plumb_progress *progress = building->progress;
    return !progress ? description
                     : plumb_json_set(description, "progress",
                                      json_pack("{sI so ss?}", "built", (json_int_t)progress->built,
                                                "used", describe_cost(progress->used),
                                                "waiting_for", progress->waiting_for));
}
