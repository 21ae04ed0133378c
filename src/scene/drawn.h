// Pictures that were drawn to be textures. Films make them without end, so unlike other assets only
// the latest are kept.
#ifndef PLUMB_SCENE_DRAWN_H
#define PLUMB_SCENE_DRAWN_H

#include "base/folders.h"
#include "plumbline/image.h"
#include "scene/cache.h"

enum {
    PLUMB_MAX_SCENE_DEPTH = 4, // of scenes within scenes, not counting the outermost
    PLUMB_RECENT_DRAWINGS = 32,
};

// Each pointer once.
typedef PLUMB_LIST(const void *) plumb_pointer_set;

// What went into pictures, at any depth, beside files. It all lasts as long as the context.
typedef struct plumb_origins {
    plumb_pointer_set ports;  // of plumb_shader
    plumb_pointer_set scenes; // of plumb_scene: those in files
} plumb_origins;

// Both return false when memory runs out.
bool plumb_pointer_set_add(plumb_arena *arena, plumb_pointer_set *set, const void *item);
bool plumb_origins_join(plumb_arena *arena, plumb_origins *to, const plumb_origins *from);

// It lasts until its last holder lets go.
typedef struct plumb_drawing {
    plumb_image *image; // in a reel, NULL for a frame in which the scene was not shown
    int holders;
    char *key;             // among the recent ones
    int frame;             // in a reel
    int scenes, depth;     // how many scenes it took, and how deep they lay; 0 for text
    plumb_path_list files; // as a shot's
    plumb_origins origins;
    plumb_arena arena; // for the arrays of those two
} plumb_drawing;

// Takes the image. On PLUMB_OK the caller holds *out.
plumb_status plumb_drawing_create(plumb_image *image, plumb_drawing **out, plumb_error *err);
plumb_drawing *plumb_drawing_hold(plumb_drawing *drawing);

// Accepts NULL.
void plumb_drawing_let_go(plumb_drawing *drawing);

// The latest frames of a scene that shows its own previous one, each at its number modulo their
// count. Each such scene around it asks for one frame further back.
typedef struct plumb_reel {
    plumb_drawing *frames[PLUMB_MAX_SCENE_DEPTH + 2];
} plumb_reel;

// NULL unless it has that frame.
plumb_drawing *plumb_reel_find(const plumb_reel *reel, int frame);

// Takes the caller's hold.
void plumb_reel_add(plumb_reel *reel, int frame, plumb_drawing *drawing);

// Zeroed, it is empty.
typedef struct plumb_drawings {
    plumb_drawing *recent[PLUMB_RECENT_DRAWINGS]; // the latest first
    plumb_cache reels;
} plumb_drawings;

// NULL unless a recent drawing has the key.
plumb_drawing *plumb_drawings_find(plumb_drawings *drawings, const char *key);

// Takes `key`, which came from malloc.
void plumb_drawings_add(plumb_drawings *drawings, char *key, plumb_drawing *drawing);

// An empty one if the key is new.
plumb_status plumb_drawings_reel(plumb_drawings *drawings, const char *key, plumb_reel **out,
                                 plumb_error *err);

void plumb_drawings_free(plumb_drawings *drawings);

#endif
