// Kitchens and bathrooms.
#include "furniture/tables.h"

#define CUPBOARD                                                                                   \
    SOLID(BOX, BLACK, {-30, 30, 0, 9, 0, 50}), SOLID(BOX, WOOD, {-30, 30, 9, 76, 0, 56}),          \
        SOLID(BOX, PALE_WOOD, {-28, -1, 12, 68, 56, 57.5f}, PAIR),                                 \
        SOLID(BOX, METAL, {-6, -4, 52, 63, 57.5f, 60}, PAIR)

static const plumb_solid counter[] = {
    CUPBOARD,
    SOLID(BOX, WOOD, {-30, 30, 76, 86, 0, 56}),
    SOLID(BOX, PALE_WOOD, {-28, 28, 71, 84, 56, 57.5f}),
    SOLID(BOX, METAL, {-6, 6, 77, 79, 57.5f, 60}),
    SOLID(BOX, STONE, {-30, 30, 86, 90, 0, 60}, MODERN),
    SOLID(BOX, DEAL, {-30, 30, 86, 90, 0, 60}, OLD),
};
MODEL(counter, FURNITURE, SATIN, NULL, SIZE(60, 90, 60), FROM_AROUND, .traits = PLUMB_FACES_ROOM);

static const plumb_solid kitchen_sink[] = {
    CUPBOARD,
    SOLID(BOX, STONE, {-30, 30, 76, 90, 0, 10}),
    SOLID(BASIN, STEEL, {-30, 30, 76, 90, 8, 60}, MODERN),
    SOLID(BASIN, WHITE, {-30, 30, 76, 90, 8, 60}, OLD),
    SOLID(ROD, METAL, {-1.5f, 1.5f, 90, 109, 3, 6}),
    SOLID(ROD, METAL, {-1.5f, 1.5f, 107, 110, 3, 24}, FORWARD),
    SOLID(ROD, METAL, {-12, -7, 90, 96, 2, 7}, PAIR),
};
MODEL(kitchen_sink, FURNITURE, SATIN, NULL, SIZE(60, 110, 60), FROM_FRONT);

static const plumb_solid stove[] = {
    SOLID(BOX, WHITE, {-30, 30, 0, 89, 0, 56}),
    SOLID(BOX, WHITE, {-30, 30, 89, 102, 0, 6}),
    SOLID(BOX, BLACK, {-24, 24, 26, 62, 56, 57}),
    SOLID(BOX, STEEL, {-24, 24, 67, 69.5f, 56, 60}),
    SOLID(ROD, BLACK, {-22, -17, 78, 83, 56, 59}, FORWARD, ROW(4, 13)),
    SOLID(ROD, BLACK, {-23, -6, 89, 90.5f, 11, 28}, PAIR, RANKS(2, 23)),
};
MODEL(stove, FURNITURE, GLOSS, NULL, SIZE(60, 102, 60), FROM_FRONT);

static const plumb_solid range[] = {
    SOLID(POT, BLACK, {-46, -37, 0, 14, 4, 13}, FOUR),
    SOLID(BOX, IRON, {-47, 47, 14, 78, 2, 54}),
    SOLID(BOX, BLACK, {-50, 50, 78, 82, 0, 57}),
    SOLID(BOX, BLACK, {-42, -4, 22, 68, 54, 56}),
    SOLID(BOX, BLACK, {4, 42, 22, 42, 54, 56}, STACK(2, 26)),
    SOLID(FLAT, EMBER, {11, 14, 53, 63, 56, 56.4f}, FORWARD, ROW(4, 7)),
    SOLID(BALL, GOLD, {-12, -7, 43, 48, 55, 60}),
    SOLID(ROD, GOLD, {-46, 46, 72, 74.5f, 57, 59.5f}, ACROSS),
    SOLID(ROD, BLACK, {15, 31, 82, 202, 8, 24}),
    SOLID(BALL, BLACK, {15, 31, 194, 210, 8, 24}),
    SOLID(ROD, BLACK, {15, 31, 194, 210, 0, 16}, FORWARD),
    SOLID(BALL, CLAY, {-36, -12, 80, 100, 22, 46}),
    SOLID(ROD, CLAY, {-13, -4, 92, 95, 32.5f, 35.5f}, ACROSS),
    SOLID(ROD, STEEL, {8, 30, 82, 94, 28, 50}),
};
MODEL(range, FURNITURE, SATIN, GLOW, SIZE(100, 210, 60), FROM_FRONT);

