// Runs programs: control flow, the step limit, and the stages that the rasterizer calls.
#include "gdshader/vm/machine.h"

static intw *lane_steps(const vm_machine *machine)
{
    return (intw *)(machine->scratch + machine->stage->counters);
}

static intw *lane_steps_before(const vm_machine *machine, int loop)
{
    return lane_steps(machine) + (1 + loop) * PLUMB_BATCH_GROUPS;
}

// The innermost running loop in which the first lane past the limit has taken most of its steps.
static const vm_loop *blame(const vm_machine *machine, int loop)
{
    int group = 0;
    while (!anyw(lane_steps(machine)[group] > machine->step_limit)) {
        group++;
    }
    const int lane = __builtin_ctz(mask_bitsw(lane_steps(machine)[group] > machine->step_limit));
    const vm_loop *loops = machine->stage->loops;
    while (loops[loop].outer >= 0 &&
           lane_steps_before(machine, loop)[group][lane] > machine->step_limit / 2) {
        loop = loops[loop].outer;
    }
    return &loops[loop];
}

PLUMB_INLINE bool any_lane_of(const vm_machine *machine, uint32_t word)
{
    vm_cursor mask = vm_open(machine, word);
    for (int left = vm_groups(machine, word); left > 0; left--) {
        if (anyw((maskw)vm_read(&mask))) {
            return true;
        }
    }
    return false;
}

VM_HANDLER(IF)
{
    return any_lane_of(machine, step[VM_REGISTERS]) ? step + VM_REGISTERS + IR_ARITY_IF
                                                    : step + step[VM_IMMEDIATE];
}

VM_HANDLER(SCATTER)
{
    machine->scatters = any_lane_of(machine, step[VM_REGISTERS]);
    return machine->scatters ? NULL : step + VM_REGISTERS + IR_ARITY_SCATTER;
}

VM_HANDLER(LOOP)
{
    if (!machine->counts_lanes) {
        return step + VM_REGISTERS;
    }
    intw *before = lane_steps_before(machine, (int)step[VM_IMMEDIATE]);
    const intw *steps = lane_steps(machine);
    PLUMB_UNROLL
    for (int group = 0; group < PLUMB_BATCH_GROUPS; group++) {
        before[group] = steps[group];
    }
    return step + VM_REGISTERS;
}

// No lane has taken more steps than the batch has, so far below the limit no lane need count.
static bool must_count_lanes(const vm_machine *machine)
{
    return machine->batch_steps > (uint32_t)machine->step_limit / 8;
}

// Each lane counts its own steps, so that no other lane has a say in whether it meets the limit.
static bool count_round(vm_machine *machine, const uint32_t *step)
{
    const int index = (int)step[VM_IMMEDIATE];
    vm_cursor go = vm_open(machine, step[VM_REGISTERS + 1]);
    vm_cursor needed = vm_open(machine, step[VM_REGISTERS + 2]);
    intw *steps = lane_steps(machine);
    const intw cost = splat_intw((int32_t)machine->stage->loops[index].cost);
    intw most_taken = {0};
    for (int group = 0, groups = machine->groups; group < groups; group++) {
        steps[group] += (maskw)vm_read(&go) & (maskw)vm_read(&needed) & cost;
        most_taken = max_intw(most_taken, steps[group]);
    }
    if (anyw(most_taken > machine->step_limit)) {
        machine->endless = blame(machine, index);
    }
    return !machine->endless;
}

// Writes the test's result, and returns whether any lane goes on.
static bool test_each_lane(const vm_machine *machine, const uint32_t *step)
{
    floatw *out = vm_result(machine, step[VM_REGISTERS]);
    vm_cursor go = vm_open(machine, step[VM_REGISTERS + 1]);
    vm_cursor needed = vm_open(machine, step[VM_REGISTERS + 2]);
    maskw any_going = {0};
#pragma GCC unroll 4
    for (int group = 0, groups = machine->groups; group < groups; group++) {
        const maskw wants = (maskw)vm_read(&go);
        const maskw going = wants & (maskw)vm_read(&needed);
        out[group] = (floatw)(wants & vm_quad_any(going));
        any_going |= going;
    }
    return anyw(any_going);
}

