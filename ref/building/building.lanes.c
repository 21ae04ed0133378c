// building.gdshaderinc over lanes, with its names and its order of operations.
#include "building/building.h"
#include "plumbline/lane_gathers.h"
#include "plumbline/mip_note.h"
#include "plumbline/stages.h"

#define COVER ((float)PLUMB_ROLE_COVER)
#define BLOTCH_METRES 0.9f

enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
};

PLUMB_INLINE vec3w load_varying(const floatw *varying)
{
    return (vec3w){varying[0], varying[1], varying[2]};
}

PLUMB_INLINE void store_varying(floatw *varying, vec3w v)
{
    varying[0] = v.x;
    varying[1] = v.y;
    varying[2] = v.z;
}

// Reads each lane's entry of a table whose entries are `words` floats, a multiple of four. Most
// groups lie on one face and in one cell of the noise, and need no gather.
PLUMB_INLINE void read_entries(const void *table, intw index, int words, floatw *out)
{
    const float *entries = table;
    if (allw(index == index[0])) {
        PLUMB_UNROLL
        for (int word = 0; word < words; word++) {
            out[word] = splatw(entries[index[0] * words + word]);
        }
        return;
    }
    PLUMB_UNROLL
    for (int word = 0; word < words; word += 4) {
        gather_fourw(entries + word, (uintw)index, words * sizeof(float), out + word);
    }
}

PLUMB_INLINE floatw decode_role(floatw encoded)
{
    return floorw(encoded * 0.9999f);
}

// ---- Noise

typedef struct noise_axis {
    floatw low, f;
} noise_axis;

PLUMB_INLINE noise_axis split_axis(floatw at)
{
    const floatw cell = floorw(at);
    const floatw f = at - cell;
    return (noise_axis){cell - 5.0f * floorw(cell * 0.2f + 0.1f), f * f * (3.0f - 2.0f * f)};
}

typedef struct noise_point {
    intw cell;
    vec3w f;
} noise_point;

PLUMB_INLINE noise_point locate_in_noise(vec3w at)
{
    const noise_axis x = split_axis(at.x), y = split_axis(at.y), z = split_axis(at.z);
    // The clamp matters only to coordinates that are NaN or too large to hold a fraction.
    const floatw index = clampw(x.low + 5.0f * y.low + 25.0f * z.low, 0.0f, 124.0f);
    return (noise_point){to_int_in_rangew(index), {x.f, y.f, z.f}};
}

PLUMB_INLINE floatw value_noise(const plumb_building_data *data, const noise_point *at)
{
    floatw cell[8], face[4];
    read_entries(data->cells, at->cell, 8, cell);
    PLUMB_UNROLL
    for (int corner = 0; corner < 4; corner++) {
        face[corner] = cell[corner] + cell[4 + corner] * at->f.z;
    }
    const vec2w edge = {face[0] + (face[2] - face[0]) * at->f.y,
                        face[1] + (face[3] - face[1]) * at->f.y};
    return edge.x + (edge.y - edge.x) * at->f.x;
}

// blotch_at for a batch. In two passes, the table's reads need not wait for their indices.
static void find_blotches(const plumb_batch *batch, const plumb_fragment *fragments,
                          floatw *blotches)
{
    const plumb_building_data *data = batch->prepared->data;
    const int count = batch->count;
    noise_point coarse[PLUMB_BATCH_GROUPS], fine[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < count; i++) {
        const vec3w at = load_varying(fragments[i].varyings + PLUMB_BUILDING_NOISE_POSITION);
        const vec3w turned = {2.0f * at.x + 3.0f * at.y + 6.0f * at.z,
                              3.0f * at.x - 6.0f * at.y + 2.0f * at.z,
                              6.0f * at.x + 2.0f * at.y - 3.0f * at.z};
        coarse[i] = locate_in_noise(at);
        fine[i] = locate_in_noise(turned);
    }
    for (int i = 0; i < count; i++) {
        blotches[i] = 0.85f * value_noise(data, &coarse[i]) + 0.15f * value_noise(data, &fine[i]);
    }
}

