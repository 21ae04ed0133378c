// What a context holds.
#ifndef PLUMB_SCENE_CONTEXT_H
#define PLUMB_SCENE_CONTEXT_H

#include "plumbline/scene.h"
#include "raster/renderer.h"
#include "scene/assets.h"
#include "views/views.h"

struct plumb_context {
    plumb_assets assets;
    plumb_renderer *renderer; // NULL if the registry has no lighting model
};

// Readies a region of the shot for drawing, and refuses one that is not within it.
plumb_status plumb_shot_subject(plumb_context *context, const plumb_shot *shot, plumb_region region,
                                plumb_subject *out, plumb_error *err);

// Gives `status`, and if that is a failure puts the scene's path before the message.
plumb_status plumb_shot_blame(const plumb_shot *shot, plumb_status status, plumb_error *err);

#endif
