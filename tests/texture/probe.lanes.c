#include "texture/probe.h"

#include "plumbline/sampling.h"

enum {
    GROUPS = PROBE_LANES / PLUMB_LANES,
    // Long enough for plumb_sample_many to split it, and leave some over.
    MANY_GROUPS = 38,
};

static plumb_lookup lookup_of(const probe_lane *lanes)
{
    plumb_lookup lookup = {0};
    for (int i = 0; i < PLUMB_LANES; i++) {
        floatw *const at[] = {&lookup.at.x, &lookup.at.y, &lookup.at.z, &lookup.at.w};
        floatw *const dx[] = {&lookup.dx.x, &lookup.dx.y, &lookup.dx.z};
        floatw *const dy[] = {&lookup.dy.x, &lookup.dy.y, &lookup.dy.z};
        for (int axis = 0; axis < 3; axis++) {
            (*at[axis])[i] = lanes[i].at[axis];
            (*dx[axis])[i] = lanes[i].dx[axis];
            (*dy[axis])[i] = lanes[i].dy[axis];
        }
        lookup.at.w[i] = lanes[i].at[3];
        lookup.lod[i] = lanes[i].lod;
    }
    return lookup;
}

static vec4w sample_many(const plumb_sampler *sampler, const probe *lookups, int group)
{
    vec4w values[MANY_GROUPS];
    for (int i = 0; i < MANY_GROUPS; i++) {
        values[i] = lookup_of(&lookups->lanes[i % GROUPS * PLUMB_LANES]).at;
    }
    PLUMB_KERNEL(plumb_sample_many)(sampler, values, MANY_GROUPS, values);

    return values[lookups->copy % (MANY_GROUPS / GROUPS) * GROUPS + group];
}

static vec4w call_group(const plumb_sampler *sampler, const probe *lookups, int group)
{
    static const plumb_lod_mode modes[] = {PLUMB_LOD_IMPLICIT, PLUMB_LOD_BIASED, PLUMB_LOD_EXPLICIT,
                                           PLUMB_LOD_GRADIENTS};
    plumb_lookup lookup = lookup_of(&lookups->lanes[group * PLUMB_LANES]);
    const intw whole[4] = {to_intw(lookup.at.x), to_intw(lookup.at.y), to_intw(lookup.at.z),
                           to_intw(lookup.at.w)};
    vec4w out = {0};
    vec2w lod;
    switch (lookups->call) {
    case CALL_TEXTURE:
        return texturew(sampler, (vec2w){lookup.at.x, lookup.at.y});
    case CALL_TEXTURE_LOD:
        return texture_lodw(sampler, xyzw(lookup.at), lookup.lod);
    case CALL_MANY:
        return sample_many(sampler, lookups, group);
    case CALL_GATHER:
        PLUMB_KERNEL(plumb_sample_gather)(sampler, &lookup.at, lookups->channel, &out);
        return out;
    case CALL_QUERY_LOD:
        PLUMB_KERNEL(plumb_sample_query_lod)(sampler, &lookup.at, &lod);
        return (vec4w){.x = lod.x, .y = lod.y};
    case CALL_FETCH:
        PLUMB_KERNEL(plumb_sample_fetch)(sampler->texture, whole, &out);
        return out;
    default:
        lookup.mode = modes[lookups->call];
        PLUMB_KERNEL(plumb_sample)(sampler, &lookup, &out);
        return out;
    }
}

static void run(const plumb_sampler *sampler, probe *lookups)
{
    for (int group = 0; group < GROUPS; group++) {
        const vec4w value = call_group(sampler, lookups, group);
        for (int i = 0; i < PLUMB_LANES; i++) {
            const float out[4] = {value.x[i], value.y[i], value.z[i], value.w[i]};
            memcpy(lookups->lanes[group * PLUMB_LANES + i].out, out, sizeof out);
        }
    }
}

const probe_kernels PLUMB_KERNEL(sampler_under_test) = {run};
