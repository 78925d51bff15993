# shellcheck shell=bash
# What the scripts in qemu/ and ci/ share.
set -euo pipefail
shopt -s inherit_errexit
checkout=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
export QEMU_CPU=cortex-a76 # the Pi 5's core; QEMU's default has SVE, which the Pi lacks

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# Prints the comment at the top of the script.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

become_root() {
  ((EUID == 0)) ||
    exec sudo --preserve-env=POMI_ROOTS,POMI_MIRROR,http_proxy,https_proxy "$0" "$@"
}

# isolated ARCH COMMAND…: runs it where programs for ARCH run. Its mounts are seen by nothing else,
# and they and its processes end with it.
isolated() {
  local emulation=()
  arch-test "$1" >/dev/null || emulation=("$checkout/qemu/with-binfmt")
  "${emulation[@]}" unshare --mount --pid --fork --kill-child --mount-proc "${@:2}"
}

# The bare names in a Depends field on standard input, taking the first of any alternatives.
package_names() {
  tr ',' '\n' | sed -nE 's/^ *([a-z0-9][a-z0-9.+-]*).*/\1/p' | sort -u
}

# The names in a field of debian/control.
control_names() {
  grep-dctrl --no-field-names --show-field="$1" '' "$checkout/debian/control" | package_names
}

# root_for FILE SUITE ARCH: a root with what FILE depends on, and nothing that it recommends.
root_for() {
  dpkg-deb --field "$1" Depends | package_names | xargs "$checkout/qemu/make-root" "$2" "$3"
}

# Sets $scratch to a folder that goes when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf --one-file-system "$scratch"' EXIT
}
