"""Paths and helpers for the tests that are written in Python."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
TOYSHIFT = (ROOT / os.environ.get("TOYSHIFT", "build/toyshift")).resolve()
SAMPLE = ROOT / "examples" / "sample.txt"

# For tests that need /proc, ELF files, or a cap on memory, which macOS does not enforce.
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def run(*arguments, text="", **options):
    """Runs the command with `text`, a str or bytes, on its standard input."""
    data = text.encode() if isinstance(text, str) else text
    command = [TOYSHIFT, *map(str, arguments)]
    done = subprocess.run(command, input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    return done


def output(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0, (done.returncode, done.stderr)
    return done.stdout


def refusal(*arguments, **options):
    """The message of a run that must exit 2 and give no answer."""
    done = run(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert done.stderr.startswith("toyshift: ")
    return done.stderr


def generate(family, size, count=1):
    return output("generate", "--family", family, "--size", size, "--count", count)


def lacking(reason):
    """Skips a test that lacks a tool or data. CI is meant to have them all, so there it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def outside_data(name):
    """A folder of other people's files, which are not part of the project."""
    folder = ROOT.parent / "shared" / "data" / name
    if not folder.is_dir():
        lacking(f"{folder} is absent")
    return folder


def scenario(name):
    folder = outside_data("movingai")
    return ["--map", folder / f"{name}.map", "--scen", folder / f"{name}-random-1.scen"]


def peak_memory(*arguments):
    """In bytes."""
    command = [ROOT / "build/tests/peak_memory", TOYSHIFT, *arguments]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(done.stderr.split()[-1])
