# shellcheck shell=bash
# The main build is in build/, and those with other compilers or flags are below it.

JOBS=${JOBS:-$(nproc)}
VARIANTS=build/variants

# configure FOLDER CMAKE_ARGUMENT...
configure() {
  local generator=()
  [[ -e $1/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S . -B "$1" "${generator[@]}" --log-level=WARNING "${@:2}" >/dev/null
}

# build_main CMAKE_ARGUMENT...: under CI, warnings are errors.
build_main() {
  configure build ${CI:+-DPLUMB_WERROR=ON} "$@"
  cmake --build build --parallel "$JOBS"
}

# build_variant NAME TARGET CMAKE_ARGUMENT...: warnings are errors, and all optimisation flags come
# from CMAKE_C_FLAGS.
build_variant() {
  echo "Building $1"
  configure "$VARIANTS/$1" -DCMAKE_BUILD_TYPE=None -DPLUMB_WERROR=ON "${@:3}"
  cmake --build "$VARIANTS/$1" --parallel "$JOBS" --target "$2" -- --quiet
}

# run_tests FOLDER CTEST_ARGUMENT...
run_tests() {
  command -v npm >/dev/null || need npm # it fetches the glTF validator
  ctest --test-dir "$1" --parallel "$JOBS" --output-on-failure --no-tests=error --timeout 900 "${@:2}"
}

golden_scenes() {
  find golden -name '*.scene.json' | LC_ALL=C sort
}

passed=0 failed=0 skipped=0

# row LABEL COMMAND...: runs one check, and shows its output only if it fails.
row() {
  local output status start=$SECONDS
  # In a condition, a check's own `set -e` would be ignored.
  set +e
  output=$("${@:2}" 2>&1)
  status=$?
  set -e
  if ((status == 0)); then
    printf 'ok       %-56s %3d s  %s\n' "$1" $((SECONDS - start)) "${output##*$'\n'}"
    passed=$((passed + 1))
  else
    echo "FAILED   $1"
    # Approving is no cure for a difference between builds.
    sed '/If the new picture is right:$/,+1d' <<<"$output" | tail -n 25
    failed=$((failed + 1))
  fi
}

skip() {
  echo "skipped  $1"
  skipped=$((skipped + 1))
}

# Sums up the rows, and fails if one did.
tally() {
  echo "$passed passed, $failed failed, $skipped skipped"
  ((failed == 0))
}
