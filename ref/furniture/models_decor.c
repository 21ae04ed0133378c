// Decorations, and what is fixed to walls.
#include "furniture/tables.h"

// A: a medallion, or else stripes.
static const plumb_solid rug[] = {
    SOLID(BOX, ACCENT, {-100, 100, 0, 0.6f, 0, 140}),
    SOLID(FLAT, CREAM, {-92, 92, 0, 0.8f, 8, 132}),
    SOLID(FLAT, CLOTH, {-88, 88, 0, 1.0f, 12, 128}),
    SOLID(ROD, CREAM, {-46, 46, 0, 1.2f, 38, 102}, WHEN(A)),
    SOLID(ROD, ACCENT, {-41, 41, 0, 1.5f, 42, 98}, WHEN(A)),
    SOLID(FLAT, SACKING, {-80, -62, 0, 1.3f, 20, 36}, FOUR, WHEN(A)),
    SOLID(FLAT, PALE_CLOTH, {-72, -56, 0, 1.5f, 20, 120}, ROW(5, 32), UNLESS(A)),
};
MODEL(rug, DECORATION, MATT, NULL, SIZE(200, 2, 140), .traits = PLUMB_VARIES);

static const plumb_solid carpet[] = {
    SOLID(BOX, WEAVE, {-100, 100, 0, 1.5f, 0, 140}),
};
MODEL(carpet, DECORATION, &plumb_rug_finish, NULL, SIZE(200, 2, 140), .traits = PLUMB_WOVEN);

static const plumb_solid path[] = {
    SOLID(BOX, ORANGE, {-35, 35, 0, 3, 0, 70}),
};
MODEL(path, PATH, MATT, NULL, SIZE(70, 3, 70));

// A: a bush on a stem, or else fronds.
static const plumb_solid plant[] = {
    SOLID(POT, CLAY, {-15, 15, 0, 30, 10, 40}, UNLESS(B)),
    SOLID(POT, LINEN, {-15, 15, 0, 30, 10, 40}, WHEN(B)),
    SOLID(ROD, BLACK, {-12, 12, 29, 30.5f, 13, 37}),
    SOLID(ROD, DARK_WOOD, {-1.2f, 1.2f, 30, 84, 23.8f, 26.2f}, WHEN(A)),
    SOLID(LEAVES, LEAF, {-25, 25, 52, 86, 0, 50}, STACK(3, 14), WHEN(A)),
    SOLID(LEAVES, LEAF, {-25, 25, 30, 78, 0, 50}, UNLESS(A)),
    SOLID(LEAVES, LEAF, {-21, 21, 30, 115, 4, 46}, UNLESS(A)),
};
MODEL(plant, DECORATION, MATT, NULL, SIZE(50, 115, 50), .traits = PLUMB_VARIES);

static const plumb_solid table_lamp[] = {
    SOLID(VASE, METAL, {-7, 7, 0, 25, 6, 20}),
    SOLID(CONE, CREAM, {-13, 13, 24, 44, 0, 26}),
};
MODEL(table_lamp, DECORATION, SATIN, NULL, SIZE(26, 44, 26));

static const plumb_solid floor_lamp[] = {
    SOLID(CONE, METAL, {-14, 14, 0, 4, 6, 34}),
    SOLID(ROD, METAL, {-1.5f, 1.5f, 4, 132, 18.5f, 21.5f}),
    SOLID(CONE, CREAM, {-20, 20, 130, 160, 0, 40}),
};
MODEL(floor_lamp, DECORATION, SATIN, NULL, SIZE(40, 160, 40), .traits = PLUMB_TOPPLES);

static const plumb_solid vase[] = {
    SOLID(VASE, BLUE, {-7, 7, 0, 22, 5, 19}, WHEN(A)),
    SOLID(VASE, WHITE, {-7, 7, 0, 22, 5, 19}, UNLESS(A)),
    SOLID(LEAVES, LEAF, {-12, 12, 20, 39, 0, 24}),
    SOLID(BALL, ACCENT, {-8, -2, 33, 39, 6, 12}, FOUR),
};
MODEL(vase, DECORATION, GLOSS, NULL, SIZE(24, 40, 24), .traits = PLUMB_VARIES);

static const plumb_solid candlestick[] = {
    SOLID(CONE, GOLD, {-5, 5, 0, 2, 0, 10}),
    SOLID(VASE, GOLD, {-2.5f, 2.5f, 2, 16, 2.5f, 7.5f}),
    SOLID(ROD, LINEN, {-1.2f, 1.2f, 16, 30, 3.8f, 6.2f}),
};
MODEL(candlestick, DECORATION, GLOSS, NULL, SIZE(10, 30, 10));

