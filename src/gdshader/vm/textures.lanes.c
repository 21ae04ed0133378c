// The steps that read textures.
#include "gdshader/vm/machine.h"
#include "plumbline/lane_latitude.h"

// One group's arguments, after the sampler and the mask.
typedef struct texture_call {
    ir_op op;
    uint32_t immediate;
    plumb_lookup lookup;
} texture_call;

static const vm_sampler *sampler_entry(const vm_machine *machine, uint32_t index)
{
    const vm_program *program = machine->program;
    return &program->samplers[index < program->sampler_count ? index : 0];
}

static vec4w size_lanes(plumb_texture_size size)
{
    return (vec4w){(floatw)splat_intw(size.width), (floatw)splat_intw(size.height),
                   (floatw)splat_intw(size.layers), (floatw)splat_intw(size.levels)};
}

static vec4w read_one_texel(const texture_call *call, const float color[4])
{
    switch (call->op) {
    case IR_TEXTURE_SIZE:
        return size_lanes((plumb_texture_size){1, 1, 1, 1});
    case IR_QUERY_LOD:
        return splat4w((plumb_vec4){0});
    case IR_SAMPLE_FOUR: {
        const float channel = color[call->immediate];
        return splat4w((plumb_vec4){channel, channel, channel, channel});
    }
    default:
        return splat4w((plumb_vec4){color[0], color[1], color[2], color[3]});
    }
}

static void read_texture(const vm_machine *machine, uint32_t index, const texture_call *call,
                         vec4w *out)
{
    const vm_sampler *entry = sampler_entry(machine, index);
    const plumb_sampler sampler =
        vm_find_sampler(entry, machine->words[IR_PARAMS], machine->words[IR_VIEW]);
    const vec4w *at = &call->lookup.at;
    if (!sampler.texture) {
        *out = read_one_texel(call, entry->color);
    } else if (call->op == IR_SAMPLE) {
        PLUMB_KERNEL(plumb_sample_within)(machine->latitude, &sampler, &call->lookup, out);
    } else if (call->op == IR_SAMPLE_FOUR) {
        const vec4w shifted =
            PLUMB_KERNEL(plumb_sample_shifted)(machine->latitude, sampler.texture, at);
        PLUMB_KERNEL(plumb_sample_gather)(&sampler, &shifted, (int)call->immediate, out);
    } else if (call->op == IR_FETCH) {
        const intw texel[4] = {(intw)at->x, (intw)at->y, (intw)at->z, (intw)at->w};
        PLUMB_KERNEL(plumb_sample_fetch)(sampler.texture, texel, out);
    } else if (call->op == IR_QUERY_LOD) {
        vec2w lod;
        PLUMB_KERNEL(plumb_sample_query_lod)(&sampler, at, &lod);
        *out = (vec4w){.x = lod.x, .y = lod.y};
    } else {
        *out = size_lanes(plumb_texture_get_size(sampler.texture));
    }
}

// Where lanes pick different samplers from an array, each is read for the whole group in turn.
static void read_textures(const vm_machine *machine, intw indices, const texture_call *call,
                          vec4w *out)
{
    read_texture(machine, indices[0], call, out);
    for (uint32_t left = mask_bitsw(indices != indices[0]); left != 0;) {
        const int32_t index = indices[__builtin_ctz(left)];
        const maskw wanted = indices == index;
        vec4w other;
        read_texture(machine, index, call, &other);
        *out = (vec4w){selectw(wanted, other.x, out->x), selectw(wanted, other.y, out->y),
                       selectw(wanted, other.z, out->z), selectw(wanted, other.w, out->w)};
        left &= ~mask_bitsw(wanted);
    }
}

PLUMB_INLINE floatw group_of(const vm_machine *machine, uint32_t word, int group)
{
    const vm_cursor cursor = vm_open(machine, word);
    return *(const floatw *)(cursor.at + group * cursor.stride);
}

PLUMB_INLINE vec3w three_of(const vm_machine *machine, const uint32_t *words, int group)
{
    return (vec3w){group_of(machine, words[0], group), group_of(machine, words[1], group),
                   group_of(machine, words[2], group)};
}

PLUMB_INLINE vec4w four_of(const vm_machine *machine, const uint32_t *words, int group)
{
    const vec3w first = three_of(machine, words, group);
    return (vec4w){first.x, first.y, first.z, group_of(machine, words[3], group)};
}

