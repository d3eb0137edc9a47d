# shellcheck shell=bash
# Sourced by the checks, to install the programs that they need and to find the `enc` under test.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${ENC_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/enc-tools}

# from_conda nvim=0.12.2: installs a pinned conda-forge package once, and puts it first on PATH.
from_conda() {
    local prefix="$tools/${1/=/-}"
    if [ ! -e "$prefix/.installed" ]; then
        command -v micromamba >/dev/null || { echo "Installing $1 needs micromamba on PATH." >&2; return 1; }
        rm -rf "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1" >&2
        touch "$prefix/.installed"
    fi
    PATH="$prefix/bin:$PATH"
}

# from_apt tmux: installs a Debian package, unless a program of that name is there already.
from_apt() {
    command -v "$1" >/dev/null && return
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$1" >&2
}

# Puts `enc` first on PATH: the one that ENC names, or else a fresh debug build.
enc_on_path() {
    if [ -z "${ENC:-}" ]; then
        cargo build --quiet --locked --manifest-path "$root/Cargo.toml"
        ENC=${CARGO_TARGET_DIR:-$root/target}/debug/enc
    fi
    PATH="$(dirname "$ENC"):$PATH"
}
