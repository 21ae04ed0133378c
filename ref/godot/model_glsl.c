// The model as the OpenGL back end takes it: the files in glsl/, and the table that they read.
#include "plumbline/model_glsl.h"

#include "godot/dfg.h"
#include "godot/model.h"
#include "plumbline/maths.h"

extern const plumb_embedded_file plumb_godot_glsl_files[];

static plumb_status make_dfg_table(plumb_image **out, plumb_error *err)
{
    PLUMB_TRY(plumb_image_create(PLUMB_DFG_SIZE, PLUMB_DFG_SIZE, PLUMB_RGBA_FLOAT, out, err));
    plumb_vec4 *texels = (*out)->pixels;
    for (int i = 0; i < PLUMB_DFG_TEXELS; i++) {
        texels[i] =
            (plumb_vec4){.x = (float)plumb_dfg_texel(&plumb_dfg_total, i) / PLUMB_DFG_ONE,
                         .y = (float)plumb_dfg_texel(&plumb_dfg_fresnel, i) / PLUMB_DFG_ONE};
    }
    return PLUMB_OK;
}

const plumb_model_glsl plumb_godot_glsl = {
    .files = plumb_godot_glsl_files,
    .vertex = (const char *const[]){"reach.glsl", "terms.glsl", "vertex_light.glsl", NULL},
    .fragment =
        (const char *const[]){"reach.glsl", "terms.glsl", "alpha.glsl", "noise.glsl", "shadow.glsl",
                              "direct.glsl", "reflection.glsl", "radiance.glsl", "indirect.glsl",
                              "haze.glsl", "fog.glsl", "decals.glsl", "shade.glsl", NULL},
    .backdrop = (const char *const[]){"haze.glsl", "noise.glsl", "sky.glsl", NULL},
    .tonemap = (const char *const[]){"tonemap.glsl", NULL},
    .make_table = make_dfg_table,
};
