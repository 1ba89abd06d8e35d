"""What the tests of the judge share."""

import re
import shutil
import subprocess

from support import ROOT, lacking, run

PROGRAMS = ROOT / "tests/command/programs"
SOLUTION = ROOT / "contest/solution.c"
# On a board of one cell there are few cases, and every answer is 0.
TINY = ["--size", 1, "--count", 0]


def compile_program(compiler, source, folder):
    if not shutil.which(compiler[0]):
        lacking(f"there is no {compiler[0]}")
    subprocess.run([*compiler, "-O2", source, "-o", folder / "a.exe"], check=True)
    return folder / "a.exe"


def verdict(*arguments, **more):
    """The first word, and all of the output."""
    done = run("judge", *arguments, **more)
    word = done.stdout.partition(" ")[0]
    complaints = re.sub(r"wine: Unhandled .*\n", "", done.stderr)
    assert (done.returncode, complaints) == (0 if word == "accepted" else 1, "")
    return word, done.stdout


def judge(*program, options=(), **more):
    return verdict(*options, "--", *program, **more)


def causes_in(said):
    return re.findall(r"^cause: (\S+) - ", said, re.MULTILINE)


def run_again(said, folder):
    """Runs the line that the judge ends with."""
    line = said.splitlines()[-1]
    options = {"cwd": folder, "capture_output": True, "text": True, "timeout": 60}
    return subprocess.run(f"export TMPDIR='{folder.parent}'; {line}", shell=True, **options)
