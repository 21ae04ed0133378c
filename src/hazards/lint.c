// Finds where hazards arise, then draws the shot with other results there. The pixels that change
// are the ones that a hazard reaches, by whatever way: data, conditions, vertices, shadows, screen.
#include "hazards/kinds.h"
#include "hazards/traced.h"
#include "plumbline/hazards.h"
#include "scene/context.h"

#include <stdlib.h>

typedef struct search {
    plumb_context *context;
    const plumb_shot *shot;
    plumb_arena arena;
    PLUMB_LIST(gd_site) arisen;
    gd_site *substitutes; // with room for all of those
    plumb_image *picture;
    plumb_image *map;
    bool *reached; // for each pixel
    size_t pixel_count;
    bool stalls; // the results at the present site decide whether the shot can be drawn at all
} search;

static plumb_status draw(const plumb_traced_frame *traced, plumb_image **out, plumb_error *err)
{
    return plumb_subject_render(&traced->subject, &(plumb_debug_view){0}, PLUMB_RGBA8, out, err);
}

// ---- Where they arise

static plumb_status note_site(search *self, const gd_site *site, plumb_error *err)
{
    for (size_t i = 0; i < self->arisen.count; i++) {
        if (gd_same_site(&self->arisen.items[i], site)) {
            return PLUMB_OK;
        }
    }
    gd_site *added = PLUMB_APPEND(&self->arena, &self->arisen);
    if (!added) {
        return PLUMB_FAIL_MEMORY(err);
    }
    *added = *site;
    return PLUMB_OK;
}

static plumb_status note_marked_sites(search *self, const plumb_traced_frame *traced,
                                      plumb_error *err)
{
    for (size_t i = 0; i < traced->shaders.count; i++) {
        const plumb_traced_shader *shader = traced->shaders.items[i];
        for (size_t k = 0; k < shader->trace.sites.count; k++) {
            const gd_site *site = &shader->trace.sites.items[k];
            if (site->certain || plumb_has_bit(shader->marks, k)) {
                PLUMB_TRY(note_site(self, site, err));
            }
        }
    }
    return PLUMB_OK;
}

static int compare_sites(const void *left, const void *right)
{
    const gd_site *a = left;
    const gd_site *b = right;
    const int files = strcmp(a->place.file, b->place.file);
    const int lines = a->place.line - b->place.line;
    return files ? files : lines ? lines : (int)a->kind - (int)b->kind;
}

static plumb_status find_sites(search *self, plumb_error *err)
{
    plumb_traced_frame traced;
    const gd_trace wish = {.purpose = GD_TRACE_HAZARDS};
    plumb_status status = plumb_trace_shot(self->context, self->shot, &wish, &traced, err);
    status = status == PLUMB_OK ? draw(&traced, &self->picture, err) : status;
    status = status == PLUMB_OK ? note_marked_sites(self, &traced, err) : status;
    plumb_traced_frame_release(&traced);
    if (self->arisen.count > 0) {
        qsort(self->arisen.items, self->arisen.count, sizeof(gd_site), compare_sites);
    }
    return status;
}

// ---- What they reach

// *out stays NULL if those results pass a limit, as by making a loop endless.
static plumb_status draw_substitutes(const search *self, size_t count, plumb_image **out,
                                     plumb_error *err)
{
    plumb_traced_frame traced;
    const gd_trace wish = {.purpose = GD_TRACE_SUBSTITUTE,
                           .sites = {.items = self->substitutes, .count = count}};
    plumb_status status = plumb_trace_shot(self->context, self->shot, &wish, &traced, err);
    if (status == PLUMB_OK) {
        status = draw(&traced, out, err);
        status = status == PLUMB_ERROR_LIMIT ? PLUMB_OK : status;
    }
    plumb_traced_frame_release(&traced);
    return status;
}

// Runs the site's trials beside the first `others` substitutes, with which `usual` was drawn or,
// if it is NULL, could not be.
static plumb_status try_results(search *self, gd_site site, size_t others, const plumb_image *usual,
                                plumb_error *err)
{
    for (site.trial = 0; site.trial < plumb_hazard_kind_of(site.kind)->trials; site.trial++) {
        plumb_image *other = NULL;
        self->substitutes[others] = site;
        PLUMB_TRY(draw_substitutes(self, others + 1, &other, err));
        self->stalls |= !other != !usual;
        for (size_t i = 0; other && usual && i < self->pixel_count; i++) {
            self->reached[i] |= ((uint32_t *)usual->pixels)[i] != ((uint32_t *)other->pixels)[i];
        }
        plumb_image_destroy(other);
    }
    return PLUMB_OK;
}

