// Runs one batch: inputs, the material's fragment(), and what the pass wants of the result.
#include "raster/decals.h"
#include "raster/observer.h"
#include "raster/queue.h"
#include "raster/tile_latitude.h"

#include <math.h>

// The box around every position that the batch will light. NaN never widens it.
static void batch_bounds(const tile *t, float low[3], float high[3])
{
    const bool moved = t->queue.item->state->writes & PLUMB_WRITES_LIGHT_VERTEX;
    floatw least[3] = {splatw(INFINITY), splatw(INFINITY), splatw(INFINITY)};
    floatw most[3] = {splatw(-INFINITY), splatw(-INFINITY), splatw(-INFINITY)};
    for (const plumb_fragment *f = t->fragments; f < t->fragments + t->queue.count; f++) {
        const floatw *position = (const floatw *)(moved ? &f->surface.light_vertex : &f->vertex);
        PLUMB_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            least[axis] = minw(position[axis], least[axis]);
            most[axis] = maxw(position[axis], most[axis]);
        }
    }
    floatw lows[4] = {least[0], least[1], least[2], least[2]};
    floatw highs[4] = {most[0], most[1], most[2], most[2]};
    transpose_quadsw(lows);
    transpose_quadsw(highs);
    const floatw quad_lows = minw(minw(lows[0], lows[1]), minw(lows[2], lows[3]));
    const floatw quad_highs = maxw(maxw(highs[0], highs[1]), maxw(highs[2], highs[3]));
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = quad_lows[axis];
        high[axis] = quad_highs[axis];
        for (int lane = 4 + axis; lane < PLUMB_LANES; lane += 4) {
            low[axis] = quad_lows[lane] < low[axis] ? quad_lows[lane] : low[axis];
            high[axis] = quad_highs[lane] > high[axis] ? quad_highs[lane] : high[axis];
        }
    }
}

// Drops the lights that reach no lane. The model masks range by lane too, so this never shows.
static void choose_lights(const tile *t, plumb_batch *batch)
{
    const plumb_light_list *lights = &t->pass->lights;
    const int local_count = lights->count - lights->directional_count;
    if (local_count == 0 || (t->queue.item->state->modes & PLUMB_MODE_UNSHADED)) {
        return;
    }
    float low[3];
    float high[3];
    batch_bounds(t, low, high);
    batch->lights = t->batch_lights;
    batch->light_count = lights->directional_count;
    for (int first = 0; first < local_count; first += PLUMB_LANES) {
        floatw distance_squared = {0};
        for (int axis = 0; axis < 3; axis++) {
            const floatw center = loadw(&lights->center[axis][first]);
            const floatw gap = center - clampw(center, low[axis], high[axis]);
            distance_squared += gap * gap;
        }
        uint32_t reaching = mask_bitsw(distance_squared < loadw(&lights->radius_squared[first]));
        for (; reaching != 0; reaching &= reaching - 1) {
            t->batch_lights[batch->light_count++] =
                lights->all[lights->directional_count + first + __builtin_ctz(reaching)];
        }
    }
}

// The start of a surface, which has all the channels of a decal.
PLUMB_INLINE void copy_channels(plumb_surface *to, const plumb_surface *from)
{
    PLUMB_UNROLL
    for (size_t i = 0; i <= offsetof(plumb_surface, ao) / sizeof(floatw); i++) {
        ((floatw *)to)[i] = ((const floatw *)from)[i];
    }
}

// Chooses the decals whose bounds meet the batch's, and lays them on. The model tests each lane
// against the box too, so the choice never shows.
static void lay_decals(tile *t, plumb_batch *batch)
{
    const plumb_decal_list *decals = t->pass->decals;
    const uint32_t layers = t->queue.item->draw->layers;
    float low[3];
    float high[3];
    batch_bounds(t, low, high);
    batch->decals = t->batch_decals;
    for (int first = 0; first < decals->count; first += PLUMB_LANES) {
        maskw meets = splat_intw(-1);
        for (int axis = 0; axis < 3; axis++) {
            meets &= (loadw(&decals->low[axis][first]) <= high[axis]) &
                     (loadw(&decals->high[axis][first]) >= low[axis]);
        }
        for (uint32_t left = mask_bitsw(meets); left != 0; left &= left - 1) {
            const plumb_decal *decal = &decals->all[first + __builtin_ctz(left)];
            if (decal->cull_mask & layers) {
                t->batch_decals[batch->decal_count++] = decal;
            }
        }
    }
    if (batch->decal_count > 0) {
        copy_channels(&t->without_decals, &t->fragments[0].surface);
        t->pass->model->decals(batch, t->fragments);
    }
}

