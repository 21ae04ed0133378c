#include "raster/decals.h"

#include "raster/canvas.h"
#include "raster/view.h"

#include <math.h>
#include <stdlib.h>

enum {
    CLUSTER_WORD_BITS = 32,
};

typedef struct candidate {
    const plumb_frame_decal *decal;
    plumb_mat4 from_box; // to view space
    float distance;
} candidate;

bool plumb_decal_holds(const plumb_decal *decal, plumb_vec3 position)
{
    const plumb_vec3 at = plumb_mat4_point(&decal->to_box, position);
    return at.x >= 0 && at.x <= 1 && fabsf(at.y) <= 1 && at.z >= 0 && at.z <= 1;
}

static candidate candidate_of(const plumb_frame_decal *decal, const plumb_view *view)
{
    const plumb_vec3 size = decal->size;
    const plumb_mat4 to_node = {{{size.x, 0, 0, 0},
                                 {0, size.y / 2, 0, 0},
                                 {0, 0, size.z, 0},
                                 {-size.x / 2, 0, -size.z / 2, 1}}};
    const plumb_mat4 node = plumb_mat4_mul(&view->view_matrix, &decal->transform);
    const plumb_vec3 offset = plumb_vec3_sub(plumb_vec4_xyz(decal->transform.columns[3]),
                                             plumb_vec4_xyz(view->inv_view_matrix.columns[3]));
    return (candidate){decal, plumb_mat4_mul(&node, &to_node), plumb_vec3_length(offset)};
}

// How far from its middle a box of this size reaches along each axis, once it is transformed.
static plumb_vec3 reach_of(const plumb_mat4 *transform, plumb_vec3 size)
{
    const plumb_vec4 *axes = transform->columns;
    const plumb_vec3 half = plumb_vec3_scale(size, 0.5f);
    return (plumb_vec3){
        plumb_vec3_dot(half, (plumb_vec3){fabsf(axes[0].x), fabsf(axes[1].x), fabsf(axes[2].x)}),
        plumb_vec3_dot(half, (plumb_vec3){fabsf(axes[0].y), fabsf(axes[1].y), fabsf(axes[2].y)}),
        plumb_vec3_dot(half, (plumb_vec3){fabsf(axes[0].z), fabsf(axes[1].z), fabsf(axes[2].z)})};
}

// As in Godot, by its bounds in the world: which decals pass has a say in their order.
static bool is_in_view(const plumb_frame_decal *decal, const plumb_view *view)
{
    plumb_mat4 around = view->view_matrix;
    const plumb_vec3 middle =
        plumb_mat4_point(&around, plumb_vec4_xyz(decal->transform.columns[3]));
    around.columns[3] = (plumb_vec4){middle.x, middle.y, middle.z, 1};
    const plumb_mat4 to_clip = plumb_mat4_mul(&view->projection_matrix, &around);
    const plumb_vec3 reach = reach_of(&decal->transform, decal->size);
    return plumb_box_may_show(&to_clip, false, plumb_vec3_scale(reach, -1), reach);
}

static bool has_picture(const plumb_frame_decal *decal, plumb_decal_slot slot)
{
    return decal->look.textures[slot] || decal->paintings[slot];
}

static bool may_show(const candidate *self, const plumb_view *view)
{
    const plumb_frame_decal *decal = self->decal;
    const bool faded =
        decal->fades_with_distance && self->distance > decal->fade_begin + decal->fade_length;
    return (has_picture(decal, PLUMB_DECAL_ALBEDO) || has_picture(decal, PLUMB_DECAL_EMISSION)) &&
           !faded && isfinite(self->distance) && is_in_view(decal, view);
}

// The farthest comes first. Of two that tie, the later in the scene lies on top.
static int compare_candidates(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    const float first = a->distance - a->decal->sorting_offset;
    const float second = b->distance - b->decal->sorting_offset;
    if (first != second) {
        return first > second ? -1 : 1;
    }
    return (a->decal > b->decal) - (a->decal < b->decal);
}

