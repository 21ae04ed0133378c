#include "bench/verdict.h"

#include "base/process.h"
#include "bench/timing.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define SUITE PLUMB_PROGRAM "-bench-suite"

// Returns the exit status, or -1.
static int run_command(const char *command)
{
    const char *arguments[] = {PLUMB_PROGRAM, command, SUITE, NULL};
    int status = -1;
    plumb_process_run(&(plumb_process){.arguments = arguments}, &status, NULL);
    return status;
}

static plumb_status write_replaced(plumb_arena *arena, const char *from, const char *old,
                                   const char *new, const char *to, plumb_error *err)
{
    plumb_bytes text;
    PLUMB_TRY(plumb_file_read_text(arena, from, &text, err));
    const char *at = strstr(text.data, old);
    if (!at) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s: no longer holds %s", from, old);
    }
    const char *changed = plumb_arena_format(arena, "%.*s%s%s", (int)(at - text.data), text.data,
                                             new, at + strlen(old));
    return changed ? plumb_file_write(to, changed, strlen(changed), err) : PLUMB_FAIL_MEMORY(err);
}

static plumb_status save_shader(plumb_arena *arena, double wear_mid, plumb_error *err)
{
    char number[32];
    snprintf(number, sizeof number, "= %.2f;", wear_mid);
    return write_replaced(arena, PLUMB_SOURCE_DIR "/ref/building/building.gdshaderinc", "= 0.42;",
                          number, SUITE "/building.gdshaderinc", err);
}

static plumb_status time_rounds(plumb_arena *arena, double *times, plumb_error *err)
{
    mkdir(SUITE, 0777);
    PLUMB_TRY(write_replaced(
        arena, PLUMB_SOURCE_DIR "/tests/bench/room.scene.json", "\"building\", \"params\": {",
        "\"building.gdshader\", \"params\": {\"patterns\": \"building_patterns\", ",
        SUITE "/room.scene.json", err));
    PLUMB_TRY(write_replaced(arena, PLUMB_SOURCE_DIR "/ref/building/building.gdshader", "spatial",
                             "spatial", SUITE "/building.gdshader", err));
    PLUMB_TRY(save_shader(arena, 0.42, err));
    bool as_expected = run_command("approve") == 0;
    for (int round = 0; round < BENCH_ROUNDS && as_expected; round++) {
        PLUMB_TRY(save_shader(arena, 0.43 + 0.01 * round, err));
        const double start = milliseconds_now();
        as_expected = run_command("test") == 1;
        times[round] = milliseconds_now() - start;
    }
    return as_expected
               ? PLUMB_OK
               : PLUMB_FAIL(err, PLUMB_ERROR_INPUT, SUITE ": the edit did not fail its test");
}

plumb_status time_verdict(plumb_error *err)
{
    plumb_arena arena = {0};
    double times[BENCH_ROUNDS];
    const plumb_status status = time_rounds(&arena, times, err);
    plumb_arena_free(&arena);
    if (status == PLUMB_OK) {
        const spread time = spread_of(times);
        printf("%-10s %7.1f ms   (%.1f to %.1f) from a saved edit, 480x270\n", "verdict",
               time.median, time.least, time.most);
    }
    return status;
}
