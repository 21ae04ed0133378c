#include "plumbline/maths.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    TRIALS = 4096
};

// The count is binomial with a standard deviation of 32, so 160 is five of them.
Test(random, each_input_bit_flips_each_output_bit_half_the_time)
{
    for (int input = 0; input < 64; input++) {
        const uint64_t flip = (uint64_t)1 << input;
        int flips[32] = {0};
        for (uint32_t i = 0; i < TRIALS; i++) {
            const uint32_t seed = i * 7919;
            const uint32_t changed =
                plumb_hash(seed, i) ^ plumb_hash(seed ^ (uint32_t)(flip >> 32), i ^ (uint32_t)flip);
            for (int output = 0; output < 32; output++) {
                flips[output] += (int)(changed >> output & 1);
            }
        }
        for (int output = 0; output < 32; output++) {
            cr_expect_lt(abs(flips[output] - TRIALS / 2), 160, "bit %d to bit %d", input, output);
        }
    }
}

Test(random, successive_numbers_fill_the_unit_square_evenly)
{
    int cells[16] = {0};
    for (uint32_t i = 0; i < 16 * 1024; i++) {
        const float x = plumb_random(0, 2 * i);
        const float y = plumb_random(0, 2 * i + 1);
        cr_assert(x >= 0 && x < 1 && y >= 0 && y < 1);
        cells[4 * (int)(4 * y) + (int)(4 * x)]++;
    }
    for (int i = 0; i < 16; i++) {
        cr_expect_lt(abs(cells[i] - 1024), 160);
    }
}