VM_HANDLER(LOOP_TEST)
{
    const vm_loop *loop = &machine->stage->loops[step[VM_IMMEDIATE]];
    machine->batch_steps += machine->counts_lanes ? 0 : loop->cost;
    if (machine->counts_lanes ? !count_round(machine, step) : must_count_lanes(machine)) {
        return NULL;
    }
    const bool goes_on = step[VM_REGISTERS] & VM_PER_LANE
                             ? test_each_lane(machine, step)
                             : any_lane_of(machine, step[VM_REGISTERS + 1]) &&
                                   any_lane_of(machine, step[VM_REGISTERS + 2]);
    return goes_on ? step + VM_REGISTERS + 1 + IR_ARITY_LOOP_TEST : machine->steps + loop->end;
}

VM_HANDLER(END_LOOP)
{
    return machine->steps + machine->stage->loops[step[VM_IMMEDIATE]].top;
}

VM_HANDLER(NATIVE)
{
    const char *code = machine->program->machine_code + step[VM_IMMEDIATE];
    vm_run *run = NULL;
    memcpy((void *)&run, (const void *)&code, sizeof run);
    run(machine->scratch, machine->scratch + machine->groups * sizeof(floatw),
        machine->records[IR_RECORD], machine->record_size[IR_RECORD],
        machine->records[IR_LIGHT_SAMPLE], machine->record_size[IR_LIGHT_SAMPLE]);
    return step + step[VM_REGISTERS];
}

VM_HANDLER(STOP)
{
    (void)machine;
    (void)step;
    return NULL;
}

#define HANDLER_ADDRESS(name, arity, cost) PLUMB_KERNEL(plumb_vm_##name),

vm_handler *const PLUMB_KERNEL(plumb_vm_handlers)[] = {IR_MACHINE_OPS(HANDLER_ADDRESS)};

static void run_steps(vm_machine *machine, const uint32_t *step)
{
    if (machine->latitude) {
        PLUMB_KERNEL(plumb_vm_run_within_latitude)(machine, step);
        return;
    }
    while (step) {
        step = PLUMB_KERNEL(plumb_vm_handlers)[step[VM_OP]](machine, step);
    }
}

static void choose_stage(vm_machine *machine, gd_stage stage)
{
    machine->stage = &machine->program->stages[stage];
    // Wider lanes are as quick interpreted, and narrower ones are for CPUs that lack AVX2.
    const bool native = PLUMB_LANES == 8 && machine->program->machine_code && !machine->latitude;
    machine->steps = native ? machine->stage->native_steps : machine->stage->steps;
    machine->words[IR_TABLES] = machine->stage->tables;
}

static void run_hoisted(vm_machine *machine, gd_stage stage)
{
    choose_stage(machine, stage);
    run_steps(machine, machine->steps);
}

static double pixels_of(const plumb_view *view)
{
    return (double)view->viewport_size.x * (double)view->viewport_size.y;
}

static int32_t step_limit_of(const plumb_view *view, gd_stage stage)
{
    const double pixels = pixels_of(view), covered = view->loop_shares.fragments;
    double shares = covered > pixels ? covered : pixels;
    shares *= stage == GD_STAGE_LIGHT ? view->loop_shares.lights : 1;
    shares = stage == GD_STAGE_VERTEX ? view->loop_shares.vertices : shares;
    return shares * VM_STEP_LIMIT > VM_FRAME_STEP_LIMIT ? (int32_t)(VM_FRAME_STEP_LIMIT / shares)
                                                        : VM_STEP_LIMIT;
}

static void explain_share(const plumb_view *view, gd_stage stage, plumb_error *err)
{
    const char *pass = view->in_shadow_pass ? "shadow map" : "frame";
    if (stage == GD_STAGE_VERTEX) {
        plumb_error_set(err, "%s, a vertex's share of the limit for a %s of %.0f vertices",
                        err->message, pass, view->loop_shares.vertices);
        return;
    }
    plumb_error_set(err, "%s, a pixel's share of the limit for a %s of %dx%d", err->message, pass,
                    (int)view->viewport_size.x, (int)view->viewport_size.y);
    if (view->loop_shares.fragments > pixels_of(view)) {
        plumb_error_set(err, "%s, in which surfaces with loops may cover %.0f pixels", err->message,
                        view->loop_shares.fragments);
    }
    if (stage == GD_STAGE_LIGHT && view->loop_shares.lights > 1) {
        plumb_error_set(err, "%s, with %d lights that may overlap", err->message,
                        view->loop_shares.lights);
    }
}

static plumb_status fail_endless(const vm_machine *machine, gd_stage stage, plumb_error *err)
{
    plumb_error_set(err, "%s:%d: this loop has not ended after %d steps",
                    machine->endless->place.file, machine->endless->place.line,
                    machine->step_limit);
    if (err && machine->step_limit < VM_STEP_LIMIT) {
        explain_share(machine->words[IR_VIEW], stage, err);
    }
    return PLUMB_ERROR_LIMIT;
}

