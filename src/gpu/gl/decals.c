// A pass's decals as a uniform block. As in Godot, their pictures share atlases: one for colours
// and one for data.
#include "raster/decals.h"

#include "gpu/gl/state.h"
#include "image/texture_export.h"

#include <stdlib.h>

// decal_list.glsl's Decal, as std140 lays it out.
typedef struct packed_decal {
    plumb_mat4 to_box;
    plumb_vec4 axes[3];
    plumb_texture_rect rects[PLUMB_DECAL_SLOTS];
    plumb_vec4 modulate;
    plumb_vec3 up;
    float albedo_mix;
    float emission_energy, upper_fade, lower_fade, normal_fade;
    uint32_t channels, cull_mask, spare[2];
} packed_decal;

enum {
    LEAST_WIDTH = 1024
};

typedef struct cell {
    const plumb_texture *texture;
    int x, y;
} cell;

// Cells stand in rows. Their sides are multiples of a texel of the last level, so levels line up.
typedef struct atlas {
    bool of_colors;
    int width, height;
    PLUMB_LIST(cell *) cells;
    plumb_cache by_texture;
    plumb_arena arena;
} atlas;

static const plumb_texture *picture_for(const atlas *self, const plumb_decal *decal,
                                        plumb_decal_slot slot)
{
    return plumb_decal_slot_is_color(slot) == self->of_colors ? decal->textures[slot] : NULL;
}

static plumb_status add_cell(atlas *self, const plumb_texture *texture, plumb_error *err)
{
    if (!texture || plumb_cache_find(&self->by_texture, &texture, sizeof(void *))) {
        return PLUMB_OK;
    }
    cell *added = PLUMB_NEW(&self->arena, cell, 1);
    cell **entry = PLUMB_APPEND(&self->arena, &self->cells);
    if (!added || !entry) {
        return PLUMB_FAIL_MEMORY(err);
    }
    added->texture = texture;
    *entry = added;
    return plumb_cache_add(&self->by_texture, &texture, sizeof(void *), added, err);
}

// Returns false if that makes it higher than it is wide.
static bool place_cells(atlas *self)
{
    int x = 0, y = 0;
    self->height = 0;
    for (size_t i = 0; i < self->cells.count; i++) {
        cell *each = self->cells.items[i];
        const plumb_texture_size size = plumb_texture_get_size(each->texture);
        if (x + size.width > self->width) {
            x = 0;
            y = self->height;
        }
        if (size.width > self->width || y + size.height > self->width) {
            return false;
        }
        each->x = x;
        each->y = y;
        x += size.width;
        self->height = plumb_greater(self->height, y + size.height);
    }
    return true;
}

static plumb_status upload_cell(const plumb_gl_context *api, GLuint name, const cell *each,
                                plumb_error *err)
{
    for (int level = 0; level < plumb_texture_get_size(each->texture).levels; level++) {
        plumb_texture_size size;
        void *texels = plumb_texture_export_level(each->texture, level, &size);
        if (!texels) {
            return PLUMB_FAIL_MEMORY(err);
        }
        api->glTextureSubImage2D(name, level, each->x >> level, each->y >> level, size.width,
                                 size.height, GL_RGBA, GL_UNSIGNED_BYTE, texels);
        free(texels);
    }
    return PLUMB_OK;
}

static plumb_status upload(plumb_gl *gl, const atlas *self, plumb_error *err)
{
    const plumb_gl_context *api = &gl->api;
    GLuint *name = &gl->decal_atlases[self->of_colors];
    api->glDeleteTextures(1, name);
    api->glCreateTextures(GL_TEXTURE_2D, 1, name);
    api->glTextureStorage2D(*name, plumb_texture_get_size(self->cells.items[0]->texture).levels,
                            self->of_colors ? GL_SRGB8_ALPHA8 : GL_RGBA8, self->width,
                            self->height);
    PLUMB_TRY(plumb_gl_check(api, "an atlas of all the decals' pictures", err));
    for (size_t i = 0; i < self->cells.count; i++) {
        PLUMB_TRY(upload_cell(api, *name, self->cells.items[i], err));
    }
    return plumb_gl_bind_name(gl, self->of_colors ? DECAL_COLORS_UNIT : DECAL_DATA_UNIT, *name,
                              &(plumb_sampler_state){.wrap = {PLUMB_WRAP_CLAMP, PLUMB_WRAP_CLAMP}},
                              err);
}

