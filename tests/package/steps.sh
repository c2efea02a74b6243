# shellcheck shell=bash
# What ./run and ./bare-root share. It takes the build folder from their argument, and moves to a scratch folder.
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(realpath "${1:-$checkout/build}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch" || exit

step() { printf -- '-- %s (at %d s)\n' "$1" "$SECONDS"; }
quietly() { "$@" >log 2>&1 || { cat log >&2 && false; }; }
is_png() { [[ $(file --brief "$1") == "PNG image data, $2 x $3,"* ]]; }
lacks() { ! grep "$@"; }

make_package() { quietly cpack -G DEB --config "$build/CPackConfig.cmake" -B "$scratch"; }
write_off_model() { printf 'OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n' >"$1"; } # assimp reads this format.

# Puts another project, which builds the README's example, into a folder.
copy_consumer() {
  cp -r "$checkout/tests/package/consumer" "$1"
  cp "$checkout/tools/examples/triangle.cpp" "$1/consumer"
}
