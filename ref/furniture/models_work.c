// Offices, wards, works and yards.
#include "furniture/tables.h"

// Its middle is at x = 0 and z = `z`, and its back is towards `behind`, which is 1 or -1.
#define SWIVEL_CHAIR(z, behind)                                                                    \
    SOLID(BOX, BLACK, {-24, 24, 3, 7, (z)-2.5f, (z) + 2.5f}),                                      \
        SOLID(BOX, BLACK, {-2.5f, 2.5f, 0, 6.5f, (z)-24, (z) + 24}),                               \
        SOLID(ROD, STEEL, {-2.5f, 2.5f, 7, 42, (z)-2.5f, (z) + 2.5f}),                             \
        SOLID(SOFT, IRON, {-23, 23, 41, 50, (z)-22, (z) + 22}),                                    \
        SOLID(BOX, BLACK, {-3, 3, 42, 70, (z) + 23.5f * (behind)-1, (z) + 23.5f * (behind) + 1}),  \
        SOLID(SOFT, IRON, {-21, 21, 58, 100, (z) + 20 * (behind)-3, (z) + 20 * (behind) + 3})

static const plumb_solid office_chair[] = {SWIVEL_CHAIR(25, -1)};
MODEL(office_chair, FURNITURE, MATT, NULL, SIZE(50, 100, 50), FROM_AROUND, .traits = PLUMB_TOPPLES);

static const plumb_solid cubicle[] = {
    SOLID(BOX, GREY, {-86, 86, 0, 132, 0, 4}),
    SOLID(BOX, GREY, {-90, -86, 0, 132, 0, 168}, PAIR),
    SOLID(BOX, WHITE, {-86, 86, 132, 135, 0, 4}),
    SOLID(BOX, WHITE, {-90, -86, 132, 135, 0, 168}, PAIR),
    SOLID(BOX, WHITE, {-90, -86, 0, 135, 168, 170}, PAIR),
    SOLID(BOX, CREAM, {-86, 86, 71, 74, 4, 68}),
    SOLID(BOX, CREAM, {-86, -44, 71, 74, 68, 140}),
    SOLID(BOX, STEEL, {46, 84, 0, 71, 8, 62}),
    SOLID(BOX, IRON, {58, 72, 18, 20, 62, 64}, STACK(3, 21)),
    SOLID(BOX, BLACK, {-4, 4, 74, 88, 16, 20}),
    SOLID(BOX, BLACK, {-25, 25, 84, 116, 20, 23}),
    SOLID(FLAT, SCREEN, {-23, 23, 86, 114, 23, 23.4f}, FORWARD, WHEN(A)),
    SOLID(BOX, IRON, {-20, 20, 74, 76, 42, 56}),
    SOLID(BOOK, MIXED, {48, 54, 74, 104, 7, 30}, ROW(5, 6.5f), WHEN(B)),
    SOLID(BOX, WHITE, {-76, -55, 74, 77, 86, 116}),
    SOLID(FLAT, LINEN, {-72, -57, 98, 119, 4, 4.4f}, FORWARD, ROW(2, 20)),
    SWIVEL_CHAIR(100, 1),
};
MODEL(cubicle, FURNITURE, MATT, GLOW, SIZE(180, 135, 170), FROM_FRONT);

static const plumb_solid filing_cabinet[] = {
    SOLID(BOX, GREY, {-23, 23, 0, 130, 0, 56}, MODERN),
    SOLID(BOX, STEEL, {-21, 21, 5, 34, 56, 57.5f}, STACK(4, 31), MODERN),
    SOLID(BOX, WOOD, {-23, 23, 0, 130, 0, 56}, OLD),
    SOLID(BOX, PALE_WOOD, {-21, 21, 5, 34, 56, 57.5f}, STACK(4, 31), OLD),
    SOLID(BOX, IRON, {-6, 6, 17, 19, 57.5f, 60}, STACK(4, 31)),
    SOLID(BOX, LINEN, {-5, 5, 24, 29, 57.5f, 58}, STACK(4, 31)),
};
MODEL(filing_cabinet, FURNITURE, SATIN, NULL, SIZE(50, 130, 60), FROM_FRONT);

static const plumb_solid hospital_bed[] = {
    SOLID(ROD, BLACK, {-42, -37, 0, 12, 16, 28}, ACROSS, FOUR),
    SOLID(BOX, STEEL, {-41, -38, 10, 48, 20, 24}, FOUR),
    SOLID(BOX, GREY, {-38, 38, 18, 24, 20, 190}),
    SOLID(BOX, STEEL, {-45, 45, 47, 53, 5, 205}),
    SOLID(SOFT, WHITE, {-43, 43, 53, 68, 7, 203}),
    SOLID(SOFT, WHITE, {-43, 43, 62, 78, 7, 62}),
    SOLID(SOFT, LINEN, {-30, 30, 76, 90, 9, 42}),
    SOLID(SOFT, SKY, {-46, 46, 55, 71, 76, 202}),
    SOLID(SOFT, CREAM, {-46, 46, 44, 105, 0, 6}),
    SOLID(SOFT, CREAM, {-46, 46, 44, 88, 203, 209}),
    SOLID(BOX, BLUE, {-12, 12, 58, 82, 209, 210}),
    SOLID(ROD, STEEL, {-50, -47, 72, 75, 30, 120}, FORWARD, PAIR, STACK(2, 13)),
    SOLID(BOX, STEEL, {-49.5f, -47.5f, 50, 86, 32, 34}, PAIR, RANKS(3, 42)),
};
MODEL(hospital_bed, FURNITURE, SATIN, NULL, SIZE(100, 105, 210), FROM_AROUND);

