#include "raster/loop_shares.h"

#include "plumbline/lanes.h"
#include "raster/bins.h"

#include <math.h>
#include <stdlib.h>

double plumb_count_looping_vertices(const plumb_pass *pass)
{
    double count = 0;
    for (const plumb_item *item = pass->items; item < pass->items + pass->item_count; item++) {
        if (item->material->prepared.loops_in_vertex) {
            const plumb_draw *draw = item->draw;
            count += (double)draw->mesh->vertex_count * plumb_draw_copies(draw);
        }
    }
    return count;
}

static bool stacks_loops(const plumb_item *item)
{
    return item->material->prepared.loops_in_pixel && item->phase != PLUMB_PHASE_VISIBILITY;
}

// The pixels that a tile's or a block's list is for.
static plumb_box box_of_list(const plumb_pass *pass, int list)
{
    const bool is_block = list >= pass->tile_count;
    const int side = PLUMB_TILE_SIZE * (is_block ? PLUMB_BLOCK_TILES : 1);
    const int index = is_block ? list - pass->tile_count : list;
    const int left = index % pass->tiles_across * side, top = index / pass->tiles_across * side;
    return (plumb_box){plumb_greater(left, pass->box.left), plumb_greater(top, pass->box.top),
                       plumb_lesser(left + side - 1, pass->box.right),
                       plumb_lesser(top + side - 1, pass->box.bottom)};
}

// How many pixels from `first` to `last` lie in the quads that three coordinates span.
static int64_t span_within(int32_t a, int32_t b, int32_t c, int first, int last)
{
    const int low = plumb_lesser(a, plumb_lesser(b, c)) / PLUMB_SUBPIXELS;
    const int high = plumb_greater(a, plumb_greater(b, c)) / PLUMB_SUBPIXELS;
    return plumb_greater((plumb_lesser(high, last) | 1) - (plumb_greater(low, first) & ~1) + 1, 0);
}

static int64_t pixels_within(const plumb_binned *triangle, plumb_box box)
{
    const plumb_corner *a = plumb_binned_corner(triangle, 0), *b = plumb_binned_corner(triangle, 1),
                       *c = plumb_binned_corner(triangle, 2);
    return span_within(a->x, b->x, c->x, box.left, box.right) *
           span_within(a->y, b->y, c->y, box.top, box.bottom);
}

static int64_t count_in_list(const plumb_pass *pass, int list)
{
    const plumb_box box = box_of_list(pass, list);
    int64_t count = 0;
    for (const plumb_bin *bin = pass->bins[list]; bin; bin = bin->next) {
        // A tile shades what shows whenever it holds twice as many of these as it has pixels.
        if (bin->phase == PLUMB_PHASE_VISIBILITY) {
            count += bin->count / 2;
            continue;
        }
        for (const plumb_binned *each = bin->triangles; each < bin->triangles + bin->count;
             each++) {
            count += stacks_loops(each->set->item) ? pixels_within(each, box) : 0;
        }
    }
    return count;
}

static bool loops_in_any_pixel(const plumb_pass *pass)
{
    bool loops = false;
    for (size_t i = 0; !loops && i < pass->item_count; i++) {
        loops = pass->items[i].material->prepared.loops_in_pixel;
    }
    return loops;
}

double plumb_count_looping_fragments(const plumb_pass *pass)
{
    const bool loops = loops_in_any_pixel(pass);
    int64_t count = 0;
    for (int list = 0; loops && list < plumb_list_count(pass); list++) {
        count += count_in_list(pass, list);
    }
    return (double)count;
}

static int compare_floats(const void *left, const void *right)
{
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

// The most of the `count` lamps' spheres that a plane across `axis` cuts. No point is in more.
static int most_across(const plumb_light_list *lights, int count, int axis, float *starts,
                       float *ends)
{
    for (int i = 0; i < count; i++) {
        const float radius = sqrtf(lights->radius_squared[i]);
        const float start = lights->center[axis][i] - radius,
                    end = lights->center[axis][i] + radius;
        starts[i] = isnan(start) ? -INFINITY : start;
        ends[i] = isnan(end) ? INFINITY : end;
    }
    qsort(starts, (size_t)count, sizeof *starts, compare_floats);
    qsort(ends, (size_t)count, sizeof *ends, compare_floats);
    int most = 0;
    for (int started = 0, ended = 0; started < count; started++) {
        while (ends[ended] < starts[started]) {
            ended++;
        }
        most = plumb_greater(most, started + 1 - ended);
    }
    return most;
}

plumb_status plumb_count_looping_lights(const plumb_pass *pass, plumb_arena *arena, int *out,
                                        plumb_error *err)
{
    const plumb_light_list *lights = &pass->lights;
    const int lamps = lights->count - lights->directional_count;
    *out = lights->count;
    if (lamps < 2 || !loops_in_any_pixel(pass)) {
        return PLUMB_OK;
    }
    float *bounds = PLUMB_NEW(arena, float, 2 * (size_t)lamps);
    if (!bounds) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (int axis = 0; axis < 3; axis++) {
        *out = plumb_lesser(*out, lights->directional_count +
                                      most_across(lights, lamps, axis, bounds, bounds + lamps));
    }
    return PLUMB_OK;
}
