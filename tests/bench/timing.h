#ifndef PLUMB_BENCH_TIMING_H
#define PLUMB_BENCH_TIMING_H

enum {
    BENCH_ROUNDS = 15
};

double milliseconds_now(void);

typedef struct spread {
    double least, median, most;
} spread;

spread spread_of(const double samples[BENCH_ROUNDS]);

// Of each round's own ratio, since the rounds take turns and share their noise.
spread spread_of_ratios(const double over[BENCH_ROUNDS], const double under[BENCH_ROUNDS]);

#endif