// Godot keeps that order only within each word of its clusters' masks: it lays the nearest 32
// first, then the next 32 over them.
static int rank_in_turn(int turn, int count)
{
    const int end = count - turn / CLUSTER_WORD_BITS * CLUSTER_WORD_BITS;
    return (end > CLUSTER_WORD_BITS ? end - CLUSTER_WORD_BITS : 0) + turn % CLUSTER_WORD_BITS;
}

static float distance_fade(const candidate *self)
{
    const plumb_frame_decal *decal = self->decal;
    if (!decal->fades_with_distance || self->distance <= decal->fade_begin) {
        return 1;
    }
    const float left = 1 - (self->distance - decal->fade_begin) / decal->fade_length;
    return left > 0 ? left * left * (3 - 2 * left) : 0;
}

// By Gram and Schmidt, from x to z.
static plumb_mat3 orthonormal(plumb_mat3 basis)
{
    plumb_vec3 *axes = basis.columns;
    for (int axis = 0; axis < 3; axis++) {
        for (int done = 0; done < axis; done++) {
            const float along = plumb_vec3_dot(axes[done], axes[axis]);
            axes[axis] = plumb_vec3_sub(axes[axis], plumb_vec3_scale(axes[done], along));
        }
        axes[axis] = plumb_vec3_normalize(axes[axis]);
    }
    return basis;
}

static plumb_decal in_view_space(const candidate *self)
{
    const float fade = distance_fade(self);
    plumb_decal decal = self->decal->look;
    decal.origin = self->decal;
    decal.modulate.w *= fade;
    decal.emission_energy *= fade;
    decal.to_box = plumb_mat4_inverse(&self->from_box);
    decal.axes = orthonormal(plumb_mat4_basis(&self->from_box));
    decal.up = plumb_vec3_normalize(plumb_vec4_xyz(self->from_box.columns[1]));
    return decal;
}

static void set_bounds(const plumb_decal_list *list, int index, const plumb_mat4 *from_box)
{
    const plumb_vec3 middle = plumb_mat4_point(from_box, (plumb_vec3){0.5f, 0, 0.5f});
    const plumb_vec3 reach = reach_of(from_box, (plumb_vec3){1, 2, 1});
    const float centers[3] = {middle.x, middle.y, middle.z};
    const float reaches[3] = {reach.x, reach.y, reach.z};
    // It dwarfs the rounding of the lighting model's own test.
    const float margin = (plumb_vec3_length(middle) + reaches[0] + reaches[1] + reaches[2]) * 1e-3f;
    for (int axis = 0; axis < 3; axis++) {
        list->low[axis][index] = centers[axis] - reaches[axis] - margin;
        list->high[axis][index] = centers[axis] + reaches[axis] + margin;
    }
}

static bool make_room(plumb_decal_list *list)
{
    const size_t padded = (size_t)list->count + PLUMB_MOST_LANES;
    list->all = PLUMB_NEW(&list->arena, plumb_decal, padded);
    float *bounds = PLUMB_NEW(&list->arena, float, 6 * padded);
    for (size_t i = 0; bounds && i < 3 * padded; i++) {
        bounds[i] = NAN;
    }
    for (size_t axis = 0; bounds && axis < 3; axis++) {
        list->low[axis] = bounds + axis * padded;
        list->high[axis] = bounds + (3 + axis) * padded;
    }
    return list->all && bounds;
}

plumb_status plumb_decal_list_init(plumb_decal_list *out, const plumb_frame *frame,
                                   plumb_error *err)
{
    *out = (plumb_decal_list){0};
    const plumb_view view = plumb_view_of_frame(frame);
    candidate *candidates = PLUMB_NEW(&out->arena, candidate, frame->decal_count + 1);
    for (size_t i = 0; candidates && i < frame->decal_count; i++) {
        candidates[out->count] = candidate_of(&frame->decals[i], &view);
        out->count += may_show(&candidates[out->count], &view);
    }
    if (!candidates || !make_room(out)) {
        return PLUMB_FAIL_MEMORY(err);
    }
    qsort(candidates, (size_t)out->count, sizeof *candidates, compare_candidates);
    for (int i = 0; i < out->count; i++) {
        const candidate *next = &candidates[rank_in_turn(i, out->count)];
        out->all[i] = in_view_space(next);
        set_bounds(out, i, &next->from_box);
    }
    return PLUMB_OK;
}