static const plumb_solid refrigerator[] = {
    SOLID(BOX, IRON, {-33, 33, 0, 174, 3, 61}),
    SOLID(BOX, WHITE, {-34, 34, 4, 175, 2, 60}),
    SOLID(BOX, WHITE, {-34, 34, 6, 118, 61, 66}),
    SOLID(BOX, WHITE, {-34, 34, 120, 175, 61, 66}),
    SOLID(BOX, STEEL, {-29, -26, 84, 112, 66, 70}, STACK(2, 41)),
};
MODEL(refrigerator, FURNITURE, GLOSS, NULL, SIZE(70, 175, 70), FROM_FRONT);

static const plumb_solid microwave[] = {
    SOLID(BOX, WHITE, {-24, 24, 0, 28, 0, 34}),
    SOLID(BOX, BLACK, {-21, 11, 4, 24, 34, 35}),
    SOLID(BOX, GREY, {15, 21, 5, 9, 34, 35}, STACK(3, 7)),
};
MODEL(microwave, DECORATION, GLOSS, NULL, SIZE(48, 28, 35));

static const plumb_solid wall_cupboard[] = {
    SOLID(BOX, WOOD, {-30, 30, 0, 65, 0, 30}),
    SOLID(BOX, PALE_WOOD, {-28, -1, 2, 63, 30, 31.5f}, PAIR),
    SOLID(BOX, METAL, {-6, -4, 6, 17, 31.5f, 34}, PAIR),
};
MODEL(wall_cupboard, DECORATION, SATIN, NULL, SIZE(60, 65, 34), .traits = PLUMB_HANGS);

static const plumb_solid hutch[] = {
    SOLID(BOX, WOOD, {-58, 58, 0, 82, 0, 46}),
    SOLID(BOX, PALE_WOOD, {-54, -21, 10, 58, 46, 47.5f}, ROW(3, 37.5f)),
    SOLID(BOX, PALE_WOOD, {-54, -21, 63, 78, 46, 47.5f}, ROW(3, 37.5f)),
    SOLID(BOX, METAL, {-40, -35, 69, 72, 47.5f, 50}, ROW(3, 37.5f)),
    SOLID(BOX, DARK_WOOD, {-60, 60, 82, 86, 0, 50}),
    SOLID(BOX, DARK_WOOD, {-55, 55, 86, 185, 0, 2}),
    SOLID(BOX, WOOD, {-58, -55, 86, 185, 0, 22}, PAIR),
    SOLID(BOX, WOOD, {-55, 55, 118, 121, 2, 20}, STACK(2, 32)),
    SOLID(BOX, WOOD, {-60, 60, 185, 190, 0, 26}),
    SOLID(ROD, WHITE, {-51, -29, 121, 143, 4, 6}, FORWARD, ROW(4, 26.6f), STACK(2, 32)),
    SOLID(ROD, BLUE, {-45, -35, 127, 137, 5, 6.5f}, FORWARD, ROW(4, 26.6f), STACK(2, 32)),
    SOLID(VASE, CREAM, {-44, -30, 86, 106, 10, 24}, ROW(2, 70)),
};
MODEL(hutch, FURNITURE, SATIN, NULL, SIZE(120, 190, 50), FROM_FRONT);

static const plumb_solid toilet[] = {
    SOLID(CONE, WHITE, {-13, 13, 0, 22, 14, 58}),
    SOLID(BOWL, WHITE, {-19, 19, 14, 41, 20, 70}),
    SOLID(ROD, SKY, {-10, 10, 28, 30, 32, 58}),
    SOLID(BOX, WHITE, {-11, 11, 18, 40, 4, 26}),
    SOLID(SOFT, WHITE, {-22, 22, 39, 75, 0, 18}),
    SOLID(BOX, WHITE, {-23, 23, 74, 78, 0, 19}),
    SOLID(ROD, WOOD, {-17, 17, 41, 77, 19, 21}, FORWARD, OLD),
    SOLID(BOX, METAL, {-20, -13, 68, 70, 18, 20}),
};
MODEL(toilet, FURNITURE, GLOSS, NULL, SIZE(50, 78, 70), FROM_FRONT);

