#include "plumbline/isa.h"

const char *plumb_isa_name(plumb_isa isa)
{
    static const char *const names[PLUMB_ISA_COUNT] = {"best", "baseline", "avx2", "avx512",
                                                       "neon"};
    return (unsigned)isa < PLUMB_ISA_COUNT ? names[isa] : "unknown";
}

bool plumb_isa_available(plumb_isa isa)
{
#if defined(__x86_64__)
    if (isa == PLUMB_ISA_AVX2) {
        return __builtin_cpu_supports("avx2");
    }
    if (isa == PLUMB_ISA_AVX512) {
#ifdef PLUMB_EMULATE_AVX512
        return true;
#else
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#endif
    }
#elif defined(__aarch64__)
    if (isa == PLUMB_ISA_NEON) {
        return true;
    }
#endif
    return isa == PLUMB_ISA_BEST || isa == PLUMB_ISA_BASELINE;
}

plumb_isa plumb_isa_best(void)
{
    plumb_isa isa = PLUMB_ISA_COUNT - 1;
    while (!plumb_isa_available(isa)) {
        isa--;
    }
    return isa;
}
