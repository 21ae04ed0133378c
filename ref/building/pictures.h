// The tileable pictures of the building shader. Each is a grey shade in sRGB: red holds its damp
// form, and green and blue its clean one.
#ifndef PLUMB_REF_BUILDING_PICTURES_H
#define PLUMB_REF_BUILDING_PICTURES_H

#include "plumbline/registry.h"

#define PLUMB_PATTERNS_NAME "building_patterns"

// The layers.
typedef enum plumb_pattern_picture {
    PLUMB_PICTURE_PLASTER,
    PLUMB_PICTURE_WALLPAPER,
    PLUMB_PICTURE_BOARDS,
    PLUMB_PICTURE_PANELS,
    PLUMB_PICTURE_BRICK,
    PLUMB_PICTURE_TILE,
    PLUMB_PICTURE_SLATE,
    PLUMB_PICTURE_SHEET,
    PLUMB_PICTURE_COUNT,
} plumb_pattern_picture;

extern const plumb_picture plumb_patterns_picture;

#endif
