// The sky, or a fogged background, drawn only where it shows.
#include "raster/tile.h"

PLUMB_INLINE bool is_open(const tile *t, int group)
{
    maskw open = t->depth[0][group] <= 0.0f;
    for (int sample = 1; sample < t->samples; sample++) {
        open |= t->depth[sample][group] <= 0.0f;
    }
    return anyw(open);
}

static void draw_row(tile *t, int y)
{
    const int first = y / 2 * TILE_GROUPS_ACROSS;
    int groups[TILE_GROUPS_ACROSS];
    vec2w centres[TILE_GROUPS_ACROSS];
    vec3w colors[TILE_GROUPS_ACROSS];
    int count = 0;
    for (int x = t->box.left, group = first; x <= t->box.right; x += GROUP_WIDTH, group++) {
        if (is_open(t, group)) {
            centres[count] = (vec2w){to_floatw(x + lane_xw()) + 0.5f,
                                     to_floatw(t->box.top + y + lane_yw()) + 0.5f};
            groups[count++] = group;
        }
    }
    if (count > 0) {
        t->pass->model->backdrop(&t->pass->view, centres, colors, count);
    }
    for (int i = 0; i < count; i++) {
        for (int sample = 0; sample < t->samples; sample++) {
            vec3w *color = &t->color[sample][groups[i]];
            *color = select3w(t->depth[sample][groups[i]] <= 0.0f, colors[i], *color);
        }
    }
}

void PLUMB_KERNEL(plumb_tile_draw_backdrop)(tile *t)
{
    if (t->pass->kind != PLUMB_PASS_COLOR || !t->pass->view.environment.has_backdrop) {
        return;
    }
    for (int y = 0; t->box.top + y <= t->box.bottom; y += 2) {
        draw_row(t, y);
    }
}
