// One shot against one picture, step by step.
#include "gpu/comparison.h"

#include "base/float_mode.h"
#include "gpu/findings.h"
#include "scene/shot.h"

#include <stdlib.h>

static bool has_ports(const plumb_frame *frame)
{
    for (size_t i = 0; i < frame->material_count; i++) {
        if (!frame->materials[i].shader->path) {
            return true;
        }
    }
    return false;
}

plumb_status plumb_gpu_shots_load(plumb_context *context, const plumb_scene *scene,
                                  plumb_shot_options options, plumb_gpu_shots *out,
                                  plumb_error *err)
{
    *out = (plumb_gpu_shots){0};
    options.originals = false;
    PLUMB_TRY(plumb_shot_load(context, scene, &options, &out->ports, err));
    if (!has_ports(&out->ports->frame)) {
        out->originals = out->ports;
        return PLUMB_OK;
    }
    options.originals = true;
    return plumb_shot_load(context, scene, &options, &out->originals, err);
}

void plumb_gpu_shots_free(plumb_gpu_shots *shots)
{
    if (shots->originals != shots->ports) {
        plumb_shot_destroy(shots->originals);
    }
    plumb_shot_destroy(shots->ports);
}

// The ranges are those of the originals, so they hold for the ports only if both draw the same.
static plumb_status count_drift(plumb_context *context, const plumb_gpu_shots *shots,
                                const plumb_image *reference, size_t *pixels, plumb_error *err)
{
    if (shots->originals == shots->ports) {
        return PLUMB_OK;
    }
    plumb_image *original = NULL;
    PLUMB_TRY(plumb_shot_render(context, shots->originals, &original, err));
    *pixels = plumb_compare_images(reference, original).pixels;
    plumb_image_destroy(original);
    return PLUMB_OK;
}

static plumb_status examine(plumb_ranges *ranges, const plumb_image *picture,
                            plumb_gpu_comparison *result, plumb_error *err)
{
    plumb_gpu_finding *finding = &result->finding;
    bool doubtful = !plumb_gpu_is_within(ranges, picture);
    // The rare variant that blurs a sky in full may explain a bias too.
    if (!doubtful && (ranges->met & PLUMB_MET_RADIANCE)) {
        plumb_gpu_finding trial = {0};
        PLUMB_TRY(plumb_gpu_find_bias(ranges, picture, &trial, err));
        doubtful = *trial.bias;
    }
    if (doubtful) {
        PLUMB_TRY(plumb_ranges_complete(ranges, err));
    }
    PLUMB_TRY(plumb_image_create(ranges->width, ranges->height, PLUMB_RGBA8, &result->map, err));
    PLUMB_TRY(plumb_gpu_classify(ranges, result->reference, picture, finding, result->map, err));
    const bool within = finding->classes[PLUMB_GPU_UNEXPLAINED] == 0;
    if (within && finding->explained > 0) {
        PLUMB_TRY(plumb_gpu_find_bias(ranges, picture, finding, err));
    }
    if (!within || *finding->bias) {
        plumb_gpu_find_slip(ranges, picture, finding);
    }
    plumb_gpu_conclude(result);
    return PLUMB_OK;
}

static plumb_status compare(plumb_context *context, const plumb_gpu_shots *shots,
                            const plumb_image *picture, plumb_gpu_comparison *result,
                            plumb_error *err)
{
    if (picture->format == PLUMB_RGBA_FLOAT) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "the picture is HDR; compare the tonemapped frame, saved as a PNG");
    }
    PLUMB_TRY(plumb_shot_render(context, shots->ports, &result->reference, err));
    const plumb_image *reference = result->reference;
    if (picture->width != reference->width || picture->height != reference->height) {
        result->verdict = PLUMB_VERDICT_WRONG_SIZE;
        plumb_error_set(&result->message, "the picture's size is %dx%d and the shot's %dx%d",
                        picture->width, picture->height, reference->width, reference->height);
        return PLUMB_OK;
    }
    size_t drifted = 0;
    PLUMB_TRY(count_drift(context, shots, reference, &drifted, err));
    if (drifted > 0) {
        result->verdict = PLUMB_VERDICT_DRIFTED;
        plumb_error_set(&result->message, "a C port has drifted from its .gdshader in %zu pixels",
                        drifted);
        return PLUMB_OK;
    }
    plumb_ranges ranges;
    plumb_status status = plumb_ranges_find(&ranges, context, shots->originals, picture, err);
    status = status == PLUMB_OK ? examine(&ranges, picture, result, err) : status;
    plumb_ranges_free(&ranges);
    return status;
}

plumb_status plumb_gpu_compare_shots(plumb_context *context, const plumb_gpu_shots *shots,
                                     const plumb_image *picture, plumb_gpu_comparison **out,
                                     plumb_error *err)
{
    *out = calloc(1, sizeof **out);
    if (!*out) {
        return PLUMB_FAIL_MEMORY(err);
    }
    const fenv_t callers_mode = plumb_float_mode_enter();
    const plumb_status status = compare(context, shots, picture, *out, err);
    plumb_float_mode_leave(&callers_mode);
    if (status != PLUMB_OK) {
        plumb_gpu_comparison_destroy(*out);
        *out = NULL;
    }
    return status;
}

plumb_status plumb_gpu_compare(plumb_context *context, const plumb_scene *scene,
                               const plumb_shot_options *options, const plumb_image *picture,
                               plumb_gpu_comparison **out, plumb_error *err)
{
    *out = NULL;
    plumb_gpu_shots shots;
    plumb_status status = plumb_gpu_shots_load(
        context, scene, options ? *options : (plumb_shot_options){0}, &shots, err);
    status =
        status == PLUMB_OK ? plumb_gpu_compare_shots(context, &shots, picture, out, err) : status;
    plumb_gpu_shots_free(&shots);
    return status;
}

void plumb_gpu_comparison_destroy(plumb_gpu_comparison *comparison)
{
    if (comparison) {
        plumb_image_destroy(comparison->reference);
        plumb_image_destroy(comparison->map);
        free(comparison);
    }
}