static const plumb_solid sink[] = {
    SOLID(CONE, WHITE, {-11, 11, 0, 68, 6, 28}),
    SOLID(BASIN, WHITE, {-25, 25, 67, 83, 6, 40}),
    SOLID(BOX, WHITE, {-24, 24, 70, 85, 0, 10}),
    SOLID(ROD, METAL, {-1.5f, 1.5f, 85, 94, 3, 6}),
    SOLID(ROD, METAL, {-1.5f, 1.5f, 92, 95, 3, 18}, FORWARD),
    SOLID(ROD, METAL, {-13, -8, 85, 90, 2, 7}, PAIR),
};
MODEL(sink, FURNITURE, GLOSS, NULL, SIZE(50, 95, 40), FROM_FRONT);

static const plumb_solid tub[] = {
    SOLID(BASIN, WHITE, {-80, 80, 0, 54, 0, 70}, MODERN),
    SOLID(BASIN, WHITE, {-80, 80, 12, 56, 0, 70}, OLD),
    SOLID(BALL, GOLD, {-64, -52, 0, 16, 5, 17}, FOUR, OLD),
    SOLID(POOL, WATER, {-73, 73, 22, 48, 7, 63}),
    SOLID(ROD, METAL, {-79, -75, 53, 65, 33, 37}),
    SOLID(ROD, METAL, {-77, -62, 62, 65, 33.5f, 36.5f}, ACROSS),
    SOLID(ROD, METAL, {-79, -74, 53, 61, 22, 27}, BOTH_ENDS),
};
MODEL(tub, FURNITURE, GLOSS, GLASS, SIZE(160, 65, 70), FROM_AROUND);

#define TILES(tint, ...)                                                                           \
    SOLID(FLAT, tint, {-79.5f, -60.5f, 52.5f, 70.5f, 0, 1.5f}, FORWARD, ROW(8, 20), STACK(8, 19),  \
          __VA_ARGS__),                                                                            \
        SOLID(FLAT, tint, {-85, -79.6f, 52.5f, 70.5f, 2, 20.5f}, ACROSS, RANKS(4, 19.5f),          \
              STACK(8, 19), __VA_ARGS__)

// A: pink tile, or else brown. B: one handle, or else two knobs. C: the curtains are shut.
static const plumb_solid shower_tub[] = {
    SOLID(BASIN, WHITE, {-80, 80, 0, 52, 1, 76}),
    SOLID(POOL, WATER, {-73, 73, 18, 45, 8, 69}),
    SOLID(BOX, LINEN, {-80, 80, 0, 205, 0, 1}),
    SOLID(BOX, LINEN, {-85, -80, 0, 205, 0, 80}, PAIR),
    TILES(PINK_TILE, WHEN(A)),
    TILES(BROWN_TILE, UNLESS(A)),
    SOLID(ROD, METAL, {-80, -66, 60, 65, 37, 42}, ACROSS),
    SOLID(ROD, METAL, {-80, -78, 86, 106, 30, 50}, ACROSS, WHEN(B)),
    SOLID(BOX, METAL, {-78, -73, 86, 99, 38, 42}, WHEN(B)),
    SOLID(ROD, METAL, {-80, -73, 88, 96, 24, 32}, ACROSS, BOTH_ENDS, UNLESS(B)),
    SOLID(ROD, METAL, {-80, -60, 188, 191, 38.5f, 41.5f}, ACROSS),
    SOLID(CONE, METAL, {-68, -54, 182, 189, 33, 47}),
    SOLID(ROD, METAL, {-80, 80, 196, 199, 75, 78}, ACROSS),
    SOLID(ROD, PALE_CLOTH, {-80, -69, 34, 196, 74, 80}, ROW(8, 9.9f), PAIR, WHEN(C)),
    SOLID(ROD, PALE_CLOTH, {-80, -75, 34, 196, 72, 80}, ROW(4, 4), PAIR, UNLESS(C)),
};
MODEL(shower_tub, FURNITURE, GLOSS, GLASS, SIZE(170, 205, 80), FROM_AROUND, .traits = PLUMB_VARIES);

static const plumb_solid fountain[] = {
    SOLID(BOX, GREY, {-17, 17, 0, 78, 0, 32}),
    SOLID(BOX, IRON, {-12, 12, 12, 14, 32, 32.5f}, STACK(5, 5)),
    SOLID(BASIN, STEEL, {-20, 20, 78, 90, 0, 40}),
    SOLID(ROD, STEEL, {9, 12, 86, 96, 26, 29}),
    SOLID(ROD, BLUE, {-3, 3, 64, 70, 32, 34}, FORWARD),
};
MODEL(fountain, FURNITURE, GLOSS, NULL, SIZE(40, 96, 40), FROM_FRONT);
