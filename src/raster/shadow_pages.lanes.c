// What becomes of a page's depths: their way into an atlas, and an omni light's cube as
// paraboloids.
#include "raster/shadow_pages.h"
#include "plumbline/lane_gathers.h"
#include "plumbline/shadow_texels.h"
#include "raster/tile.h"

PLUMB_INLINE uintw rounded(floatw depth)
{
    return (uintw)to_int_in_rangew(saturatew(depth) * (float)PLUMB_ATLAS_NEAREST + 0.5f);
}

// Writes the top or the bottom two lanes of each quad, side by side.
PLUMB_INLINE void store_half_quads(uint32_t *to, floatw quads, int half)
{
    PLUMB_UNROLL
    for (int quad = 0; quad < PLUMB_QUADS; quad++) {
        memcpy(to + 2 * quad, (const float *)&quads + 4 * quad + 2 * half, 2 * sizeof(float));
    }
}

static void store(plumb_atlas atlas, const float *depths, uint32_t *words)
{
    const floatw *from = (const floatw *)depths;
    for (int y = 0; y < PLUMB_TILE_SIZE; y += 2) {
        for (int x = 0; x < PLUMB_TILE_SIZE; x += GROUP_WIDTH, from++) {
            floatw quads = *from;
            if (atlas != PLUMB_ATLAS_CUBES) {
                const uintw steps = rounded(quads);
                const uintw next = rounded(from[y + 2 < PLUMB_TILE_SIZE ? TILE_GROUPS_ACROSS : 0]);
                quads = (floatw)(steps | shuffle_quadsw(steps, next, 2, 3, 4, 5) << 16);
            }
            store_half_quads(&words[y * PLUMB_TILE_SIZE + x], quads, 0);
            store_half_quads(&words[(y + 1) * PLUMB_TILE_SIZE + x], quads, 1);
        }
    }
}

// Where a direction meets the cube.
typedef struct cube_point {
    intw face;
    vec2w at;            // from -1 to 1
    floatw inverse_axis; // of the direction's part along the face's axis
} cube_point;

PLUMB_INLINE cube_point on_cube(vec3w to)
{
    const vec3w size = {absw(to.x), absw(to.y), absw(to.z)};
    const maskw on_x = (size.x >= size.y) & (size.x >= size.z);
    const maskw on_y = ~on_x & (size.y >= size.z);
    const floatw axis = selectw(on_x, to.x, selectw(on_y, -to.y, to.z));
    const floatw inverse = 1.0f / axis;
    const floatw scale = absw(inverse);
    return (cube_point){
        .face = select_intw(on_x, 0, select_intw(on_y, 2, 4)) - (axis < 0.0f),
        .at = {selectw(on_x, -to.z, to.x) * selectw(on_y, scale, inverse),
               selectw(on_y, to.z * inverse, to.y * scale)},
        .inverse_axis = scale,
    };
}

// The reverse of on_cube. `at` may lie beyond the face.
PLUMB_INLINE vec3w direction_of(intw face, vec2w at)
{
    const floatw sign = selectw((face & 1) == 0, 1.0f, -1.0f);
    return select3w(
        face < 2, (vec3w){sign, at.y, -sign * at.x},
        select3w(face < 4, (vec3w){at.x, -sign, sign * at.y}, (vec3w){sign * at.x, at.y, sign}));
}

// Four texels of a face, in its own texels, so they may reach one beyond any side.
typedef struct face_patch {
    intw face, left, top;
    vec2w shares;
} face_patch;

PLUMB_INLINE face_patch patch_at(cube_point point, float face_size)
{
    const floatw x = (point.at.x + 1.0f) * (face_size / 2) - 0.5f;
    const floatw y = (point.at.y + 1.0f) * (face_size / 2) - 0.5f;
    return (face_patch){point.face,
                        to_int_in_rangew(floorw(x)),
                        to_int_in_rangew(floorw(y)),
                        {x - floorw(x), y - floorw(y)}};
}

// The top left texel of each face in the atlas, as a footprint's corner.
static void find_face_corners(const plumb_shadow *shadow, int32_t corners[6])
{
    const int size = (int)shadow->size / 2;
    for (int face = 0; face < 6; face++) {
        const plumb_vec2 slot = shadow->corners[face / 3];
        corners[face] = ((int)slot.x + PLUMB_FACE_ACROSS(face % 3) * size) |
                        ((int)slot.y + PLUMB_FACE_DOWN(face % 3) * size) << 16;
    }
}

// What unfolding a page needs of its light.
typedef struct cube {
    plumb_shadow_reader *reader;
    const plumb_light *light;
    float side; // which paraboloid
    int face_size;
    int32_t corners[6];
} cube;

