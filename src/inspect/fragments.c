// The fragments of one pixel, and what became of each.
#include "inspect/history.h"
#include "raster/decals.h"
#include "views/built_in.h"
#include "views/study.h"

typedef struct recorder {
    plumb_history *history;
    const plumb_frame *frame;
    size_t finished;  // fragments whose results have been seen
    size_t owners[4]; // of each sample, the opaque fragment, counted from 1
    size_t winner;    // counted from 1
    uint8_t rank;
    bool out_of_memory;
} recorder;

typedef struct fragment_field {
    const char *name;
    size_t offset; // in bytes, at this file's lane width
    int components;
} fragment_field;

#define FIELD(name, member, components)                                                            \
    {                                                                                              \
        name, offsetof(plumb_fragment, member), components                                         \
    }

// The first two of each list are all that a pass, or an unshaded surface, has of it.
enum {
    FEW_FIELDS = 2
};

static const fragment_field inputs[] = {
    FIELD("FRAGCOORD", fragcoord, 4), FIELD("UV", uv, 2),         FIELD("UV2", uv2, 2),
    FIELD("COLOR", color, 4),         FIELD("VERTEX", vertex, 3), FIELD("NORMAL", normal, 3),
};

static const fragment_field outputs[] = {
    FIELD("ALBEDO", surface.albedo, 3),
    FIELD("ALPHA", surface.alpha, 1),
    FIELD("METALLIC", surface.metallic, 1),
    FIELD("ROUGHNESS", surface.roughness, 1),
    FIELD("SPECULAR", surface.specular, 1),
    FIELD("EMISSION", surface.emission, 3),
    FIELD("AO", surface.ao, 1),
};

#define INPUT_READS                                                                                \
    (PLUMB_READS_FRAGCOORD | PLUMB_READS_UV | PLUMB_READS_UV2 | PLUMB_READS_COLOR |                \
     PLUMB_READS_VERTEX | PLUMB_READS_NORMAL)

const char *plumb_fate_name(plumb_fate fate)
{
    static const char *const names[] = {
        [PLUMB_FATE_DRAWN] = "drawn",     [PLUMB_FATE_BLENDED] = "blended",
        [PLUMB_FATE_CULLED] = "culled",   [PLUMB_FATE_DISCARD] = "discard",
        [PLUMB_FATE_STENCIL] = "stencil", [PLUMB_FATE_DEPTH] = "depth",
    };
    return (unsigned)fate < PLUMB_COUNT(names) ? names[fate] : "unknown";
}

static const char *blend_name(plumb_blend blend)
{
    static const char *const names[] = {
        [PLUMB_BLEND_MIX] = "mix",
        [PLUMB_BLEND_ADD] = "add",
        [PLUMB_BLEND_SUB] = "sub",
        [PLUMB_BLEND_MUL] = "mul",
        [PLUMB_BLEND_PREMUL_ALPHA] = "premul_alpha",
        [PLUMB_BLEND_DISABLED] = "disabled",
    };
    return names[blend];
}

static plumb_readings read_fields(recorder *self, const plumb_sighting *sighting,
                                  const fragment_field *fields, size_t count)
{
    plumb_reading *items = PLUMB_NEW(&self->history->arena, plumb_reading, count);
    self->out_of_memory |= !items;
    for (size_t i = 0; items && i < count; i++) {
        items[i] = (plumb_reading){
            .name = fields[i].name,
            .components = fields[i].components,
            .value = plumb_seen_vector(sighting, plumb_seen_at(sighting, fields[i].offset),
                                       fields[i].components)};
    }
    return (plumb_readings){items, count};
}

static void see_inputs(void *context, const plumb_sighting *sighting)
{
    recorder *self = context;
    plumb_probed_fragment *added = PLUMB_APPEND(&self->history->arena, &self->history->fragments);
    self->out_of_memory |= !added;
    if (!added) {
        return;
    }
    added->id = (plumb_pixel_id){sighting->part, sighting->instance, sighting->primitive};
    added->is_pass = (size_t)sighting->part >= self->frame->draw_count;
    added->covered = sighting->covered;
    added->front_facing = plumb_seen_word(PLUMB_SEEN(sighting, front_facing)) != 0;
    added->inputs =
        read_fields(self, sighting, inputs, added->is_pass ? FEW_FIELDS : PLUMB_COUNT(inputs));
}

static plumb_fate fate_of(const plumb_sighting *sighting)
{
    if (sighting->drawn) {
        return sighting->transparent ? PLUMB_FATE_BLENDED : PLUMB_FATE_DRAWN;
    }
    if (sighting->culled) {
        return PLUMB_FATE_CULLED;
    }
    if (sighting->failed_depth) {
        return PLUMB_FATE_DEPTH;
    }
    return sighting->failed_stencil ? PLUMB_FATE_STENCIL : PLUMB_FATE_DISCARD;
}

