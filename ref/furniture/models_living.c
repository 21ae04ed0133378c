// Beds, seats, tables and cabinets.
#include "furniture/tables.h"

// A: a panelled head, or else rails (old) or padding (modern). B: a blanket across the foot.
#define BED(half, cover)                                                                           \
    SOLID(BOX, WOOD, {2 - (half), -2 + (half), 18, 34, 4, 206}),                                   \
        SOLID(BOX, DARK_WOOD, {8 - (half), -8 + (half), 0, 18, 8, 198}, MODERN),                   \
        SOLID(SOFT, LINEN, {4 - (half), -4 + (half), 33, 54, 7, 203}),                             \
        SOLID(SOFT, LINEN, {-(half), (half), 48, 60, 54, 78}),                                     \
        SOLID(SOFT, cover, {-(half) + 1, (half)-1, 27, 58, 62, 204}),                              \
        SOLID(BOX, WOOD, {3 - (half), -3 + (half), 30, 100, 1, 5}, WHEN(A)),                       \
        SOLID(BOX, DARK_WOOD, {12 - (half), -12 + (half), 66, 92, 5, 6}, WHEN(A)),                 \
        SOLID(SOFT, PALE_CLOTH, {-(half), (half), 20, 108, 0, 9}, MODERN, UNLESS(A)),              \
        SOLID(ROD, METAL, {3 - (half), -3 + (half), 94, 98, 1, 5}, ACROSS, OLD, UNLESS(A)),        \
        SOLID(ROD, METAL, {14 - (half), 16 - (half), 34, 95, 2, 4}, ROW((half) / 5 - 2, 10), OLD,  \
              UNLESS(A)),                                                                          \
        SOLID(BOX, WOOD, {3 - (half), -3 + (half), 24, 68, 205, 209}, OLD),                        \
        SOLID(ROD, DARK_WOOD, {-(half), 7 - (half), 0, 103, 0, 7}, PAIR, OLD),                     \
        SOLID(BALL, DARK_WOOD, {-(half), 7 - (half), 103, 110, 0, 7}, PAIR, OLD),                  \
        SOLID(ROD, DARK_WOOD, {-(half), 7 - (half), 0, 73, 203, 210}, PAIR, OLD),                  \
        SOLID(BALL, DARK_WOOD, {-(half), 7 - (half), 73, 80, 203, 210}, PAIR, OLD)

static const plumb_solid bed[] = {
    BED(75, CLOTH),
    SOLID(SOFT, ACCENT, {-75, 75, 34, 60, 150, 190}, WHEN(B)),
    SOLID(SOFT, WHITE, {-64, -5, 53, 68, 11, 48}, PAIR),
};
MODEL(bed, FURNITURE, MATT, NULL, SIZE(150, 110, 210), FROM_AROUND);

static const plumb_solid quilted_bed[] = {
    BED(75, QUILT),
    SOLID(SOFT, WHITE, {-64, -5, 53, 68, 11, 48}, PAIR),
};
MODEL(quilted_bed, FURNITURE, MATT, &plumb_quilt_finish, SIZE(150, 110, 210), FROM_AROUND,
      .traits = PLUMB_WOVEN);

static const plumb_solid single_bed[] = {
    BED(50, CLOTH),
    SOLID(SOFT, ACCENT, {-50, 50, 34, 60, 150, 190}, WHEN(B)),
    SOLID(SOFT, WHITE, {-33, 33, 53, 68, 11, 48}),
};
MODEL(single_bed, FURNITURE, MATT, NULL, SIZE(100, 110, 210), FROM_AROUND);

