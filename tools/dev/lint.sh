# shellcheck shell=bash
# Formatters, linters and type checkers.

# sources FIND_TEST...: the project's files that pass the test, each followed by a zero byte.
sources() {
  find dev .ci addons cmake examples ref src tests tools -xtype f \( "$@" \) -print0
}

c_sources() {
  sources -name '*.c' -o -name '*.h'
}

task_format() {
  need clang-format
  c_sources | xargs -0 clang-format -i
}

lint_shell() {
  { sources -name '*.sh' -o -name '*.bash' && sources ! -name '*.*' | xargs -0 grep -lZE '^#!.*\b(ba)?sh$'; } |
    xargs -0 shellcheck --external-sources
}

# lint_c [FILE]...: the build compiles a kernel once for each instruction set; one is enough here.
lint_c() {
  local folder=$VARIANTS/tidy
  configure "$folder" -DCMAKE_C_COMPILER=clang -DPLUMB_TESTS=ON
  mkdir -p "$folder/once"
  jq 'group_by(.file) | map(.[0])' "$folder/compile_commands.json" >"$folder/once/compile_commands.json"
  if (($# > 0)); then printf '%s\0' "$@"; else sources -name '*.c'; fi |
    xargs -0 -n 1 -P "$JOBS" tools/dev/tidy "$folder/once" 2>&1 |
    sed -E '/^[0-9]+ warnings? generated\.$/d'
}

# Outside src/base, the library and the program keep to ISO C's headers and their libraries' own,
# and to none of the calls in those that reach the operating system.
PORTABLE_HEADERS='assert|ctype|errno|fenv|float|inttypes|limits|math|setjmp|std[a-z]+|string'
PORTABLE_HEADERS+='|jansson|png|zlib|libdeflate|utf8proc|(stb|cglm|EGL|GL)/[a-z_A-Z]+|[a-z]+intrin|arm_neon'
SYSTEM_CALLS='f[dr]?e?open|popen|remove|rename|tmpfile|mk[ds]temp|realpath|system|(get|put|set|unset)env'
SYSTEM_CALLS+='|posix_[a-z_]+|fileno|json_(load|dump)_file'

lint_system_calls() {
  local search=(grep -rnP --include='*.[ch]' --exclude-dir=base) found
  found=$("${search[@]}" "^\s*#\s*include <(?!($PORTABLE_HEADERS)\.h>)" src ref
    "${search[@]}" "^(?!\s*//).*(?<![\w.>\"])($SYSTEM_CALLS)\(" src ref) || true
  [[ -z $found ]] && return
  printf 'Calls to the operating system belong in src/base:\n%s\n' "$found" >&2
  return 1
}

# The order of the folders of src/ or ref/, first to last, as docs/architecture.md states it.
layers_of() {
  sed -n "/^$1: /,/^\(\`\`\`\|\)\$/p" docs/architecture.md | sed "s/^$1://" | grep -oE '[a-z]+'
}

# A folder's files include only those of the folders after it, and the public headers.
lint_layers() {
  local root found
  found=$(for root in src ref; do
    grep -rnE --include='*.[ch]' '^\s*#\s*include "' "$root"/*/ |
      awk -F '[/"]' -v order="$(layers_of "$root" | xargs)" '
        BEGIN { for (i = split(order, names, " "); i > 0; i--) place[names[i]] = i }
        { split($0, quoted, "\""); folders = split(quoted[2], included, "/") - 1 }
        !($2 in place) { if (!said[$2]++) print $1 "/" $2 " has no place in the order"; next }
        folders == 0 || included[1] == "plumbline" { next }
        !(included[1] in place) || place[included[1]] < place[$2]'
  done)
  [[ -z $found ]] && return
  printf 'These go against the order of folders in docs/architecture.md:\n%s\n' "$found" >&2
  return 1
}

# Prints the command for Godot 4, a word on each line. Debian 12 has none, so unless the PATH or
# $GODOT gives one, it is taken from Debian unstable and run on its own libraries.
godot_command() {
  local root=$VARIANTS/godot-root libraries
  if command -v "${GODOT:-godot}" >/dev/null; then
    echo "${GODOT:-godot}"
    return
  fi
  unpack "$root" "$(dpkg --print-architecture)" sid "${GODOT_PACKAGES[@]}" >&2 || return
  libraries=$PWD/$root/usr/lib/$(gcc -print-multiarch)
  printf '%s\n' "$libraries"/ld-linux*.so.* --library-path "$libraries:$libraries/pulseaudio" \
    "$PWD/$root/usr/bin/godot"
}

# Godot's own analyser is the type checker; its warnings, made errors, are the linter.
GDSCRIPT_WARNINGS=(untyped_declaration unassigned_variable unused_variable unused_local_constant
  unused_private_class_variable unused_parameter unused_signal shadowed_variable
  shadowed_variable_base_class shadowed_global_identifier unreachable_code unreachable_pattern
  standalone_expression standalone_ternary incompatible_ternary narrowing_conversion
  integer_division redundant_await static_called_on_instance confusable_local_declaration)

lint_gdscript() {
  local godot project=$VARIANTS/gdscript script own status=0
  mapfile -t godot < <(godot_command)
  if ((${#godot[@]} == 0)); then
    echo "SKIPPED: GDScript is not checked, since Godot 4 could not be fetched. Set GODOT to one."
    [[ -z ${CI:-} ]]
    return
  fi
  rm -rf "$project"
  mkdir -p "$project"
  sources -name '*.gd' | xargs -0 cp --parents -t "$project"
  printf 'config_version=5\n[debug]\n' >"$project/project.godot"
  printf 'gdscript/warnings/%s=2\n' "${GDSCRIPT_WARNINGS[@]}" >>"$project/project.godot"
  # Godot spares add-ons by default.
  echo 'gdscript/warnings/directory_rules={"res://addons": 1}' >>"$project/project.godot"
  # These name files and classes of their own projects, so they are checked there.
  for own in examples/godot tests/import/gallery; do
    cp -r "$own/." "$project/$own"
    tail -n +2 "$project/project.godot" >>"$project/$own/project.godot"
  done
  "${godot[@]}" --headless --path "$project/tests/import/gallery" --import </dev/null >/dev/null 2>&1
  while IFS= read -r -d '' script; do
    own=$(dirname "$script")
    [[ $own == examples/godot || $own == tests/import/gallery ]] || own=.
    "${godot[@]}" --headless --no-header --path "$project/$own" --check-only \
      --script "${script#"$own/"}" </dev/null || status=1
  done < <(sources -name '*.gd')
  return "$status"
}

# The page's scripts share one scope, so each checker takes them together.
lint_javascript() {
  local scripts=(src/report/page/*.js)
  tsc --allowJs --checkJs --noEmit --strict --target es2020 --lib es2020,dom --typeRoots build/none "${scripts[@]}" &&
    cat "${scripts[@]}" tests/report/browser.js |
    NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --no-eslintrc --config tools/dev/eslint.json --format unix --stdin &&
    NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --no-eslintrc --config tools/dev/eslint.json --format unix tests/export/validator/validate.js
}

lint_python() {
  sources -name '*.py' | xargs -0 flake8 --max-line-length 100 &&
    sources -name '*.py' | xargs -0 mypy --strict --no-error-summary --cache-dir "$VARIANTS/mypy"
}

# Debian has no actionlint, but conda-forge does.
lint_workflow() {
  local folder=$PWD/$VARIANTS/actionlint
  local PATH=$PATH:$folder/bin
  if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
    micromamba create -qy -p "$folder" -c conda-forge actionlint=1.7.12 >/dev/null || return
  fi
  if command -v actionlint >/dev/null; then
    actionlint src/suite/starter/plumbline.yml
  else
    echo "SKIPPED: the workflow that init writes is not checked. Install actionlint or micromamba."
  fi
}

task_lint() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" clang clang-format clang-tidy jq shellcheck
  if (($# > 0)); then
    clang-format --dry-run --Werror "$@"
    lint_c "$@"
    return
  fi
  need eslint node-typescript flake8 mypy
  local failed=()
  c_sources | xargs -0 clang-format --dry-run --Werror || failed+=(clang-format)
  lint_system_calls || failed+=("system calls")
  lint_layers || failed+=(layers)
  lint_shell || failed+=(shellcheck)
  lint_workflow || failed+=(actionlint)
  lint_javascript || failed+=(JavaScript)
  lint_python || failed+=(Python)
  if [[ -n $(sources -name '*.gd' | tr -d '\0') ]]; then
    lint_gdscript || failed+=(GDScript)
  fi
  lint_c || failed+=(clang-tidy)
  if ((${#failed[@]} > 0)); then
    echo "lint failed: ${failed[*]}" >&2
    return 1
  fi
  echo "lint: clean"
}
