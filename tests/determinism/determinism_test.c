#include "determinism/random_scene.h"
#include "plumbline/compare.h"
#include "support/isas.h"
#include "support/program.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <fenv.h>
#include <stdlib.h>

static const plumb_context_options plainest = {.threads = 1, .isa = PLUMB_ISA_BASELINE};
static const plumb_context_options threaded = {.threads = 3};

static plumb_image *draw_reference(const char *scene)
{
    plumb_image *image = draw_scene_text(scene, plainest);
    cr_assert(!plumb_compare_is_blank(image));
    return image;
}

static size_t changed_pixels(const plumb_image *reference, const char *scene,
                             plumb_context_options options)
{
    plumb_image *image = draw_scene_text(scene, options);
    const size_t count = plumb_compare_images(reference, image).pixels;
    plumb_image_destroy(image);
    return count;
}

Test(determinism, the_instruction_set_never_changes_a_pixel)
{
    for (uint32_t seed = 0; seed < 4; seed++) {
        const char *scene = random_scene(seed);
        plumb_image *reference = draw_reference(scene);
        for (plumb_isa isa = next_available_isa(plainest.isa); isa < PLUMB_ISA_COUNT;
             isa = next_available_isa(isa)) {
            cr_expect(changed_pixels(reference, scene, (plumb_context_options){.isa = isa}) == 0,
                      "seed %u, %s", seed, plumb_isa_name(isa));
        }
        plumb_image_destroy(reference);
    }
}

Test(determinism, the_thread_count_never_changes_a_pixel)
{
    for (uint32_t seed = 4; seed < 6; seed++) {
        const char *scene = random_scene(seed);
        plumb_image *reference = draw_reference(scene);
        for (int threads = 2 + (int)seed % 2; threads <= 9; threads += 2) {
            cr_expect(
                changed_pixels(reference, scene, (plumb_context_options){.threads = threads}) == 0,
                "seed %u, %d threads", seed, threads);
        }
        plumb_image_destroy(reference);
    }
}

Test(determinism, the_callers_rounding_mode_is_ignored_and_kept)
{
    const char *scene = random_scene(6);
    plumb_image *reference = draw_reference(scene);
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < PLUMB_COUNT(modes); i++) {
        cr_assert(fesetround(modes[i]) == 0);
        cr_expect(changed_pixels(reference, scene, threaded) == 0, "mode %zu", i);
        cr_expect(fegetround() == modes[i]);
    }
    fesetround(FE_TONEAREST);
    plumb_image_destroy(reference);
}

static void flush_denormals(void)
{
#if defined(__x86_64__)
    const unsigned flush_to_zero = 0x8000, denormals_are_zero = 0x40;
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | flush_to_zero | denormals_are_zero);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
#else
    cr_skip_test("no known way to flush denormals on this architecture");
#endif
}

static bool denormals_are_flushed(void)
{
    volatile float tiny = 1e-40f;
    return tiny * 2.0f == 0.0f;
}

Test(determinism, the_callers_flush_to_zero_is_ignored_and_kept)
{
    const char *scene = random_scene(7);
    plumb_image *reference = draw_reference(scene);
    flush_denormals();
    cr_assert(denormals_are_flushed());
    cr_expect(changed_pixels(reference, scene, threaded) == 0);
    cr_expect(denormals_are_flushed());
    plumb_image_destroy(reference);
}

Test(determinism, the_callers_locale_is_ignored_and_kept)
{
    const char *scene = random_scene(8);
    plumb_image *reference = draw_reference(scene);
    use_decimal_commas();
    cr_expect(changed_pixels(reference, scene, threaded) == 0);
    cr_expect_str_eq(format_text("%.1f", 0.5), "0,5");
    plumb_image_destroy(reference);
}