// Texels beyond a face come from its neighbour, as with any cube map.
static void read_over_seam(const cube *from, const face_patch *of, plumb_footprint_words *texels)
{
    const float size = (float)from->face_size;
    for (int i = 0; i < 4; i++) {
        const vec2w center = {(to_floatw(of->left + i % 2) + 0.5f) * (2 / size) - 1.0f,
                              (to_floatw(of->top + i / 2) + 0.5f) * (2 / size) - 1.0f};
        const cube_point point = on_cube(direction_of(of->face, center));
        const intw x = to_int_in_rangew(clampw((point.at.x + 1.0f) * (size / 2), 0.0f, size - 1));
        const intw y = to_int_in_rangew(clampw((point.at.y + 1.0f) * (size / 2), 0.0f, size - 1));
        const intw corner = gather_intw(from->corners, point.face);
        const intw place =
            plumb_texel_placew(from->reader, PLUMB_ATLAS_CUBES, x + (corner & 0xffff),
                               y + (corner >> 16), splat_intw(-1));
        texels->words[i] = gather_intw(from->reader->words[PLUMB_ATLAS_CUBES], place);
    }
}

PLUMB_INLINE void read_cube(const cube *from, const face_patch *of, plumb_footprint_words *texels)
{
    const int last = from->face_size - 2;
    const maskw outside = (of->left | of->top | (last - of->left) | (last - of->top)) < 0;
    if (anyw(outside | (of->face != of->face[0]))) {
        read_over_seam(from, of, texels);
        return;
    }
    plumb_footprint footprint;
    footprint.corner = from->corners[of->face[0]] + (of->left | of->top << 16);
    plumb_footprints_readw(from->reader, PLUMB_ATLAS_CUBES, &footprint, 1, splat_intw(-1), texels);
}

// From -1 to 1 over all but a border of one texel.
PLUMB_INLINE floatw across_paraboloid(intw texel, float size)
{
    const floatw centered = (to_floatw(texel) + 0.5f) * (2 / size) - 1.0f;
    return clampw(centered * (1 + 2 / size), -1.0f, 1.0f);
}

// Two rows of texels, in steps whose loops each overlap their groups.
static void unfold_rows(const cube *source, plumb_point from, floatw out[TILE_GROUPS_ACROSS])
{
    const plumb_light *light = source->light;
    const float size = light->shadow->size;
    const floatw y = across_paraboloid(lane_yw() + from.y, size);
    cube_point points[TILE_GROUPS_ACROSS];
    for (int i = 0; i < TILE_GROUPS_ACROSS; i++) {
        const floatw x = across_paraboloid(lane_xw() + (from.x + i * GROUP_WIDTH), size);
        const floatw height = 0.5f - 0.5f * (x * x + y * y);
        points[i] = on_cube((vec3w){x, y, source->side * height});
        out[i] = 1.0f - height; // the direction's length
    }
    face_patch patches[TILE_GROUPS_ACROSS];
    for (int i = 0; i < TILE_GROUPS_ACROSS; i++) {
        patches[i] = patch_at(points[i], size / 2);
    }
    plumb_footprint_words texels[TILE_GROUPS_ACROSS];
    for (int i = 0; i < TILE_GROUPS_ACROSS; i++) {
        read_cube(source, &patches[i], &texels[i]);
    }
    const float range = light->range;
    for (int i = 0; i < TILE_GROUPS_ACROSS; i++) {
        const floatw depth =
            plumb_footprint_blendw(patches[i].shares, (const floatw *)texels[i].words);
        const floatw lengths = points[i].inverse_axis * (PLUMB_LAMP_NEAR * range) /
                               (PLUMB_LAMP_NEAR + depth * (range - PLUMB_LAMP_NEAR));
        out[i] = 1.0f - lengths * out[i] * (1 / range);
    }
}

static void unfold(plumb_shadow_reader *reader, const plumb_shadow_map *map, plumb_point from,
                   float *depths)
{
    cube source = {
        reader, map->light, (float)map->paraboloid_side, (int)map->light->shadow->size / 2, {0}};
    find_face_corners(map->light->shadow, source.corners);
    for (int y = 0; y < PLUMB_TILE_SIZE; y += 2) {
        unfold_rows(&source, (plumb_point){from.x, from.y + y},
                    (floatw *)&depths[y * PLUMB_TILE_SIZE]);
    }
}

const plumb_shadow_kernels PLUMB_KERNEL(plumb_shadow_stage) = {.store = store, .unfold = unfold};
