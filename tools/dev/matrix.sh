# shellcheck shell=bash
# The determinism matrix: every configuration must draw the goldens exactly.

# The functions below run "${program[@]}", and call it $name.

# goldens ARGUMENT...
goldens() {
  local label="$name $*"
  row "$label" "${program[@]}" test golden "$@" --report "build/matrix/${label//[ \/]/_}"
}

# each_isa "ISA..." ARGUMENT...
each_isa() {
  local isa available
  available=$("${program[@]}" --version)
  for isa in $1; do
    if [[ "$available " == *" $isa "* ]]; then
      goldens --isa "$isa" "${@:2}"
    else
      skip "$name --isa $isa: this CPU lacks it"
    fi
  done
}

# native NAME CMAKE_ARGUMENT...: builds a variant, checks its code, and makes it the program.
native() {
  name=$1 program=("$VARIANTS/$1/plumbline")
  build_variant "$1" plumbline "${@:2}"
  row "$name machine code" check_machine_code "$VARIANTS/$1/libplumb.a"
}

emulated_aarch64() {
  local sysroot=$VARIANTS/aarch64-sysroot
  need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
  unpack "$sysroot" arm64 bookworm "${LIBRARY_PACKAGES[@]}"
  name=aarch64
  program=(qemu-aarch64 -L "$sysroot" "$VARIANTS/aarch64/plumbline")
  build_variant aarch64 plumbline --toolchain "$PWD/cmake/aarch64.toolchain.cmake" \
    -DCMAKE_SYSROOT="$PWD/$sysroot" -DCMAKE_C_FLAGS=-O2
  row "$name machine code" check_machine_code "$VARIANTS/aarch64/libplumb.a" aarch64-linux-gnu-
}

task_matrix() {
  need "${BUILD_PACKAGES[@]}" clang binutils
  local name program threads isas="baseline avx2 avx512"
  [[ $(uname -m) == x86_64 ]] || isas="baseline neon"
  rm -rf build/matrix

  # --originals draws each shot with its ports and again with their .gdshader files. A shard takes
  # shots in turn, so it has some of every folder.
  name=main-O2 program=(build/plumbline)
  build_main
  row "$name machine code" check_machine_code build/libplumb.a
  each_isa "$isas" --originals
  for threads in {1..9}; do
    goldens --threads "$threads"
  done

  # Here avx512 is 16 lanes in portable code, which runs on any CPU.
  native clang-O2-emulated -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-O2 -DPLUMB_EMULATE_AVX512=ON
  each_isa "$isas" --originals

  native gcc-O0 -DCMAKE_C_COMPILER=gcc -DCMAKE_C_FLAGS=-O0
  each_isa "$isas" --originals --shard 1/10

  native clang-O0 -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-O0
  each_isa "$isas" --originals --shard 2/10

  if [[ $(uname -m) == x86_64 ]]; then
    emulated_aarch64
    each_isa neon --originals --shard 4/10
    each_isa baseline --originals --shard 3/10
  fi

  tally
}
