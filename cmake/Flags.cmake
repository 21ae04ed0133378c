# What all code that computes a pixel must be built with; see docs/determinism.md.
add_library(plumb_exact INTERFACE)
target_compile_options(plumb_exact INTERFACE
  -ffp-contract=off -fno-fast-math -fno-math-errno -fno-tree-vectorize -fno-tree-slp-vectorize
  -fsigned-char)

add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  -Wdouble-promotion -Wformat=2 -Wundef -Wvla -Wstrict-prototypes -Wmissing-prototypes)
if(PLUMB_EMULATE_AVX512)
  add_compile_definitions(PLUMB_EMULATE_AVX512)
endif()
if(PLUMB_WERROR)
  add_compile_options(-Werror)
endif()
