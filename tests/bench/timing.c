#include "bench/timing.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

double milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

spread spread_of(const double samples[BENCH_ROUNDS])
{
    double sorted[BENCH_ROUNDS];
    memcpy(sorted, samples, sizeof sorted);
    qsort(sorted, BENCH_ROUNDS, sizeof *sorted, compare);
    return (spread){sorted[0], sorted[BENCH_ROUNDS / 2], sorted[BENCH_ROUNDS - 1]};
}

spread spread_of_ratios(const double over[BENCH_ROUNDS], const double under[BENCH_ROUNDS])
{
    double ratios[BENCH_ROUNDS];
    for (int i = 0; i < BENCH_ROUNDS; i++) {
        ratios[i] = over[i] / under[i];
    }
    return spread_of(ratios);
}