static const plumb_solid closet[] = {
    SOLID(BOX, DARK_WOOD, {-53, 53, 0, 10, 0, 56}),
    SOLID(BOX, WOOD, {-52, 52, 10, 188, 0, 55}, OLD),
    SOLID(BOX, DARK_WOOD, {-55, 55, 188, 195, 0, 60}, OLD),
    SOLID(BOX, PALE_WOOD, {-46, -4, 84, 180, 55, 56.5f}, PAIR, OLD),
    SOLID(BOX, PALE_WOOD, {-46, -4, 18, 76, 55, 56.5f}, PAIR, OLD),
    SOLID(BOX, SKY, {-41, -9, 90, 174, 56.5f, 57}, OLD, WHEN(A)),
    SOLID(BOX, GREY, {-54, 54, 10, 194, 0, 54}, MODERN),
    SOLID(BOX, WHITE, {-55, -54, 10, 195, 0, 56}, PAIR, MODERN),
    SOLID(BOX, WHITE, {-54, 54, 194, 195, 0, 56}, MODERN),
    SOLID(BOX, WHITE, {-53, -0.7f, 11, 193, 54, 56}, PAIR, MODERN),
    SOLID(BOX, LINEN, {-46, -9, 110, 113, 56, 57}, PAIR, STACK(11, 7), MODERN),
    SOLID(BOX, METAL, {-6, -3, 94, 108, 56, 59.5f}, PAIR),
};
MODEL(closet, FURNITURE, SATIN, NULL, SIZE(110, 195, 60), FROM_FRONT);

static const plumb_solid dresser[] = {
    SOLID(BOX, DARK_WOOD, {-47, -39, 0, 9, 3, 11}, FOUR),
    SOLID(BOX, WOOD, {-48, 48, 9, 77, 0, 45}),
    SOLID(BOX, DARK_WOOD, {-50, 50, 77, 80, 0, 49}),
    SOLID(BOX, PALE_WOOD, {-44, 44, 13, 31, 45, 46.5f}, STACK(3, 21), WHEN(A)),
    SOLID(BOX, PALE_WOOD, {-44, -2, 13, 31, 45, 46.5f}, PAIR, STACK(3, 21), UNLESS(A)),
    SOLID(BOX, METAL, {-28, -18, 21, 23.5f, 46.5f, 49}, PAIR, STACK(3, 21)),
};
MODEL(dresser, FURNITURE, SATIN, NULL, SIZE(100, 80, 50), FROM_FRONT);

static const plumb_solid nightstand[] = {
    SOLID(BOX, DARK_WOOD, {-18, -14, 0, 22, 2, 6}, FOUR),
    SOLID(BOX, WOOD, {-18, 18, 22, 57, 1, 37}),
    SOLID(BOX, DARK_WOOD, {-20, 20, 57, 60, 0, 40}),
    SOLID(BOX, PALE_WOOD, {-15, 15, 25, 38, 37, 38}, STACK(2, 16)),
    SOLID(BOX, METAL, {-3, 3, 30, 33, 38, 40}, STACK(2, 16)),
};
MODEL(nightstand, FURNITURE, SATIN, NULL, SIZE(40, 60, 40));

static const plumb_solid desk[] = {
    SOLID(BOX, WOOD, {-65, 65, 71, 74.5f, 0, 60}),
    SOLID(FLAT, ENAMEL, {-40, 40, 74, 75, 10, 54}, OLD),
    SOLID(BOX, WOOD, {-62, -28, 0, 71, 2, 56}),
    SOLID(BOX, WOOD, {28, 62, 0, 71, 2, 56}, OLD),
    SOLID(BOX, STEEL, {58, 62, 0, 71, 3, 7}, BOTH_ENDS, MODERN),
    SOLID(BOX, DARK_WOOD, {-28, 58, 30, 71, 3, 5}),
    SOLID(BOX, PALE_WOOD, {-59, -31, 7, 25, 56, 57.5f}, STACK(3, 21)),
    SOLID(BOX, PALE_WOOD, {31, 59, 7, 25, 56, 57.5f}, STACK(3, 21), OLD),
    SOLID(BOX, METAL, {-49, -41, 15, 17, 57.5f, 60}, STACK(3, 21)),
    SOLID(BOX, METAL, {41, 49, 15, 17, 57.5f, 60}, STACK(3, 21), OLD),
};
MODEL(desk, FURNITURE, SATIN, NULL, SIZE(130, 75, 60), FROM_AROUND);

