// scorch.gdshader over lanes, with its names and its order of operations.
#include "decal/scorch.h"
#include "godot/canvas.h"
#include "plumbline/lane_maths.h"
#include "plumbline/mip_note.h"

enum {
    SMUDGES = PLUMB_SCORCH_SMUDGE_COUNT
};

PLUMB_INLINE intw texel_at(float coordinate, int size)
{
    return min_intw(to_intw(fractw(splatw(coordinate)) * (float)size), splat_intw(size - 1));
}

static plumb_scorch_smudge pick(const plumb_scorch_params *p, float stride, float third)
{
    const plumb_texture *texture = p->random_texture.texture;
    const plumb_texture_size size = plumb_texture_get_size(texture);
    const intw at[4] = {texel_at(p->seed, size.width), texel_at(p->seed * stride, size.height)};
    vec4w texel;
    PLUMB_KERNEL(plumb_sample_fetch)(texture, at, &texel);
    const floatw turn = (third + 1.4f * texel.y) * 2.0943951f;
    return (plumb_scorch_smudge){
        {texel.x[0], texel.y[0], texel.z[0]}, cosw(turn)[0], sinw(turn)[0]};
}

PLUMB_INLINE vec2w centered_of(const plumb_fragment *f)
{
    return (vec2w){f->uv.x * 2.0f - 1.0f, f->uv.y * 2.0f - 1.0f};
}

static void smudge(const plumb_batch *batch, plumb_fragment *fragments,
                   const plumb_scorch_smudge *picked, vec4w *out)
{
    const plumb_scorch_params *p = batch->params;
    const float scale = 0.75f + 0.5f * picked->random.x;
    const float offset = 0.45f + 0.1f * picked->random.z;
    const float cosine = picked->cosine, sine = picked->sine;
    for (int i = 0; i < batch->count; i++) {
        const vec2w centered = centered_of(&fragments[i]);
        const floatw across = centered.x * cosine - centered.y * sine;
        const floatw outward = centered.x * sine + centered.y * cosine;
        out[i] = flat_pointw(0.5f * across / scale + offset, 0.875f - 0.875f * outward / scale);
    }
    plumb_note_mip_levels(batch, fragments, &p->smudge_texture, out);
    PLUMB_KERNEL(plumb_sample_many)(&p->smudge_texture, out, batch->count, out);
}

static void sample_noise(const plumb_batch *batch, plumb_fragment *fragments,
                         const plumb_scorch_smudge *picks, vec4w *out)
{
    const plumb_scorch_params *p = batch->params;
    for (int i = 0; i < batch->count; i++) {
        out[i] = flat_pointw(fragments[i].uv.x + picks[0].random.z,
                             fragments[i].uv.y + picks[1].random.z);
    }
    plumb_note_mip_levels(batch, fragments, &p->noise_texture, out);
    PLUMB_KERNEL(plumb_sample_many)(&p->noise_texture, out, batch->count, out);
}

static plumb_status fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    const plumb_scorch_params *p = batch->params;
    plumb_scorch_smudge *picks = batch->scratch;
    if (batch->fresh) {
        picks[0] = pick(p, 5.618034f, 0);
        picks[1] = pick(p, 9.414214f, 1);
        picks[2] = pick(p, 13.732051f, 2);
    }
    const vec3w first = splat3w(picks[0].random);
    vec4w samples[SMUDGES][PLUMB_BATCH_GROUPS];
    vec4w noises[PLUMB_BATCH_GROUPS];
    for (int third = 0; third < SMUDGES; third++) {
        smudge(batch, fragments, &picks[third], samples[third]);
    }
    sample_noise(batch, fragments, picks, noises);
    // In two loops, which are short enough for the CPU to overlap their rounds.
    floatw doublings[PLUMB_BATCH_GROUPS];
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const vec2w centered = centered_of(f);
        const floatw radius = sqrtw(centered.x * centered.x + centered.y * centered.y);
        const floatw smudges = samples[0][i].x + samples[1][i].y + samples[2][i].z;
        const floatw noise = noises[i].x;
        const floatw blobs =
            smoothstepw(0.0f, 1.0f, 1.25f - radius / p->core_radius + 1.5f * (noise - 0.5f));
        const floatw rim = 1.0f - smoothstepw(p->rim_start, 0.95f, radius);
        const floatw soot = smudges * p->smudge_strength * (0.4f + 1.2f * noise) + blobs;
        doublings[i] = -3.5f * soot * rim;
        PLUMB_NOTE(batch, f, PLUMB_SCORCH_FIRST, first.x, first.y, first.z);
        PLUMB_NOTE(batch, f, PLUMB_SCORCH_SMUDGES, smudges);
        PLUMB_NOTE(batch, f, PLUMB_SCORCH_BLOBS, blobs);
        PLUMB_NOTE(batch, f, PLUMB_SCORCH_RIM, rim);
    }
    for (int i = 0; i < batch->count; i++) {
        plumb_fragment *f = &fragments[i];
        const floatw noise = noises[i].x;
        const floatw clean = exp2w(doublings[i]);
        const floatw scorch = 1.0f - clean;
        f->surface.albedo = mix3w(scale3w(splat3w(p->soot_color), 2.0f * noise),
                                  splat3w(p->singe_color), sqrtw(clean));
        f->surface.alpha = scorch;
        PLUMB_NOTE(batch, f, PLUMB_SCORCH_SCORCH, scorch);
    }
    return PLUMB_OK;
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_scorch_kernels) = {.vertex = plumb_canvas_vertex,
                                                                 .fragment = fragment};
