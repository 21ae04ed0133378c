// Finds an image's cells, and each texel's offset from the centre of its own.
#include "plumbline/arena.h"
#include "tricks/bake.h"

#include <assert.h>
#include <stdlib.h>

enum {
    LEVELS_IN_TEXEL = 2, // so that the mean of two neighbours is whole, and mip levels are exact
    MOST_REACH = 63,
    SPECK = 4, // a cell of fewer texels
};

typedef struct place {
    int x, y;
} place;

typedef enum texel_state {
    FREE,
    FREE_WITHOUT_WRAP,
    TAKEN,
} texel_state;

typedef struct finder {
    int width, height;
    uint32_t *colors; // 0 where there is no cell
    uint8_t *states;
    // In the cell that is being filled, where a texel lies, which may be past an edge. After that,
    // its offset from the centre.
    place *places;
    uint32_t *members;
    size_t member_count, cell_count, in_cells, in_specks;
    int reach;
} finder;

static void take(finder *self, uint32_t texel, place at)
{
    self->states[texel] = TAKEN;
    self->places[texel] = at;
    self->members[self->member_count++] = texel;
}

// Gathers the cell of `start`. False if it goes round the image and meets itself.
static bool fill_cell(finder *self, uint32_t start)
{
    static const place steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const bool wraps = self->states[start] == FREE;
    bool closed = true;
    self->member_count = 0;
    take(self, start, (place){(int)start % self->width, (int)start / self->width});
    for (size_t next = 0; next < self->member_count; next++) {
        const place from = self->places[self->members[next]];
        for (size_t i = 0; i < PLUMB_COUNT(steps); i++) {
            const place at = {from.x + steps[i].x, from.y + steps[i].y};
            const int x = plumb_wrap_texel(at.x, self->width);
            const int y = plumb_wrap_texel(at.y, self->height);
            const uint32_t texel = (uint32_t)(y * self->width + x);
            if (self->colors[texel] != self->colors[start] ||
                (!wraps && (x != at.x || y != at.y))) {
                continue;
            }
            if (self->states[texel] != TAKEN) {
                take(self, texel, at);
            }
            closed &= self->places[texel].x == at.x && self->places[texel].y == at.y;
        }
    }
    return closed;
}

static int64_t floor_divide(int64_t number, int64_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

// The centre is the texel that holds the cell's centroid.
static void center_cell(finder *self)
{
    const int64_t count = (int64_t)self->member_count;
    assert(count > 0);
    int64_t sum_x = count / 2, sum_y = count / 2;
    for (int64_t i = 0; i < count; i++) {
        sum_x += self->places[self->members[i]].x;
        sum_y += self->places[self->members[i]].y;
    }
    const place center = {(int)floor_divide(sum_x, count), (int)floor_divide(sum_y, count)};
    for (int64_t i = 0; i < count; i++) {
        place *at = &self->places[self->members[i]];
        *at = (place){at->x - center.x, at->y - center.y};
        const int reach = abs(at->x) > abs(at->y) ? abs(at->x) : abs(at->y);
        self->reach = reach > self->reach ? reach : self->reach;
    }
    self->cell_count++;
    self->in_cells += self->member_count;
    self->in_specks += count < SPECK ? self->member_count : 0;
}

static void find_cells(finder *self, uint32_t texel_count)
{
    for (uint32_t start = 0; start < texel_count; start++) {
        if (self->states[start] == TAKEN || !self->colors[start]) {
            continue;
        }
        if (!fill_cell(self, start)) {
            // A band right round the image has no centre, so it ends at the edges.
            for (size_t i = 0; i < self->member_count; i++) {
                self->states[self->members[i]] = FREE_WITHOUT_WRAP;
            }
            fill_cell(self, start);
        }
        center_cell(self);
    }
}

// Which of `to` texels in a row holds the middle of texel `at` of `from`.
static int rescale(int at, int from, int to)
{
    return from == to ? at : (int)floor_divide((2 * (int64_t)at + 1) * to, 2 * (int64_t)from);
}

static uint32_t level_of(int at, int source_center, int source_size, int size)
{
    return (uint32_t)(PLUMB_MID_GREY +
                      LEVELS_IN_TEXEL * (at - rescale(source_center, source_size, size)));
}

static plumb_status write_offsets(const finder *self, plumb_image **out, plumb_error *err)
{
    // Two texels are spare, for the rounding of both ends of an offset.
    const int shrink = self->reach <= MOST_REACH ? 1 : self->reach / (MOST_REACH - 2) + 1;
    const int width = self->width / shrink, height = self->height / shrink;
    if (!width || !height) {
        return PLUMB_FAIL(
            err, PLUMB_ERROR_LIMIT,
            "a cell reaches %d texels from its centre, too far for an image this thin",
            self->reach);
    }
    PLUMB_TRY(plumb_image_create(width, height, PLUMB_RGBA8, out, err));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const place at = {rescale(x, width, self->width), rescale(y, height, self->height)};
            const place offset = self->places[at.y * self->width + at.x];
            const uint32_t red = level_of(x, at.x - offset.x, self->width, width);
            const uint32_t green = level_of(y, at.y - offset.y, self->height, height);
            plumb_set_texel(*out, (size_t)y * (size_t)width + (size_t)x, red << 16 | green << 8);
        }
    }
    return PLUMB_OK;
}

static plumb_status bake(const plumb_image *image, plumb_arena *arena, finder *self,
                         plumb_image **out, plumb_error *err)
{
    const uint32_t count = (uint32_t)(image->width * image->height);
    self->colors = PLUMB_NEW(arena, uint32_t, count);
    self->states = PLUMB_NEW(arena, uint8_t, count);
    self->places = PLUMB_NEW(arena, place, count);
    self->members = PLUMB_NEW(arena, uint32_t, count);
    if (!self->colors || !self->states || !self->places || !self->members) {
        return PLUMB_FAIL_MEMORY(err);
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t texel = plumb_texel_at(image, i);
        self->colors[i] = texel >> 24 < 128 ? 0 : texel & 0xffffff;
    }
    find_cells(self, count);
    if (2 * self->in_specks >= self->in_cells) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "it has %s; paint each cell in one flat colour other than black, and "
                          "save it as PNG",
                          self->in_cells ? "more specks than cells" : "no cells");
    }
    return write_offsets(self, out, err);
}

plumb_status plumb_bake_facets(const plumb_image *image, plumb_image **out, size_t *cell_count,
                               plumb_error *err)
{
    *out = NULL;
    PLUMB_TRY(plumb_check_bakeable(image, err));
    if (image->width > PLUMB_MOST_FACET_SIZE || image->height > PLUMB_MOST_FACET_SIZE) {
        return PLUMB_FAIL(err, PLUMB_ERROR_LIMIT, "it is %dx%d, and a side may be at most %d",
                          image->width, image->height, PLUMB_MOST_FACET_SIZE);
    }
    plumb_arena arena = {0};
    finder self = {.width = image->width, .height = image->height};
    const plumb_status status = bake(image, &arena, &self, out, err);
    *cell_count = self.cell_count;
    plumb_arena_free(&arena);
    return status;
}
