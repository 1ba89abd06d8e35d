"""The Makefile and tools/need.sh on systems other than Debian."""

import shutil
import subprocess

import pytest

from support import ROOT


def test_bsd_make_says_that_gnu_make_is_needed():
    done = subprocess.run(["bmake"], cwd=ROOT, env={"PATH": "/usr/bin"}, capture_output=True)
    assert done.returncode != 0
    assert b"needs GNU make" in done.stderr


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [("cmocka", 0, "brew install cmocka"), ("lemon", 1, "On Debian it is: liblemon-dev")],
)
def test_homebrew_is_asked_only_for_names_that_it_knows(tmp_path, name, code, said):
    brew = tmp_path / "brew"
    brew.write_text('#!/bin/sh\necho brew "$@"\n')
    brew.chmod(0o755)
    (tmp_path / "id").symlink_to(shutil.which("id"))
    command = ["/bin/sh", ROOT / "tools/need.sh", name]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == code
    assert said in done.stdout + done.stderr
    assert ("brew install" in done.stdout) == (code == 0)
