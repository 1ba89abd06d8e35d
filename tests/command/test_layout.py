"""Data flows one way through the folders, and no files include each other in a circle."""

import graphlib
import re
import subprocess

import pytest

from support import ROOT

SOURCE = ROOT / "src"
ORDER = re.findall(
    r"^\| `src/(\w+)/` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE
)
APART = {
    "verify": {"search", "flow", "plan"},
    "formats": {"flow", "plan"},
    "draw": {"flow", "plan"},
}


def includes(path):
    found = re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
    paths = {name: (SOURCE / name).resolve() for name in found}
    return [name for name, file in paths.items() if file.is_file() and SOURCE in file.parents]


FILES = {path.relative_to(SOURCE).as_posix(): includes(path) for path in SOURCE.rglob("*.[ch]")}


def test_the_architecture_names_every_folder():
    assert sorted(ORDER) == sorted({name.split("/")[0] for name in FILES})


def test_a_folder_uses_only_those_before_it():
    uses = {(name.split("/")[0], other.split("/")[0]) for name in FILES for other in FILES[name]}
    assert len(uses) > 20
    assert [
        (a, b) for a, b in uses if ORDER.index(b) > ORDER.index(a) or b in APART.get(a, ())
    ] == []


def test_no_circles():
    modules = {}
    for name, others in FILES.items():
        modules.setdefault(name[:-2], set()).update({other[:-2] for other in others} - {name[:-2]})
    assert len(list(graphlib.TopologicalSorter(modules).static_order())) == len(modules)


@pytest.mark.parametrize("kernels", ["flow/kernels/", "plan/rounds/kernels/"])
def test_the_headers_compile_together(kernels):
    """So no name has two meanings. Kernels' own names are private to their folder, whose portable
    set defines what they need."""
    headers = sorted(
        name
        for name in FILES
        if name.endswith(".h") and ("/kernels/" not in name or name.startswith(kernels))
    )
    text = "".join(f'#include "{name}"\n' for name in [f"{kernels}portable.c", *headers])
    options = ["-std=c11", "-Werror", "-fsyntax-only", f"-I{ROOT / 'include'}", f"-I{SOURCE}"]
    done = subprocess.run(["cc", *options, "-xc", "-"], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_front_ends_see_only_the_public_header():
    files = [
        path for end in ("cli", "python", "playground") for path in (ROOT / end).rglob("*.[ch]")
    ]
    assert files
    assert [path.name for path in files if includes(path)] == []


def test_the_library_names_no_flag():
    flags = {name: re.findall(r'"[^"\n]* --[a-z]+', (SOURCE / name).read_text()) for name in FILES}
    assert {name: found for name, found in flags.items() if found} == {}
