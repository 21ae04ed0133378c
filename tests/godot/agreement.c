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

studio open_studio(void)
{
    studio opened = {0};
    plumb_error err;
    cr_assert(plumb_registry_create(&opened.registry, &err) == PLUMB_OK &&
                  plumb_register_reference(opened.registry, &err) == PLUMB_OK &&
                  plumb_register_gdshader(opened.registry, &err) == PLUMB_OK &&
                  plumb_context_create(opened.registry, NULL, &opened.context, &err) == PLUMB_OK,
              "%s", err.message);
    return opened;
}

void close_studio(studio *opened)
{
    plumb_context_destroy(opened->context);
    plumb_registry_destroy(opened->registry);
}
