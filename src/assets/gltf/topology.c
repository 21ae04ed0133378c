// glTF's seven primitive modes, as lists of points, lines and triangles.
#include "assets/gltf/reader.h"

enum {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
};

static plumb_topology topology_of(uint32_t mode)
{
    if (mode == MODE_POINTS) {
        return PLUMB_POINTS;
    }
    return mode < MODE_TRIANGLES ? PLUMB_LINES : PLUMB_TRIANGLES;
}

static uint32_t count_indices(const gltf_elements *elements)
{
    const uint32_t count = elements->source_count;
    const uint32_t corners = elements->topology;
    switch (elements->mode) {
    case MODE_LINE_LOOP:
        return count < corners ? 0 : count * corners;
    case MODE_LINE_STRIP:
    case MODE_TRIANGLE_STRIP:
    case MODE_TRIANGLE_FAN:
        return count < corners ? 0 : (count - corners + 1) * corners;
    default:
        if (count % corners != 0) {
            GLTF_INVALID(&elements->primitive, "its %u corners are not a multiple of %u", count,
                         corners);
        }
        return count;
    }
}

gltf_elements plumb_gltf_elements(gltf_reader *reader, gltf_value primitive, uint32_t vertex_count)
{
    const gltf_value mode = plumb_gltf_member(primitive, "mode");
    gltf_elements elements = {.primitive = primitive, .vertex_count = vertex_count};
    elements.mode = plumb_gltf_whole(mode, MODE_TRIANGLES);
    if (elements.mode > MODE_TRIANGLE_FAN) {
        GLTF_INVALID(&mode, "expected 0 to 6");
    }
    elements.indices = plumb_gltf_index_accessor(reader, plumb_gltf_member(primitive, "indices"));
    elements.source_count = elements.indices ? elements.indices->count : vertex_count;
    elements.topology = topology_of(elements.mode);
    elements.index_count = count_indices(&elements);
    return elements;
}

// The places in the source of one primitive's corners. A triangle's second and third are swapped,
// since glTF's front faces are anticlockwise.
static void find_corners(uint32_t mode, uint32_t source_count, uint32_t i, uint32_t corners[3])
{
    switch (mode) {
    case MODE_TRIANGLES:
        corners[0] = 3 * i;
        corners[1] = 3 * i + 2;
        corners[2] = 3 * i + 1;
        break;
    case MODE_TRIANGLE_STRIP:
        corners[0] = i;
        corners[1] = i + 2 - i % 2;
        corners[2] = i + 1 + i % 2;
        break;
    case MODE_TRIANGLE_FAN:
        corners[0] = i + 1;
        corners[1] = 0;
        corners[2] = i + 2;
        break;
    case MODE_LINES:
        corners[0] = 2 * i;
        corners[1] = 2 * i + 1;
        break;
    default:
        corners[0] = i;
        corners[1] = (i + 1) % source_count;
        break;
    }
}

void plumb_gltf_list_indices(const gltf_elements *elements, uint32_t *restrict out)
{
    const uint32_t corner_count = elements->topology;
    const uint32_t primitive_count = elements->index_count / corner_count;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < primitive_count; i++) {
        uint32_t corners[3] = {0};
        find_corners(elements->mode, elements->source_count, i, corners);
        for (uint32_t k = 0; k < corner_count && k < PLUMB_COUNT(corners); k++) {
            const uint32_t index =
                elements->indices ? plumb_gltf_index_at(elements->indices, corners[k]) : corners[k];
            largest = index > largest ? index : largest;
            *out++ = index;
        }
    }
    if (largest >= elements->vertex_count) {
        const gltf_value where = plumb_gltf_member(elements->primitive, "indices");
        GLTF_INVALID(&where, "index %u is past the primitive's %u vertices", largest,
                     elements->vertex_count);
    }
}
