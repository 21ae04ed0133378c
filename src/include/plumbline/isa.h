// Instruction sets. Every one gives the same pixels; they differ in speed alone.
#ifndef PLUMBLINE_ISA_H
#define PLUMBLINE_ISA_H

#include <stdbool.h>

typedef enum plumb_isa {
    PLUMB_ISA_BEST, // the widest that this CPU runs
    PLUMB_ISA_BASELINE,
    PLUMB_ISA_AVX2,
    PLUMB_ISA_AVX512,
    PLUMB_ISA_NEON,
    PLUMB_ISA_COUNT,
} plumb_isa;

// "best", "baseline", "avx2", "avx512" or "neon".
const char *plumb_isa_name(plumb_isa isa);

// Whether this build has kernels for `isa` and this CPU runs them.
bool plumb_isa_available(plumb_isa isa);

// What PLUMB_ISA_BEST stands for here.
plumb_isa plumb_isa_best(void);

// A *.lanes.c file defines `const TYPE PLUMB_KERNEL(name)` once for each instruction set. Plain
// code declares all of them with PLUMB_DECLARE_KERNELS and lists their addresses, indexed by
// plumb_isa, with PLUMB_KERNEL_TABLE.
#if defined(__x86_64__)
#define PLUMB_DECLARE_KERNELS(type, name)                                                          \
    extern const type name##_baseline, name##_avx2, name##_avx512
#define PLUMB_KERNEL_TABLE(name)                                                                   \
    {                                                                                              \
        [PLUMB_ISA_BASELINE] = &name##_baseline, [PLUMB_ISA_AVX2] = &name##_avx2,                  \
        [PLUMB_ISA_AVX512] = &name##_avx512                                                        \
    }
#elif defined(__aarch64__)
#define PLUMB_DECLARE_KERNELS(type, name) extern const type name##_baseline, name##_neon
#define PLUMB_KERNEL_TABLE(name)                                                                   \
    {                                                                                              \
        [PLUMB_ISA_BASELINE] = &name##_baseline, [PLUMB_ISA_NEON] = &name##_neon                   \
    }
#else
#define PLUMB_DECLARE_KERNELS(type, name) extern const type name##_baseline
#define PLUMB_KERNEL_TABLE(name)                                                                   \
    {                                                                                              \
        [PLUMB_ISA_BASELINE] = &name##_baseline                                                    \
    }
#endif

#endif
