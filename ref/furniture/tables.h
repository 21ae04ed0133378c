// The shorthand that models are written in.
#ifndef PLUMB_REF_FURNITURE_TABLES_H
#define PLUMB_REF_FURNITURE_TABLES_H

#include "furniture/catalogue.h"
#include "recolor/fabrics.h"

extern const plumb_finish plumb_matt_finish, plumb_satin_finish, plumb_gloss_finish;
extern const plumb_finish plumb_glass_finish, plumb_glow_finish;

#define MATT (&plumb_matt_finish)
#define SATIN (&plumb_satin_finish)
#define GLOSS (&plumb_gloss_finish)
#define GLASS (&plumb_glass_finish)
#define GLOW (&plumb_glow_finish)

// clang-format off
#define SOLID(form, tint, ...) {.shape = SOLID_##form, .paint = PAINT_##tint, .span = __VA_ARGS__}
// clang-format on

#define PAIR .mirror_x = true
#define BOTH_ENDS .mirror_z = true
#define FOUR PAIR, BOTH_ENDS
#define FORWARD .axis = PLUMB_ALONG_Z
#define ACROSS .axis = PLUMB_ALONG_X
#define OLD .era = PLUMB_OLD
#define MODERN .era = PLUMB_MODERN
#define WHEN(bit) .when = PLUMB_STYLE_##bit
#define UNLESS(bit) .unless = PLUMB_STYLE_##bit
#define ROW(count, pitch) .copies[0] = (count), .step[0] = (pitch)
#define STACK(count, pitch) .copies[1] = (count), .step[1] = (pitch)
#define RANKS(count, pitch) .copies[2] = (count), .step[2] = (pitch)
#define SIZE(x, y, z) .width = (x), .height = (y), .depth = (z)
#define FROM_FRONT .reach = PLUMB_REACH_FRONT
#define FROM_AROUND .reach = PLUMB_REACH_AROUND

#define PART(model, part)                                                                          \
    static plumb_status model##_part_##part(const plumb_form *form, plumb_mesh **out,              \
                                            plumb_error *err)                                      \
    {                                                                                              \
        return plumb_model_mesh(&plumb_model_##model, part, form, out, err);                       \
    }

// Makes a model of the table of that name. `second` may be NULL.
#define MODEL(model, class, first, second, ...)                                                    \
    PART(model, 0)                                                                                 \
    PART(model, 1)                                                                                 \
    const plumb_furniture_model plumb_model_##model = {                                            \
        .kind = {.name = #model,                                                                   \
                 .piece_class = PLUMB_PIECE_##class,                                               \
                 .parts = {{first, model##_part_0}, {second, model##_part_1}}},                    \
        .solids = (model),                                                                         \
        .solid_count = PLUMB_COUNT(model),                                                         \
        __VA_ARGS__}

#endif