PLUMB_INLINE void read_lookup(const vm_machine *machine, const uint32_t *step, int group,
                              plumb_lookup *lookup)
{
    const uint32_t *words = step + VM_REGISTERS + IR_TEXTURE_RESULTS + 2;
    const ir_op op = step[VM_OP];
    lookup->mode = step[VM_IMMEDIATE];
    if (op != IR_TEXTURE_SIZE) {
        lookup->at = four_of(machine, words, group);
    }
    if (op == IR_SAMPLE && lookup->mode == PLUMB_LOD_GRADIENTS) {
        lookup->dx = three_of(machine, words + 5, group);
        lookup->dy = three_of(machine, words + 8, group);
    } else if (op == IR_SAMPLE) {
        lookup->lod = group_of(machine, words[4], group);
    }
}

PLUMB_INLINE void put_texel(const vm_machine *machine, const uint32_t *results, int group,
                            const vec4w *texel)
{
    vm_result(machine, results[0])[group] = texel->x;
    vm_result(machine, results[1])[group] = texel->y;
    vm_result(machine, results[2])[group] = texel->z;
    vm_result(machine, results[3])[group] = texel->w;
}

// The groups that need a step's results.
typedef struct group_list {
    int count, groups[PLUMB_BATCH_GROUPS];
} group_list;

// The usual case, filtering with one sampler, is quicker for all groups at once.
static bool sample_together(const vm_machine *machine, const uint32_t *step,
                            const group_list *needed)
{
    const uint32_t *args = step + VM_REGISTERS + IR_TEXTURE_RESULTS;
    if (step[VM_OP] != IR_SAMPLE || (args[0] & VM_PER_LANE) || varies_sampling(machine->latitude)) {
        return false;
    }
    const plumb_sampler sampler =
        vm_find_sampler(sampler_entry(machine, ((uintw)group_of(machine, args[0], 0))[0]),
                        machine->words[IR_PARAMS], machine->words[IR_VIEW]);
    if (!sampler.texture) {
        return false;
    }
    vec4w texels[PLUMB_BATCH_GROUPS];
    if (step[VM_IMMEDIATE] == PLUMB_LOD_IMPLICIT) {
        for (int i = 0; i < needed->count; i++) {
            texels[i] = four_of(machine, args + 2, needed->groups[i]);
        }
        PLUMB_KERNEL(plumb_sample_many)(&sampler, texels, needed->count, texels);
    } else {
        plumb_lookup lookups[PLUMB_BATCH_GROUPS];
        for (int i = 0; i < needed->count; i++) {
            read_lookup(machine, step, needed->groups[i], &lookups[i]);
        }
        PLUMB_KERNEL(plumb_sample_each)(&sampler, lookups, needed->count, texels);
    }
    for (int i = 0; i < needed->count; i++) {
        put_texel(machine, step + VM_REGISTERS, needed->groups[i], &texels[i]);
    }
    return true;
}

static void read_one_by_one(const vm_machine *machine, const uint32_t *step,
                            const group_list *needed)
{
    const uint32_t *args = step + VM_REGISTERS + IR_TEXTURE_RESULTS;
    texture_call call;
    call.op = step[VM_OP];
    call.immediate = step[VM_IMMEDIATE];
    for (int i = 0; i < needed->count; i++) {
        const int group = needed->groups[i];
        vec4w texel;
        read_lookup(machine, step, group, &call.lookup);
        read_textures(machine, (intw)group_of(machine, args[0], group), &call, &texel);
        put_texel(machine, step + VM_REGISTERS, group, &texel);
    }
}

static const uint32_t *run_texture_step(const vm_machine *machine, const uint32_t *step)
{
    const uint32_t *args = step + VM_REGISTERS + IR_TEXTURE_RESULTS;
    group_list needed;
    needed.count = 0;
    vm_cursor quads = vm_open(machine, args[1]);
    for (int group = 0; group < vm_groups(machine, step[VM_REGISTERS]); group++) {
        needed.groups[needed.count] = group;
        needed.count += anyw((maskw)vm_read(&quads));
    }
    if (needed.count > 0 && !sample_together(machine, step, &needed)) {
        read_one_by_one(machine, step, &needed);
    }
    return args + ir_arity(step[VM_OP]);
}

#define DEFINE(name, arity, cost)                                                                  \
    VM_HANDLER(name)                                                                               \
    {                                                                                              \
        return run_texture_step(machine, step);                                                    \
    }

IR_TEXTURE_OPS(DEFINE)