PLUMB_INLINE floatw weather_at(const plumb_building_data *data, const plumb_fragment *f,
                               floatw blotch)
{
    const vec3w at = load_varying(f->varyings + PLUMB_BUILDING_NOISE_POSITION);
    const noise_point broad = locate_in_noise((vec3w){at.x * 0.47f, at.y * 0.23f, at.z * 0.47f});
    return 0.6f * value_noise(data, &broad) + 0.4f * blotch;
}

// ---- vertex()

static plumb_vec3 pattern_shift(const plumb_batch *batch)
{
    const plumb_building_params *p = batch->params;
    const plumb_vec4 custom = batch->placement->instance_custom;
    return p->shift_patterns ? (plumb_vec3){custom.x, custom.y, custom.y} : (plumb_vec3){0};
}

PLUMB_INLINE vec3w lay_cover(vec3w point, vec3w normal)
{
    const floatw run = sqrtw(normal.x * normal.x + normal.z * normal.z);
    const vec3w eave =
        select3w(run > 0.001f, (vec3w){normal.z / run, splatw(0.0f), -normal.x / run},
                 splat3w((plumb_vec3){1.0f, 0.0f, 0.0f}));
    return (vec3w){dot3w(point, eave), dot3w(point, cross3w(normal, eave)), splatw(0.0f)};
}

PLUMB_INLINE intw axis_of(vec3w normal)
{
    const vec3w n = {absw(normal.x), absw(normal.y), absw(normal.z)};
    return select_intw(n.y * 1.01f > maxw(n.x, n.z), AXIS_Y,
                       select_intw(n.x > n.z * 1.01f, AXIS_X, AXIS_Z));
}

static plumb_status vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const plumb_building_data *data = batch->prepared->data;
    const plumb_building_params *p = batch->params;
    const vec3w shift = splat3w(pattern_shift(batch));
    for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
        const vec3w world = transform_pointw(&batch->placement->model_matrix, v->vertex);
        const vec3w cells = {world.x / BLOTCH_METRES, world.y / BLOTCH_METRES,
                             world.z / BLOTCH_METRES};
        store_varying(v->varyings + PLUMB_BUILDING_NOISE_POSITION,
                      add3w(cells, splat3w(data->seed_offset)));
        const floatw own_role = decode_role(v->uv2.y);
        v->varyings[PLUMB_BUILDING_CORNER_ROLE] = own_role;
        v->varyings[PLUMB_BUILDING_FACE_ROLE] = own_role;
        const maskw sloped = (own_role == COVER) & (splat_intw(p->cover_layout) == 0);
        store_varying(v->varyings + PLUMB_BUILDING_PIECE_POSITION,
                      add3w(select3w(sloped, lay_cover(v->vertex, v->normal), v->vertex), shift));
        v->varyings[PLUMB_BUILDING_AXIS] = (floatw)select_intw(sloped, AXIS_Z, axis_of(v->normal));
    }
    return PLUMB_OK;
}

// ---- fragment()

// What is known of a group before its picture is read.
typedef struct face_facts {
    floatw role, damp;
    maskw inside;
    intw entry; // in the tables of plumb_building_data
} face_facts;

typedef struct wear_mask {
    floatw threshold, worn;
} wear_mask;

PLUMB_INLINE floatw role_of(const plumb_fragment *f)
{
    const floatw corner_role = f->varyings[PLUMB_BUILDING_CORNER_ROLE];
    const floatw face_role = f->varyings[PLUMB_BUILDING_FACE_ROLE];
    return selectw(absw(corner_role - face_role) < 0.0001f, face_role, decode_role(f->uv2.y));
}

PLUMB_INLINE vec2w lay_pattern(const plumb_fragment *f, floatw tiles_per_metre)
{
    const vec3w piece_position = load_varying(f->varyings + PLUMB_BUILDING_PIECE_POSITION);
    const intw axis = (intw)f->varyings[PLUMB_BUILDING_AXIS];
    const vec2w laid = {selectw(axis == AXIS_X, piece_position.z, piece_position.x),
                        selectw(axis == AXIS_Y, piece_position.z, -piece_position.y)};
    return (vec2w){laid.x * tiles_per_metre, laid.y * tiles_per_metre};
}

