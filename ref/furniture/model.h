// A kind of furniture, as a table of simple solids. Lengths are centimetres: x from the middle, y
// from the bottom and z from the back.
#ifndef PLUMB_REF_FURNITURE_MODEL_H
#define PLUMB_REF_FURNITURE_MODEL_H

#include "furniture/furniture.h"

// The fields of a form's variant. Saved houses hold it, so they never move.
enum {
    PLUMB_STYLE_MODERN = 1 << 0,
    PLUMB_STYLE_A = 1 << 1, // each model gives these three its own meaning
    PLUMB_STYLE_B = 1 << 2,
    PLUMB_STYLE_C = 1 << 3,
    PLUMB_STYLE_WOOD = 3 << 4,
    PLUMB_STYLE_CLOTH = 7 << 6,
    PLUMB_STYLE_ACCENT = 7 << 9,
    PLUMB_STYLE_WATER = 3 << 12, // in thirds of a full tub
    PLUMB_STYLE_STATE = 3 << 14,
    PLUMB_STYLE_OVERTURNED = 1 << 16, // it lies on its back, and the form's size says so
};

static inline int plumb_style_field(int32_t variant, int32_t field)
{
    return (variant & field) / (field & -field);
}

static inline int32_t plumb_style_with(int32_t variant, int32_t field, int value)
{
    return (variant & ~field) | (value * (field & -field) & field);
}

typedef enum plumb_solid_shape {
    SOLID_BOX,
    SOLID_FLAT, // the one side of a box that faces up its axis
    SOLID_BOOK, // a box of a random height
    SOLID_POOL, // a flat whose height is the water's level
    SOLID_LEAVES,
    SOLID_SOFT, // a box with rounded edges; it and those after it are turned about their axis
    SOLID_BASIN,
    SOLID_ROD, // it and those after it are round
    SOLID_CONE,
    SOLID_POT,
    SOLID_BALL,
    SOLID_BOWL,
    SOLID_CASK,
    SOLID_VASE,
} plumb_solid_shape;

typedef enum plumb_solid_paint {
    PAINT_WOOD, // from here to PAINT_METAL they follow the variant
    PAINT_DARK_WOOD,
    PAINT_PALE_WOOD,
    PAINT_CLOTH,
    PAINT_PALE_CLOTH,
    PAINT_ACCENT,
    PAINT_MIXED, // another for each copy
    PAINT_LEAF,
    PAINT_METAL,
    PAINT_WHITE,
    PAINT_LINEN,
    PAINT_CREAM,
    PAINT_BLACK,
    PAINT_IRON,
    PAINT_STEEL,
    PAINT_GREY,
    PAINT_GOLD,
    PAINT_STONE,
    PAINT_BRICK,
    PAINT_CLAY,
    PAINT_DEAL,
    PAINT_SACKING,
    PAINT_RED,
    PAINT_ORANGE,
    PAINT_GREEN,
    PAINT_ENAMEL,
    PAINT_BLUE,
    PAINT_SKY,
    PAINT_PINK_TILE,
    PAINT_BROWN_TILE,
    PAINT_WEAVE, // stands for a fabric, which a scene can recolour
    PAINT_QUILT, // it and those after it make a model's second part
    PAINT_WATER,
    PAINT_FLAME, // it and those after it go out when a building decays
    PAINT_EMBER,
    PAINT_SCREEN,
    PAINT_COUNT,
} plumb_solid_paint;

typedef enum plumb_era {
    PLUMB_ANY_ERA,
    PLUMB_OLD,
    PLUMB_MODERN,
} plumb_era;

static inline bool plumb_era_suits(plumb_era era, int32_t variant)
{
    return era == PLUMB_ANY_ERA || (era == PLUMB_MODERN) == ((variant & PLUMB_STYLE_MODERN) != 0);
}

typedef enum plumb_solid_axis {
    PLUMB_ALONG_Y,
    PLUMB_ALONG_Z,
    PLUMB_ALONG_X,
} plumb_solid_axis;

typedef struct plumb_solid {
    uint8_t shape, paint;
    uint8_t axis;
    bool mirror_x, mirror_z; // it has a twin on the other side of the model
    uint8_t era;
    uint8_t when, unless; // style bits
    uint8_t copies[3];    // along each axis; 0 stands for 1
    float span[6];        // from and to, along x, y and z
    float step[3];
} plumb_solid;

typedef enum plumb_model_trait {
    PLUMB_HANGS = 1 << 0,      // on a wall
    PLUMB_TOPPLES = 1 << 1,    // in a dead building
    PLUMB_FACES_ROOM = 1 << 2, // it needs space in front, as do those reached from there
    PLUMB_WOVEN = 1 << 3,      // a part has a fabric, laid over it from above
    PLUMB_VARIES = 1 << 4,     // two in one room need not match
} plumb_model_trait;

typedef struct plumb_furniture_model {
    plumb_piece_kind kind;
    const plumb_solid *solids;
    size_t solid_count;
    int width, height, depth;
    plumb_reach reach;
    unsigned traits;
} plumb_furniture_model;

// NULL if the kind is not of the catalogue.
const plumb_furniture_model *plumb_model_of(const plumb_piece_kind *kind);

// The variant without the fields that make no difference to this model, so that pieces which look
// alike are instances of one mesh.
int32_t plumb_model_variant(const plumb_furniture_model *model, int32_t variant);

// A variant that suits the building: its era, state and wood, and the rest by the seed.
int32_t plumb_seeded_variant(const plumb_building *building, uint32_t seed);

// One copy of a solid, as a variant has it.
typedef struct plumb_lump {
    plumb_solid_shape shape;
    plumb_solid_axis axis;
    plumb_vec3 low, high;
    plumb_vec4 color; // linear
    int part;
} plumb_lump;

void plumb_model_visit(const plumb_furniture_model *model, int32_t variant,
                       void (*visit)(void *context, const plumb_lump *lump), void *context);

// The model is stretched to the form's size. On PLUMB_OK the caller owns *out.
plumb_status plumb_model_mesh(const plumb_furniture_model *model, int part, const plumb_form *form,
                              plumb_mesh **out, plumb_error *err);

#endif
