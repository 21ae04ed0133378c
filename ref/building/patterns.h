// Which picture and paint each role gets.
#ifndef PLUMB_REF_BUILDING_PATTERNS_H
#define PLUMB_REF_BUILDING_PATTERNS_H

#include "building/pictures.h"
#include "building/roles.h"

typedef enum plumb_room_kind {
    PLUMB_ROOM_PARLOUR,
    PLUMB_ROOM_OFFICE,
    PLUMB_ROOM_WORKS,
    PLUMB_ROOM_ATTIC,
    PLUMB_ROOM_KIND_COUNT,
} plumb_room_kind;

typedef enum plumb_cover_kind {
    PLUMB_COVER_CORRUGATED,
    PLUMB_COVER_SLATE,
    PLUMB_COVER_KIND_COUNT,
} plumb_cover_kind;

// Each is a linear colour, with the roughness in w.
typedef struct plumb_palette_row {
    plumb_vec4 clean, worn;
} plumb_palette_row;

typedef struct plumb_pattern {
    plumb_pattern_picture picture;
    float metres; // the side of one tile of the picture
    const plumb_palette_row *row;
} plumb_pattern;

// A room or cover out of range counts as the nearest kind.
plumb_pattern plumb_pattern_of(plumb_role role, int room, int cover);

#endif
