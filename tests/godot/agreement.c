#include "godot/agreement.h"

#include <criterion/criterion.h>
#include <stdlib.h>

agreement measure_agreement(const plumb_image *a, const plumb_image *b)
{
    cr_assert(a->width == b->width && a->height == b->height);
    cr_assert(a->format == PLUMB_RGBA8 && b->format == PLUMB_RGBA8);
    const uint8_t *left = a->pixels;
    const uint8_t *right = b->pixels;
    const int count = a->width * a->height;
    agreement result = {0};
    for (int pixel = 0; pixel < count; pixel++, left += 4, right += 4) {
        int worst = 0;
        for (int channel = 0; channel < 3; channel++) {
            const int error = abs(left[channel] - right[channel]);
            result.mean += error;
            worst = error > worst ? error : worst;
        }
        result.close += worst <= 2;
        result.max = worst > result.max ? worst : result.max;
    }
    result.close /= count;
    result.mean /= 3.0 * count;
    return result;
}
