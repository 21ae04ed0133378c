# shellcheck shell=bash disable=SC2034
# Debian packages: installed on the system, or unpacked into a folder of our own.

LIBRARY_PACKAGES=(libc6-dev libpng-dev zlib1g-dev libjansson-dev libcglm-dev libstb-dev
  libmd-dev libdeflate-dev libutf8proc-dev)
GL_HEADER_PACKAGES=(libegl-dev libgl-dev)
GL_DRIVER_PACKAGES=(libegl1 libegl-mesa0 libgl1-mesa-dri)
BUILD_PACKAGES=(gcc cmake ninja-build pkgconf "${GL_HEADER_PACKAGES[@]}" "${LIBRARY_PACKAGES[@]}")
TEST_PACKAGES=(git libcriterion-dev libxml2-utils locales glslang-tools python3 "${GL_DRIVER_PACKAGES[@]}")
BENCH_PACKAGES=(time)
DISPLAY_PACKAGES=(xvfb xauth)
# From Debian unstable; see tools/godot/run.
GODOT_PACKAGES=(godot mesa-vulkan-drivers libvulkan1 libxcursor1 libxinerama1 libxi6 libxrandr2
  libxkbcommon0)

# need PACKAGE...: installs those that are missing.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. The task needs the like of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "As root, run this first: apt-get update && apt-get install ${missing[*]}" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One source that is out of reach fails the update, though the rest may be enough.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" >/dev/null
}

# unpack FOLDER ARCHITECTURE SUITE PACKAGE...: unpacks the packages and all they depend on, once.
# It needs no root, and leaves the system's architectures and sources as they are.
unpack() {
  local folder=$PWD/$1 architecture=$2 suite=$3 wanted=("${@:4}")
  [[ -e $folder/unpacked && $(<"$folder/unpacked") == "${*:2}" ]] && return
  echo "Unpacking ${wanted[*]} ($suite, $architecture)"
  local state=$folder/apt
  rm -rf "$folder"
  mkdir -p "$state"/{lists,archives}/partial "$state/none"
  touch "$state/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
    "${DEBIAN_MIRROR:-http://deb.debian.org/debian} $suite main" >"$state/sources.list"
  # A mirror's index may be past its expiry date; its signature is still checked.
  local apt=(apt-get -qq -o "Dir::State=$state" -o "Dir::State::status=$state/status"
    -o "Dir::Cache=$state" -o "Dir::Etc::SourceList=$state/sources.list"
    -o "Dir::Etc::SourceParts=$state/none" -o "APT::Architecture=$architecture"
    -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)"
    -o Acquire::Languages=none -o Acquire::Retries=3 -o Acquire::Check-Valid-Until=false)
  "${apt[@]}" update || return
  "${apt[@]}" install --download-only --no-install-recommends "${wanted[@]}" || return
  local file
  for file in "$state"/archives/*.deb; do
    dpkg-deb --extract "$file" "$folder" || return
  done
  # An absolute link would lead to the system's own files.
  while IFS= read -r -d '' file; do
    ln -sfnr "$folder$(readlink "$file")" "$file"
  done < <(find "$folder" -type l -lname '/*' -print0)
  rm -rf "$state"
  echo "${*:2}" >"$folder/unpacked"
}
