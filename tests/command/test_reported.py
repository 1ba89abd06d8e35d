"""Small files of the kinds that people bring, each with its right result."""

from pathlib import Path

import pytest

from support import run

INPUTS = Path(__file__).parent / "inputs"
ROWS = [
    pytest.param(INPUTS / name, *line.split("\t"), id=line.split("\t")[0])
    for name in ("reported", "open", "aims")
    for line in (INPUTS / name / "expected.tsv").read_text().splitlines()[1:]
    if not line.startswith("python")  # the tests of the package run those
]


@pytest.mark.parametrize(("folder", "arguments", "result", "mention"), ROWS)
def test_reported_files(folder, arguments, result, mention):
    done = run(*arguments.split(), cwd=folder)
    if result == "refused":
        assert (done.returncode, done.stdout) == (2, "")
    elif result == "rejected":
        assert done.returncode == 1
    elif arguments.startswith("verify"):
        assert (done.returncode, done.stdout.split()[0]) == (int(result != "optimal"), result)
    else:
        assert (done.returncode, done.stdout.split()) == (0, result.split())
    message = done.stdout + done.stderr
    for name in arguments.split():
        if (folder / name).is_file():
            message = message.replace(name, "")
    assert mention in message
    assert mention or result == "refused" or not done.stderr