// A: spindles, or else slats.
static const plumb_solid chair[] = {
    SOLID(BOX, WOOD, {-21, -17, 0, 90, 3, 7}, PAIR),
    SOLID(BOX, WOOD, {-21, -17, 0, 42, 43, 47}, PAIR),
    SOLID(BOX, DARK_WOOD, {-20, -18, 16, 19, 7, 43}, PAIR),
    SOLID(BOX, WOOD, {-22, 22, 40, 44, 2, 48}),
    SOLID(SOFT, CLOTH, {-20, 20, 43, 49, 8, 47}, WHEN(B)),
    SOLID(BOX, WOOD, {-17, 17, 80, 89, 3.5f, 6.5f}),
    SOLID(BOX, DARK_WOOD, {-12, -9, 44, 80, 4, 6}, ROW(4, 7), WHEN(A)),
    SOLID(BOX, DARK_WOOD, {-17, 17, 55, 61, 4, 6}, STACK(2, 12), UNLESS(A)),
};
MODEL(chair, FURNITURE, SATIN, NULL, SIZE(50, 90, 50), FROM_AROUND, .traits = PLUMB_TOPPLES);

static const plumb_solid stool[] = {
    SOLID(ROD, BLACK, {-18, 18, 0, 3, 2, 38}, MODERN),
    SOLID(ROD, STEEL, {-2.5f, 2.5f, 3, 63, 17.5f, 22.5f}, MODERN),
    SOLID(ROD, STEEL, {-12, 12, 25, 27, 8, 32}, MODERN),
    SOLID(CASK, CLOTH, {-18, 18, 62, 70, 2, 38}, MODERN),
    SOLID(BOX, DARK_WOOD, {-13, -9, 0, 66, 7, 11}, FOUR, OLD),
    SOLID(BOX, DARK_WOOD, {-9, 9, 22, 25, 8, 10}, BOTH_ENDS, OLD),
    SOLID(ROD, WOOD, {-19, 19, 66, 70, 1, 39}, OLD),
};
MODEL(stool, FURNITURE, SATIN, NULL, SIZE(40, 70, 40), FROM_AROUND, .traits = PLUMB_TOPPLES);

static const plumb_solid armchair[] = {
    SOLID(POT, DARK_WOOD, {-34, -27, 0, 16, 6, 13}, FOUR),
    SOLID(SOFT, CLOTH, {-35, 35, 15, 36, 4, 76}),
    SOLID(SOFT, PALE_CLOTH, {-26, 26, 35, 48, 18, 79}),
    SOLID(SOFT, CLOTH, {-33, 33, 30, 100, 0, 17}, OLD),
    SOLID(SOFT, PALE_CLOTH, {-24, 24, 48, 94, 13, 24}, OLD),
    SOLID(SOFT, CLOTH, {-37, -27, 58, 97, 4, 34}, PAIR, OLD, WHEN(A)),
    SOLID(SOFT, CLOTH, {-37, -26, 25, 56, 5, 74}, PAIR),
    SOLID(ROD, CLOTH, {-40, -24, 49, 65, 8, 76}, PAIR, FORWARD, OLD),
    SOLID(SOFT, CLOTH, {-36, 36, 30, 84, 0, 22}, MODERN),
};
MODEL(armchair, FURNITURE, MATT, NULL, SIZE(80, 100, 80), FROM_AROUND,
      .traits = PLUMB_TOPPLES | PLUMB_FACES_ROOM);

