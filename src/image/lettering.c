#include "image/lettering.h"

#include "image/font.h"
#include "plumbline/maths.h"

#include <string.h>

// Lengths are in the font's dots.
enum {
    CAPITAL_HEIGHT = 7,
    LINE_PITCH = PLUMB_GLYPH_HEIGHT + 1,
    DEFAULT_SCALE = 4,
    INK = 3, // until the colours are known, this channel holds the coverage
};

#define DISC_RADIUS 0.46f
#define STROKE_RADIUS 0.56f

typedef struct page {
    const plumb_lettering *lettering;
    plumb_image *image;
    int scale;
} page;

static int advance_of(const plumb_lettering *lettering, char character)
{
    return 1 + (lettering->monospace ? PLUMB_GLYPH_WIDTH
                                     : plumb_glyph_of((unsigned char)character).width);
}

static int64_t line_width(const plumb_lettering *lettering, const char *line)
{
    int64_t width = 0;
    for (; *line && !strchr("\r\n", *line); line++) {
        width += advance_of(lettering, *line);
    }
    return width - (width > 0);
}

// NULL after the last.
static const char *next_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

static plumb_status check_characters(const char *text, plumb_error *err)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if ((*at < ' ' || *at > '~') && *at != '\n' && (*at != '\r' || at[1] != '\n')) {
            int length = *at > 0x7f;
            while (length && (at[length] & 0xc0) == 0x80) {
                length++;
            }
            return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                              "the font has printable ASCII and line breaks only, and lacks %s%.*s",
                              length ? "" : "tabs and other control characters", length, at);
        }
    }
    return PLUMB_OK;
}

// How much of the pixel at (x, y), counted from a dot's corner, the dot covers together with its
// stroke to the dot that is `step` away.
static float coverage(const page *on, int x, int y, const int step[2])
{
    if (on->lettering->style == PLUMB_LETTERS_SQUARE) {
        return x >= 0 && x < on->scale && y >= 0 && y < on->scale ? 1 : 0;
    }
    const float scale = (float)on->scale;
    const plumb_vec3 point = {(float)x + 0.5f - scale / 2, (float)y + 0.5f - scale / 2, 0};
    const plumb_vec3 stroke = {(float)step[0] * scale, (float)step[1] * scale, 0};
    const float squared = plumb_vec3_dot(stroke, stroke);
    const float along = squared > 0 ? plumb_saturate(plumb_vec3_dot(point, stroke) / squared) : 0;
    const float radius = on->lettering->style == PLUMB_LETTERS_DOTS ? DISC_RADIUS : STROKE_RADIUS;
    return plumb_saturate(
        radius * scale + 0.5f -
        plumb_vec3_length(plumb_vec3_sub(point, plumb_vec3_scale(stroke, along))));
}

static void draw_stroke(const page *on, int left, int top, const int step[2])
{
    const int scale = on->scale, spill = scale / 8 + 1;
    const int from_x = (step[0] < 0 ? -scale : 0) - spill;
    const int to_x = (step[0] > 0 ? 2 * scale : scale) + spill;
    for (int y = -spill; y < (1 + step[1]) * scale + spill; y++) {
        for (int x = from_x; x < to_x; x++) {
            if (left + x >= 0 && left + x < on->image->width && top + y >= 0 &&
                top + y < on->image->height) {
                uint8_t *ink = (uint8_t *)on->image->pixels +
                               4 * ((size_t)(top + y) * on->image->width + left + x) + INK;
                const uint8_t level = (uint8_t)(coverage(on, x, y, step) * 255 + 0.5f);
                *ink = level > *ink ? level : *ink;
            }
        }
    }
}

static bool is_lit(const plumb_glyph *glyph, int x, int y)
{
    return x >= 0 && y < PLUMB_GLYPH_HEIGHT && (glyph->rows[y] >> x & 1);
}

// A diagonal would fill the corner between two dots that a third already joins.
static bool has_stroke(const plumb_glyph *glyph, int x, int y, const int step[2])
{
    const bool cuts_corner =
        step[0] && step[1] && (is_lit(glyph, x + step[0], y) || is_lit(glyph, x, y + step[1]));
    return is_lit(glyph, x, y) && is_lit(glyph, x + step[0], y + step[1]) && !cuts_corner;
}