PLUMB_INLINE wear_mask wear_at(const plumb_batch *batch, const plumb_fragment *f, maskw inside,
                               floatw crevice, floatw blotch)
{
    const plumb_building_params *p = batch->params;
    floatw corner_threshold = f->uv2.x;
    if (p->facade_spread > 0.0f && !allw(inside)) {
        const floatw weather = weather_at(batch->prepared->data, f, blotch);
        corner_threshold =
            selectw(inside, f->uv2.x, minw(f->uv2.x + p->facade_spread * (weather - 0.5f), 1.0f));
    }
    corner_threshold = maxw(corner_threshold, 0.000001f);
    const maskw room_mask = inside & (splat_intw(p->inside_mask) == 0);
    const floatw corner_worn = stepw(corner_threshold, p->wear);
    const floatw t =
        clampw(p->wear_mid + p->wear_spread * (blotch - 0.5f) - p->wear_crevice_weight * crevice,
               p->wear_soft + 0.01f, 1.0f);
    const floatw room_worn = smoothstepw(t - p->wear_soft, t + p->wear_soft, p->wear);
    return (wear_mask){selectw(room_mask, t, corner_threshold),
                       selectw(room_mask, room_worn, corner_worn)};
}

// Returns where to read `patterns`.
PLUMB_INLINE vec4w choose_pattern(const plumb_building_data *data, const plumb_fragment *f,
                                  face_facts *face)
{
    face->role = role_of(f);
    face->inside = (face->role >= 1.0f) & (face->role < COVER);
    face->entry = to_int_in_rangew(selectw(face->inside | (face->role == COVER), face->role, 0.0f));
    union {
        floatw words[4];
        struct {
            floatw layer, tiles_per_metre, damp;
        };
    } picture;
    read_entries(data->pictures, face->entry, 4, picture.words);
    face->damp = picture.damp;
    const vec2w pattern_uv = lay_pattern(f, picture.tiles_per_metre);
    return (vec4w){pattern_uv.x, pattern_uv.y, picture.layer, splatw(0.0f)};
}

PLUMB_INLINE vec4w paint_of(const plumb_building_data *data, intw entry, floatw worn)
{
    union {
        floatw words[8];
        struct {
            vec4w clean, stained;
        };
    } row;
    read_entries(data->paints, entry, 8, row.words);
    const vec3w colour = mix3w(xyzw(row.clean), xyzw(row.stained), worn);
    return (vec4w){colour.x, colour.y, colour.z, mixw(row.clean.w, row.stained.w, worn)};
}