static const plumb_solid couch[] = {
    SOLID(POT, DARK_WOOD, {-84, -76, 0, 14, 5, 13}, FOUR),
    SOLID(SOFT, CLOTH, {-86, 86, 12, 34, 3, 77}),
    SOLID(SOFT, CLOTH, {-84, 84, 28, 78, 0, 16}),
    SOLID(SOFT, PALE_CLOTH, {-73, -25, 33, 47, 18, 80}, ROW(3, 49)),
    SOLID(SOFT, PALE_CLOTH, {-73, -25, 46, 80, 12, 28}, ROW(3, 49)),
    SOLID(SOFT, CLOTH, {-88, -73, 24, 60, 3, 78}, PAIR),
    SOLID(ROD, CLOTH, {-90, -71, 50, 68, 5, 79}, PAIR, FORWARD, OLD),
    SOLID(BALL, ACCENT, {-72, -40, 45, 74, 26, 42}, PAIR, WHEN(A)),
};
MODEL(couch, FURNITURE, MATT, NULL, SIZE(180, 80, 80), FROM_AROUND, .traits = PLUMB_FACES_ROOM);

static const plumb_solid coffee_table[] = {
    SOLID(BOX, DARK_WOOD, {-56, -51, 0, 37, 3, 8}, FOUR),
    SOLID(BOX, DARK_WOOD, {-53, 53, 12, 14, 5, 35}),
    SOLID(BOX, WOOD, {-60, 60, 37, 40, 0, 40}),
};
MODEL(coffee_table, FURNITURE, SATIN, NULL, SIZE(120, 40, 40));

// A: a cloth down the middle.
static const plumb_solid table[] = {
    SOLID(POT, WOOD, {-59, -51, 0, 64, 6, 14}, FOUR, OLD),
    SOLID(BOX, WOOD, {-59, -53, 0, 64, 6, 12}, FOUR, MODERN),
    SOLID(BOX, DARK_WOOD, {-60, 60, 63, 71, 5, 75}),
    SOLID(BOX, WOOD, {-64, 64, 71, 74.5f, 0, 80}),
    SOLID(BOX, LINEN, {-65, 65, 71.5f, 75, 22, 58}, WHEN(A)),
};
MODEL(table, FURNITURE, SATIN, NULL, SIZE(130, 75, 80), FROM_AROUND);

static const plumb_solid tall_table[] = {
    SOLID(CONE, BLACK, {-24, 24, 0, 4, 11, 59}),
    SOLID(ROD, STEEL, {-4, 4, 4, 96, 31, 39}),
    SOLID(ROD, WOOD, {-35, 35, 96, 100, 0, 70}),
};
MODEL(tall_table, FURNITURE, SATIN, NULL, SIZE(70, 100, 70), FROM_AROUND);

static const plumb_solid side_table[] = {
    SOLID(CONE, DARK_WOOD, {-17, 17, 0, 6, 8, 42}),
    SOLID(VASE, DARK_WOOD, {-6, 6, 6, 67, 19, 31}),
    SOLID(ROD, WOOD, {-25, 25, 67, 70, 0, 50}),
};
MODEL(side_table, FURNITURE, SATIN, NULL, SIZE(50, 70, 50), .traits = PLUMB_TOPPLES);

static const plumb_solid tv_table[] = {
    SOLID(BOX, WOOD, {-55, 55, 5, 8, 0, 40}, STACK(3, 21)),
    SOLID(BOX, WOOD, {-54, -51, 0, 47, 1, 39}, PAIR),
    SOLID(BOX, DARK_WOOD, {-51, 51, 8, 47, 1, 3}),
    SOLID(BOX, BLACK, {-22, 22, 29, 36, 8, 36}),
};
MODEL(tv_table, FURNITURE, SATIN, NULL, SIZE(110, 50, 40), .traits = PLUMB_FACES_ROOM);

static const plumb_solid bookcase[] = {
    SOLID(BOX, WOOD, {-45, -42, 0, 186, 0, 29}, PAIR),
    SOLID(BOX, DARK_WOOD, {-42, 42, 0, 186, 0, 2}),
    SOLID(BOX, WOOD, {-42, 42, 0, 9, 2, 28}),
    SOLID(BOX, WOOD, {-42, 42, 42, 45, 2, 28}, STACK(4, 36)),
    SOLID(BOX, DARK_WOOD, {-45, 45, 186, 190, 0, 30}),
    SOLID(BOOK, MIXED, {-41, -35.5f, 9, 38, 6, 25}, ROW(13, 6.3f), STACK(5, 36)),
};
MODEL(bookcase, FURNITURE, MATT, NULL, SIZE(90, 190, 30), FROM_FRONT, .traits = PLUMB_VARIES);

