# shellcheck shell=bash
# Installs Plumbline in each way that docs/installing.md gives, and uses it as a user would.

# without_checkout COMMAND...: gives the command's status, or 99 if it touches a path in this folder.
without_checkout() {
  local trace status=0
  trace=$(mktemp "$scratch/trace.XXXXXX")
  strace --follow-forks --seccomp-bpf --trace=%file -qq --output="$trace" "$@" || status=$?
  grep -q execve "$trace" && ! grep -F "\"$checkout/" "$trace" >&2 && return "$status"
  return 99
}

# main_job PROGRAM: in a Git repository of its own, with shots that need the ports' originals.
main_job() (
  set -e
  cd "$(mktemp -d "$scratch/game.XXXXXX")"
  without_checkout "$1" init
  cp "$checkout"/golden/window/turned.* "$checkout"/examples/library/{bar.*,*.gdshader} .
  git init --quiet
  git add .
  git -c user.name=test -c user.email=test@example.invalid commit --quiet --message=Start
  without_checkout "$1" test . --originals
  without_checkout "$1" lint .
  without_checkout "$1" gpu .
  without_checkout "$1" coverage . --json >coverage.json || [[ $? == 1 ]]
  grep -q /plumbline-built-in/window/ coverage.json
  sed -i 's/step(health, UV.x)/step(health, UV.y)/' damage.gdshader
  without_checkout "$1" judge . --rev HEAD >verdict.txt || [[ $? == 1 ]]
  grep -q 'damage.gdshader:7' verdict.txt
  echo "init, test, lint, gpu, coverage, judge --rev"
)

# Every port's original, with all that it includes, must be in the program.
every_original() (
  cp -r golden "$scratch/golden" && cd "$scratch" && without_checkout "$1" test golden --originals
)

# import_job PREFIX: with a stand-in for Godot, which checks the add-on that the program gives it.
import_job() (
  set -e
  cd "$(mktemp -d "$scratch/import.XXXXXX")"
  cp "$checkout/tests/import/stand_in" .
  mkdir -p game/prepared
  touch game/project.godot game/room.tscn
  echo '{"size": [8, 8], "imported": {"project": "../game", "sources": {}}}' >game/prepared/room.scene.json
  "$1/bin/plumbline" render game/prepared/room.scene.json -o game/prepared/room.png
  ADD_ON=$1/share/plumbline/addons/plumbline \
    without_checkout "$1/bin/plumbline" import game room.tscn -o shots --godot ./stand_in
)