// Opaque fragments come before all others, so they can hide only each other.
static void take_samples(recorder *self, uint8_t samples)
{
    for (size_t sample = 0; sample < PLUMB_COUNT(self->owners); sample++) {
        if (!(samples >> sample & 1)) {
            continue;
        }
        if (self->owners[sample]) {
            plumb_probed_fragment *loser =
                &self->history->fragments.items[self->owners[sample] - 1];
            loser->shown &= (uint8_t) ~(1U << sample);
            loser->fate = loser->shown ? loser->fate : PLUMB_FATE_DEPTH;
        }
        self->owners[sample] = self->finished;
    }
}

static void note_decals(recorder *self, const plumb_sighting *sighting)
{
    plumb_history *history = self->history;
    const plumb_batch *batch = sighting->batch;
    const plumb_vec4 position = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, vertex), 3);
    history->decals.count = 0;
    for (int i = 0; i < batch->decal_count; i++) {
        if (!plumb_decal_holds(batch->decals[i], plumb_vec4_xyz(position))) {
            continue;
        }
        const plumb_frame_decal **added = PLUMB_APPEND(&history->arena, &history->decals);
        self->out_of_memory |= !added;
        if (added) {
            *added = batch->decals[i]->origin;
        }
    }
}

static void choose_winner(recorder *self, const plumb_sighting *sighting, bool is_pass)
{
    const bool surface_won =
        self->winner && !self->history->fragments.items[self->winner - 1].is_pass;
    if (sighting->drawn && !(is_pass && surface_won) && plumb_sighting_shows(sighting) &&
        plumb_sighting_leads(sighting, &self->rank)) {
        self->winner = self->finished;
        note_decals(self, sighting);
    }
}

static void note_lights(const recorder *self, const plumb_sighting *sighting)
{
    const plumb_render_state *state = &sighting->material->prepared.state;
    const bool lit_elsewhere =
        (state->modes & PLUMB_MODE_VERTEX_LIGHTING) || (state->reads & PLUMB_READS_SCREEN_TEXTURE);
    const plumb_vec3 position =
        plumb_vec4_xyz(plumb_seen_vector(sighting, PLUMB_SEEN(sighting, vertex), 3));
    for (size_t i = 0; i < self->frame->light_count; i++) {
        const plumb_light *light = &self->frame->lights[i];
        const plumb_vec3 center =
            plumb_mat4_point(&sighting->batch->view->view_matrix, light->position);
        // The margin covers the rounding of the lighting model's own test of range.
        self->history->may_light[i] |=
            lit_elsewhere ||
            plumb_vec3_length(plumb_vec3_sub(position, center)) < light->range * 1.001f;
    }
}

static void see_results(void *context, const plumb_sighting *sighting)
{
    recorder *self = context;
    if (self->out_of_memory) {
        return;
    }
    plumb_probed_fragment *seen = &self->history->fragments.items[self->finished++];
    plumb_vec4 depth = {0};
    plumb_read_depth(sighting, &depth);
    seen->depth = seen->is_pass ? 0 : depth.x;
    seen->fate = fate_of(sighting);
    seen->shown = sighting->drawn;
    seen->color = plumb_seen_vector(sighting, PLUMB_SEEN(sighting, result), 4);
    seen->blend = sighting->transparent ? blend_name(sighting->blend) : NULL;
    const bool few = seen->is_pass || sighting->batch->color_only;
    seen->outputs = read_fields(self, sighting, outputs, few ? FEW_FIELDS : PLUMB_COUNT(outputs));
    take_samples(self, sighting->transparent ? 0 : sighting->drawn);
    choose_winner(self, sighting, seen->is_pass);
    if (sighting->drawn && !seen->is_pass) {
        note_lights(self, sighting);
    }
}

plumb_status plumb_history_find_fragments(plumb_history *history, const plumb_subject *pixel,
                                          plumb_error *err)
{
    history->may_light = PLUMB_NEW(&history->arena, bool, pixel->frame.light_count);
    if (!history->may_light) {
        return PLUMB_FAIL_MEMORY(err);
    }
    recorder self = {.history = history, .frame = &pixel->frame};
    const plumb_observer observer = {
        .see = see_results, .see_inputs = see_inputs, .context = &self, .sees_losers = true};
    PLUMB_TRY(plumb_study(pixel, NULL, INPUT_READS, &observer, err));
    if (self.out_of_memory) {
        return PLUMB_FAIL_MEMORY(err);
    }
    plumb_probed_fragment *fragments = history->fragments.items;
    for (size_t i = 0; i < history->fragments.count; i++) {
        if (!fragments[i].shown) {
            fragments[i].inputs = fragments[i].outputs = (plumb_readings){0};
        }
    }
    history->probe.fragments = fragments;
    history->probe.fragment_count = history->fragments.count;
    history->probe.winner = self.winner ? &fragments[self.winner - 1] : NULL;
    return PLUMB_OK;
}
