// Adds instructions, folding constants and sharing what is already computed.
#include "gdshader/ir/ir.h"
#include "gdshader/vm/program.h"

#include <stdarg.h>
#include <stdio.h>

void plumb_ir_fail(ir_function *ir, plumb_status status, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    plumb_error_set(ir->failure->err, "%s:%d: %s", ir->place->file, ir->place->line, cause);
    ir->failure->status = status;
    longjmp(ir->failure->jump, 1);
}

void *plumb_ir_need(ir_function *ir, void *allocation)
{
    if (!allocation) {
        ir->failure->status = PLUMB_FAIL_MEMORY(ir->failure->err);
        longjmp(ir->failure->jump, 1);
    }
    return allocation;
}

void plumb_ir_spend(ir_function *ir, size_t work)
{
    ir->work += work;
    const size_t room = ir->traced ? IR_TRACED_ROOM : 1;
    if (ir->work > room * IR_MAX_WORK || ir->code.count > room * IR_MAX_INSTRUCTIONS) {
        plumb_ir_fail(ir, PLUMB_ERROR_LIMIT,
                      "the shader is too large once its functions are inlined%s (the limit is %zu "
                      "instructions in a stage)",
                      ir->traced ? " and checked" : "", room * IR_MAX_INSTRUCTIONS);
    }
}

// A loop's variable starts as IR_PER_BATCH, and plumb_ir_finish raises it if it must.
static ir_rate first_rate(const ir_function *ir, ir_op op, uint32_t immediate, const ir_value *args)
{
    if (op == IR_CONSTANT) {
        return IR_PER_MATERIAL;
    }
    if (op == IR_INPUT || op == IR_LOAD || op == IR_STORE || !ir->optimise) {
        return IR_PER_LANE;
    }
    const bool stays = op == IR_OUTPUT || (op >= IR_IF && op != IR_RESULT) ||
                       (op == IR_UNIFORM && IR_ADDRESS_SPACE(immediate) == IR_LIGHT_SOURCE);
    ir_rate rate = stays ? IR_PER_BATCH : IR_PER_MATERIAL;
    const int deciding = op == IR_LOOP_TEST ? 1 : ir_arity(op);
    for (int i = 0; i < deciding; i++) {
        const ir_rate other = ir_at(ir, args[i])->rate;
        rate = other > rate ? other : rate;
    }
    return rate;
}

ir_value plumb_ir_add(ir_function *ir, ir_op op, uint32_t immediate, const ir_value *args)
{
    plumb_ir_spend(ir, 1);
    ir_instruction added = {.op = op, .immediate = immediate, .place = ir->place};
    added.rate = first_rate(ir, op, immediate, args);
    added.region = added.rate == IR_PER_MATERIAL ? 0 : ir->region;
    if (ir_arity(op) > 0) {
        added.args = IR_NEW(ir, ir_value, ir_arity(op));
        memcpy(added.args, args, ir_arity(op) * sizeof *args);
    }
    const ir_value value = (ir_value)ir->code.count;
    *IR_APPEND(ir, &ir->code) = added;

    if (op == IR_IF || op == IR_LOOP) {
        ir->region = value;
    } else if (op == IR_END_IF || op == IR_END_LOOP) {
        ir_at(ir, ir->region)->closed = true;
        ir->region = ir_at(ir, ir->region)->region;
    }
    return value;
}

