"""Other people's files, with their answers."""

import json

import pytest

from support import output, outside_data, run, scenario


def cases(name, suffix):
    found = [
        (f, f.with_suffix(suffix).read_text().split()) for f in outside_data(name).glob("*.in")
    ]
    assert len(found) >= 10
    return found


@pytest.mark.parametrize("method", ["flow", "bfs"])
def test_judge(method):
    for path, (answer,) in cases("judge", ".out"):
        done = run("--method", method, text=path.read_bytes())
        assert (done.returncode, done.stdout, done.stderr) == (0, f"{answer}\n", "")


def test_code_jam():
    for path, answer in cases("codejam", ".ans"):
        assert output(path).split() == answer


def test_lab_shots():
    folder = outside_data("lab")
    answers = output("--batch", "--spare", folder / "shots.txt")
    assert answers.split() == (folder / "shots.out").read_text().split()


def test_scenarios():
    lines = (outside_data("movingai") / "expected.tsv").read_text().splitlines()[1:]
    assert len(lines) == 8
    for name, agents, moves, fewest in (line.split("\t") for line in lines):
        puzzle = [*scenario(name), "--agents", agents]
        assert output(*puzzle) == f"{moves}\n"
        quick = output(*puzzle, "--format", "mapf")
        assert output("verify", *puzzle, "-", text=quick).startswith("optimal")
        exact = output(*puzzle, "--plan", "rounds", "--fewest-rounds", "--format", "json")
        assert output("verify", *puzzle, "-", text=exact).startswith("optimal")
        rounds = len(json.loads(exact)["plan"])
        if fewest:  # The maze has no published value.
            assert rounds == int(fewest)
        assert len(quick.splitlines()) - 1 <= 1.3 * rounds


def test_odd_maps():
    maps = list((outside_data("movingai") / "odd").glob("*.map"))
    assert len(maps) == 3
    for path in maps:
        assert output("--map", path, "--scen", "-", text="version 1\n") == "0\n"
