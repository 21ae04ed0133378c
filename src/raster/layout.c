#include "raster/layout.h"

#include "plumbline/stages.h"

// Both structures hold lanes alone, so these positions are the same at every lane width.
#define IN_VERTEX(field) (offsetof(plumb_vertex, field) / sizeof(floatw))
#define IN_FRAGMENT(field) (offsetof(plumb_fragment, field) / sizeof(floatw))

static void add_slots(plumb_layout *layout, size_t source, size_t target, int count)
{
    for (int i = 0; i < count; i++) {
        layout->source[layout->count] = (uint16_t)(source + i);
        layout->target[layout->count++] = (uint16_t)(target + i);
    }
}

// Spare slots land in `result`, which is written afterwards.
static void pad(plumb_layout *layout)
{
    while (layout->count % 4 != 0) {
        add_slots(layout, IN_VERTEX(vertex), IN_FRAGMENT(result), 1);
    }
}

static uint32_t needed_inputs(const plumb_render_state *state, bool lit)
{
    uint32_t reads = state->reads;
    if (lit) {
        reads |= PLUMB_READS_VERTEX | PLUMB_READS_NORMAL;
    }
    if (lit && (state->writes & (PLUMB_WRITES_NORMAL_MAP | PLUMB_WRITES_BENT_NORMAL_MAP |
                                 PLUMB_WRITES_ANISOTROPY))) {
        reads |= PLUMB_READS_TANGENT;
    }
    if (state->writes & PLUMB_WRITES_ALPHA_HASH) {
        reads |= PLUMB_READS_VERTEX | PLUMB_READS_PLACEMENT;
    }
    return reads;
}

void plumb_layout_init(plumb_layout *layout, const plumb_render_state *state, bool lit,
                       bool shadowed)
{
    static const struct {
        size_t source, target;
        uint32_t flag;
        int count;
    } built_in[] = {
        {IN_VERTEX(vertex), IN_FRAGMENT(vertex), PLUMB_READS_VERTEX, 3},
        {IN_VERTEX(normal), IN_FRAGMENT(normal), PLUMB_READS_NORMAL, 3},
        {IN_VERTEX(tangent), IN_FRAGMENT(tangent), PLUMB_READS_TANGENT, 3},
        {IN_VERTEX(binormal), IN_FRAGMENT(binormal), PLUMB_READS_TANGENT, 3},
        {IN_VERTEX(uv), IN_FRAGMENT(uv), PLUMB_READS_UV, 2},
        {IN_VERTEX(uv2), IN_FRAGMENT(uv2), PLUMB_READS_UV2, 2},
        {IN_VERTEX(color), IN_FRAGMENT(color), PLUMB_READS_COLOR, 4},
    };
    *layout = (plumb_layout){.reads = needed_inputs(state, lit), .point_slot = PLUMB_NO_SLOT};
    if (lit && shadowed) {
        layout->reads |= PLUMB_READS_FRAGCOORD; // which turns the filter
    }
    for (size_t i = 0; i < PLUMB_COUNT(built_in); i++) {
        if (layout->reads & built_in[i].flag) {
            add_slots(layout, built_in[i].source, built_in[i].target, built_in[i].count);
        }
    }
    if (lit && (state->modes & PLUMB_MODE_VERTEX_LIGHTING)) {
        add_slots(layout, IN_VERTEX(vertex_diffuse), IN_FRAGMENT(vertex_diffuse), 3);
        add_slots(layout, IN_VERTEX(vertex_specular), IN_FRAGMENT(vertex_specular), 3);
        add_slots(layout, IN_VERTEX(vertex_sun_shares), IN_FRAGMENT(vertex_sun_shares),
                  shadowed ? 2 : 0);
    }
    if ((state->writes & PLUMB_WRITES_POINT_SIZE) || (layout->reads & PLUMB_READS_POINT_COORD)) {
        layout->point_slot = layout->count;
        add_slots(layout, IN_VERTEX(point_size), IN_FRAGMENT(point_coord.x), 1);
        add_slots(layout, IN_VERTEX(point_size), IN_FRAGMENT(point_coord.y), 1);
    }
    const int smooth = state->smooth_varyings;
    add_slots(layout, IN_VERTEX(varyings), IN_FRAGMENT(varyings), smooth);
    pad(layout);
    layout->smooth_count = layout->count;
    add_slots(layout, IN_VERTEX(varyings) + smooth, IN_FRAGMENT(varyings) + smooth,
              state->flat_varyings);
    pad(layout);
    layout->corner_size = sizeof(plumb_corner) + (size_t)layout->count * sizeof(float);
}