static const plumb_solid books[] = {
    SOLID(BOX, MIXED, {-12, 10, 0, 3.8f, 0, 16}, STACK(2, 8)),
    SOLID(BOX, MIXED, {-9, 12, 4, 7.8f, 2, 18}),
};
MODEL(books, DECORATION, MATT, NULL, SIZE(24, 12, 18), .traits = PLUMB_VARIES);

static const plumb_solid mantel_clock[] = {
    SOLID(BOX, DARK_WOOD, {-17, 17, 0, 6, 0, 12}),
    SOLID(ROD, WOOD, {-11, 11, 2, 24, 1, 10}, FORWARD),
    SOLID(ROD, LINEN, {-8, 8, 6, 22, 10, 11}, FORWARD),
    SOLID(BOX, BLACK, {-0.5f, 0.5f, 13.5f, 21, 11, 11.5f}),
    SOLID(BOX, BLACK, {-5, -0.5f, 13.5f, 14.5f, 11, 11.5f}),
};
MODEL(mantel_clock, DECORATION, SATIN, NULL, SIZE(34, 24, 12));

static const plumb_solid coat_stand[] = {
    SOLID(CONE, DARK_WOOD, {-18, 18, 0, 6, 2, 38}),
    SOLID(ROD, WOOD, {-2, 2, 6, 176, 18, 22}),
    SOLID(BOX, WOOD, {-17, 17, 162, 165, 19, 21}),
    SOLID(BOX, WOOD, {-1, 1, 154, 157, 3, 37}),
    SOLID(VASE, CLOTH, {-20, 4, 70, 162, 12, 32}),
    SOLID(ROD, BLACK, {0, 20, 165, 166.5f, 10, 30}),
    SOLID(ROD, BLACK, {4, 16, 166.5f, 179, 14, 26}),
};
MODEL(coat_stand, DECORATION, MATT, NULL, SIZE(40, 180, 40), .traits = PLUMB_TOPPLES);

// A: switched on.
static const plumb_solid tv[] = {
    SOLID(BOX, BLACK, {-20, 20, 0, 2, 0, 20}),
    SOLID(BOX, BLACK, {-4, 4, 2, 10, 7, 10}),
    SOLID(BOX, BLACK, {-46, 46, 7, 62, 8, 12}),
    SOLID(FLAT, IRON, {-44, 44, 9, 60, 12, 12.3f}, FORWARD),
    SOLID(FLAT, SCREEN, {-44, 44, 9, 60, 12, 12.6f}, FORWARD, WHEN(A)),
};
MODEL(tv, DECORATION, GLOSS, GLOW, SIZE(92, 62, 20));

static const plumb_solid wall_tv[] = {
    SOLID(BOX, IRON, {-20, 20, 18, 46, 0, 3}),
    SOLID(BOX, BLACK, {-55, 55, 0, 64, 3, 7}),
    SOLID(FLAT, IRON, {-53, 53, 2, 62, 7, 7.3f}, FORWARD),
    SOLID(FLAT, SCREEN, {-53, 53, 2, 62, 7, 7.6f}, FORWARD, WHEN(A)),
};
MODEL(wall_tv, DECORATION, GLOSS, GLOW, SIZE(110, 64, 8), .traits = PLUMB_HANGS);