static const plumb_solid fish_tank[] = {
    SOLID(BOX, WOOD, {-45, 45, 0, 72, 0, 38}),
    SOLID(BOX, PALE_WOOD, {-41, -2, 8, 66, 38, 39.5f}, PAIR),
    SOLID(BOX, BLACK, {-44, 44, 72, 75, 1, 38}),
    SOLID(BOX, CREAM, {-42, 42, 75, 80, 3, 36}),
    SOLID(BOX, SKY, {-42, 42, 80, 120, 2.5f, 3}),
    SOLID(LEAVES, LEAF, {-41, -13, 80, 114, 4, 26}),
    SOLID(LEAVES, LEAF, {18, 41, 80, 104, 4, 24}),
    SOLID(BALL, GREY, {-6, 14, 76, 88, 10, 24}),
    SOLID(BALL, ORANGE, {-14, -4, 102, 108, 27, 30}, ROW(2, 27)),
    SOLID(BALL, ORANGE, {-18, -13, 101, 109, 28, 29}, ROW(2, 27)),
    SOLID(BALL, GOLD, {-30, -21, 90, 95, 30, 33}, ROW(2, 33)),
    SOLID(BOX, WATER, {-43, 43, 74, 122, 2, 37}),
    SOLID(BOX, BLACK, {-44, 44, 120, 125, 1, 38}),
};
MODEL(fish_tank, FURNITURE, GLOSS, GLASS, SIZE(90, 125, 40), FROM_FRONT);

// A: of stone, or else of wood.
static const plumb_solid fireplace[] = {
    SOLID(BOX, IRON, {-75, 75, 0, 4, 0, 50}),
    SOLID(BOX, BLACK, {-40, 40, 4, 84, 0, 3}),
    SOLID(BOX, BRICK, {-51, -36, 4.5f, 12, 0, 26}, PAIR, STACK(9, 8)),
    SOLID(BOX, BRICK, {-51, -43, 76, 90, 0, 26}, ROW(12, 8.55f)),
    SOLID(BOX, BLACK, {-51, -36.5f, 4, 90, 0.5f, 25}, PAIR),
    SOLID(BOX, STONE, {-68, -51, 4, 92, 0, 31}, PAIR, WHEN(A)),
    SOLID(BOX, STONE, {-69, 69, 90, 109, 0, 32}, WHEN(A)),
    SOLID(BOX, LINEN, {-75, 75, 109, 115, 0, 38}, WHEN(A)),
    SOLID(BOX, WOOD, {-68, -51, 4, 92, 0, 31}, PAIR, UNLESS(A)),
    SOLID(BOX, WOOD, {-69, 69, 90, 109, 0, 32}, UNLESS(A)),
    SOLID(BOX, DARK_WOOD, {-75, 75, 109, 115, 0, 38}, UNLESS(A)),
    SOLID(BOX, GOLD, {-14, 14, 96, 103, 32, 33}),
    SOLID(ROD, DARK_WOOD, {-24, 24, 8, 17, 7, 16}, ACROSS, RANKS(2, 10)),
    SOLID(BOX, IRON, {-27, -25, 4, 22, 29, 31}, ROW(7, 8.67f)),
    SOLID(BOX, IRON, {-27, 27, 17, 19, 28.5f, 31.5f}),
    SOLID(BOX, GOLD, {-62, 62, 4, 9, 46, 48}),
    SOLID(BALL, EMBER, {-24, 24, 4, 13, 5, 28}),
    SOLID(VASE, EMBER, {-22, -6, 14, 42, 8, 18}, PAIR),
    SOLID(LEAVES, EMBER, {-24, 24, 14, 56, 5, 20}),
    SOLID(LEAVES, FLAME, {-15, 15, 14, 44, 16, 27}),
};
MODEL(fireplace, FURNITURE, MATT, GLOW, SIZE(150, 115, 50), FROM_FRONT);

