// The benchmark's scenes. Each is one unlit mesh, so that a plain GL shader can do the same work.
#ifndef PLUMB_BENCH_SCENES_H
#define PLUMB_BENCH_SCENES_H

#include "plumbline/registry.h"

// All are seen from the origin along -Z.
#define BENCH_FOV_DEGREES 90.0f

typedef struct bench_scene {
    plumb_shape shape; // its name is the scene's
    bool textured;     // with bench_picture, else coloured by its vertices
    bool blended;
} bench_scene;

enum {
    BENCH_SCENE_COUNT = 3
};

extern const bench_scene bench_scenes[BENCH_SCENE_COUNT];
extern const plumb_picture bench_picture;

#endif
