// The pieces that every building is made of. A piece stands on y = 0, centred on x and z, with its
// front towards +z, unless its kind says otherwise.
#ifndef PLUMB_REF_WORLD_PIECES_H
#define PLUMB_REF_WORLD_PIECES_H

#include "plumbline/generator.h"

typedef struct plumb_building plumb_building;

// What a surface is drawn with.
typedef struct plumb_finish {
    const char *name;
    bool shared; // one material serves every building
    bool casts_no_shadow;
    // As in a scene's `materials`. NULL when memory runs out.
    json_t *(*material)(const struct plumb_finish *finish, const plumb_building *building);
    json_t *(*instance_uniforms)(const plumb_building *building); // optional
    const void *context;                                          // for `material`
} plumb_finish;

// What a kind's mesh depends on. Pieces of one kind and form are instances of one mesh.
typedef struct plumb_form {
    plumb_vec3 size; // of the piece's box
    int32_t variant;
} plumb_form;

enum {
    PLUMB_MOST_PARTS = 3,
};

typedef struct plumb_piece_part {
    const plumb_finish *finish; // NULL past the last part
    // On PLUMB_OK the caller owns *out, whose bounds are set.
    plumb_status (*generate)(const plumb_form *form, plumb_mesh **out, plumb_error *err);
} plumb_piece_part;

typedef enum plumb_piece_class {
    PLUMB_PIECE_FLOOR,
    PLUMB_PIECE_WALL,
    PLUMB_PIECE_STAIR,
    PLUMB_PIECE_CEILING,
    PLUMB_PIECE_ROOF,    // gables, slopes and covers
    PLUMB_PIECE_FITTING, // frames and doors
    PLUMB_PIECE_PANE,
    PLUMB_PIECE_SCONCE,
    PLUMB_PIECE_PATH,
    PLUMB_PIECE_FURNITURE,
    PLUMB_PIECE_DECORATION, // the only class that is off the grid
} plumb_piece_class;

typedef struct plumb_piece_kind {
    const char *name; // saved houses hold it, so it never changes
    plumb_piece_class piece_class;
    plumb_piece_part parts[PLUMB_MOST_PARTS];
    plumb_vec3 average_color; // sRGB, for maps
} plumb_piece_kind;

#define PLUMB_OUTDOORS (-1)

typedef struct plumb_piece {
    const plumb_piece_kind *kind;
    plumb_form form;
    const plumb_finish *finish; // in place of that of the first part; optional
    plumb_vec3 position;        // in the building
    float yaw;                  // degrees about +y
    plumb_vec4 color, custom;   // of its instance
    int storey;
    int room;    // an index, or PLUMB_OUTDOORS
    bool hidden; // it is not drawn
} plumb_piece;

#endif