static void draw_glyph(const page *on, const plumb_glyph *glyph, int left, int top)
{
    static const int steps[][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    const size_t step_count = on->lettering->style == PLUMB_LETTERS_ROUND ? PLUMB_COUNT(steps) : 1;
    for (int y = 0; y < PLUMB_GLYPH_HEIGHT; y++) {
        for (int x = 0; x < glyph->width; x++) {
            for (size_t i = 0; i < step_count; i++) {
                if (has_stroke(glyph, x, y, steps[i])) {
                    draw_stroke(on, left + x * on->scale, top + y * on->scale, steps[i]);
                }
            }
        }
    }
}

// The pixel at which something `dots` long starts.
static int place(const page *on, plumb_alignment align, int room, int64_t dots)
{
    const int margin = on->lettering->margin * on->scale, spare = room - (int)dots * on->scale;
    if (align == PLUMB_ALIGN_CENTER) {
        return spare / 2;
    }
    return align == PLUMB_ALIGN_LEFT ? margin : spare - margin;
}

static void draw_line(const page *on, const char *line, int top)
{
    const plumb_lettering *lettering = on->lettering;
    int left = place(on, lettering->align, on->image->width, line_width(lettering, line));
    for (; *line && !strchr("\r\n", *line); line++) {
        const plumb_glyph glyph = plumb_glyph_of((unsigned char)*line);
        const int advance = advance_of(lettering, *line);
        draw_glyph(on, &glyph, left + (advance - 1 - glyph.width) / 2 * on->scale, top);
        left += advance * on->scale;
    }
}

// Where nothing shows, the colour is the letters', so that filtering leaves them no dark fringe.
static void mix_colors(const plumb_lettering *lettering, int level, uint8_t out[4])
{
    const plumb_vec4 front = lettering->color, back = lettering->background;
    const float ink = plumb_saturate(front.w) * (float)level / 255;
    const float paper = plumb_saturate(back.w) * (1 - ink);
    const float share = paper > 0 ? paper / (ink + paper) : 0;
    const float mixed[] = {front.x + (back.x - front.x) * share,
                           front.y + (back.y - front.y) * share,
                           front.z + (back.z - front.z) * share, ink + paper};
    for (int c = 0; c < 4; c++) {
        out[c] = (uint8_t)(plumb_saturate(mixed[c]) * 255 + 0.5f);
    }
}

static void paint(const page *on, int64_t text_height)
{
    const size_t bytes = (size_t)4 * on->image->width * on->image->height;
    uint8_t *pixels = memset(on->image->pixels, 0, bytes);
    int top = place(on, on->lettering->valign, on->image->height, text_height);
    for (const char *line = on->lettering->text; line; line = next_line(line)) {
        draw_line(on, line, top);
        top += LINE_PITCH * on->scale;
    }
    uint8_t palette[256][4];
    for (int level = 0; level < 256; level++) {
        mix_colors(on->lettering, level, palette[level]);
    }
    for (size_t i = 0; i < bytes; i += 4) {
        memcpy(pixels + i, palette[pixels[i + INK]], 4);
    }
}

static int choose_scale(const plumb_lettering *lettering, int64_t width, int64_t height)
{
    if (lettering->scale || !lettering->width) {
        return lettering->scale ? lettering->scale : DEFAULT_SCALE;
    }
    const int64_t across = lettering->width / width, down = lettering->height / height;
    const int64_t most = across < down ? across : down;
    return most > 1 ? (int)most : 1;
}

static int64_t height_of(const char *text)
{
    int64_t height = CAPITAL_HEIGHT - LINE_PITCH;
    for (const char *line = text; line; line = next_line(line)) {
        height += LINE_PITCH;
    }
    return height;
}

plumb_status plumb_lettering_fit(plumb_lettering *lettering, plumb_error *err)
{
    PLUMB_TRY(check_characters(lettering->text, err));
    int64_t widest = 0;
    for (const char *line = lettering->text; line; line = next_line(line)) {
        const int64_t width = line_width(lettering, line);
        widest = width > widest ? width : widest;
    }
    const int64_t dots[] = {widest + 2 * lettering->margin,
                            height_of(lettering->text) + 2 * lettering->margin};
    const int scale = choose_scale(lettering, dots[0], dots[1]);
    const long long width = dots[0] * scale, height = dots[1] * scale;
    const int most_width = lettering->width ? lettering->width : PLUMB_MAX_IMAGE_SIZE;
    const int most_height = lettering->width ? lettering->height : PLUMB_MAX_IMAGE_SIZE;
    if (width > most_width || height > most_height) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "at a scale of %d the text needs %lldx%lld pixels, and has %dx%d", scale,
                          width, height, most_width, most_height);
    }
    if (!lettering->width) {
        lettering->width = (int)width;
        lettering->height = (int)height;
    }
    lettering->scale = scale;
    return PLUMB_OK;
}

plumb_status plumb_lettering_draw(const plumb_lettering *lettering, plumb_image **out,
                                  plumb_error *err)
{
    PLUMB_TRY(plumb_image_create(lettering->width, lettering->height, PLUMB_RGBA8, out, err));
    paint(&(page){lettering, *out, lettering->scale}, height_of(lettering->text));
    return PLUMB_OK;
}