// Painted on nothing, a colour that mixes is left multiplied by its alpha.
static void premultiply(plumb_image *image)
{
    uint8_t *pixel = image->pixels;
    for (int i = 0; i < image->width * image->height; i++, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
    }
}

static plumb_status paint(plumb_renderer *renderer, const plumb_frame *frame,
                          const plumb_painting *painting, bool srgb, plumb_texture **out,
                          plumb_error *err)
{
    const plumb_material *material = &frame->materials[painting->material];
    plumb_image *image = NULL;
    PLUMB_TRY(plumb_image_create(painting->width, painting->height, PLUMB_RGBA8, &image, err));
    plumb_status status = plumb_canvas_paint(renderer, frame, material, image, err);
    if (status == PLUMB_OK) {
        if (material->prepared.state.blend == PLUMB_BLEND_MIX) {
            premultiply(image);
        }
        const plumb_texture_options options = {.srgb = srgb, .atlas_cell = true};
        status = plumb_texture_create(&(const plumb_image *){image}, 1, &options, out, err);
    }
    plumb_image_destroy(image);
    return status;
}

plumb_painted_pictures *plumb_painted_pictures_create(const plumb_frame *frame, plumb_arena *arena)
{
    plumb_painted_pictures *painted = PLUMB_NEW(arena, plumb_painted_pictures, 1);
    plumb_texture **textures = PLUMB_NEW(arena, plumb_texture *, 2 * frame->painting_count + 1);
    if (!painted || !textures) {
        return NULL;
    }
    *painted = (plumb_painted_pictures){.textures = textures, .count = 2 * frame->painting_count};
    return painted;
}

void plumb_painted_pictures_release(const plumb_painted_pictures *painted)
{
    for (size_t i = 0; painted && i < painted->count; i++) {
        plumb_texture_destroy(painted->textures[i]);
    }
}

// Whether the frame would paint just what its shot keeps.
static bool paints_as_kept(const plumb_renderer *renderer, const plumb_frame *frame)
{
    const plumb_painted_pictures *kept = frame->painted;
    bool same = kept && kept->renderer == renderer && !frame->latitude;
    for (size_t i = 0; same && i < frame->painting_count; i++) {
        const plumb_material *own = &kept->materials[frame->paintings[i].material];
        const plumb_material *used = &frame->materials[frame->paintings[i].material];
        same = used->shader == own->shader && used->params == own->params &&
               used->watched == own->watched && !used->traced;
    }
    return same;
}

plumb_status plumb_decal_list_paint(plumb_decal_list *list, plumb_renderer *renderer,
                                    const plumb_frame *frame, plumb_error *err)
{
    plumb_painted_pictures *painted = frame->painted;
    if (!paints_as_kept(renderer, frame)) {
        painted = list->painted = plumb_painted_pictures_create(frame, &list->arena);
    }
    if (!painted) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (int i = 0; i < list->count; i++) {
        for (plumb_decal_slot slot = 0; slot < PLUMB_DECAL_SLOTS; slot++) {
            const size_t number = list->all[i].origin->paintings[slot];
            if (number == 0) {
                continue;
            }
            const bool srgb = plumb_decal_slot_is_color(slot);
            plumb_texture **texture = &painted->textures[2 * (number - 1) + srgb];
            if (!*texture) {
                PLUMB_TRY(
                    paint(renderer, frame, &frame->paintings[number - 1], srgb, texture, err));
            }
            list->all[i].textures[slot] = *texture;
        }
    }
    return PLUMB_OK;
}

void plumb_decal_list_release(plumb_decal_list *list)
{
    plumb_painted_pictures_release(list->painted);
    plumb_arena_free(&list->arena);
}