static const plumb_solid long_clock[] = {
    SOLID(BOX, WOOD, {-23, 23, 0, 42, 0, 29}),
    SOLID(BOX, DARK_WOOD, {-25, 25, 42, 46, 0, 30}, STACK(2, 96)),
    SOLID(BOX, WOOD, {-17, 17, 46, 138, 1, 24}),
    SOLID(BOX, BLACK, {-10, 10, 56, 130, 24, 24.5f}),
    SOLID(BOX, GOLD, {-0.8f, 0.8f, 76, 130, 24.5f, 25}),
    SOLID(ROD, GOLD, {-7, 7, 64, 78, 24.5f, 25.5f}, FORWARD),
    SOLID(BOX, WOOD, {-22, 22, 142, 184, 0, 27}),
    SOLID(ROD, DARK_WOOD, {-21, 21, 168, 200, 0.5f, 26}, FORWARD),
    SOLID(ROD, GOLD, {-18, 18, 146, 182, 27, 28}, FORWARD),
    SOLID(ROD, LINEN, {-15.5f, 15.5f, 148.5f, 179.5f, 28, 28.5f}, FORWARD),
    SOLID(BOX, BLACK, {-0.8f, 0.8f, 163, 177, 28.5f, 29}),
    SOLID(BOX, BLACK, {0.8f, 9, 163, 165, 28.5f, 29}),
};
MODEL(long_clock, FURNITURE, SATIN, NULL, SIZE(50, 200, 30),
      .traits = PLUMB_TOPPLES | PLUMB_FACES_ROOM);

static const plumb_solid piano[] = {
    SOLID(BOX, DARK_WOOD, {-68, 68, 0, 117, 0, 32}),
    SOLID(BOX, WOOD, {-70, 70, 117, 120, 0, 35}),
    SOLID(BOX, WOOD, {-58, -24, 86, 110, 32, 33}, ROW(3, 41)),
    SOLID(BOX, DARK_WOOD, {-68, 68, 62, 70, 32, 59}),
    SOLID(BOX, WOOD, {-69, -62, 61, 79, 32, 60}, PAIR),
    SOLID(POT, DARK_WOOD, {-68, -60, 0, 61, 50, 58}, PAIR),
    SOLID(BOX, WHITE, {-62, 62, 70, 73, 40, 57}),
    SOLID(BOX, BLACK, {-59, -56.5f, 73, 74.5f, 40, 50}, ROW(21, 5.8f)),
    SOLID(BOX, LINEN, {-16, 16, 80, 102, 33, 35}),
    SOLID(BOX, GOLD, {-9, -5, 4, 6, 32, 42}, PAIR),
};
MODEL(piano, FURNITURE, GLOSS, NULL, SIZE(140, 120, 60), FROM_FRONT);

static const plumb_solid trunk[] = {
    SOLID(BOX, CLOTH, {-43, 43, 0, 36, 2, 48}),
    SOLID(ROD, CLOTH, {-42.5f, 42.5f, 23, 49, 2, 48}, ACROSS),
    SOLID(BOX, DARK_WOOD, {-30, -23, 0, 36, 1, 49}, PAIR),
    SOLID(ROD, DARK_WOOD, {-29.8f, -23.2f, 22, 50, 1, 49}, ACROSS, PAIR),
    SOLID(BOX, DARK_WOOD, {-44, 44, 32, 35, 1.5f, 48.5f}),
    SOLID(BOX, GOLD, {-4, 4, 26, 36, 48, 50}),
};
MODEL(trunk, FURNITURE, MATT, NULL, SIZE(90, 50, 50), FROM_AROUND, .traits = PLUMB_VARIES);
