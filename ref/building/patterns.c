#include "building/patterns.h"

static const plumb_palette_row stucco = {{0.74f, 0.62f, 0.44f, 0.9f}, {0.3f, 0.26f, 0.19f, 1.0f}};
static const plumb_palette_row paper = {{0.3f, 0.46f, 0.38f, 0.85f}, {0.22f, 0.17f, 0.08f, 1.0f}};
static const plumb_palette_row walnut = {{0.3f, 0.14f, 0.07f, 0.5f}, {0.13f, 0.085f, 0.05f, 0.9f}};
static const plumb_palette_row whitewash = {{0.84f, 0.82f, 0.76f, 0.95f},
                                            {0.38f, 0.29f, 0.16f, 1.0f}};
static const plumb_palette_row oak = {{0.46f, 0.27f, 0.13f, 0.55f}, {0.2f, 0.15f, 0.1f, 0.95f}};
static const plumb_palette_row ivory = {{0.8f, 0.75f, 0.62f, 0.55f}, {0.33f, 0.26f, 0.15f, 0.9f}};
static const plumb_palette_row sage = {{0.58f, 0.62f, 0.52f, 0.9f}, {0.27f, 0.24f, 0.14f, 1.0f}};
static const plumb_palette_row clay = {{0.56f, 0.25f, 0.16f, 0.95f}, {0.25f, 0.14f, 0.09f, 1.0f}};
static const plumb_palette_row glaze = {{0.16f, 0.38f, 0.3f, 0.35f}, {0.13f, 0.16f, 0.09f, 0.85f}};
static const plumb_palette_row stone = {{0.46f, 0.44f, 0.4f, 0.8f}, {0.21f, 0.2f, 0.14f, 1.0f}};
static const plumb_palette_row iron = {{0.08f, 0.11f, 0.12f, 0.55f}, {0.13f, 0.06f, 0.03f, 0.95f}};
static const plumb_palette_row pine = {{0.64f, 0.46f, 0.26f, 0.8f}, {0.27f, 0.21f, 0.14f, 1.0f}};
static const plumb_palette_row zinc = {{0.46f, 0.5f, 0.53f, 0.55f}, {0.3f, 0.13f, 0.06f, 0.95f}};
static const plumb_palette_row shale = {{0.2f, 0.23f, 0.29f, 0.65f}, {0.13f, 0.15f, 0.09f, 0.95f}};

static const plumb_pattern rooms[PLUMB_ROOM_KIND_COUNT][PLUMB_ROLE_COVER] =
    {
        [PLUMB_ROOM_PARLOUR] =
            {
                [PLUMB_ROLE_NONE] = {PLUMB_PICTURE_PLASTER, 2.0f, &stucco},
                [PLUMB_ROLE_LINING] = {PLUMB_PICTURE_WALLPAPER, 0.8f, &paper},
                [PLUMB_ROLE_WAINSCOT] = {PLUMB_PICTURE_PANELS, 1.0f, &walnut},
                [PLUMB_ROLE_CEILING] = {PLUMB_PICTURE_PLASTER, 2.0f, &whitewash},
                [PLUMB_ROLE_FLOOR] = {PLUMB_PICTURE_BOARDS, 1.4f, &oak},
                [PLUMB_ROLE_GABLE] = {PLUMB_PICTURE_WALLPAPER, 0.8f, &paper},
                [PLUMB_ROLE_SLOPE] = {PLUMB_PICTURE_PLASTER, 2.0f, &whitewash},
                [PLUMB_ROLE_FRAME] = {PLUMB_PICTURE_PLASTER, 1.0f, &ivory},
            },
        [PLUMB_ROOM_OFFICE] =
            {
                [PLUMB_ROLE_NONE] = {PLUMB_PICTURE_BRICK, 1.35f, &stucco},
                [PLUMB_ROLE_LINING] = {PLUMB_PICTURE_PLASTER, 2.0f, &sage},
                [PLUMB_ROLE_WAINSCOT] = {PLUMB_PICTURE_PANELS, 1.0f, &oak},
                [PLUMB_ROLE_CEILING] = {PLUMB_PICTURE_PLASTER, 2.0f, &whitewash},
                [PLUMB_ROLE_FLOOR] = {PLUMB_PICTURE_TILE, 2.4f, &stone},
                [PLUMB_ROLE_GABLE] = {PLUMB_PICTURE_PLASTER, 2.0f, &sage},
                [PLUMB_ROLE_SLOPE] = {PLUMB_PICTURE_PLASTER, 2.0f, &whitewash},
                [PLUMB_ROLE_FRAME] = {PLUMB_PICTURE_PLASTER, 1.0f, &walnut},
            },
        [PLUMB_ROOM_WORKS] =
            {
                [PLUMB_ROLE_NONE] = {PLUMB_PICTURE_BRICK, 1.35f, &clay},
                [PLUMB_ROLE_LINING] = {PLUMB_PICTURE_BRICK, 1.35f, &clay},
                [PLUMB_ROLE_WAINSCOT] = {PLUMB_PICTURE_TILE, 1.0f, &glaze},
                [PLUMB_ROLE_CEILING] = {PLUMB_PICTURE_BOARDS, 2.0f, &stone},
                [PLUMB_ROLE_FLOOR] = {PLUMB_PICTURE_TILE, 4.0f, &stone},
                [PLUMB_ROLE_GABLE] = {PLUMB_PICTURE_BRICK, 1.35f, &clay},
                [PLUMB_ROLE_SLOPE] = {PLUMB_PICTURE_SHEET, 1.8f, &zinc},
                [PLUMB_ROLE_FRAME] = {PLUMB_PICTURE_PLASTER, 1.0f, &iron},
            },
        [PLUMB_ROOM_ATTIC] =
            {
                [PLUMB_ROLE_NONE] = {PLUMB_PICTURE_BOARDS, 1.6f, &ivory},
                [PLUMB_ROLE_LINING] = {PLUMB_PICTURE_PLASTER, 2.0f, &whitewash},
                [PLUMB_ROLE_WAINSCOT] = {PLUMB_PICTURE_BOARDS, 1.2f, &pine},
                [PLUMB_ROLE_CEILING] = {PLUMB_PICTURE_BOARDS, 1.2f, &pine},
                [PLUMB_ROLE_FLOOR] = {PLUMB_PICTURE_BOARDS, 1.8f, &oak},
                [PLUMB_ROLE_GABLE] = {PLUMB_PICTURE_BRICK, 1.35f, &clay},
                [PLUMB_ROLE_SLOPE] = {PLUMB_PICTURE_BOARDS, 1.2f, &pine},
                [PLUMB_ROLE_FRAME] = {PLUMB_PICTURE_PLASTER, 1.0f, &walnut},
            },
};

static const plumb_pattern covers[PLUMB_COVER_KIND_COUNT] = {
    [PLUMB_COVER_CORRUGATED] = {PLUMB_PICTURE_SHEET, 1.8f, &zinc},
    [PLUMB_COVER_SLATE] = {PLUMB_PICTURE_SLATE, 1.8f, &shale},
};

static int nearest_kind(int kind, int count)
{
    if (kind < 0) {
        return 0;
    }
    return kind < count ? kind : count - 1;
}

plumb_pattern plumb_pattern_of(plumb_role role, int room, int cover)
{
    if (role == PLUMB_ROLE_COVER) {
        return covers[nearest_kind(cover, PLUMB_COVER_KIND_COUNT)];
    }
    return rooms[nearest_kind(room, PLUMB_ROOM_KIND_COUNT)][role];
}
