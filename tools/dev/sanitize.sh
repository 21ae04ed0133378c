# shellcheck shell=bash
# The tests and the fuzzer, under sanitizers.

# A sanitizer's usual status, 1, is also the program's "different", and Criterion overlooks the
# status of a test that leaks. Aborting shows both.
export ASAN_OPTIONS=abort_on_error=1:allocator_may_return_null=1
export UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1
export TSAN_OPTIONS=abort_on_error=1:halt_on_error=1

# build_sanitized NAME TARGET FLAG...
build_sanitized() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang libclang-rt-dev llvm
  # Kernels that this CPU cannot run only have to link.
  local unused=
  grep -qw avx512f /proc/cpuinfo || unused='-O0;-g0;-fno-sanitize=all;-Qunused-arguments'
  build_variant "$1" "$2" -DCMAKE_C_COMPILER=clang -DPLUMB_TESTS=ON -DPLUMB_MORE_AVX512_FLAGS="$unused" \
    -DCMAKE_C_FLAGS="-O1 -gline-tables-only -fno-omit-frame-pointer ${*:3}"
}

# One build serves the tests and the fuzzer.
build_for_addresses() {
  build_sanitized sanitize "$1" '-fsanitize=address,undefined,fuzzer-no-link' -fno-sanitize-recover=all \
    "-fsanitize-coverage-allowlist=$PWD/tests/fuzz/guided.txt"
}

task_sanitize() {
  build_for_addresses all
  run_tests "$VARIANTS/sanitize" -LE audit "$@"
}

# For each parser: the names of the project's own files that the search starts from.
declare -A FUZZ_SEEDS=(
  [scene.json]='.*\.scene\.json' [model.gltf]='.*\.gl(tf|b)' [shader.gdshader]='.*\.gdshader'
  [material.tres]='.*\.tres' [house.json]='.*\.house\.json' [mesh.pmesh]='.*\.pmesh'
)

# fuzz_one FILE LIBFUZZER_ARGUMENT...: inputs are written as FILE, among the files that scenes name.
fuzz_one() {
  local file=$1 keep=$PWD/$VARIANTS/fuzz/${1%.*} stage scene status=0
  stage=$(mktemp -d)
  mkdir -p "$keep/corpus" "$stage/seeds" "$stage/files"
  find golden tests examples ref -type f -size -16k -regextype posix-extended -regex "${FUZZ_SEEDS[$file]}" \
    ! -path 'tests/bench/*' -exec cp --backup=numbered -t "$stage/seeds" {} +
  find golden tests/godot/truth tests/tres -type f ! -name '*.go*.png' ! -name '*.scene.json' \
    -exec cp -nt "$stage/files" {} +
  scene=$stage/files/$file
  if [[ -e tests/fuzz/${file%.*}.json ]]; then
    scene=$stage/files/around.json
    cp "tests/fuzz/${file%.*}.json" "$scene"
  fi
  PLUMB_FUZZ_FILE=$stage/files/$file PLUMB_FUZZ_SCENE=$scene "$VARIANTS/sanitize/tests/plumbline_fuzz" \
    -max_len=16384 -timeout=60 -rss_limit_mb=4096 -artifact_prefix="$keep/" "${@:2}" \
    "$keep/corpus" "$stage/seeds" || status=$?
  rm -rf "$stage"
  return "$status"
}

# task_fuzz [SECONDS [FILE]...]: with no time, a short run from a fixed seed.
task_fuzz() {
  build_for_addresses plumbline_fuzz
  local files=("${@:2}") limits=(-max_total_time="${1:-}") file
  ((${#files[@]} > 0)) || files=("${!FUZZ_SEEDS[@]}")
  (($# > 0)) || limits=(-seed=1 -runs=1000)
  for file in "${files[@]}"; do
    row "$file" fuzz_one "$file" "${limits[@]}"
  done
  tally
}