// The fields that the material leaves alone get their defaults back. It writes the others anew.
static void lift_decals(tile *t)
{
    for (plumb_fragment *f = t->fragments; f < t->fragments + t->queue.count; f++) {
        copy_channels(&f->surface, &t->without_decals);
    }
}

// Whether lighting can change a surface's alpha or discard it.
static bool light_decides_coverage(const plumb_item *item)
{
    return item->phase != PLUMB_PHASE_VISIBILITY && plumb_light_may_set_alpha(item->state);
}

// `describe`, but keeping the watched value, and with the alpha that the picture has.
static plumb_status describe_for_observer(tile *t, plumb_batch *batch)
{
    const bool lit = light_decides_coverage(t->queue.item);
    choose_lights(t, batch);
    if (lit) {
        PLUMB_TRY(t->pass->model->shade(batch, t->fragments));
    }
    vec2w kept[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        kept[i] = (vec2w){t->fragments[i].value.x, t->fragments[i].result.w};
    }
    t->pass->model->describe(batch, t->fragments);
    for (int i = 0; i < batch->count; i++) {
        t->fragments[i].value.x = kept[i].x;
        t->fragments[i].result.w = lit ? kept[i].y : t->fragments[i].result.w;
    }
    return PLUMB_OK;
}

static void show_roughness(tile *t, const plumb_batch *batch)
{
    t->pass->model->describe(batch, t->fragments);
    for (plumb_fragment *f = t->fragments; f < t->fragments + batch->count; f++) {
        f->result.x = f->value.x;
    }
}

// A 2D target holds 8 bits, so a colour is clamped before it is blended.
static void show_canvas(tile *t, const plumb_batch *batch)
{
    for (plumb_fragment *f = t->fragments; f < t->fragments + batch->count; f++) {
        const vec3w color = f->surface.albedo;
        f->result = (vec4w){saturatew(color.x), saturatew(color.y), saturatew(color.z),
                            saturatew(f->surface.alpha)};
    }
}

// A canvas pass has no use for the plane of depths, which holds its alphas instead.
static void keep_alphas(tile *t)
{
    for (int group = 0; group < t->queue.count; group++) {
        const queued_group *queued = &t->queue.groups[group];
        const plumb_fragment *f = &t->fragments[group];
        const maskw kept = mask_from_bitsw(queued->covered.lanes[0]) & ~f->discarded;
        PLUMB_UNROLL
        for (int quad = 0; quad < PLUMB_QUADS; quad++) {
            typedef int32_t maskq __attribute__((vector_size(sizeof(floatq))));
            floatq *stored = (floatq *)t->depth[0] + queued->quads[quad];
            const maskq own = (maskq)quad_ofw((floatw)kept, quad);
            *stored =
                (floatq)((own & (maskq)quad_ofw(f->result.w, quad)) | (~own & (maskq)*stored));
        }
    }
}

static plumb_status finish(tile *t, plumb_batch *batch)
{
    const plumb_pass *pass = t->pass;
    if (t->queue.item->phase == PLUMB_PHASE_DEPTH_ONLY && pass->kind != PLUMB_PASS_ROUGHNESS) {
        pass->model->describe(batch, t->fragments);
        return PLUMB_OK;
    }
    if (pass->decals) {
        lay_decals(t, batch);
    }
    switch (pass->kind) {
    case PLUMB_PASS_COLOR:
        if (t->queue.shows_albedo) {
            break;
        }
        choose_lights(t, batch);
        return pass->model->shade(batch, t->fragments);
    case PLUMB_PASS_VALUES:
        return describe_for_observer(t, batch);
    case PLUMB_PASS_NORMALS:
    case PLUMB_PASS_SHADOW:
        pass->model->describe(batch, t->fragments);
        break;
    case PLUMB_PASS_ROUGHNESS:
        show_roughness(t, batch);
        break;
    case PLUMB_PASS_CANVAS:
        show_canvas(t, batch);
        if (pass->keeps_alpha) {
            keep_alphas(t);
        }
        break;
    }
    return PLUMB_OK;
}

