#include "scene/radiances.h"

#include <stdlib.h>
#include <string.h>

void plumb_radiance_let_go(plumb_held_radiance *held)
{
    if (held && --held->holders == 0) {
        held->radiance->destroy(held->radiance);
        free(held);
    }
}

static plumb_status create(const plumb_lighting_model *model, const plumb_sky *sky,
                           plumb_held_radiance **out, plumb_error *err)
{
    if (!model || !model->create_radiance) {
        return PLUMB_FAIL(err, PLUMB_ERROR_UNSUPPORTED,
                          "no lighting model that takes light from a sky is registered");
    }
    plumb_radiance *radiance = NULL;
    PLUMB_TRY(model->create_radiance(sky, &radiance, err));
    *out = malloc(sizeof **out);
    if (!*out) {
        radiance->destroy(radiance);
        return PLUMB_FAIL_MEMORY(err);
    }
    (*out)->radiance = radiance;
    (*out)->holders = 1;
    return PLUMB_OK;
}

static bool is_made_of(const plumb_held_radiance *held, const void *sky)
{
    const void *made_of = held ? &held->radiance->sky : NULL;
    return made_of && memcmp(made_of, sky, sizeof(plumb_sky)) == 0;
}

plumb_status plumb_radiance_hold(plumb_radiances *radiances, const plumb_lighting_model *model,
                                 const plumb_sky *sky, plumb_held_radiance **out, plumb_error *err)
{
    plumb_held_radiance **recent = radiances->recent;
    size_t place = 0;
    while (place + 1 < PLUMB_COUNT(radiances->recent) && !is_made_of(recent[place], sky)) {
        place++;
    }
    plumb_held_radiance *held = recent[place];
    if (!is_made_of(held, sky)) {
        PLUMB_TRY(create(model, sky, &held, err));
        plumb_radiance_let_go(recent[place]);
    }
    for (; place > 0; place--) {
        recent[place] = recent[place - 1];
    }
    recent[0] = *out = held;
    held->holders++;
    return PLUMB_OK;
}

void plumb_radiances_free(plumb_radiances *radiances)
{
    for (size_t i = 0; i < PLUMB_COUNT(radiances->recent); i++) {
        plumb_radiance_let_go(radiances->recent[i]);
        radiances->recent[i] = NULL;
    }
}
