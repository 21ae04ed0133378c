// What a context holds.
#ifndef PLUMB_SCENE_CONTEXT_H
#define PLUMB_SCENE_CONTEXT_H

#include "plumbline/scene.h"
#include "raster/renderer.h"
#include "scene/assets.h"

struct plumb_context {
    plumb_assets assets;
    plumb_renderer *renderer; // NULL if the registry has no lighting model
};

#endif
