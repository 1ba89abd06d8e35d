#!/bin/sh
# Makes sure that each named tool or library is there, and installs those that are not with one call
# of the system's package manager. Usage: need.sh NAME...
set -eu

compiles() {
    printf '%s\n' "$3" | "$1" -x "$2" -fsyntax-only - 2>/dev/null
}

links() {
    echo 'int main(void) { return 0; }' | "$@" -x c -o /dev/null - 2>/dev/null
}

has() {
    command -v "$1" >/dev/null
}

is_present() {
    case $1 in
    cmocka) printf '#include <cmocka.h>\n' | "${CC:-cc}" -I"$extra_headers" -E - >/dev/null 2>&1 ;;
    lemon) has c++ && compiles c++ c++ '#include <lemon/config.h>' ;;
    python) has python3 && python3 -c 'import ensurepip, os, sysconfig
assert os.path.exists(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null ;;
    clang) has clang && ls "$(clang -print-runtime-dir)"/libclang_rt.fuzzer* >/dev/null 2>&1 ;;
    mingw) has x86_64-w64-mingw32-gcc ;;
    # Without its preloader, Wine now and then finds its own heap on an address that it needs.
    wine) has wine && has wineserver && [ -x /usr/lib/wine/wine64-preloader ] ;;
    aarch64) has qemu-aarch64 && compiles aarch64-linux-gnu-gcc c '#include <stdio.h>' ;;
    i686) links gcc -m32 ;;
    wasm) links clang --target=wasm32-wasi ;;
    firefox) has firefox-esr || has firefox ;;
    java) has javac ;;
    deb) has dpkg-shlibdeps && has file ;;
    time) /usr/bin/time -f %M true 2>/dev/null ;;
    *) has "$1" ;;
    esac
}

# What `make test` needs is known to every package manager, and the rest to Debian's alone. Prints
# nothing for a name that the manager does not know.
packages_for() {
    case $1:$2 in
    cmocka:apt-get) echo libcmocka-dev ;;
    cmocka:dnf) echo libcmocka-devel ;;
    python:apt-get) echo python3-venv python3-dev ;;
    python:dnf) echo python3-devel ;;
    cmocka:* | python:* | cmake:*) echo "$1" ;;
    *:dnf | *:pacman | *:brew) ;;
    lemon:*) echo liblemon-dev g++ ;;
    clang:*) echo clang libclang-rt-dev ;;
    mingw:*) echo gcc-mingw-w64-x86-64 ;;
    wine:*) echo wine wine64 wine64-preloader ;;
    aarch64:*) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    # gcc-multilib itself would remove the cross compilers.
    i686:*) echo "gcc-$(gcc -dumpversion)-multilib" ;;
    wasm:*) echo clang lld wasi-libc libclang-rt-dev-wasm32 ;;
    firefox:*) echo firefox-esr ;;
    java:*) echo default-jdk-headless ;;
    deb:*) echo dpkg-dev file ;;
    eslint:*) echo eslint node-chalk node-js-yaml node-strip-ansi node-text-table ;;
    tsc:*) echo node-typescript ;;
    *) echo "$1" ;;
    esac
}

install_with() {
    manager=$1
    shift
    sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    echo "Installing $* with $manager"
    case $manager in
    apt-get)
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" \
            >/dev/null
        ;;
    dnf) $sudo dnf install -y -q "$@" ;;
    pacman) $sudo pacman -S --noconfirm --needed "$@" ;;
    brew) brew install "$@" ;;
    esac
}

for manager in apt-get dnf pacman brew none; do
    has $manager && break
done

# On Apple silicon the compiler does not look among Homebrew's headers, though CMake does.
extra_headers=.
[ $manager != brew ] || extra_headers=$(brew --prefix)/include

packages=
for name in "$@"; do
    is_present "$name" && continue
    if [ "$name" = micromamba ]; then
        echo "micromamba is missing; it fetches the oldest and newest Python from conda-forge" >&2
        exit 1
    fi
    names=$(packages_for "$name" $manager)
    if [ $manager = none ] || [ -z "$names" ]; then
        echo "$name is missing; install it yourself. On Debian it is: $(packages_for "$name" apt-get)" >&2
        exit 1
    fi
    packages="$packages $names"
done
# shellcheck disable=SC2086
[ -z "$packages" ] || install_with $manager $packages