// Surfaces keep their defaults from batch to batch while the material stays the same.
static void reset_surfaces(tile *t)
{
    shade_queue *queue = &t->queue;
    if (!queue->last_shaded || queue->last_shaded->material != queue->item->material) {
        queue->groups_reset = 0;
    }
    if (queue->groups_reset < queue->count) {
        t->pass->model->reset(t->fragments + queue->groups_reset,
                              queue->count - queue->groups_reset);
        queue->groups_reset = queue->count;
    }
}

// Whether albedo and alpha go to blending just as fragment() and the decals leave them.
static bool shows_albedo(const tile *t, const plumb_batch *batch)
{
    const plumb_item *item = t->queue.item;
    const uint32_t steps = PLUMB_WRITES_ALPHA_SCISSOR | PLUMB_WRITES_ALPHA_HASH |
                           PLUMB_WRITES_ALPHA_ANTIALIASING | PLUMB_WRITES_FOG |
                           PLUMB_WRITES_PREMUL_ALPHA_FACTOR;
    const uint32_t covers = PLUMB_MODE_ALPHA_TO_COVERAGE | PLUMB_MODE_ALPHA_TO_COVERAGE_AND_ONE;
    return batch->color_only && !t->pass->observer && item->phase != PLUMB_PHASE_DEPTH_ONLY &&
           !(item->state->writes & steps) && !(item->state->modes & covers) &&
           batch->view->environment.fog.mode == PLUMB_FOG_NONE;
}

static bool needs_surface(const plumb_observer *observer, const plumb_item *item)
{
    return !observer || !observer->reads_no_surface || item->phase != PLUMB_PHASE_VISIBILITY ||
           item->material->watched != PLUMB_NO_VALUE;
}

plumb_status PLUMB_KERNEL(plumb_tile_flush)(tile *t)
{
    shade_queue *queue = &t->queue;
    if (queue->count == 0) {
        return PLUMB_OK;
    }
    queue_close_group(queue);
    queue->stretches[queue->stretch_count].first = queue->count;
    const plumb_item *item = queue->item;
    if (!queue->last_shaded || queue->last_shaded != item) {
        queue->usual = plumb_batch_of(t->pass, item, t->worker, NULL);
        queue->shows_albedo = shows_albedo(t, &queue->usual);
    }
    plumb_batch batch = queue->usual;
    batch.err = t->err;
    batch.count = queue->count;
    batch.fresh = !queue->last_shaded || queue->last_shaded->batch_key != item->batch_key;
    reset_surfaces(t);
    queue->last_shaded = item;

    PLUMB_KERNEL(plumb_tile_interpolate)(t);
    if (t->pass->view.latitude) {
        PLUMB_KERNEL(plumb_tile_vary_inputs)(t);
    }
    if (t->pass->observer) {
        PLUMB_KERNEL(plumb_tile_observe_inputs)(t, &batch);
    }
    if (needs_surface(t->pass->observer, item)) {
        if (item->kernels->fragment) {
            PLUMB_TRY(item->kernels->fragment(&batch, t->fragments));
        }
        PLUMB_TRY(finish(t, &batch));
        PLUMB_KERNEL(plumb_tile_merge)(t);
    }
    if (t->pass->observer) {
        PLUMB_KERNEL(plumb_tile_observe_results)(t, &batch);
    }
    if (batch.decal_count > 0) {
        lift_decals(t);
    }
    queue->count = queue->stretch_count = 0;
    queue->stretching = NULL;
    return PLUMB_OK;
}
