// Scenes that show a single file. They are ordinary scene JSON, so overrides apply to them.
#ifndef PLUMB_SCENE_PREVIEW_H
#define PLUMB_SCENE_PREVIEW_H

#include "scene/assets.h"

// `name` is the file's, as the scene beside it refers to it. On PLUMB_OK the caller owns *out.
plumb_status plumb_preview_model(plumb_assets *assets, const char *path, const char *name,
                                 json_t **out, plumb_error *err);
plumb_status plumb_preview_material(plumb_assets *assets, const char *path, const char *name,
                                    json_t **out, plumb_error *err);

#endif