static const plumb_solid drip_stand[] = {
    SOLID(BOX, STEEL, {-19, 19, 0, 4, 18, 22}),
    SOLID(BOX, STEEL, {-2, 2, 0, 3.5f, 1, 39}),
    SOLID(ROD, STEEL, {-1.2f, 1.2f, 4, 180, 18.8f, 21.2f}),
    SOLID(BOX, STEEL, {-14, 14, 176, 178, 19.2f, 20.8f}),
    SOLID(SOFT, SKY, {-18, -6, 152, 176, 17, 23}),
    SOLID(BOX, WHITE, {-11, 11, 104, 124, 16, 30}),
    SOLID(FLAT, SCREEN, {-8, 8, 111, 121, 30, 30.4f}, FORWARD),
};
MODEL(drip_stand, DECORATION, SATIN, GLOW, SIZE(40, 180, 40), .traits = PLUMB_TOPPLES);

static const plumb_solid workbench[] = {
    SOLID(BOX, DARK_WOOD, {-84, -75, 0, 78, 4, 13}, FOUR),
    SOLID(BOX, DARK_WOOD, {-80, 80, 18, 22, 6, 64}),
    SOLID(BOX, DEAL, {-90, 90, 78, 86, 0, 20.5f}, RANKS(3, 21)),
    SOLID(BOX, IRON, {-72, -54, 86, 100, 46, 54}, RANKS(2, 11)),
    SOLID(ROD, STEEL, {-64.5f, -61.5f, 90, 93, 44, 70}, FORWARD),
    SOLID(BOX, PALE_WOOD, {-30, 36, 86, 90, 26, 42}, WHEN(A)),
    SOLID(BOX, RED, {44, 80, 86, 100, 8, 28}, WHEN(B)),
    SOLID(ROD, STEEL, {-20, -8, 86, 99, 6, 18}, ROW(2, 17)),
    SOLID(BOX, SACKING, {10, 60, 22, 48, 14, 54}),
};
MODEL(workbench, FURNITURE, MATT, NULL, SIZE(180, 100, 70), FROM_FRONT, .traits = PLUMB_VARIES);

static const plumb_solid lathe[] = {
    SOLID(BOX, IRON, {-96, -54, 0, 8, 6, 64}, PAIR),
    SOLID(SOFT, ENAMEL, {-90, -60, 6, 72, 14, 56}, PAIR),
    SOLID(BOX, ENAMEL, {-94, 96, 68, 82, 18, 52}),
    SOLID(BOX, STEEL, {-54, 96, 82, 86, 22, 28}, BOTH_ENDS),
    SOLID(SOFT, ENAMEL, {-92, -52, 80, 126, 14, 56}),
    SOLID(ROD, IRON, {-100, -93, 70, 130, 5, 65}, ACROSS),
    SOLID(ROD, STEEL, {-52, -40, 93, 121, 21, 49}, ACROSS),
    SOLID(ROD, GOLD, {-40, 60, 103, 111, 31, 39}, ACROSS),
    SOLID(SOFT, ENAMEL, {58, 86, 85, 117, 24, 46}),
    SOLID(ROD, RED, {88, 91, 96, 118, 24, 46}, ACROSS),
    SOLID(BOX, IRON, {-8, 22, 70, 97, 38, 62}),
    SOLID(ROD, RED, {-3, 17, 70, 90, 64, 67}, FORWARD),
};
MODEL(lathe, FURNITURE, SATIN, NULL, SIZE(200, 130, 70), FROM_FRONT);

static const plumb_solid drill_press[] = {
    SOLID(BOX, IRON, {-30, 30, 0, 9, 2, 78}),
    SOLID(ROD, ENAMEL, {-9, 9, 9, 165, 8, 26}),
    SOLID(BOX, ENAMEL, {-6, 6, 76, 86, 22, 50}),
    SOLID(ROD, STEEL, {-22, 22, 86, 90, 30, 74}),
    SOLID(SOFT, ENAMEL, {-14, 14, 138, 172, 4, 66}),
    SOLID(ROD, STEEL, {-2.5f, 2.5f, 108, 138, 50, 55}),
    SOLID(ROD, IRON, {-16, 16, 172, 180, 2, 34}, RANKS(2, 35)),
    SOLID(ROD, RED, {15, 18, 132, 168, 26, 62}, ACROSS),
};
MODEL(drill_press, FURNITURE, SATIN, NULL, SIZE(60, 180, 80), FROM_FRONT);