// A: a landscape, or else a portrait (old) or an abstract (modern). B: by evening light.
static const plumb_solid picture[] = {
    SOLID(BOX, GOLD, {-35, 35, 0, 54, 0, 2.5f}, OLD),
    SOLID(BOX, BLACK, {-33, 33, 2, 52, 0, 2.5f}, MODERN),
    SOLID(FLAT, LINEN, {-31, 31, 4, 50, 0, 2.7f}, FORWARD, MODERN),
    SOLID(FLAT, BLACK, {-30, 30, 5, 49, 0, 2.7f}, FORWARD, OLD),
    SOLID(FLAT, SKY, {-28, 28, 7, 47, 0, 2.9f}, FORWARD, WHEN(A), UNLESS(B)),
    SOLID(FLAT, CLAY, {-28, 28, 7, 47, 0, 2.9f}, FORWARD, .when = PLUMB_STYLE_A | PLUMB_STYLE_B),
    SOLID(ROD, CREAM, {9, 18, 33, 42, 2, 3.1f}, FORWARD, WHEN(A)),
    SOLID(ROD, GREY, {-28, 10, 11, 33, 2, 3.1f}, FORWARD, WHEN(A)),
    SOLID(ROD, ENAMEL, {-6, 28, 11, 28, 2, 3.3f}, FORWARD, WHEN(A)),
    SOLID(FLAT, GREEN, {-28, 28, 7, 20, 0, 3.5f}, FORWARD, WHEN(A)),
    SOLID(ROD, ENAMEL, {-20, -11, 13, 31, 2, 3.7f}, FORWARD, WHEN(A)),
    SOLID(FLAT, DARK_WOOD, {-28, 28, 7, 47, 0, 2.9f}, FORWARD, OLD, UNLESS(A)),
    SOLID(ROD, ACCENT, {-17, 17, 7, 27, 2, 3.1f}, FORWARD, OLD, UNLESS(A)),
    SOLID(FLAT, ACCENT, {-16, 16, 7, 17, 0, 3.3f}, FORWARD, OLD, UNLESS(A)),
    SOLID(ROD, BLACK, {-8, 7, 28, 44, 2, 3.1f}, FORWARD, OLD, UNLESS(A)),
    SOLID(ROD, LINEN, {-4, 4, 15, 28, 2, 3.5f}, FORWARD, OLD, UNLESS(A)),
    SOLID(ROD, DEAL, {-4.5f, 6, 25, 40, 2, 3.7f}, FORWARD, OLD, UNLESS(A)),
    SOLID(FLAT, MIXED, {-26, -10, 9, 26, 0, 3}, FORWARD, ROW(3, 18), STACK(2, 19), MODERN,
          UNLESS(A)),
};
MODEL(picture, DECORATION, MATT, NULL, SIZE(70, 54, 4), .traits = PLUMB_HANGS | PLUMB_VARIES);

static const plumb_solid mirror[] = {
    SOLID(ROD, GOLD, {-25, 25, 0, 66, 0, 2}, FORWARD, OLD),
    SOLID(ROD, SKY, {-21, 21, 4, 62, 1, 2.5f}, FORWARD, OLD),
    SOLID(BOX, STEEL, {-25, 25, 0, 66, 0, 2}, MODERN),
    SOLID(FLAT, SKY, {-23, 23, 2, 64, 0, 2.5f}, FORWARD, MODERN),
};
MODEL(mirror, DECORATION, GLOSS, NULL, SIZE(50, 66, 3), .traits = PLUMB_HANGS);

static const plumb_solid light_switch[] = {
    SOLID(BOX, WHITE, {-4, 4, 0, 12, 0, 1}, MODERN),
    SOLID(BOX, GREY, {-1, 1, 4, 8, 1, 2}, MODERN),
    SOLID(ROD, DARK_WOOD, {-4, 4, 2, 10, 0, 1}, FORWARD, OLD),
    SOLID(ROD, GOLD, {-2.5f, 2.5f, 3.5f, 8.5f, 1, 2}, FORWARD, OLD),
};
MODEL(light_switch, DECORATION, SATIN, NULL, SIZE(8, 12, 2), .traits = PLUMB_HANGS);

static const plumb_solid outlet[] = {
    SOLID(BOX, WHITE, {-4, 4, 0, 12, 0, 0.7f}),
    SOLID(FLAT, BLACK, {-1.8f, -0.8f, 2.5f, 4.5f, 0, 1}, FORWARD, PAIR, STACK(2, 5)),
};
MODEL(outlet, DECORATION, SATIN, NULL, SIZE(8, 12, 1), .traits = PLUMB_HANGS);

static const plumb_solid vent[] = {
    SOLID(BOX, WHITE, {-18, 18, 0, 18, 0, 1.5f}),
    SOLID(FLAT, IRON, {-15, 15, 2.5f, 4, 0, 2}, FORWARD, STACK(5, 2.9f)),
};
MODEL(vent, DECORATION, SATIN, NULL, SIZE(36, 18, 2), .traits = PLUMB_HANGS);

static const plumb_solid towel_rail[] = {
    SOLID(ROD, METAL, {-28, 28, 52, 54, 4, 6}, ACROSS),
    SOLID(BOX, METAL, {-28, -26, 51, 55, 0, 5}, PAIR),
    SOLID(SOFT, PALE_CLOTH, {-22, 6, 0, 56, 2, 8}),
    SOLID(SOFT, WHITE, {8, 24, 20, 56, 2, 8}),
};
MODEL(towel_rail, DECORATION, MATT, NULL, SIZE(56, 56, 8), .traits = PLUMB_HANGS);

