// Lengths are in texels, and the light that shapes the relief comes from the top left. The numbers
// were chosen by eye.
#include "building/painters.h"

#define SIZE ((float)PLUMB_PICTURE_SIZE)

// 0 at `from` and 1 at `to`, which may be the lesser.
PLUMB_INLINE floatw ramp(float from, float to, floatw x)
{
    return saturatew((x - from) * (1.0f / (to - from)));
}

// 1 within half of `width` of zero, with a texel of soft edge.
PLUMB_INLINE floatw line(floatw distance, float width)
{
    return saturatew(0.5f * width + 0.5f - absw(distance));
}

// The floor of a positive number, much quicker than floorw on the baseline instruction set.
PLUMB_INLINE floatw whole(floatw x)
{
    return to_floatw(to_int_in_rangew(x));
}

// Much like (1 + cos(2 pi turns)) / 2, for positive turns.
PLUMB_INLINE floatw wave(floatw turns)
{
    const floatw t = absw(2.0f * (turns - whole(turns)) - 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

// Covers an ellipse, given the offset from its centre and its radii.
PLUMB_INLINE floatw ellipse(floatw x, floatw y, float across, float down)
{
    const floatw u = x * (1.0f / across), v = y * (1.0f / down);
    return saturatew((1.0f - u * u - v * v) * (0.5f * (across < down ? across : down)) + 0.5f);
}

// One of `count` equal parts of the picture's side.
typedef struct band {
    floatw index, from_start, from_end, from_edge;
} band;

// `at` may be up to a side past the end.
PLUMB_INLINE band band_at(floatw at, float count)
{
    const floatw index = whole(at * (count / SIZE));
    const floatw from_start = at - index * (SIZE / count), from_end = SIZE / count - from_start;
    return (band){selectw(index < count, index, index - count), from_start, from_end,
                  minw(from_start, from_end)};
}

// A brick, tile or slate.
typedef struct block {
    band across, down;
    floatw from_edge, tone;
} block;

// Every other course is moved along by `bond` blocks.
PLUMB_INLINE block block_at(const plumb_spot *s, float columns, float courses, float bond)
{
    const band down = band_at(s->y, courses);
    const floatw odd = to_floatw(to_int_in_rangew(down.index) & 1);
    const band across = band_at(s->x + odd * (bond * SIZE / columns), columns);
    return (block){across, down, minw(across.from_edge, down.from_edge),
                   plumb_scatter(across.index + columns * down.index)};
}

// What damp leaves of a shade: mottling, with tide marks round it and mould in it.
PLUMB_INLINE floatw mottle(const plumb_spot *s)
{
    const floatw soak = 0.5f * s->broad + 0.6f * s->medium + 0.25f * s->fine + 0.15f * s->streak;
    const floatw tide = ramp(0.05f, 0.0f, absw(soak - 0.02f));
    const floatw mould = ramp(0.4f, 0.8f, soak + 0.5f * s->fine + 0.45f * s->speck);
    return 0.96f - 0.12f * ramp(-0.1f, 0.15f, soak) - 0.05f * tide - 0.3f * mould;
}

static plumb_forms plaster(const plumb_spot *s)
{
    const floatw trowel = ramp(0.0f, 0.12f, absw(s->medium + 0.7f * s->broad + 0.15f * s->fine));
    const floatw clean = 0.93f + 0.025f * s->broad + 0.02f * s->medium + 0.025f * s->fine +
                         0.035f * s->speck + 0.012f * trowel;
    const floatw crack =
        ramp(0.014f, 0.002f, absw(s->broad + 0.22f * s->medium + 0.05f * s->fine + 0.17f)) *
        ramp(-0.1f, 0.15f, s->medium);
    return (plumb_forms){clean, clean * mottle(s) * (1.0f - 0.3f * crack)};
}

// A lily, given the distance from its stem and the depth below its waist.
PLUMB_INLINE floatw lily(floatw x, floatw y)
{
    const floatw petal = ellipse(x * (1.0f - 0.02f * y), y + 17.0f, 7.0f, 19.0f);
    const floatw curl = ellipse(x - 12.0f, y + 2.0f, 8.5f, 12.0f) *
                        (1.0f - ellipse(x - 11.5f, y - 4.5f, 4.5f, 11.0f));
    const floatw waist = ellipse(x, y - 7.0f, 8.5f, 2.4f);
    const floatw foot = ellipse(x - 6.5f - 0.6f * (y - 15.0f), y - 15.0f, 2.5f, 4.5f);
    const floatw stem = ellipse(x, y - 20.0f, 3.0f, 10.0f);
    return maxw(maxw(maxw(petal, curl), maxw(foot, waist)), stem);
}

// Lilies in an ogee trellis, each column dropped by half.
static plumb_forms wallpaper(const plumb_spot *s)
{
    const floatw x = 32.0f - band_at(s->x, 4).from_edge, y = band_at(s->y, 2).from_start - 64.0f;
    const floatw past_trellis = x - 32.0f * wave(y * (1.0f / 128.0f) + 1.0f);
    const maskw dropped = past_trellis > 0.0f;
    const floatw flower = lily(selectw(dropped, 32.0f - x, x),
                               selectw(dropped, y + selectw(y < 0.0f, 64.0f, -64.0f), y));
    const floatw trellis = line(absw(past_trellis) - 2.0f, 1.4f);
    const floatw ink = maxw(flower, 0.8f * trellis);
    const floatw ground = 0.76f + 0.02f * s->streak + 0.025f * s->speck;
    const floatw faded = ink * (0.85f - 0.5f * s->medium);
    // The tile is small, so strong marks would be seen to repeat.
    return (plumb_forms){ground + 0.21f * ink,
                         (ground + 0.21f * faded) * (0.45f + 0.5f * mottle(s))};
}

static plumb_forms boards(const plumb_spot *s)
{
    const band plank = band_at(s->y, 8);
    const floatw tone = plumb_scatter(plank.index + 40.0f);
    const floatw from_butt =
        band_at(s->x + band_at(plank.index * 101.0f * 0.5f, 1).from_start, 1).from_edge;
    const floatw rings =
        wave(plank.from_start * 0.16f + 3.5f * s->broad + 0.5f * s->medium + 9.0f * tone + 8.0f);
    const floatw wood =
        0.88f + 0.13f * tone + 0.1f * s->grain - 0.06f * rings * rings + 0.025f * s->speck;
    const floatw nail = ellipse(from_butt - 5.0f, plank.from_edge - 7.0f, 1.1f, 1.1f);
    const floatw gap = maxw(line(plank.from_edge, 1.8f), 0.8f * line(from_butt, 1.4f));
    const floatw clean = wood * (1.0f - 0.55f * gap) * (1.0f - 0.45f * nail);
    const floatw rot =
        ramp(5.0f, 0.0f, plank.from_edge + 8.0f * s->medium) * 0.2f - 0.12f * s->grain;
    return (plumb_forms){clean, clean * mottle(s) * (1.0f - rot)};
}

// Two raised panels between stiles and rails.
static plumb_forms panels(const plumb_spot *s)
{
    const band across = band_at(s->x, 2);
    const floatw from_stile = across.from_edge - 16.0f;
    const floatw from_top = s->y - 34.0f, from_bottom = 200.0f - s->y;
    const floatw from_rail = minw(from_top, from_bottom);
    const floatw inset = minw(from_stile, from_rail);
    const floatw facing_light =
        selectw(from_stile < from_rail, selectw(across.from_start < across.from_end, 0.5f, -0.6f),
                selectw(from_top < from_bottom, 0.9f, -1.0f));
    const floatw relief =
        0.1f * facing_light * (line(inset - 10.0f, 10.0f) - 1.5f * line(inset - 1.5f, 3.0f)) -
        0.3f * line(inset - 4.0f, 1.6f) - 0.07f * line(inset - 15.5f, 1.0f);
    const floatw figure =
        selectw((from_rail < 0.0f) & (from_stile > 0.0f), s->grain,
                s->streak + 0.5f * wave(s->x * 0.125f + 3.0f * s->broad + 2.0f) - 0.25f);
    const floatw clean =
        0.86f + 0.09f * figure + 0.02f * s->speck + relief - 0.1f * line(from_stile, 0.8f);
    return (plumb_forms){clean, clean * mottle(s) * (1.0f + 0.12f * figure)};
}

static plumb_forms brick(const plumb_spot *s)
{
    const block b = block_at(s, 6, 18, 0.5f);
    const floatw face =
        0.79f + 0.2f * b.tone + 0.07f * s->medium + 0.08f * s->fine + 0.08f * s->speck;
    const floatw mortar = ramp(1.7f, 0.8f, b.from_edge + 0.9f * s->fine);
    const floatw shadow =
        0.3f * line(b.down.from_end - 1.4f, 1.0f) + 0.15f * line(b.across.from_end - 1.4f, 1.0f);
    const floatw clean = mixw(face, 1.0f + 0.06f * s->speck, mortar) * (1.0f - shadow);
    const floatw washed_out = mortar * ramp(-0.35f, 0.25f, s->medium + 0.5f * s->fine);
    return (plumb_forms){clean, clean * (0.32f + 0.65f * mottle(s)) * (1.0f - 0.45f * washed_out)};
}

static plumb_forms tile(const plumb_spot *s)
{
    const block b = block_at(s, 8, 8, 0.0f);
    const floatw lit_edge = line(minw(b.across.from_start, b.down.from_start) - 1.5f, 1.0f);
    const floatw dim_edge = line(minw(b.across.from_end, b.down.from_end) - 1.5f, 1.0f);
    const floatw glaze = 0.9f + 0.11f * b.tone + 0.04f * s->medium + 0.025f * s->fine +
                         0.015f * s->speck + 0.06f * (lit_edge - dim_edge);
    const floatw grout = line(b.from_edge, 1.6f);
    const floatw bed = 0.68f + 0.15f * s->fine + 0.12f * s->speck;
    const floatw left = selectw(b.tone < -0.46f, bed, glaze);
    return (plumb_forms){mixw(glaze, 0.56f, grout), mixw(left, 0.4f, grout) * mottle(s)};
}

// Each course lies in the shadow of the ragged edge of the one above.
static plumb_forms slate(const plumb_spot *s)
{
    const block b = block_at(s, 6, 8, 0.5f);
    const floatw below_edge = b.down.from_start + 1.5f * s->fine + 2.5f * s->medium;
    const floatw shadow =
        0.45f * ramp(5.0f, 1.5f, below_edge) + 0.13f * ramp(30.0f, 0.0f, below_edge);
    const floatw face = 0.9f + 0.2f * b.tone + 0.05f * s->streak + 0.05f * s->fine +
                        0.04f * s->speck + 0.08f * line(b.down.from_end - 1.0f, 2.0f);
    const floatw clean = face * (1.0f - shadow) * (1.0f - 0.5f * line(b.across.from_edge, 2.0f));
    const floatw lichen = ramp(0.35f, 0.5f, 0.7f * s->fine + 0.5f * s->medium + 0.2f * s->speck);
    return (plumb_forms){clean, clean * mottle(s) + 0.14f * lichen};
}

// Two sheets side by side, bolted through every other crest.
static plumb_forms sheet(const plumb_spot *s)
{
    const band across = band_at(s->x, 2), down = band_at(s->y, 2);
    const floatw ribs = wave(s->x * (1.0f / 16.0f) + 0.15f);
    const floatw metal = 0.68f + 0.27f * ribs + 0.04f * across.index + 0.04f * s->broad +
                         0.04f * s->streak + 0.02f * s->speck;
    const floatw from_crest = band_at(s->x, 8).from_start - 16.0f;
    const floatw bolt = ellipse(from_crest, down.from_end - 9.0f, 1.8f, 1.8f);
    const floatw lap = maxw(ramp(4.0f, 1.0f, absw(s->y - 4.5f - 1.5f * ribs)),
                            0.6f * line(across.from_edge, 1.6f));
    const floatw clean = metal * (1.0f - 0.4f * lap) * (1.0f - 0.45f * bolt);
    const floatw runs =
        ramp(0.0f, 0.6f, s->streak + 0.5f * s->medium + down.from_end * (0.3f / 128.0f));
    return (plumb_forms){clean, clean * mottle(s) * (1.0f - 0.2f * runs)};
}

plumb_forms (*const plumb_painters[PLUMB_PICTURE_COUNT])(const plumb_spot *spot) = {
    [PLUMB_PICTURE_PLASTER] = plaster, [PLUMB_PICTURE_WALLPAPER] = wallpaper,
    [PLUMB_PICTURE_BOARDS] = boards,   [PLUMB_PICTURE_PANELS] = panels,
    [PLUMB_PICTURE_BRICK] = brick,     [PLUMB_PICTURE_TILE] = tile,
    [PLUMB_PICTURE_SLATE] = slate,     [PLUMB_PICTURE_SHEET] = sheet,
};