static plumb_texture_rect rect_of(const atlas *self, const plumb_texture *texture)
{
    const cell *placed = plumb_cache_find(&self->by_texture, &texture, sizeof(void *));
    const plumb_texture_size size = plumb_texture_get_size(texture);
    const plumb_texture_rect inner = plumb_texture_get_picture(texture);
    const float width = (float)self->width, height = (float)self->height;
    return (plumb_texture_rect){(float)(placed->x + PLUMB_CELL_BORDER) / width,
                                (float)(placed->y + PLUMB_CELL_BORDER) / height,
                                inner.width * (float)size.width / width,
                                inner.height * (float)size.height / height};
}

static plumb_status fill_atlas(plumb_gl *gl, atlas *self, const plumb_decal_list *list,
                               packed_decal *packed, plumb_error *err)
{
    for (int i = 0; i < list->count; i++) {
        for (plumb_decal_slot slot = 0; slot < PLUMB_DECAL_SLOTS; slot++) {
            PLUMB_TRY(add_cell(self, picture_for(self, &list->all[i], slot), err));
        }
    }
    while (!place_cells(self)) {
        self->width *= 2;
    }
    for (int i = 0; i < list->count; i++) {
        for (plumb_decal_slot slot = 0; slot < PLUMB_DECAL_SLOTS; slot++) {
            const plumb_texture *texture = picture_for(self, &list->all[i], slot);
            if (texture) {
                packed[i].rects[slot] = rect_of(self, texture);
            }
        }
    }
    return self->cells.count > 0 ? upload(gl, self, err) : PLUMB_OK;
}

static plumb_status bind_atlas(plumb_gl *gl, bool of_colors, const plumb_decal_list *list,
                               packed_decal *packed, plumb_error *err)
{
    atlas self = {.of_colors = of_colors, .width = LEAST_WIDTH};
    const plumb_status status = fill_atlas(gl, &self, list, packed, err);
    plumb_cache_free(&self.by_texture);
    plumb_arena_free(&self.arena);
    return status;
}

static packed_decal pack(const plumb_decal *decal)
{
    packed_decal packed = {.to_box = decal->to_box,
                           .modulate = decal->modulate,
                           .up = decal->up,
                           .albedo_mix = decal->albedo_mix,
                           .emission_energy = decal->emission_energy,
                           .upper_fade = decal->upper_fade,
                           .lower_fade = decal->lower_fade,
                           .normal_fade = decal->normal_fade,
                           .channels = decal->channels,
                           .cull_mask = decal->cull_mask};
    for (int i = 0; i < 3; i++) {
        const plumb_vec3 axis = decal->axes.columns[i];
        packed.axes[i] = (plumb_vec4){axis.x, axis.y, axis.z, 0};
    }
    return packed;
}

// A storage block would hold more, but under Mesa helper lanes cannot read one, which spoils the
// derivatives of the normal.
void plumb_gl_create_decal_buffer(plumb_gl *gl, int bytes)
{
    gl->max_decals = bytes / (int)sizeof(packed_decal);
    gl->api.glCreateBuffers(1, &gl->decal_buffer);
}

plumb_status plumb_gl_bind_decals(plumb_gl *gl, const plumb_decal_list *list, plumb_error *err)
{
    const plumb_gl_context *api = &gl->api;
    if (list->count > gl->max_decals) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "the shot has %d decals in view; this OpenGL driver takes %d",
                          list->count, gl->max_decals);
    }
    packed_decal *packed = calloc((size_t)gl->max_decals, sizeof *packed);
    if (!packed) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (int i = 0; i < list->count; i++) {
        packed[i] = pack(&list->all[i]);
    }
    plumb_status status = bind_atlas(gl, true, list, packed, err);
    status = status == PLUMB_OK ? bind_atlas(gl, false, list, packed, err) : status;
    api->glNamedBufferData(gl->decal_buffer, (GLsizeiptr)(gl->max_decals * sizeof *packed), packed,
                           GL_STREAM_DRAW);
    api->glBindBufferBase(GL_UNIFORM_BUFFER, DECALS_BINDING, gl->decal_buffer);
    free(packed);
    return status;
}
