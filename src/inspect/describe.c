// A shot as it was resolved, in JSON.
#include "base/float_mode.h"
#include "plumbline/json.h"
#include "scene/shot.h"

#include <stdlib.h>

// A test holds these to the loader's own.
static const char object_defaults[] =
    "{\"visible\": true, \"position\": [0, 0, 0], \"rotation\": [0, 0, 0], \"scale\": [1, 1, 1]}";
static const char light_defaults[] =
    "{\"visible\": true, \"position\": [0, 0, 0], \"color\": \"#ffffff\", \"energy\": 1,"
    " \"range\": 5, \"attenuation\": 1, \"angle\": 45, \"angle_attenuation\": 1,"
    " \"shadow\": false}";
static const char decal_defaults[] =
    "{\"visible\": true, \"position\": [0, 0, 0], \"size\": [2, 2, 2], \"modulate\": \"#ffffff\","
    " \"channels\": [\"albedo\", \"normal\", \"ao\", \"roughness\", \"metallic\", \"emission\"],"
    " \"albedo_mix\": 1, \"emission_energy\": 1, \"upper_fade\": 0.3, \"lower_fade\": 0.3,"
    " \"normal_fade\": 0, \"distance_fade_enabled\": false, \"cull_mask\": 1048575,"
    " \"sorting_offset\": 0}";

// Each of these gives NULL when memory runs out.

static json_t *with_defaults(const plumb_shot *shot, const char *key, const char *defaults_text)
{
    const json_t *written = json_object_get(shot->document.expanded, key);
    json_t *defaults = json_loads(defaults_text, 0, NULL);
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(written); i++) {
        json_t *item = json_copy(json_array_get(written, i));
        if (json_object_update_missing(item, defaults) != 0) {
            json_decref(item);
            item = NULL;
        }
        list = plumb_json_append(list, item);
    }
    json_decref(defaults);
    return list;
}

static json_t *describe_part(const plumb_shot *shot, int32_t index)
{
    const plumb_part part = plumb_shot_part(shot, index);
    const plumb_draw *draw = &shot->frame.draws[index];
    const plumb_mesh *mesh = draw->mesh;
    return json_pack("{so so so sb sI sI}", "object", json_string_nocheck(part.object), "material",
                     json_string_nocheck(part.material), "shader", json_string_nocheck(part.shader),
                     "transparent", part.transparent, "primitives",
                     (json_int_t)(mesh->index_count / mesh->topology), "instances",
                     (json_int_t)plumb_draw_copies(draw));
}

static json_t *describe_parts(const plumb_shot *shot)
{
    json_t *list = json_array();
    for (size_t i = 0; i < shot->frame.draw_count; i++) {
        list = plumb_json_append(list, describe_part(shot, (int32_t)i));
    }
    return list;
}

static json_t *describe_value(const plumb_value_info *value)
{
    return json_pack("{ss si so* so* ss}", "name", value->key, "components", value->components,
                     "number", value->number ? json_integer(value->number) : NULL, "shader",
                     json_string_nocheck(value->shader), "doc", value->doc);
}

static json_t *describe_values(const plumb_shot *shot)
{
    plumb_value_list *own = NULL;
    json_t *list =
        plumb_shot_values(shot, PLUMB_NO_PART, &own, NULL) == PLUMB_OK ? json_array() : NULL;
    for (size_t i = 0; list && i < own->count; i++) {
        list = plumb_json_append(list, describe_value(&own->values[i]));
    }
    for (size_t i = 0; plumb_built_in_value(i); i++) {
        list = plumb_json_append(list, describe_value(plumb_built_in_value(i)));
    }
    free(own);
    return list;
}

plumb_status plumb_shot_describe(const plumb_shot *shot, char **out, plumb_error *err)
{
    const plumb_frame *frame = &shot->frame;
    const fenv_t callers = plumb_float_mode_enter();
    json_t *all =
        json_pack("{s[ii] si so so so s[] so so}", "size", frame->width, frame->height, "msaa",
                  frame->samples, "objects", with_defaults(shot, "objects", object_defaults),
                  "lights", with_defaults(shot, "lights", light_defaults), "decals",
                  with_defaults(shot, "decals", decal_defaults), "buildings", "parts",
                  describe_parts(shot), "values", describe_values(shot));
    *out = plumb_generation_describe(&shot->generation, all) ? json_dumps(all, 0) : NULL;
    json_decref(all);
    plumb_float_mode_leave(&callers);
    return *out ? PLUMB_OK
                : PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                             "%s: a name or a path is not UTF-8, or memory ran out", shot->path);
}
