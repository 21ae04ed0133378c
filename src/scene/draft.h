// A shot before it is loaded: all that it takes to make any of its frames.
#ifndef PLUMB_SCENE_DRAFT_H
#define PLUMB_SCENE_DRAFT_H

#include "scene/film.h"
#include "scene/scene_file.h"

// It holds its JSON, which is shared and must not be changed, and borrows the rest.
typedef struct plumb_draft {
    const char *path; // of the file that it is written in
    const char *text; // of that file; NULL for a preview, or a scene inside another's file
    const char *shot; // or NULL
    bool originals;
    bool in_place;       // it is written inside another scene
    bool tracks_checked; // by plumb_check_tracks
    bool fleeting;       // it is one of a film's many frames, not the one that was asked for
    json_t *written;     // before any override
    json_t *unmoved;     // after the overrides, but before the tracks

    // For a scene that another shows as a texture.
    const struct plumb_draft *outer;
    const plumb_scene *shown_file; // NULL if it is written in place
    json_t *source;                // the {"scene": ...} that asks for it
    json_t *place; // the keys and indices that lead to that, if the outer tracks can reach it
} plumb_draft;

// Ends at NULL.
extern const char *const plumb_shown_scene_keys[];

// In each of these, *out starts zeroed and needs plumb_draft_release whatever the result.

plumb_status plumb_draft_make(plumb_assets *assets, const plumb_scene *scene,
                              const plumb_shot_options *options, plumb_draft *out,
                              plumb_error *err);

// The scene that `source`, a part of the outer one, asks for. `place` may be NULL.
void plumb_draft_within(plumb_assets *assets, const plumb_draft *outer, const plumb_node *source,
                        json_t *place, plumb_draft *out);

// The same scene at another frame of its film. `unmoved` stays NULL if the outer scene shows none
// in its place at that frame.
plumb_status plumb_draft_at(plumb_assets *assets, const plumb_draft *draft, int frame,
                            plumb_draft *out, plumb_error *err);

plumb_draft plumb_draft_share(const plumb_draft *draft);
void plumb_draft_release(plumb_draft *draft);

// For reading its JSON.
plumb_source plumb_draft_source(const plumb_draft *draft);

// Its JSON with the tracks applied, which the caller owns; NULL after a failure.
json_t *plumb_draft_move(const plumb_draft *draft, plumb_source *source);

// Text that is the same for two drafts only if their pictures are, given that they show no earlier
// frame; or, with `whole_film`, only if their films are. The caller frees it. NULL when memory runs
// out.
char *plumb_draft_key(const plumb_assets *assets, const plumb_draft *draft, bool whole_film);

// The keys and indices that lead from the root to a node, or NULL when memory runs out.
json_t *plumb_place_of(const plumb_node *node);

// Them with dots between, or NULL when memory runs out.
const char *plumb_place_name(plumb_arena *arena, const json_t *place);

// What the first `steps` of them lead to, or NULL.
json_t *plumb_place_follow(json_t *root, const json_t *place, size_t steps);

#endif
