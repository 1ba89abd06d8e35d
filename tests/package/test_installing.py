"""Installs the product outside the checkout in every documented way, and solves the sample."""

import os
import re
import subprocess
import sys
import tarfile

import pytest

from support import ROOT, SAMPLE, output

VERSION = output("--version").split()[1]
PROGRAM = r"""
#include <toyshift.h>
#include <stdio.h>
int main(void) {
    static const uint8_t cells[] = {3, 1, 3, 1, 0, 2, 0, 2, 3, 1, 3, 0, 0, 2, 1, 2};
    toyshift_puzzle puzzle = {4, 4, cells, NULL};
    int64_t moves = 0;
    toyshift_fewest_moves(&puzzle, &moves);
    printf("%d\n", (int)moves);
    return 0;
}
"""

# Under a hook or `git rebase --exec`, these would turn git to the checkout's own repository.
OF_THE_CHECKOUT = subprocess.check_output(["git", "rev-parse", "--local-env-vars"], text=True)
ENVIRONMENT = {name: os.environ[name] for name in os.environ.keys() - OF_THE_CHECKOUT.split()}


def call(*command, env=ENVIRONMENT, **options):
    done = subprocess.run(command, capture_output=True, text=True, env=env, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built(pattern):
    (path,) = (ROOT / "dist").glob(pattern)
    return path


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the source archive, so that the archive is tested too."""
    folder = tmp_path_factory.mktemp("source")
    with tarfile.open(built(f"toyshift-{VERSION}-source.tar.gz")) as archive:
        archive.extractall(folder, filter="data")
    (source,) = folder.iterdir()
    # A worktree's .git is a file that leads to its repository, and git would commit there.
    assert not (source / ".git").exists(), "the archive holds .git"
    identity = ["-c", "user.name=toyshift", "-c", "user.email=toyshift@example.org"]
    for command in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "Import"]):
        call("git", *command, cwd=source)
    return source


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    call("cmake", "--install", ROOT / "build/package", "--prefix", folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_pip(source, repository, tmp_path):
    package = {
        "wheel": built(f"toyshift-{VERSION}-cp311-abi3-manylinux*.whl"),
        "sdist": built(f"toyshift-{VERSION}.tar.gz"),
        "git": f"git+{repository.as_uri()}",
    }[source]
    call(sys.executable, "-m", "venv", tmp_path)
    call(tmp_path / "bin/pip", "install", "--no-cache-dir", "--no-compile", package)
    script = f"import toyshift; print(toyshift.read({str(SAMPLE)!r}).solve().moves)"
    assert call(tmp_path / "bin/python", "-c", script, cwd=tmp_path) == "4\n"
    assert call(tmp_path / "bin/toyshift", SAMPLE, cwd=tmp_path) == "4\n"
    assert list(tmp_path.glob("lib/*/site-packages/toyshift/py.typed"))


def build_with_cmake(folder, lines, target, *options):
    (folder / "main.c").write_text(PROGRAM)
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.21)\nproject(user C)\nenable_testing()\n{lines}\n"
        f"add_executable(user main.c)\ntarget_link_libraries(user PRIVATE {target})\n"
    )
    call("cmake", "-S", folder, "-B", folder / "build", *options)
    call("cmake", "--build", folder / "build", "-j", "2")
    assert call(folder / "build/user") == "4\n"
    assert "Total Tests: 0" in call("ctest", "-N", cwd=folder / "build")


@pytest.mark.parametrize("target", ["toyshift::toyshift", "toyshift::static"])
def test_find_package(prefix, tmp_path, target):
    lines = f"find_package(toyshift {VERSION} REQUIRED)"
    build_with_cmake(tmp_path, lines, target, f"-DCMAKE_PREFIX_PATH={prefix}")
    if target == "toyshift::static":
        assert_only_the_solver(tmp_path / "build/user")


def assert_only_the_solver(program):
    """The page, the planners and the verifier are most of the library, and PROGRAM uses none."""
    symbols = call("nm", "--format=just-symbols", program).split()
    assert "ts_solve_flow" in symbols
    assert {"toyshift_plan", "toyshift_verify", "toyshift_write"}.isdisjoint(symbols)
    assert b"<canvas" not in program.read_bytes()
    assert program.stat().st_size < 200_000


def test_a_static_program_keeps_only_what_it_uses(prefix, tmp_path):
    (tmp_path / "main.c").write_text(PROGRAM)
    (archive,) = prefix.rglob("libtoyshift.a")
    call("cc", "main.c", f"-I{prefix}/include", archive, "-Wl,--gc-sections", cwd=tmp_path)
    assert call(tmp_path / "a.out") == "4\n"
    assert_only_the_solver(tmp_path / "a.out")


def test_fetch_content(repository, tmp_path):
    lines = f"""include(FetchContent)
        FetchContent_Declare(toyshift GIT_REPOSITORY {repository.as_uri()} GIT_TAG main)
        FetchContent_MakeAvailable(toyshift)"""
    build_with_cmake(tmp_path, lines, "toyshift::toyshift")


def build_with_pkg_config(root, folder, compiler):
    (description,) = root.rglob("toyshift.pc")
    environment = {**ENVIRONMENT, "PKG_CONFIG_PATH": str(description.parent)}
    flags = call("pkg-config", "--cflags", "--libs", "toyshift", env=environment).split()
    libraries = call("pkg-config", "--variable=libdir", "toyshift", env=environment).strip()
    flags.append(f"-Wl,-rpath,{libraries}")
    (folder / "main.c").write_text(PROGRAM)
    call(*compiler, "-Wall", "-Werror", "main.c", *flags, "-o", "user", cwd=folder)
    assert call(folder / "user") == "4\n"
    assert "[libtoyshift.so.0]" in call("readelf", "-d", folder / "user")


@pytest.mark.parametrize("compiler", [["cc"], ["c++", "-x", "c++"]], ids=["c", "c++"])
def test_pkg_config(prefix, tmp_path, compiler):
    build_with_pkg_config(prefix, tmp_path, compiler)


def test_the_manual_has_every_option(prefix):
    manual = (prefix / "share/man/man1/toyshift.1").read_text().replace("\\-", "-")
    heads = " ".join(re.findall(r"^\.TP\n(.*)", manual, re.MULTILINE))
    flags = re.findall(r"^  (-\S+)", output("--help"), re.MULTILINE)
    assert set(re.findall(r"\\fB(-[\w-]+)", heads)) == set(flags)
    assert not re.search(r"`|\]\(|^\|", manual, re.MULTILINE)


@pytest.mark.parametrize(
    "path",
    [
        "bash-completion/completions/toyshift",
        "zsh/site-functions/_toyshift",
        "fish/vendor_completions.d/toyshift.fish",
    ],
)
def test_completions_are_installed(prefix, path):
    assert "certificate" in (prefix / "share" / path).read_text()


def test_no_archive_holds_git_or_a_build():
    archives = list((ROOT / "dist").glob("*.tar.gz"))
    assert len(archives) == 2
    for path in archives:
        with tarfile.open(path) as archive:
            parts = {part for name in archive.getnames() for part in name.split("/")}
        assert "toyshift.h" in parts and parts.isdisjoint({".git", "build", "dist"})


def test_the_playground_is_shipped():
    assert "WebAssembly" in built("toyshift-playground.html").read_text()


def test_deb(tmp_path):
    call("dpkg-deb", "--extract", built(f"toyshift_{VERSION}_*.deb"), tmp_path)
    assert call(tmp_path / "usr/bin/toyshift", SAMPLE) == "4\n"
    assert (tmp_path / "usr/share/man/man1/toyshift.1").is_file()
    build_with_pkg_config(tmp_path, tmp_path, ["cc"])
    needed = call("readelf", "-d", tmp_path / "usr/bin/toyshift").split("Shared library: ")[1:]
    assert {name.split(".")[0] for name in needed} <= {"[libc", "[libpthread"}