static plumb_status run_body(vm_machine *machine, gd_stage stage, plumb_error *err)
{
    choose_stage(machine, stage);
    const bool loops = machine->stage->loop_count > 0;
    if (loops) {
        machine->step_limit = step_limit_of(machine->words[IR_VIEW], stage);
        machine->counts_lanes = false;
        machine->batch_steps = 0;
    }
    run_steps(machine, machine->steps + machine->stage->body);
    // Outputs come after all loops, so a run that a loop stops can start again.
    if (loops && must_count_lanes(machine)) {
        memset(lane_steps(machine), 0, VM_LANE_REGISTER_BYTES);
        machine->counts_lanes = true;
        run_steps(machine, machine->steps + machine->stage->body);
    }
    if (machine->endless) {
        return fail_endless(machine, stage, err);
    }
    if (machine->scatters) {
        return PLUMB_FAIL(
            err, PLUMB_ERROR_UNSUPPORTED,
            "%s:%d: subsurface scattering is not supported, and SSS_STRENGTH is not 0",
            machine->stage->scatter.file, machine->stage->scatter.line);
    }
    return PLUMB_OK;
}

// Field by field: clearing the whole machine would take as long as a short shader.
static void start_machine(vm_machine *machine, const plumb_batch *batch, void *records,
                          size_t record_size)
{
    machine->scratch = batch->scratch;
    machine->groups = batch->count;
    machine->program = batch->prepared->data;
    machine->words[IR_PARAMS] = batch->params;
    machine->words[IR_VIEW] = batch->view;
    machine->words[IR_PLACEMENT] = batch->placement;
    machine->records[IR_RECORD] = records;
    machine->record_size[IR_RECORD] = record_size;
    machine->records[IR_LIGHT_SAMPLE] = NULL;
    machine->record_size[IR_LIGHT_SAMPLE] = sizeof(plumb_light_sample);
    machine->endless = NULL;
    machine->scatters = false;
    machine->latitude = batch->view->latitude;
}

static plumb_status run_vertex(const plumb_batch *batch, plumb_vertex *vertices)
{
    vm_machine machine;
    start_machine(&machine, batch, vertices, sizeof *vertices);
    if (batch->fresh) {
        run_hoisted(&machine, GD_STAGE_VERTEX);
    }
    return run_body(&machine, GD_STAGE_VERTEX, batch->err);
}

static plumb_status run_fragment(const plumb_batch *batch, plumb_fragment *fragments)
{
    vm_machine machine;
    start_machine(&machine, batch, fragments, sizeof *fragments);
    if (batch->fresh) {
        run_hoisted(&machine, GD_STAGE_FRAGMENT);
        // It may be that no light reaches this batch, but one reaches the next.
        run_hoisted(&machine, GD_STAGE_LIGHT);
    }
    return run_body(&machine, GD_STAGE_FRAGMENT, batch->err);
}

static plumb_status run_light(const plumb_batch *batch, const plumb_light_source *source,
                              plumb_fragment *fragments, plumb_light_sample *samples)
{
    const vm_light_source words = {source->light_color, source->specular_amount,
                                   source->light_is_directional ? UINT32_MAX : 0};
    vm_machine machine;
    start_machine(&machine, batch, fragments, sizeof *fragments);
    machine.words[IR_LIGHT_SOURCE] = &words;
    machine.records[IR_LIGHT_SAMPLE] = (floatw *)samples;
    return run_body(&machine, GD_STAGE_LIGHT, batch->err);
}

const plumb_shader_kernels PLUMB_KERNEL(plumb_vm_stages) = {run_vertex, run_fragment, run_light};

static uint32_t evaluate(ir_op op, const uint32_t args[IR_MAX_ARITHMETIC_ARITY])
{
    uintw registers[IR_MAX_ARITHMETIC_ARITY];
    uint32_t step[VM_REGISTERS + 1 + IR_MAX_ARITHMETIC_ARITY] = {[VM_OP] = op};
    for (uint32_t i = 0; i < IR_MAX_ARITHMETIC_ARITY; i++) {
        registers[i] = splat_uintw(args[i]);
        step[VM_REGISTERS + 1 + i] = i * (uint32_t)sizeof(uintw);
    }
    vm_machine machine = {.scratch = (char *)registers};
    PLUMB_KERNEL(plumb_vm_handlers)[op](&machine, step);
    return registers[0][0];
}

const vm_kernels PLUMB_KERNEL(plumb_vm_kernels) = {evaluate};
