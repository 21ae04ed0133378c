// A frame's decals: as the scene gives them, and as its passes need them.
#ifndef PLUMB_RASTER_DECALS_H
#define PLUMB_RASTER_DECALS_H

#include "plumbline/arena.h"
#include "plumbline/decal.h"
#include "raster/renderer.h"

// Godot's 20 render layers.
#define PLUMB_ALL_LAYERS 0xfffff

// A picture that a canvas_item material paints at the start of a frame.
typedef struct plumb_painting {
    uint32_t material;
    int width, height;
} plumb_painting;

// Pictures that have been painted: two for each painting, as it is and decoded from sRGB.
typedef struct plumb_painted_pictures {
    plumb_texture **textures;
    size_t count;
    // Those that a shot keeps are painted by these.
    const plumb_renderer *renderer;
    const plumb_material *materials;
} plumb_painted_pictures;

// Room for the frame's, or NULL if memory runs out.
plumb_painted_pictures *plumb_painted_pictures_create(const plumb_frame *frame, plumb_arena *arena);
// Accepts NULL.
void plumb_painted_pictures_release(const plumb_painted_pictures *painted);

typedef struct plumb_frame_decal {
    const char *name; // or NULL
    size_t index;     // among all the scene's decals, hidden ones too
    plumb_mat4 transform;
    plumb_vec3 size;
    plumb_decal look;                      // but for what depends on the camera
    uint32_t paintings[PLUMB_DECAL_SLOTS]; // in place of look.textures, counted from 1
    bool fades_with_distance;
    float fade_begin, fade_length, sorting_offset;
} plumb_frame_decal;

// Those that the camera may see, from the undermost to the topmost.
typedef struct plumb_decal_list {
    plumb_decal *all;
    int count;
    // A box around each in view space, padded to any lane width with ones that hold nothing.
    float *low[3], *high[3];
    plumb_painted_pictures *painted; // NULL if the frame keeps them
    plumb_arena arena;
} plumb_decal_list;

static inline bool plumb_decal_slot_is_color(plumb_decal_slot slot)
{
    return slot == PLUMB_DECAL_ALBEDO || slot == PLUMB_DECAL_EMISSION;
}

// Chooses and orders them, and leaves their paintings out. Release *out whatever the status.
plumb_status plumb_decal_list_init(plumb_decal_list *out, const plumb_frame *frame,
                                   plumb_error *err);

plumb_status plumb_decal_list_paint(plumb_decal_list *list, plumb_renderer *renderer,
                                    const plumb_frame *frame, plumb_error *err);

void plumb_decal_list_release(plumb_decal_list *list);

// Whether a point in view space is in its box.
bool plumb_decal_holds(const plumb_decal *decal, plumb_vec3 position);

#endif