// The entry that holds such an instruction, or the empty one where it belongs. IR_ZERO marks an
// empty entry, and is itself never looked up.
static ir_value *find_known(const ir_function *ir, ir_op op, uint32_t immediate,
                            const ir_value *args)
{
    const int arity = ir_arity(op);
    uint64_t hash = ((uint64_t)op << 32 | immediate) * 0x9e3779b97f4a7c15U;
    for (int i = 0; i < arity; i++) {
        hash = ((hash ^ hash >> 29) + args[i]) * 0x9e3779b97f4a7c15U;
    }
    for (size_t at = (size_t)((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 40);; at++) {
        ir_value *entry = &ir->known[at & (ir->known_capacity - 1)];
        const ir_instruction *other = ir_at(ir, *entry);
        if (*entry == IR_ZERO ||
            (other->op == op && other->immediate == immediate &&
             (arity == 0 || memcmp(other->args, args, arity * sizeof *args) == 0))) {
            return entry;
        }
    }
}

static void make_room_in_known(ir_function *ir)
{
    const ir_value *old = ir->known;
    const size_t old_capacity = ir->known_capacity;
    if (ir->code.count * 2 < old_capacity) {
        return;
    }
    while (ir->code.count * 2 >= ir->known_capacity) {
        ir->known_capacity = ir->known_capacity ? ir->known_capacity * 4 : 1024;
    }
    ir->known = IR_NEW(ir, ir_value, ir->known_capacity);
    for (size_t i = 0; old && i < old_capacity; i++) {
        if (old[i] != IR_ZERO) {
            const ir_instruction *moved = ir_at(ir, old[i]);
            *find_known(ir, moved->op, moved->immediate, moved->args) = old[i];
        }
    }
}

static bool fold(ir_function *ir, ir_op op, const ir_value *args, ir_value *out)
{
    if (op == IR_SELECT && ir_is_constant(ir, args[0])) {
        *out = args[args[0] == IR_ZERO ? 2 : 1];
        return true;
    }
    uint32_t words[IR_MAX_ARITHMETIC_ARITY] = {0};
    for (int i = 0; i < ir_arity(op); i++) {
        if (!ir_is_constant(ir, args[i])) {
            return false;
        }
        words[i] = ir_at(ir, args[i])->immediate;
    }
    *out = ir_word(ir, plumb_vm_kernels_baseline.evaluate(op, words));
    return true;
}

// What a closed region computed may have been skipped.
static bool is_available(const ir_function *ir, ir_value entry)
{
    return entry != IR_ZERO && !ir_at(ir, ir_at(ir, entry)->region)->closed;
}

static void put_in_order(ir_op op, ir_value *args)
{
    if (ir_commutes(op) && args[0] > args[1]) {
        const ir_value first = args[0];
        args[0] = args[1];
        args[1] = first;
    }
}

ir_value plumb_ir_pure(ir_function *ir, ir_op op, uint32_t immediate, const ir_value *args)
{
    ir->work++;
    ir_value value = IR_ZERO;
    if (op == IR_CONSTANT && immediate == 0) {
        return value;
    }
    if (ir_is_arithmetic(op) &&
        (fold(ir, op, args, &value) || (ir->optimise && plumb_ir_simplify(ir, op, args, &value)))) {
        return value;
    }
    ir_value ordered[2];
    if (ir_commutes(op)) {
        args = memcpy(ordered, args, sizeof ordered);
        put_in_order(op, ordered);
    }
    make_room_in_known(ir);
    ir_value *entry = find_known(ir, op, immediate, args);
    if (!is_available(ir, *entry) || !(ir->optimise || op == IR_CONSTANT)) {
        *entry = plumb_ir_add(ir, op, immediate, args);
        for (uint32_t i = 0; ir_is_texture(op) && i < IR_TEXTURE_RESULTS; i++) {
            plumb_ir_add(ir, IR_RESULT, i, entry);
        }
    }
    return *entry;
}

void plumb_ir_replace(ir_function *ir, ir_value *replacement)
{
    make_room_in_known(ir);
    memset(ir->known, 0, ir->known_capacity * sizeof *ir->known);
    for (ir_value value = 0; value < ir->code.count; value++) {
        ir_instruction *at = ir_at(ir, value);
        for (int i = 0; i < ir_arity(at->op); i++) {
            at->args[i] = replacement[at->args[i]];
        }
        at->closed = false;
        if (at->op == IR_END_IF || at->op == IR_END_LOOP) {
            ir_at(ir, at->region)->closed = true;
        }
        if (replacement[value] != value) {
            replacement[value] = replacement[replacement[value]];
        } else if (ir_is_arithmetic(at->op) && at->op != IR_COPY) {
            put_in_order(at->op, at->args);
            ir_value *entry = find_known(ir, at->op, at->immediate, at->args);
            replacement[value] = *entry = is_available(ir, *entry) ? *entry : value;
        }
    }
}

bool plumb_ir_are_constant(ir_function *ir, const ir_value *values, int count)
{
    int constants = 0;
    while (constants < count && ir_is_constant(ir, values[constants])) {
        constants++;
    }
    plumb_ir_spend(ir, constants / 8);
    return constants == count;
}

ir_address plumb_ir_table(ir_function *ir, const ir_value *constants, size_t count)
{
    plumb_ir_spend(ir, ir->tables.count + count / 8);
    const size_t start = ir->table_words.count;
    for (size_t i = 0; i < count; i++) {
        *IR_APPEND(ir, &ir->table_words) = ir_at(ir, constants[i])->immediate;
    }
    const uint32_t *words = ir->table_words.items;
    for (size_t i = 0; i < ir->tables.count; i++) {
        const ir_table *earlier = &ir->tables.items[i];
        if (earlier->count == count &&
            memcmp(words + earlier->start, words + start, count * sizeof *words) == 0) {
            ir->table_words.count = start;
            return IR_ADDRESS(IR_TABLES, earlier->start);
        }
    }
    plumb_ir_spend(ir, count);
    *IR_APPEND(ir, &ir->tables) = (ir_table){start, count};
    return IR_ADDRESS(IR_TABLES, start);
}

void plumb_ir_begin(ir_function *ir)
{
    plumb_ir_add(ir, IR_CONSTANT, 0, NULL);
    ir_word(ir, UINT32_MAX);
}