# linked_files PREFIX: all that the installed manual links to is there.
linked_files() (
  set -e
  cd "$1/share/doc/plumbline"
  local page link count=0
  while IFS=: read -r page link; do
    ls -d "$(dirname "$page")/${link#](}" >/dev/null
    count=$((count + 1))
  done < <(grep -oE '\]\([^#): ]+[#)]' ./*.md docs/*.md | sed 's/.$//')
  ((count > 0))
  echo "$count links"
)

# example NAME PREFIX [CMAKE_ARGUMENT]...
example() (
  set -e
  cd "$scratch"
  cp -r "$2/share/doc/plumbline/examples/$1" "example-$1"
  cmake -S "example-$1" -B "build-$1" -G Ninja -DCMAKE_PREFIX_PATH="$2" "${@:3}"
  cmake --build "build-$1"
  without_checkout ctest --test-dir "build-$1" --output-on-failure --no-tests=error
)

# Builds the plug-in again, with a sum that the project's own flags would fuse.
nothing_is_fused() (
  set -e
  cd "$scratch"
  echo '__attribute__((used)) static floatw sum(floatw a, floatw b, floatw c) { return a * b + c; }' \
    >>example-plugin/stripes.lanes.c
  cmake --build build-plugin >/dev/null
  objdump -d build-plugin/stripes.so >plugin.txt
  grep -q '<sum>' plugin.txt
  ! grep -wE "$INEXACT_INSTRUCTIONS" plugin.txt
)

# Builds the plug-in again, with a call of libm.
libm_is_refused() (
  cd "$scratch" || exit
  printf '#include <math.h>\nfloat wave(float x) { return sinf(x); }\n' >>example-plugin/stripes.c
  ! cmake --build build-plugin >libm.txt 2>&1 && grep -q sinf libm.txt && [[ ! -e build-plugin/stripes.so ]]
)

# with_pkg_config PREFIX
with_pkg_config() (
  set -e
  cd "$scratch/example-library"
  local flags
  # Without -r, `read` keeps a path with an escaped space whole.
  # shellcheck disable=SC2162
  read -a flags <<<"$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs plumbline criterion)"
  cc damage_test.c "${flags[@]}" -o by_pkg_config
  without_checkout ./by_pkg_config
)

# manual_and_completion PREFIX
manual_and_completion() (
  set -e
  PATH=$1/bin:$PATH
  cd "$scratch"
  # A date would make two builds of one source differ.
  [[ -z $(mandoc -T lint -W warning "$1/share/man/man1/plumbline.1" | grep -v 'missing date' | tee /dev/stderr) ]]
  MANWIDTH=200 man --local-file "$1/share/man/man1/plumbline.1" >manual.txt
  grep -q -- '--shard I/N' manual.txt
  # shellcheck disable=SC2016
  [[ $(bash -c 'source "$0"; COMP_WORDS=(plumbline test --sha) COMP_CWORD=2; _plumbline plumbline
    echo "${COMPREPLY[@]}"' "$1/share/bash-completion/completions/plumbline") == --shard ]]
  [[ $(XDG_DATA_DIRS=$1/share fish -c 'complete -C "plumbline test --sha"') == --shard$'\t'* ]]
  [[ $(zsh "$checkout/tests/package/press_tab.zsh" "$1" 'plumbline test --sha') == *'--shard '* ]]
  [[ $(zsh "$checkout/tests/package/press_tab.zsh" "$1" 'plumbline diff manual.t') == *manual.txt* ]]
)

# debian_package FILE: apt must be able to install it; it is unpacked, to leave the system alone.
debian_package() (
  set -e
  dpkg-deb --field "$1" Depends | grep libjansson | grep -q libpng
  apt-get install --simulate "$1"
  dpkg-deb --extract "$1" "$scratch/root"
  main_job "$scratch/root/usr/bin/plumbline"
)

# This is the one build from nothing, so it is not optimised. It takes HEAD, not the work tree.
fetch_content() (
  set -e
  cmake -S tests/package/fetch -B "$scratch/fetch" -G Ninja -DCMAKE_BUILD_TYPE=None \
    -DSOURCE="file://$checkout" -DCOMMIT="$(git rev-parse HEAD)"
  cd "$scratch"
  cmake --build fetch --parallel "$JOBS" -- --quiet
  without_checkout ctest --test-dir fetch --output-on-failure --no-tests=error
)

# task_package [--no-fetch]
task_package() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" dpkg-dev file fish man-db mandoc strace zsh
  local checkout scratch
  checkout=$(pwd -P)
  configure build
  cmake --build build --parallel "$JOBS" --target plumbline plumb_manual
  rm -rf build/packages
  cpack --config build/CPackConfig.cmake -B build/packages >/dev/null

  scratch=$(mktemp -d)
  # shellcheck disable=SC2064
  trap "rm -rf '$scratch'" EXIT
  local prefix=$scratch/installed tarball="$scratch/moved tarball"
  cmake --install build --prefix "$prefix" >/dev/null
  mkdir "$tarball"
  tar -xf build/packages/*.tar.gz -C "$tarball" --strip-components=1

  row "installed: the main job" main_job "$prefix/bin/plumbline"
  row "installed: every original" every_original "$prefix/bin/plumbline"
  row "installed: import" import_job "$prefix"
  row "installed: the manual's links" linked_files "$prefix"
  row "installed: manual and completion" manual_and_completion "$prefix"
  row "tarball: the main job" main_job "$tarball/bin/plumbline"
  row "tarball: the plug-in example" example plugin "$tarball" -DCMAKE_C_FLAGS='-Ofast -march=native'
  row "tarball: -Ofast fuses nothing in a plug-in" nothing_is_fused
  row "tarball: a plug-in that calls libm is refused" libm_is_refused
  row "tarball: the library example" example library "$tarball"
  row "tarball: pkg-config" with_pkg_config "$tarball"
  row "Debian package" debian_package "$checkout"/build/packages/*.deb
  if [[ ${1:-} == --no-fetch ]]; then skip FetchContent; else row FetchContent fetch_content; fi
  echo "The packages are in $checkout/build/packages"
  tally
}
