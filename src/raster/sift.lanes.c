#include "raster/sift.h"

#include "raster/edge_lanes.h"

enum {
    TILE_BITS = 6
};
_Static_assert(1 << TILE_BITS == PLUMB_TILE_SIZE, "tiles are found by shifting");
_Static_assert(sizeof(plumb_survivor) == sizeof(floatq), "a survivor is stored as a quad");

// Corner `which` of a group of triangles.
PLUMB_INLINE pointw places_of(const plumb_triangles *triangles, const uint32_t *indices, int which)
{
    const plumb_corner *corners[PLUMB_LANES];
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        corners[lane] = plumb_corner_at(triangles->corners, triangles->corner_size,
                                        indices[3 * lane + which] - triangles->first_index);
    }
    return load_cornersw(corners).at;
}

// Whether a small clockwise triangle covers any of two by two points, a pixel apart.
PLUMB_INLINE maskw covers_any(const edgew edges[3], pointw first)
{
    intw outside[4] = {0};
    PLUMB_UNROLL
    for (int i = 0; i < 3; i++) {
        // Unsigned, since the lanes of large triangles wrap around.
        const uintw step_x = (uintw)edges[i].step_x;
        const uintw step_y = (uintw)edges[i].step_y;
        const uintw value = step_x * (uintw)(first.x - edges[i].from.x) +
                            step_y * (uintw)(first.y - edges[i].from.y) +
                            (uintw)edge_biasw(edges[i]);
        outside[0] |= (intw)value;
        outside[1] |= (intw)(value + step_x * PLUMB_SUBPIXELS);
        outside[2] |= (intw)(value + step_y * PLUMB_SUBPIXELS);
        outside[3] |= (intw)(value + (step_x + step_y) * PLUMB_SUBPIXELS);
    }
    return (outside[0] & outside[1] & outside[2] & outside[3]) >= 0;
}

// Exact for triangles under two pixels across. Others need only a sample within their bounds.
PLUMB_INLINE maskw may_cover(pointw a, pointw b, pointw c, boxw bounds, int samples)
{
    const edgew edges[3] = {edge_betweenw(b, c), edge_betweenw(c, a), edge_betweenw(a, b)};
    const maskw large =
        ((bounds.right - bounds.left) | (bounds.bottom - bounds.top)) >= 2 * PLUMB_SUBPIXELS;
    maskw covers = {0};
    for (int sample = 0; sample < samples; sample++) {
        const plumb_point offset = plumb_sample_position(samples, sample);
        const pointw first = {bounds.left + ((offset.x - bounds.left) & (PLUMB_SUBPIXELS - 1)),
                              bounds.top + ((offset.y - bounds.top) & (PLUMB_SUBPIXELS - 1))};
        covers |= (first.x <= bounds.right) & (first.y <= bounds.bottom) &
                  (large | covers_any(edges, first));
    }
    return covers;
}

PLUMB_INLINE pointw select_pointw(maskw mask, pointw yes, pointw no)
{
    return (pointw){select_intw(mask, yes.x, no.x), select_intw(mask, yes.y, no.y)};
}

// Keeps the lanes in `surviving`, without a branch for each.
PLUMB_INLINE plumb_survivor *list(floatw words[4], uint32_t surviving, plumb_survivor *out)
{
    transpose_quadsw(words);
    PLUMB_UNROLL
    for (int lane = 0; lane < PLUMB_LANES; lane++) {
        store_quad(out, quad_ofw(words[lane % 4], lane / 4));
        out += surviving >> lane & 1;
    }
    return out;
}

typedef struct sieve {
    plumb_triangles triangles;
    plumb_box box;
    int samples;
    int32_t keeps_front, keeps_back; // lanes of masks
} sieve;

// The planes that a corner is beyond.
PLUMB_INLINE intw beyond(pointw corner)
{
    return (corner.x == PLUMB_NEEDS_CLIPPING) & corner.y;
}

PLUMB_INLINE plumb_survivor *sift_group(const sieve *s, const uint32_t *indices, uint32_t first,
                                        plumb_survivor *out)
{
    pointw a = places_of(&s->triangles, indices, 0);
    pointw b = places_of(&s->triangles, indices, 1);
    pointw c = places_of(&s->triangles, indices, 2);
    boxw bounds = bounds_ofw(a, b, c);
    const maskw clipped = bounds.left == PLUMB_NEEDS_CLIPPING;
    maskw surviving = {0};
    if (anyw(clipped)) {
        surviving = clipped & ((beyond(a) & beyond(b) & beyond(c)) == 0);
        a.x &= ~clipped;
        b.x &= ~clipped;
        c.x &= ~clipped;
        bounds = bounds_ofw(a, b, c); // with no area, so they fail what follows
    }
    const boxw pixels = pixels_ofw(bounds, s->samples, s->box);
    const edgew base = edge_betweenw(a, b);
    const floatw area = narrowedw(edge_valuew(base, c));
    const maskw turned = area < 0.0f;
    const maskw candidates =
        ~is_emptyw(pixels) & (((area > 0.0f) & s->keeps_front) | (turned & s->keeps_back));
    if (!anyw(candidates | surviving)) {
        return out;
    }
    surviving |= candidates & may_cover(a, select_pointw(turned, c, b), select_pointw(turned, b, c),
                                        bounds, s->samples);
    const intw index = lane_indexw() + (int32_t)first;
    floatw words[4] = {
        (floatw)index, (floatw)((turned & 1) | (clipped & 0x10000)),
        (floatw)((uintw)pixels.left >> TILE_BITS | (uintw)pixels.top >> TILE_BITS << 16),
        (floatw)((uintw)pixels.right >> TILE_BITS | (uintw)pixels.bottom >> TILE_BITS << 16)};
    return list(words, mask_bitsw(surviving & (index < (int32_t)s->triangles.count)), out);
}

static uint32_t sift(const plumb_pass *pass, const plumb_triangles *triangles, plumb_cull cull,
                     plumb_survivor *out)
{
    const sieve s = {*triangles, pass->box, pass->view.samples, -(cull != PLUMB_CULL_FRONT),
                     -(cull != PLUMB_CULL_BACK)};
    uint32_t padded[3 * PLUMB_LANES];
    plumb_survivor *end = out;
    for (uint32_t first = 0; first < triangles->count; first += PLUMB_LANES) {
        const uint32_t *indices = triangles->indices + 3 * first;
        const uint32_t left = triangles->count - first;
        if (left < PLUMB_LANES) {
            PLUMB_UNROLL
            for (uint32_t lane = 0; lane < PLUMB_LANES; lane++) {
                memcpy(&padded[3 * lane], &indices[lane < left ? 3 * lane : 0],
                       3 * sizeof *indices);
            }
            indices = padded;
        }
        end = sift_group(&s, indices, first, end);
    }
    return (uint32_t)(end - out);
}

const plumb_sift_kernels PLUMB_KERNEL(plumb_sift_stage) = {.sift = sift};
