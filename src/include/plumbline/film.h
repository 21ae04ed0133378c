// Films: a scene's frames, one after another at a fixed step.
#ifndef PLUMBLINE_FILM_H
#define PLUMBLINE_FILM_H

#include "plumbline/stats.h"

#define PLUMB_MAX_FRAMES 100000

typedef struct plumb_film {
    int frame_count; // 0 if the scene has no film
    int frame;       // the one that the shot shows, from 0
    double fps;
} plumb_film;

plumb_film plumb_shot_film(const plumb_shot *shot);

// Loads another frame of the shot's film, with the same overrides. The shot's scene may be gone. On
// PLUMB_OK the caller owns *out, which must not outlive the context.
plumb_status plumb_shot_load_frame(plumb_context *context, const plumb_shot *shot, int frame,
                                   plumb_shot **out, plumb_error *err);

typedef struct plumb_film_options {
    const char *animation_path; // receives an animated PNG that loops; may be NULL
    const char *frames_folder;  // is made if need be, and receives frame-00000.png...; may be NULL
    void (*progress)(void *user, size_t done, size_t total); // optional
    void *user;
} plumb_film_options;

// Draws every frame of the shot's film, in memory that does not grow with their number. Each of the
// shot's checks runs on every frame, or on those that it names, and `checks` receives
// plumb_shot_check_count results. A failed check is no error and does not stop the film.
plumb_status plumb_film_write(plumb_context *context, const plumb_shot *shot,
                              const plumb_film_options *options, plumb_check_result *checks,
                              plumb_error *err);

#endif
