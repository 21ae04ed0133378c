#include "texture/probe.h"

#include "support/isas.h"

#include <criterion/criterion.h>
#include <math.h>

static const probe_kernels *const kernels[PLUMB_ISA_COUNT] = PLUMB_KERNEL_TABLE(sampler_under_test);

static bool is_same(float a, float b)
{
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

void run_probe(const plumb_sampler *sampler, probe *lookups)
{
    kernels[PLUMB_ISA_BASELINE]->run(sampler, lookups);
    FOR_EACH_ISA(isa)
    {
        probe again = *lookups;
        kernels[isa]->run(sampler, &again);
        for (int i = 0; i < 4 * PROBE_LANES; i++) {
            if (!is_same(again.lanes[i / 4].out[i % 4], lookups->lanes[i / 4].out[i % 4])) {
                cr_assert_fail("%s differs in call %d", plumb_isa_name(isa), lookups->call);
            }
        }
    }
}

probe_lane probe_one(const plumb_sampler *sampler, probe_call call, probe_lane lane)
{
    probe lookups = {.call = call};
    for (int i = 0; i < PROBE_LANES; i++) {
        lookups.lanes[i] = lane;
    }
    run_probe(sampler, &lookups);
    return lookups.lanes[0];
}

plumb_texture *make_texture(plumb_texture_size size, plumb_pixel_format format, const void *pixels,
                            plumb_texture_options options)
{
    static const int pixel_bytes[] = {
        [PLUMB_RGBA8] = 4, [PLUMB_RGBA16] = 8, [PLUMB_RGBA_FLOAT] = 16};
    plumb_image images[12];
    const plumb_image *layers[PLUMB_COUNT(images)];
    cr_assert_leq(size.layers, (int)PLUMB_COUNT(images));
    for (int i = 0; i < size.layers; i++) {
        char *first = (char *)pixels + i * size.width * size.height * pixel_bytes[format];
        images[i] = (plumb_image){size.width, size.height, format, first};
        layers[i] = &images[i];
    }
    plumb_texture *texture;
    plumb_error err;
    cr_assert_eq(plumb_texture_create(layers, size.layers, &options, &texture, &err), PLUMB_OK,
                 "%s", err.message);
    return texture;
}