static const plumb_solid handrail[] = {
    SOLID(ROD, DARK_WOOD, {-60, 60, 0, 5, 3, 8}, ACROSS),
    SOLID(BOX, STEEL, {-52, -49, 1, 4, 0, 5}, PAIR),
};
MODEL(handrail, DECORATION, SATIN, NULL, SIZE(120, 5, 8), .traits = PLUMB_HANGS);

static const plumb_solid lift_buttons[] = {
    SOLID(BOX, IRON, {-12, 12, 0, 64, 0, 1}),
    SOLID(ROD, WHITE, {-7.5f, -2.5f, 14, 19, 0.5f, 2}, FORWARD, PAIR, STACK(5, 7)),
    SOLID(ROD, RED, {-2.5f, 2.5f, 5, 10, 0.5f, 2}, FORWARD),
    SOLID(FLAT, SCREEN, {-8, 8, 52, 60, 0, 1.4f}, FORWARD),
};
MODEL(lift_buttons, DECORATION, SATIN, GLOW, SIZE(24, 64, 2), .traits = PLUMB_HANGS);

static const plumb_solid extinguisher[] = {
    SOLID(BOX, IRON, {-3, 3, 10, 44, 0, 2}),
    SOLID(ROD, RED, {-7, 7, 0, 36, 2, 16}),
    SOLID(BALL, RED, {-7, 7, 29, 43, 2, 16}),
    SOLID(ROD, WHITE, {-7.3f, 7.3f, 14, 24, 1.7f, 16.3f}),
    SOLID(BOX, BLACK, {-1.5f, 1.5f, 42, 48, 7.5f, 10.5f}),
    SOLID(BOX, BLACK, {-2, 9, 48, 50, 8, 10}),
    SOLID(ROD, BLACK, {7, 9, 18, 48, 8, 10}),
};
MODEL(extinguisher, DECORATION, GLOSS, NULL, SIZE(18, 50, 17), .traits = PLUMB_HANGS);

static const plumb_solid camera[] = {
    SOLID(BOX, WHITE, {-4, 4, 6, 16, 0, 2}),
    SOLID(BOX, GREY, {-1, 1, 9, 13, 2, 14}),
    SOLID(BOX, WHITE, {-12, 9, 0, 9, 9, 18}),
    SOLID(ROD, BLACK, {9, 12, 1, 8, 10, 17}, ACROSS),
};
MODEL(camera, DECORATION, SATIN, NULL, SIZE(24, 16, 18), .traits = PLUMB_HANGS);

static const plumb_solid bin[] = {
    SOLID(POT, BLUE, {-15, 15, 0, 40, 0, 30}, MODERN),
    SOLID(POT, SACKING, {-15, 15, 0, 40, 0, 30}, OLD),
    SOLID(ROD, BLACK, {-7, 7, 39, 40.5f, 8, 22}),
};
MODEL(bin, DECORATION, SATIN, NULL, SIZE(30, 41, 30));

static const plumb_solid computer[] = {
    SOLID(BOX, BLACK, {-10, 10, 0, 1.5f, 2, 16}),
    SOLID(BOX, BLACK, {-2, 2, 1.5f, 14, 6, 8}),
    SOLID(BOX, BLACK, {-25, 25, 10, 42, 8, 11}),
    SOLID(FLAT, SCREEN, {-23, 23, 12, 40, 11, 11.4f}, FORWARD),
    SOLID(BOX, IRON, {-20, 20, 0, 2, 26, 40}),
};
MODEL(computer, DECORATION, SATIN, GLOW, SIZE(50, 42, 40));

static const plumb_solid tool_rack[] = {
    SOLID(BOX, DEAL, {-55, 55, 0, 56, 0, 2}),
    SOLID(BOX, DARK_WOOD, {-45, -42, 10, 42, 2, 5}, ROW(3, 16)),
    SOLID(BOX, IRON, {-49, -38, 42, 48, 2, 6}, ROW(3, 16)),
    SOLID(BOOK, STEEL, {4, 7, 14, 50, 2, 4}, ROW(6, 8)),
};
MODEL(tool_rack, DECORATION, MATT, NULL, SIZE(110, 56, 6), .traits = PLUMB_HANGS);