static const plumb_solid engine[] = {
    SOLID(BOX, BRICK, {-120, 120, 0, 24, 0, 110}),
    SOLID(BOX, IRON, {-104, -30, 24, 52, 26, 84}),
    SOLID(ROD, ENAMEL, {-112, -22, 44, 116, 19, 91}, ACROSS),
    SOLID(ROD, GOLD, {-104, -99, 42.5f, 117.5f, 17.5f, 92.5f}, ACROSS, ROW(3, 34)),
    SOLID(ROD, BLACK, {-96, -78, 112, 210, 46, 64}),
    SOLID(VASE, GOLD, {-58, -38, 112, 142, 45, 65}),
    SOLID(ROD, STEEL, {-22, 54, 76, 84, 51, 59}, ACROSS),
    SOLID(BOX, ENAMEL, {38, 68, 24, 92, 34, 72}),
    SOLID(BOWL, RED, {-12, 118, 24, 154, 76, 94}, FORWARD),
    SOLID(BOX, IRON, {-4, 110, 85, 93, 90, 96}),
    SOLID(BOX, IRON, {49, 57, 32, 146, 90, 96.5f}),
    SOLID(ROD, STEEL, {43, 63, 79, 99, 26, 102}, FORWARD),
};
MODEL(engine, FURNITURE, SATIN, NULL, SIZE(240, 210, 110), FROM_FRONT);

static const plumb_solid shelves[] = {
    SOLID(BOX, DARK_WOOD, {-60, -55, 0, 180, 0, 5}, FOUR),
    SOLID(BOX, DEAL, {-59, 59, 12, 15, 1, 39}, STACK(4, 50)),
    SOLID(BOOK, SACKING, {-52, -28, 15, 52, 4, 36}, ROW(4, 27), STACK(2, 100)),
    SOLID(ROD, MIXED, {-50, -36, 65, 86, 18, 32}, ROW(6, 17)),
};
MODEL(shelves, FURNITURE, MATT, NULL, SIZE(120, 180, 40), FROM_FRONT, .traits = PLUMB_VARIES);

static const plumb_solid crate[] = {
    SOLID(BOX, BLACK, {-26, 26, 2, 56, 4, 56}),
    SOLID(BOX, DEAL, {-28, 28, 1, 14, 2, 58}, STACK(4, 14.4f)),
    SOLID(BOX, DEAL, {-28, -15, 57.5f, 60, 2, 58}, ROW(4, 14.3f)),
    SOLID(BOX, SACKING, {-30, -22, 0, 59, 0, 8}, FOUR),
};
MODEL(crate, FURNITURE, MATT, NULL, SIZE(60, 60, 60));

static const plumb_solid barrel[] = {
    SOLID(CASK, WOOD, {-29, 29, 0, 89, 1, 59}),
    SOLID(ROD, IRON, {-26.5f, 26.5f, 6, 11, 3.5f, 56.5f}, STACK(2, 72)),
    SOLID(ROD, IRON, {-30, 30, 27, 32, 0, 60}, STACK(2, 30)),
    SOLID(ROD, DEAL, {-20, 20, 88, 90, 10, 50}),
};
MODEL(barrel, FURNITURE, MATT, NULL, SIZE(60, 90, 60), .traits = PLUMB_TOPPLES);

static const plumb_solid sacks[] = {
    SOLID(SOFT, SACKING, {-40, -1, 0, 20, 0, 60}, PAIR),
    SOLID(BALL, SACKING, {-32, 30, 14, 42, 8, 50}),
};
MODEL(sacks, DECORATION, MATT, NULL, SIZE(80, 42, 60));

static const plumb_solid dumpster[] = {
    SOLID(ROD, BLACK, {-78, -71, 0, 16, 10, 26}, ACROSS, FOUR),
    SOLID(BOX, GREEN, {-84, 84, 14, 112, 5, 104}),
    SOLID(BOX, GREEN, {-87, 87, 108, 116, 2, 109}),
    SOLID(BOX, GREEN, {-72, -64, 14, 108, 104, 108}, ROW(4, 45.3f)),
    SOLID(BOX, ENAMEL, {-90, -84, 62, 78, 16, 94}, PAIR),
    SOLID(BOX, WHITE, {-13, 13, 66, 88, 104, 104.6f}),
    SOLID(BOX, ENAMEL, {-85, -1, 116, 121, 3, 108}, PAIR),
    SOLID(BOX, GREEN, {-76, -62, 121, 125, 10, 100}, PAIR, ROW(3, 26)),
};
MODEL(dumpster, FURNITURE, SATIN, NULL, SIZE(180, 125, 110), FROM_FRONT);
