// The list of models, what they are drawn with, and what other generators may ask of them.
#include "furniture/tables.h"

#include <math.h>
#include <string.h>

#define ADDRESS(name) &plumb_model_##name,
#define NAME(name) #name,

const plumb_furniture_model *const plumb_models[] = {PLUMB_EACH_MODEL(ADDRESS) NULL};
const char *const plumb_model_names[] = {PLUMB_EACH_MODEL(NAME) NULL};

typedef struct surface {
    double roughness, specular;
    const char *transparency;
    bool unshaded;
} surface;

static json_t *surface_material(const plumb_finish *finish, const plumb_building *building)
{
    (void)building;
    const surface *look = finish->context;
    return json_pack("{ss s{sb sf sf ss sb}}", "shader", "standard", "params",
                     "vertex_color_use_as_albedo", true, "roughness", look->roughness, "specular",
                     look->specular, "transparency", look->transparency, "unshaded",
                     look->unshaded);
}

#define FINISH(finish, shadowless, ...)                                                            \
    const plumb_finish plumb_##finish##_finish = {.name = "furniture_" #finish,                    \
                                                  .shared = true,                                  \
                                                  .casts_no_shadow = (shadowless),                 \
                                                  .material = surface_material,                    \
                                                  .context = &(const surface){__VA_ARGS__}}

FINISH(matt, false, 0.9, 0.2, "opaque", false);
FINISH(satin, false, 0.6, 0.35, "opaque", false);
FINISH(gloss, false, 0.35, 0.5, "opaque", false);
FINISH(glass, true, 0.3, 0.5, "blend", false);
FINISH(glow, true, 1, 0, "opaque", true);

const plumb_piece_kind *plumb_furniture_kind(const char *name)
{
    for (size_t i = 0; plumb_models[i]; i++) {
        if (strcmp(plumb_model_names[i], name) == 0) {
            return &plumb_models[i]->kind;
        }
    }
    return NULL;
}

const plumb_furniture_model *plumb_model_of(const plumb_piece_kind *kind)
{
    for (size_t i = 0; plumb_models[i]; i++) {
        if (&plumb_models[i]->kind == kind) {
            return plumb_models[i];
        }
    }
    return NULL;
}

plumb_reach plumb_piece_reach(const plumb_piece *piece)
{
    const plumb_furniture_model *model = plumb_model_of(piece->kind);
    return model && !(piece->form.variant & PLUMB_STYLE_OVERTURNED) ? model->reach
                                                                    : PLUMB_REACH_NONE;
}

int32_t plumb_seeded_variant(const plumb_building *building, uint32_t seed)
{
    enum {
        WOOD_STREAM = 0x600d,
    };
    const bool old = building->kind == PLUMB_HOUSE || building->kind == PLUMB_TOWER ||
                     building->kind == PLUMB_WORKS;
    int32_t variant = (int32_t)(plumb_hash(seed, 0) % PLUMB_STYLE_OVERTURNED);
    variant = plumb_style_with(variant, PLUMB_STYLE_MODERN, !old);
    variant = plumb_style_with(variant, PLUMB_STYLE_STATE, (int)building->state);
    return plumb_style_with(variant, PLUMB_STYLE_WOOD,
                            (int)(plumb_hash(building->seed, WOOD_STREAM) % 4));
}

plumb_piece plumb_furniture_piece(const plumb_building *building, const plumb_piece_kind *kind,
                                  uint32_t seed)
{
    const plumb_furniture_model *model = plumb_model_of(kind);
    return (plumb_piece){
        .kind = kind,
        .form = {{(float)model->width / 100, (float)model->height / 100, (float)model->depth / 100},
                 plumb_model_variant(model, plumb_seeded_variant(building, seed))},
        .color = {1, 1, 1, 1},
        .room = PLUMB_OUTDOORS,
    };
}

enum {
    SAMPLES = 24, // along each side of a model
};

// The highest solid over each of a grid of points.
typedef struct top_view {
    const plumb_furniture_model *model;
    float heights[SAMPLES][SAMPLES];
    plumb_vec3 colors[SAMPLES][SAMPLES];
} top_view;

// The first sample at or past a share of a side.
static int first_sample(float share)
{
    const int sample = (int)(share * SAMPLES + 0.499f);
    return sample < SAMPLES ? sample : SAMPLES;
}

static void see_from_above(void *context, const plumb_lump *lump)
{
    top_view *view = context;
    if (lump->shape == SOLID_FLAT && lump->axis != PLUMB_ALONG_Y) {
        return;
    }
    const float width = (float)view->model->width, depth = (float)view->model->depth;
    const float left = lump->low.x / width + 0.5f, right = lump->high.x / width + 0.5f;
    const float back = lump->low.z / depth, front = lump->high.z / depth;
    const bool round = lump->shape == SOLID_LEAVES || lump->shape == SOLID_BALL ||
                       (lump->shape >= SOLID_ROD && lump->axis == PLUMB_ALONG_Y);
    // Few leaves reach the top or the rim of their box, so flowers among them show.
    const bool leaves = lump->shape == SOLID_LEAVES;
    const float radius = leaves ? 0.35f : 0.5f;
    const float top = leaves ? 0.5f * (lump->low.y + lump->high.y) : lump->high.y;
    for (int j = first_sample(back); j < first_sample(front); j++) {
        for (int i = first_sample(left); i < first_sample(right); i++) {
            const float u = (((float)i + 0.5f) / SAMPLES - left) / (right - left) - 0.5f;
            const float v = (((float)j + 0.5f) / SAMPLES - back) / (front - back) - 0.5f;
            const bool hollow = lump->shape == SOLID_BASIN && fabsf(u) < 0.45f && fabsf(v) < 0.4f;
            const float height = hollow ? 0.8f * lump->low.y + 0.2f * lump->high.y : top;
            const float cover = lump->color.w, shade = hollow ? 0.7f : 1;
            if (height > view->heights[j][i] && (!round || u * u + v * v <= radius * radius)) {
                view->heights[j][i] = height;
                view->colors[j][i] =
                    plumb_vec3_add(plumb_vec3_scale(view->colors[j][i], 1 - cover),
                                   plumb_vec3_scale(plumb_vec4_xyz(lump->color), cover * shade));
            }
        }
    }
}

plumb_vec3 plumb_piece_average_color(const plumb_piece *piece)
{
    top_view view = {.model = plumb_model_of(piece->kind)};
    if (!view.model) {
        return piece->kind->average_color;
    }
    plumb_model_visit(view.model, piece->form.variant, see_from_above, &view);
    plumb_vec3 sum = {0};
    float count = 0;
    for (int j = 0; j < SAMPLES; j++) {
        for (int i = 0; i < SAMPLES; i++) {
            sum = plumb_vec3_add(sum, view.colors[j][i]);
            count += view.heights[j][i] > 0 ? 1.0f : 0.0f;
        }
    }
    return (plumb_vec3){plumb_linear_to_srgb(sum.x / count * piece->color.x),
                        plumb_linear_to_srgb(sum.y / count * piece->color.y),
                        plumb_linear_to_srgb(sum.z / count * piece->color.z)};
}
