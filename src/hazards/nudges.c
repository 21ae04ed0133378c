// Knobs are turned many at once, and a group that shows is halved, so a shot that notices none of
// them is drawn only once for each way of turning. Two that are turned at once may cancel, so there
// is also a slower search that parts them.
#include "hazards/nudges.h"

#include "plumbline/compare.h"
#include "scene/binding.h"
#include "scene/context.h"
#include "scene/shot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Of a parameter's range or, if it has none, of its value.
#define NUDGE 0.05f

enum {
    TEXTURE_KINDS = PLUMB_TEXTURE_CUBE_ARRAY + 1,
    CUBE_FACES = 6,
};

typedef struct nudger {
    const plumb_shot *shot;
    plumb_subject subject;
    plumb_image *usual;
    plumb_texture *stand_ins[TEXTURE_KINDS];
    plumb_arena arena; // for one drawing
    int way;
    plumb_knob *half; // room for a copy of the knobs, if they are to be parted
} nudger;

// ---- One parameter

static int way_count(const plumb_param *param)
{
    int choices = 0;
    while (param->choices && param->choices[choices].name) {
        choices++;
    }
    if (param->type == PLUMB_PARAM_BOOL || param->type == PLUMB_PARAM_SAMPLER) {
        return 1;
    }
    return choices > 0 ? choices : 2;
}

// A value outside the range is not pulled into it, which would be no nudge.
static bool leaves_range(const plumb_param *param, double from, double to)
{
    return param->low < param->high && from >= param->low && from <= param->high &&
           (to < param->low || to > param->high);
}

// `salt` makes nudges unequal, so that they do not cancel.
static float nudge_float(const plumb_param *param, float value, int way, size_t salt)
{
    float scale = value == 0 || param->source_color ? 1 : fabsf(value);
    scale = param->low < param->high ? (float)(param->high - param->low) : scale;
    const float step = scale * NUDGE * (1 + (float)(salt * 7 % 16) / 64);
    const float moved = way == 0 ? value + step : value - step;
    if (leaves_range(param, (double)value, (double)moved)) {
        return (float)(way == 0 ? param->high : param->low);
    }
    return moved;
}

static uint32_t nudge_integer(const plumb_param *param, uint32_t bits, int way)
{
    if (param->type == PLUMB_PARAM_BOOL) {
        return !bits;
    }
    if (param->choices && param->choices[0].name) {
        return (uint32_t)param->choices[way].value;
    }
    const bool is_unsigned = param->type == PLUMB_PARAM_UINT;
    const int64_t value = is_unsigned ? (int64_t)bits : (int32_t)bits;
    const int64_t moved = way == 0 ? value + 1 : value - 1;
    const bool stays =
        (is_unsigned && moved < 0) || leaves_range(param, (double)value, (double)moved);
    return (uint32_t)(stays ? value : moved);
}

static plumb_status make_stand_in(plumb_texture_kind kind, plumb_texture **out, plumb_error *err)
{
    uint8_t odd_color[4] = {199, 61, 149, 173};
    const plumb_image texel = {1, 1, PLUMB_RGBA8, odd_color};
    const plumb_image *const layers[CUBE_FACES] = {&texel, &texel, &texel, &texel, &texel, &texel};
    return plumb_texture_create(layers, kind >= PLUMB_TEXTURE_CUBE ? CUBE_FACES : 1,
                                &(plumb_texture_options){.kind = kind}, out, err);
}

static void nudge_param(const nudger *self, const plumb_knob *knob, char *block)
{
    const plumb_param *param = knob->param;
    const size_t elements = plumb_param_elements(param);
    void *first = block + param->offset;
    for (size_t i = 0; param->type == PLUMB_PARAM_SAMPLER && i < elements; i++) {
        ((plumb_sampler *)first)[i].texture = self->stand_ins[param->texture_kind];
    }
    const size_t numbers =
        param->type == PLUMB_PARAM_SAMPLER ? 0 : elements * plumb_param_components(param);
    for (size_t i = 0; i < numbers; i++) {
        if (param->type == PLUMB_PARAM_FLOAT) {
            ((float *)first)[i] =
                nudge_float(param, ((float *)first)[i], self->way, param->offset / 4 + i);
        } else {
            ((uint32_t *)first)[i] = nudge_integer(param, ((uint32_t *)first)[i], self->way);
        }
    }
}

// ---- One drawing

static plumb_status nudge_material(nudger *self, const plumb_knob *knobs, size_t count,
                                   plumb_material *material, plumb_error *err)
{
    const plumb_shader *shader = material->shader;
    char *block = plumb_arena_alloc(&self->arena, 1, shader->params_size + 1);
    if (!block) {
        return PLUMB_FAIL_MEMORY(err);
    }
    memcpy(block, material->params, shader->params_size);
    for (size_t i = 0; i < count; i++) {
        if (knobs[i].shader == shader) {
            nudge_param(self, &knobs[i], block);
        }
    }
    return plumb_material_prepare(material, block, PLUMB_NO_VALUE, err);
}

// The materials before *readied then need releasing.
static plumb_status draw_nudged(nudger *self, const plumb_knob *knobs, size_t count,
                                plumb_material *materials, size_t *readied, plumb_image **out,
                                plumb_error *err)
{
    plumb_subject subject = self->subject;
    for (; *readied < subject.frame.material_count; ++*readied) {
        materials[*readied] = subject.frame.materials[*readied];
        PLUMB_TRY(nudge_material(self, knobs, count, &materials[*readied], err));
    }
    subject.frame.materials = materials;
    return plumb_subject_render(&subject, &self->shot->view, PLUMB_RGBA8, out, err);
}

