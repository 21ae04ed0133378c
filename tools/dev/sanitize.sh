# shellcheck shell=bash
# The tests, the fuzzer and the threaded paths, under sanitizers.

# A sanitizer's usual status, 1, is also the program's "different", and Criterion overlooks the
# status of a test that leaks. Aborting shows both.
export ASAN_OPTIONS=abort_on_error=1:allocator_may_return_null=1
export UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1
export TSAN_OPTIONS=abort_on_error=1:halt_on_error=1:suppressions=$PWD/tests/races/suppressions.txt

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
  [material.tres]='.*\.tres' [house.json]='.*\.design\.json' [mesh.pmesh]='.*\.pmesh'
  [project.godot]='.*/project\.godot'
)

# fuzz_one FILE LIBFUZZER_ARGUMENT...: inputs are written as FILE, among the files that scenes name.
# Leaks are looked for once, at the end.
fuzz_one() {
  local file=$1 keep=$PWD/$VARIANTS/fuzz/${1%.*} stage scene status=0
  stage=$(mktemp -d)
  mkdir -p "$keep/corpus" "$stage/seeds" "$stage/files"
  find golden tests examples ref -type f -size -16k -regextype posix-extended -regex "${FUZZ_SEEDS[$file]}" \
    ! -path 'tests/bench/*' -exec cp --backup=numbered -t "$stage/seeds" {} +
  find golden tests/godot/truth tests/tres -type f ! -name '*.go*.png' ! -name '*.scene.json' \
    ! -name project.godot -exec cp -nt "$stage/files" {} +
  cp tests/fuzz/project.gdshader "$stage/files"
  scene=$stage/files/$file
  if [[ -e tests/fuzz/${file%.*}.json ]]; then
    scene=$stage/files/around.json
    cp "tests/fuzz/${file%.*}.json" "$scene"
  fi
  PLUMB_FUZZ_FILE=$stage/files/$file PLUMB_FUZZ_SCENE=$scene "$VARIANTS/sanitize/tests/plumbline_fuzz" \
    -max_len=16384 -timeout=120 -rss_limit_mb=4096 -detect_leaks=0 -artifact_prefix="$keep/" "${@:2}" \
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

# Each line of work that uses threads, on small pictures. Unoptimised code builds soonest.
task_races() {
  build_sanitized races plumbline_contexts -O0 -fsanitize=thread -Wno-psabi
  local program=$VARIANTS/races/plumbline out=$VARIANTS/races/out
  local lit=tests/races/lit.scene.json threads=(--threads 4)
  rm -rf "$out"
  mkdir "$out"
  cp tests/races/*.{json,gdshader} "$out"
  row "contexts at once" "$VARIANTS/races/tests/plumbline_contexts" "$lit"
  row approve "$program" approve "$out" "${threads[@]}"
  sed -i 's/"energy": 2/"energy": 3/' "$out/lit.scene.json"
  row "test, which fails" fails "$program" test "$out" --report "$out.report" "${threads[@]}"
  row judge fails "$program" judge tests/races "$out" "${threads[@]}"
  row "diff of folders" "$program" diff "$out" "$out" --flip
  row film "$program" film "$lit" -o "$out/film.png" "${threads[@]}"
  row "debug view" "$program" render "$lit" --view overdraw -o "$out/view.png" "${threads[@]}"
  row lint "$program" lint "$lit" --shot panes "${threads[@]}"
  tally
}

# fails COMMAND...: succeeds if the command ends with 1, for "different".
fails() {
  local status=0
  "$@" || status=$?
  ((status == 1))
}
