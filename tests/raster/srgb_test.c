#include "raster/srgb_table.h"
#include "support/pixels.h"

#include <criterion/criterion.h>
#include <math.h>

Test(srgb_table, gives_the_nearest_level)
{
    plumb_srgb_table table;
    plumb_srgb_table_init(&table);
    double worst = 0;
    for (int32_t bits = 0x38000000; bits <= 0x3f800000; bits += 37) {
        const floatw linear = (floatw)splat_intw(bits);
        const double exact = 255 * encode_srgb(linear[0]);
        worst = fmax(worst, fabs(plumb_srgb_levelw(&table, linear)[0] - exact));
    }
    cr_expect_lt(worst, 0.5001);
}

Test(srgb_table, clamps_and_turns_nan_black)
{
    plumb_srgb_table table;
    plumb_srgb_table_init(&table);
    const intw levels = plumb_srgb_levelw(&table, (floatw){-1, NAN, 1, INFINITY});
    cr_expect(levels[0] == 0 && levels[1] == 0 && levels[2] == 255 && levels[3] == 255);
}