PLUMB_INLINE void paint_group(const plumb_batch *batch, plumb_fragment *f, const face_facts *face,
                              const vec4w *forms, floatw blotch)
{
    const plumb_building_params *p = batch->params;
    const floatw role = face->role, crevice = f->uv2.y - role;
    const floatw shade = mixw(forms->y, forms->x, face->damp);
    const wear_mask mask = wear_at(batch, f, face->inside, crevice, blotch);
    const vec4w paint = paint_of(batch->prepared->data, face->entry, mask.worn);
    const vec3w albedo = scale3w(xyzw(paint), shade);
    f->surface.albedo = albedo;
    f->surface.roughness = paint.w;
    if (p->debug_view == PLUMB_BUILDING_MASK_VIEW) {
        f->surface.albedo = splat3w((plumb_vec3){0});
        f->surface.specular = splatw(0.0f);
        f->surface.emission = (vec3w){mask.worn, mask.worn, mask.worn};
    }

    if (batch->watched == PLUMB_NO_VALUE) {
        return;
    }
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_ROLE, role);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_CREVICE, crevice);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_THRESHOLD, mask.threshold);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_WORN, mask.worn);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_DAMP, face->damp);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_BLOTCH, blotch);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_SHADE, shade);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_ALBEDO, albedo.x, albedo.y, albedo.z);
    PLUMB_NOTE(batch, f, PLUMB_BUILDING_ROLE_COLOR, fractw(0.618f * role + 0.15f),
               fractw(0.29f * role + 0.15f), fractw(0.83f * role + 0.15f));
}

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_building_params *p = batch->params;
    face_facts faces[PLUMB_BATCH_GROUPS];
    vec4w forms[PLUMB_BATCH_GROUPS]; // first where to read them
    const int count = batch->count;
    if (count < 1) {
        return PLUMB_OK;
    }
    maskw any_inside = {0};
    for (int i = 0; i < count; i++) {
        forms[i] = choose_pattern(batch->prepared->data, &fragments[i], &faces[i]);
        any_inside |= faces[i].inside;
        PLUMB_NOTE(batch, &fragments[i], PLUMB_BUILDING_PATTERN_UV, forms[i].x, forms[i].y);
    }
    plumb_note_mip_levels(batch, fragments, &p->patterns, forms);
    PLUMB_KERNEL(plumb_sample_many)(&p->patterns, forms, count, forms);
    floatw blotches[PLUMB_BATCH_GROUPS];
    if (anyw(any_inside) || p->facade_spread > 0.0f || batch->watched == PLUMB_BUILDING_BLOTCH) {
        find_blotches(batch, fragments, blotches);
    } else {
        memset(blotches, 0, sizeof blotches);
    }
    for (int i = 0; i < count; i++) {
        paint_group(batch, &fragments[i], &faces[i], &forms[i], blotches[i]);
    }
    return PLUMB_OK;
}

// ---- CUT_HOLES

PLUMB_INLINE void unpack_hole(floatw *box, vec2w both, plumb_vec3 shift)
{
    const vec2w high = {floorw(both.x * 0.000244140625f), floorw(both.y * 0.000244140625f)};
    const vec2w low = {both.x - 4096.0f * high.x, both.y - 4096.0f * high.y};
    const plumb_vec2 origin = {shift.x - 8.0f, shift.y};
    box[0] = low.x * 0.00390625f + origin.x;
    box[1] = low.y * 0.00390625f + origin.y;
    box[2] = high.x * 0.00390625f + origin.x;
    box[3] = high.y * 0.00390625f + origin.y;
}

PLUMB_INLINE floatw depth_in(const floatw *box, vec3w point)
{
    return minw(minw(point.x - box[0], point.y - box[1]), minw(box[2] - point.x, box[3] - point.y));
}

static plumb_status cut_vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    const plumb_vec4 custom = batch->placement->instance_custom;
    const plumb_vec3 shift = pattern_shift(batch);
    for (plumb_vertex *v = vertices; v < vertices + batch->count; v++) {
        floatw *holes = v->varyings + PLUMB_BUILDING_HOLES;
        unpack_hole(holes, (vec2w){v->color.x, v->color.y}, shift);
        unpack_hole(holes + 4, (vec2w){v->color.z, v->color.w}, shift);
        unpack_hole(holes + 8, (vec2w){splatw(custom.z), splatw(custom.w)}, shift);
    }
    return vertex(batch, vertices);
}

static plumb_status cut_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    for (plumb_fragment *f = fragments; f < fragments + batch->count; f++) {
        const vec3w on_wall = load_varying(f->varyings + PLUMB_BUILDING_PIECE_POSITION);
        const floatw *holes = f->varyings + PLUMB_BUILDING_HOLES;
        const floatw hole = maxw(maxw(depth_in(holes, on_wall), depth_in(holes + 4, on_wall)),
                                 depth_in(holes + 8, on_wall));
        f->discarded |= hole > 0.0f;
        PLUMB_NOTE(batch, f, PLUMB_BUILDING_HOLE, hole);
    }
    // A shadow needs the holes and no paint.
    return batch->view->in_shadow_pass ? PLUMB_OK : fragment(batch, fragments);
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_building_cut_kernels) = {.vertex = cut_vertex,
                                                                       .fragment = cut_fragment};
const plumb_shader_kernels PLUMB_KERNEL(plumb_building_kernels) = {.vertex = vertex,
                                                                   .fragment = fragment};