static plumb_status draw(nudger *self, const plumb_knob *knobs, size_t count, plumb_image **out,
                         plumb_error *err)
{
    plumb_arena_reset(&self->arena);
    plumb_material *materials =
        PLUMB_NEW(&self->arena, plumb_material, self->subject.frame.material_count + 1);
    if (!materials) {
        return PLUMB_FAIL_MEMORY(err);
    }
    size_t readied = 0;
    const plumb_status status = draw_nudged(self, knobs, count, materials, &readied, out, err);
    for (size_t i = 0; i < readied; i++) {
        if (materials[i].shader->release) {
            materials[i].shader->release(materials[i].prepared.data);
        }
    }
    return status;
}

// ---- The search

// Drawing stops at the first tile that differs. A shot that fails to draw for another reason would
// fail its test, so it too has noticed.
static plumb_status turn(nudger *self, const plumb_knob *knobs, size_t count, bool *shows,
                         plumb_error *err)
{
    plumb_image *image = NULL;
    if (draw(self, knobs, count, &image, err) == PLUMB_ERROR_MEMORY) {
        return PLUMB_ERROR_MEMORY;
    }
    *shows = !image || plumb_compare_images(self->usual, image).pixels > 0;
    plumb_image_destroy(image);
    *knobs[0].noticed |= *shows && count == 1;
    return PLUMB_OK;
}

static size_t count_noticed(const plumb_knob *knobs, size_t count)
{
    size_t noticed = 0;
    for (size_t i = 0; i < count; i++) {
        noticed += *knobs[i].noticed;
    }
    return noticed;
}

static plumb_status try_knobs(nudger *self, const plumb_knob *knobs, size_t count, plumb_error *err)
{
    bool shows = false;
    PLUMB_TRY(turn(self, knobs, count, &shows, err));
    if (!shows || count == 1) {
        return PLUMB_OK;
    }
    const size_t half = count / 2;
    PLUMB_TRY(try_knobs(self, knobs, half, err));
    if (3 * count_noticed(knobs, half) < half) {
        return try_knobs(self, knobs + half, count - half, err);
    }
    // Where so many show, groups would only add drawings.
    for (size_t i = half; i < count; i++) {
        PLUMB_TRY(turn(self, knobs + i, 1, &shows, err));
    }
    return PLUMB_OK;
}

// The next greater number with as many bits set.
static uint32_t next_choice(uint32_t bits)
{
    const uint32_t carried = bits + (bits & -bits);
    return carried | (bits ^ carried) >> (2 + __builtin_ctz(bits));
}

// How many ways there are to choose half of the rounds.
static size_t choices_of(int rounds)
{
    size_t choices = 1;
    for (int i = 0; i < rounds / 2; i++) {
        choices = choices * (size_t)(rounds - i) / (size_t)(i + 1);
    }
    return choices;
}

// Each knob takes part in its own choice of half of the rounds. No such choice holds another, so
// each knob is turned once without any other given one; by Sperner's theorem no fewer rounds do.
static plumb_status try_apart(nudger *self, const plumb_knob *knobs, size_t count, plumb_error *err)
{
    int rounds = 2;
    while (choices_of(rounds) < count) {
        rounds++;
    }
    for (int round = 0; round < rounds; round++) {
        size_t chosen = 0;
        uint32_t choice = (1U << rounds / 2) - 1;
        for (size_t i = 0; i < count; i++, choice = next_choice(choice)) {
            if ((choice >> round & 1) && !*knobs[i].noticed) {
                self->half[chosen++] = knobs[i];
            }
        }
        PLUMB_TRY(chosen > 0 ? try_knobs(self, self->half, chosen, err) : PLUMB_OK);
    }
    return PLUMB_OK;
}

// Moves the knobs that have yet to be turned this way to the front, and counts them.
static size_t choose_knobs(plumb_knob *knobs, size_t count, int way)
{
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        const plumb_knob knob = knobs[i];
        if (!*knob.noticed && way < way_count(knob.param)) {
            knobs[i] = knobs[chosen];
            knobs[chosen++] = knob;
        }
    }
    return chosen;
}

static plumb_status search(nudger *self, plumb_knob *knobs, size_t count, plumb_error *err)
{
    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        PLUMB_TRY(make_stand_in((plumb_texture_kind)kind, &self->stand_ins[kind], err));
    }
    PLUMB_TRY(draw(self, knobs, 0, &self->usual, err));
    self->subject.frame.expected = plumb_shot_has_view(self->shot) ? NULL : self->usual;
    for (; (count = choose_knobs(knobs, count, self->way)) > 0; self->way++) {
        PLUMB_TRY(self->half && count > 1 ? try_apart(self, knobs, count, err)
                                          : try_knobs(self, knobs, count, err));
    }
    return PLUMB_OK;
}

plumb_status plumb_shot_nudge(plumb_context *context, const plumb_shot *shot, plumb_knob *knobs,
                              size_t count, bool apart, plumb_error *err)
{
    if (choose_knobs(knobs, count, 0) == 0) {
        return PLUMB_OK;
    }
    nudger self = {.shot = shot};
    PLUMB_TRY(plumb_shot_subject(context, shot, (plumb_region){0}, &self.subject, err));
    self.half = apart ? calloc(count, sizeof *self.half) : NULL;
    const plumb_status status =
        apart && !self.half ? PLUMB_FAIL_MEMORY(err) : search(&self, knobs, count, err);
    free(self.half);
    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        plumb_texture_destroy(self.stand_ins[kind]);
    }
    plumb_image_destroy(self.usual);
    plumb_arena_free(&self.arena);
    return plumb_shot_blame(shot, status, err);
}