// One hazard can hide another, as in the sum of two NaNs. So each is tried again with ordinary
// numbers in place of the rest.
static plumb_status try_with_others_mended(search *self, const gd_site *site, plumb_error *err)
{
    size_t others = 0;
    for (const gd_site *each = self->arisen.items; each < self->arisen.items + self->arisen.count;
         each++) {
        if (each != site && each->kind != GD_HAZARD_UV_COMPRESSION) {
            self->substitutes[others] = *each;
            self->substitutes[others++].trial = GD_TRIAL_ORDINARY;
        }
    }
    if (others == 0) {
        return PLUMB_OK;
    }
    plumb_image *usual = NULL;
    PLUMB_TRY(draw_substitutes(self, others, &usual, err));
    const plumb_status status = try_results(self, *site, others, usual, err);
    plumb_image_destroy(usual);
    return status;
}

// ---- Telling of them

static void widen(plumb_region *box, int x, int y)
{
    if (box->width == 0) {
        *box = (plumb_region){x, y, 1, 1};
    }
    const int right = x < box->x + box->width ? box->x + box->width : x + 1;
    box->x = x < box->x ? x : box->x;
    box->width = right - box->x;
    box->height = y + 1 - box->y;
}

static plumb_hazard describe(const search *self, const gd_site *site)
{
    const plumb_hazard_kind *kind = plumb_hazard_kind_of(site->kind);
    plumb_hazard hazard = {.kind = kind->name,
                           .advice = kind->advice,
                           .file = site->place.file,
                           .line = site->place.line,
                           .picture = self->picture,
                           .map = self->map};
    const uint8_t *from = self->picture->pixels;
    uint8_t *to = self->map->pixels;
    for (size_t i = 0; i < self->pixel_count; i++, from += 4, to += 4) {
        const uint8_t grey = (uint8_t)((from[0] + 2 * from[1] + from[2]) / 8);
        memcpy(to,
               self->reached[i] ? (uint8_t[]){255, 0, 255, 255}
                                : (uint8_t[]){grey, grey, grey, 255},
               4);
        if (self->reached[i]) {
            hazard.pixels++;
            widen(&hazard.box, (int)(i % self->map->width), (int)(i / self->map->width));
        }
    }
    return hazard;
}

static plumb_status run_search(search *self, plumb_hazard_found *found, void *user,
                               plumb_error *err)
{
    const plumb_status status = find_sites(self, err);
    if (status != PLUMB_OK) {
        return plumb_shot_blame(self->shot, status, err);
    }
    const plumb_image *picture = self->picture;
    self->pixel_count = (size_t)picture->width * (size_t)picture->height;
    self->substitutes = PLUMB_NEW(&self->arena, gd_site, self->arisen.count + 1);
    self->reached = PLUMB_NEW(&self->arena, bool, self->pixel_count);
    if (!self->substitutes || !self->reached) {
        return PLUMB_FAIL_MEMORY(err);
    }
    PLUMB_TRY(plumb_image_create(picture->width, picture->height, PLUMB_RGBA8, &self->map, err));
    for (size_t i = 0; i < self->arisen.count; i++) {
        const gd_site *site = &self->arisen.items[i];
        memset(self->reached, 0, self->pixel_count);
        self->stalls = false;
        PLUMB_TRY(try_results(self, *site, 0, picture, err));
        PLUMB_TRY(try_with_others_mended(self, site, err));
        // A GPU that hangs loses the whole picture, but pixels that are known say more.
        if (self->stalls && !memchr(self->reached, true, self->pixel_count)) {
            memset(self->reached, true, self->pixel_count);
        }
        const plumb_hazard hazard = describe(self, site);
        if (hazard.pixels > 0) {
            PLUMB_TRY(found(user, &hazard, err));
        }
    }
    return PLUMB_OK;
}

plumb_status plumb_shot_hazards(plumb_context *context, const plumb_shot *shot,
                                plumb_hazard_found *found, void *user, plumb_error *err)
{
    search self = {.context = context, .shot = shot};
    const plumb_status status = run_search(&self, found, user, err);
    plumb_image_destroy(self.picture);
    plumb_image_destroy(self.map);
    plumb_arena_free(&self.arena);
    return status;
}
