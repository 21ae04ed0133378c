// A scene's `film` and `frame`: where a shot stands in time, and the tracks that move its values.
#ifndef PLUMB_SCENE_FILM_H
#define PLUMB_SCENE_FILM_H

#include "plumbline/film.h"
#include "plumbline/node.h"

// Each list ends at NULL.
extern const char *const plumb_film_keys[], *const plumb_track_keys[];
extern const char *const plumb_interpolation_names[];

// Zeroed for a scene with no film.
plumb_film plumb_read_film(const plumb_node *scene);

// Seconds from the first frame to the film's `frame`.
static inline double plumb_film_seconds(plumb_film film)
{
    return film.frame_count ? film.frame / film.fps : 0;
}

// Looks at every key, so that a mistake shows whichever frame is drawn.
void plumb_check_tracks(const plumb_node *scene);

// A copy of a scene that plumb_film_move may change, or NULL when memory runs out.
json_t *plumb_film_copy(json_t *scene);

// Writes the `frame`, and each track's value at it, into such a copy. Its tracks must have passed
// plumb_check_tracks.
void plumb_film_move(const plumb_node *scene, int frame);

// Follows an override, so that no track undoes it: a track of that path goes, and a track of
// something that the path is part of gets the value in each key.
plumb_status plumb_film_hold(json_t *scene, const char *path, const json_t *value,
                             plumb_error *err);

#endif
