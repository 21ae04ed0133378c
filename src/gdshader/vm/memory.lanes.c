// The steps that move values into and out of registers.
#include "gdshader/vm/machine.h"
#include "plumbline/lane_gathers.h"

static const uint32_t *words_at(const vm_machine *machine, ir_address address)
{
    return (const uint32_t *)machine->words[IR_ADDRESS_SPACE(address)] + IR_ADDRESS_INDEX(address);
}

// Whatever type it was stored as.
static uint32_t word_at(const void *address)
{
    uint32_t word;
    memcpy(&word, address, sizeof word);
    return word;
}

static vm_cursor lanes_at(const vm_machine *machine, ir_address address)
{
    const ir_space space = IR_ADDRESS_SPACE(address);
    return (vm_cursor){(char *)(machine->records[space] + IR_ADDRESS_INDEX(address)),
                       machine->record_size[space]};
}

static const uint32_t *fill(const vm_machine *machine, const uint32_t *step, uint32_t word)
{
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    const int groups = vm_groups(machine, step[VM_REGISTERS]);
#pragma GCC unroll 4
    for (int group = 0; group < groups; group++) {
        out[group] = (floatw)splat_uintw(word);
    }
    return step + VM_REGISTERS + 1;
}

VM_HANDLER(CONSTANT)
{
    return fill(machine, step, step[VM_IMMEDIATE]);
}

VM_HANDLER(UNIFORM)
{
    return fill(machine, step, word_at(words_at(machine, step[VM_IMMEDIATE])));
}

static bool is_same_everywhere(vm_cursor lanes, int groups)
{
    const int32_t first = (*(const intw *)lanes.at)[0];
    intw differences = {0};
#pragma GCC unroll 4
    for (int group = 0; group < groups; group++) {
        differences |= (intw)vm_read(&lanes) ^ first;
    }
    return allw(differences == 0);
}

PLUMB_INLINE intw read_index(vm_cursor *indices, intw last)
{
    return min_intw(max_intw((intw)vm_read(indices), splat_intw(0)), last);
}

VM_HANDLER(GATHER)
{
    const uint32_t *table = words_at(machine, step[VM_IMMEDIATE]);
    vm_cursor indices = vm_open(machine, step[VM_REGISTERS + 1]);
    const intw last = *(const intw *)vm_open(machine, step[VM_REGISTERS + 2]).at;
    const int groups = vm_groups(machine, step[VM_REGISTERS]);
    // Neighbouring pixels mostly want the same entry, and a gather is slow.
    if (is_same_everywhere(indices, groups)) {
        fill(machine, step, word_at(table + read_index(&indices, last)[0]));
    } else {
        floatw *out = vm_result(machine, step[VM_REGISTERS]);
        for (int group = 0; group < groups; group++) {
            out[group] = (floatw)gather_intw(table, read_index(&indices, last));
        }
    }
    return step + VM_REGISTERS + 1 + IR_ARITY_GATHER;
}

PLUMB_INLINE void copy_groups(vm_cursor to, vm_cursor from, int groups)
{
#pragma GCC unroll 4
    for (int group = 0; group < groups; group++) {
        *(floatw *)(to.at + group * to.stride) = vm_read(&from);
    }
}

VM_HANDLER(INPUT)
{
    copy_groups(vm_open(machine, step[VM_REGISTERS]), lanes_at(machine, step[VM_IMMEDIATE]),
                machine->groups);
    return step + VM_REGISTERS + 1;
}

VM_HANDLER(OUTPUT)
{
    copy_groups(lanes_at(machine, step[VM_IMMEDIATE]), vm_open(machine, step[VM_REGISTERS]),
                machine->groups);
    return step + VM_REGISTERS + 1;
}

// Each component of a large array is laid out as a wide register.
static floatw *local_at(const vm_machine *machine, ir_address address)
{
    return (floatw *)(machine->scratch + machine->stage->locals) +
           IR_ADDRESS_INDEX(address) * PLUMB_BATCH_GROUPS;
}

VM_HANDLER(LOAD)
{
    const floatw *array = local_at(machine, step[VM_IMMEDIATE]);
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    vm_cursor indices = vm_open(machine, step[VM_REGISTERS + 1]);
    const intw last = *(const intw *)vm_open(machine, step[VM_REGISTERS + 2]).at;
    // A word of a trace's marks is an array of one.
    if (last[0] == 0) {
        copy_groups((vm_cursor){(char *)out, sizeof *out},
                    (vm_cursor){(char *)array, sizeof *array}, machine->groups);
        return step + VM_REGISTERS + 1 + IR_ARITY_LOAD;
    }
    for (int group = 0; group < machine->groups; group++) {
        const intw index = read_index(&indices, last);
        if (allw(index == index[0])) {
            out[group] = array[index[0] * PLUMB_BATCH_GROUPS + group];
        } else {
            out[group] =
                (floatw)gather_intw(array + group, index * PLUMB_BATCH_LANES + lane_indexw());
        }
    }
    return step + VM_REGISTERS + 1 + IR_ARITY_LOAD;
}

VM_HANDLER(STORE)
{
    floatw *array = local_at(machine, step[VM_IMMEDIATE]);
    vm_cursor indices = vm_open(machine, step[VM_REGISTERS]);
    const intw last = *(const intw *)vm_open(machine, step[VM_REGISTERS + 1]).at;
    vm_cursor masks = vm_open(machine, step[VM_REGISTERS + 2]);
    vm_cursor values = vm_open(machine, step[VM_REGISTERS + 3]);
    if (last[0] == 0) {
        for (floatw *element = array, *end = array + machine->groups; element < end; element++) {
            *element = plumb_select((maskw)vm_read(&masks), vm_read(&values), *element);
        }
        return step + VM_REGISTERS + IR_ARITY_STORE;
    }
    for (int group = 0; group < machine->groups; group++) {
        const intw index = read_index(&indices, last);
        const floatw value = vm_read(&values);
        for (maskw left = (maskw)vm_read(&masks); anyw(left);) {
            const int32_t chosen = index[__builtin_ctz(mask_bitsw(left))];
            floatw *element = &array[chosen * PLUMB_BATCH_GROUPS + group];
            *element = plumb_select(left & (index == chosen), value, *element);
            left &= index != chosen;
        }
    }
    return step + VM_REGISTERS + IR_ARITY_STORE;
}
