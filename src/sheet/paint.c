#include "sheet/paint.h"

#include "image/font.h"

#include <string.h>

enum {
    LINE_DOTS = PLUMB_GLYPH_HEIGHT + 1,
    SWATCH = 14,
    SWATCH_GAP = 5,
    ENTRY_GAP = 10,
    TICK = 4,
};

static const char ellipsis[] = "...";

void plumb_paint_box(plumb_image *image, plumb_region box, const uint8_t color[3])
{
    const uint8_t pixel[4] = {color[0], color[1], color[2], 255};
    for (int y = box.y > 0 ? box.y : 0; image && y < box.y + box.height && y < image->height; y++) {
        uint8_t *row = (uint8_t *)image->pixels + (size_t)y * (size_t)image->width * sizeof pixel;
        for (int x = box.x > 0 ? box.x : 0; x < box.x + box.width && x < image->width; x++) {
            memcpy(row + (size_t)x * sizeof pixel, pixel, sizeof pixel);
        }
    }
}

// A character of several bytes gets one stand-in.
static const char *next_character(const char *text)
{
    const bool leads = (*text++ & 0xc0) == 0xc0;
    for (int i = 0; leads && i < 3 && (*text & 0xc0) == 0x80; i++) {
        text++;
    }
    return text;
}

static int advance(const plumb_pen *pen, char character)
{
    return (plumb_glyph_of((unsigned char)character).width + 1) * pen->scale;
}

int plumb_text_width(const plumb_pen *pen, const char *text)
{
    int width = 0;
    for (; *text && width <= PLUMB_MAX_IMAGE_SIZE; text = next_character(text)) {
        width += advance(pen, *text);
    }
    return width;
}

// Gives the x at which it ends.
static int paint_run(plumb_image *image, const plumb_pen *pen, int x, int y, const char *text,
                     const char *end)
{
    for (; text < end; text = next_character(text)) {
        const plumb_glyph glyph = plumb_glyph_of((unsigned char)*text);
        for (int row = 0; row < PLUMB_GLYPH_HEIGHT; row++) {
            for (int column = 0; column < glyph.width; column++) {
                const plumb_region dot = {x + column * pen->scale, y + row * pen->scale, pen->scale,
                                          pen->scale};
                plumb_paint_box(glyph.rows[row] >> column & 1 ? image : NULL, dot, pen->color);
            }
        }
        x += advance(pen, *text);
    }
    return x;
}

// Past as many characters as fit, and at least one.
static const char *end_of_fit(const plumb_pen *pen, const char *text, int width)
{
    const char *end = text;
    for (; *end; end = next_character(end)) {
        width -= advance(pen, *end);
        if (width < 0 && end > text) {
            break;
        }
    }
    return end;
}

// Lines break at a space, else after the punctuation within a name, else anywhere.
static const char *break_before(const char *text, const char *end)
{
    for (const char *place = end; place > text; place--) {
        if (*place == ' ') {
            return place;
        }
    }
    for (const char *place = end; place > text + 1; place--) {
        if (strchr("/._-,:", place[-1])) {
            return place;
        }
    }
    return end;
}

int plumb_paint_text(plumb_image *image, const plumb_pen *pen, int x, int y, int width,
                     const char *text)
{
    int height = 0;
    for (int line = 1; text && *text && line <= pen->most_lines; line++) {
        const char *end = end_of_fit(pen, text, width);
        const bool cut = *end && line == pen->most_lines;
        if (cut) {
            end = end_of_fit(pen, text, width - plumb_text_width(pen, ellipsis));
        } else if (*end) {
            end = break_before(text, end);
        }
        const int right = paint_run(image, pen, x, y + height, text, end);
        paint_run(image, pen, right, y + height, ellipsis, ellipsis + (cut ? strlen(ellipsis) : 0));
        height += LINE_DOTS * pen->scale;
        text = end + strspn(end, " ");
    }
    return height;
}

static int paint_swatches(plumb_image *image, const plumb_pen *pen, int x, int y, int width,
                          const plumb_legend *legend)
{
    int used = 0, top = 0, bottom = 0;
    for (size_t i = 0; i < legend->count; i++) {
        const struct plumb_legend_entry *entry = &legend->entries[i];
        const int wanted = SWATCH + SWATCH_GAP + plumb_text_width(pen, entry->label);
        if (used + wanted > width) {
            used = 0;
            top = bottom;
        }
        plumb_paint_box(image, (plumb_region){x + used, y + top, SWATCH, SWATCH}, pen->color);
        plumb_paint_box(image, (plumb_region){x + used + 1, y + top + 1, SWATCH - 2, SWATCH - 2},
                        entry->color);
        const int inset = used + SWATCH + SWATCH_GAP;
        const int height =
            plumb_paint_text(image, pen, x + inset, y + top, width - inset, entry->label);
        bottom = top + (height > SWATCH ? height : SWATCH + SWATCH_GAP);
        used += wanted + ENTRY_GAP;
    }
    return bottom;
}

static int stop_offset(const plumb_legend *legend, size_t stop, int width)
{
    return (width - 1) * (int)stop / (int)(legend->count - 1);
}

static void paint_ramp(plumb_image *image, int x, int y, int width, const plumb_legend *legend)
{
    for (size_t i = 0; i + 1 < legend->count; i++) {
        const int from = stop_offset(legend, i, width);
        const int span = stop_offset(legend, i + 1, width) - from;
        for (int step = 0; span > 0 && step <= span; step++) {
            uint8_t color[3];
            for (int c = 0; c < 3; c++) {
                color[c] = (uint8_t)((legend->entries[i].color[c] * (span - step) +
                                      legend->entries[i + 1].color[c] * step + span / 2) /
                                     span);
            }
            plumb_paint_box(image, (plumb_region){x + from + step, y, 1, SWATCH}, color);
        }
    }
}

// Both ends are labelled, and whichever stops between them have room.
static int paint_scale(plumb_image *image, const plumb_pen *pen, int x, int y, int width,
                       const plumb_legend *legend)
{
    paint_ramp(image, x, y, width, legend);
    const size_t last = legend->count - 1;
    const int last_left = width - plumb_text_width(pen, legend->entries[last].label);
    const int top = y + SWATCH + TICK + 2;
    for (size_t i = 0, free_from = 0; i <= last; i++) {
        const int tick = stop_offset(legend, i, width);
        const int length = plumb_text_width(pen, legend->entries[i].label);
        const int left = i == last ? last_left : (i == 0 ? 0 : tick - length / 2);
        if (i == 0 || i == last ||
            (left >= (int)free_from && left + length + ENTRY_GAP <= last_left)) {
            plumb_paint_box(image, (plumb_region){x + tick, y + SWATCH, 1, TICK}, pen->color);
            plumb_paint_text(image, pen, x + left, top, length, legend->entries[i].label);
            free_from = (size_t)left + (size_t)length + ENTRY_GAP;
        }
    }
    return top - y + LINE_DOTS * pen->scale;
}

int plumb_paint_key(plumb_image *image, const plumb_pen *pen, int x, int y, int width,
                    const plumb_legend *legend)
{
    return legend->continuous && legend->count > 1
               ? paint_scale(image, pen, x, y, width, legend)
               : paint_swatches(image, pen, x, y, width, legend);
}
