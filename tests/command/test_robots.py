"""Makespans and deadlines of the Moving AI scenarios, each with a proof that verify accepts."""

import json
import re
from statistics import geometric_mean

import pytest

from support import generate, output, outside_data, refusal, run, scenario

# The makespan, and its fewest moves.
EARLIEST = {
    "empty-32-32": (3, 886),
    "random-32-32-20": (10, 1169),
    "random-64-64-20": (9, 3409),
    "room-64-64-8": (17, 4472),
    "maze-128-128-2": (105, 28995),
    "warehouse-20-40-10-2-2": (31, 12902),
    "den520d": (45, 12639),
    "Paris_1_256": (46, 14124),
}
WITHOUT_FOLLOWING = {
    "empty-32-32": 5,
    "random-32-32-20": 17,
    "random-64-64-20": 12,
    "room-64-64-8": 31,
}


def proven(puzzle, *aim):
    """The plan, and the verdict's line."""
    text = output(*puzzle, *aim, "--certificate", "--format", "json")
    verdict = output("verify", *puzzle, *aim, "-", text=text)
    assert verdict.startswith("optimal"), verdict
    return json.loads(text), verdict


def test_the_earliest_finish():
    ratios = []
    for name, (makespan, moves) in EARLIEST.items():
        plan, verdict = proven(scenario(name), "--minimize", "time")
        assert (len(plan["plan"]), plan["moves"]) == (makespan, moves), name
        assert plan["proof"]["gates"] and plan["proof"]["prices"]
        ratios.append(int(verdict.split("sum of costs")[1]) / moves)
    assert geometric_mean(ratios) <= 1.1


@pytest.mark.parametrize(("name", "most"), WITHOUT_FOLLOWING.items())
def test_the_earliest_finish_without_following(name, most):
    options = ["--minimize=time", "--no-following", "--certificate", "--format=json"]
    text = output(*scenario(name), *options)
    plan = json.loads(text)
    assert (plan["version"], plan["following"], plan["status"]) == (3, False, "legal")
    assert most >= len(plan["plan"]) <= plan["rounds_at_least"] + 1
    assert output("verify", *scenario(name), *options[:2], "-", text=text).startswith("legal")


def test_a_time_limit_tells_the_gap_only_if_there_is_one():
    """The first limit has passed before the work begins, and the second never does."""
    puzzle, aim = generate("pack", 96), ["--minimize=time", "--format=json"]
    whole = json.loads(output(*aim, text=puzzle))
    stopped, finished = (run(*aim, "--time-limit", s, text=puzzle) for s in ("1e-9", "1e9"))
    plan = json.loads(stopped.stdout)
    assert plan["status"] == "legal"
    assert plan["rounds_at_least"] <= len(whole["plan"]) < len(plan["plan"])
    assert re.findall(r"\d+", stopped.stderr) == [
        str(len(plan["plan"])),
        str(plan["rounds_at_least"]),
    ]
    assert finished.stderr == ""
    bound = {"version": 3, "rounds_at_least": len(whole["plan"])}
    assert json.loads(finished.stdout) == whole | bound


def test_the_gap_is_that_of_the_aim():
    puzzle, stop = generate("pack", 96), "--time-limit=1e-9"
    shortest = run("--plan=rounds", "--fewest-rounds", stop, text=puzzle)
    assert "no plan with the fewest moves takes fewer" in shortest.stderr
    aim = ["--minimize=time", "--no-following"]
    assert "no plan takes fewer" in run(*aim, stop, text=puzzle).stderr
    assert run(*aim, "--time-limit=1e9", text=puzzle).stderr == ""


def test_a_hopeless_deadline_past_the_limits():
    assert output("--deadline=1", text=generate("fill", 1200)).split()[0] == "-1"


def test_deadlines():
    lines = (outside_data("movingai") / "deadlines.tsv").read_text().splitlines()[1:]
    assert len(lines) == 11
    for name, deadline, moves in (line.split("\t") for line in lines):
        plan, _ = proven(scenario(name), "--deadline", deadline)
        assert plan["moves"] == int(moves), (name, deadline)
        assert plan["proof"]["gates" if moves == "-1" else "prices"]


def test_both_aims_together():
    puzzle, aim = scenario("random-64-64-20"), ["--minimize", "time", "--deadline"]
    assert proven(puzzle, *aim, 12)[0]["moves"] == 3409
    assert proven(puzzle, *aim, 8)[0]["moves"] == -1


def test_walls_do_not_count_against_the_limit():
    """A million cells and 300 rounds, of which one row is open."""
    wall = "#" * 1000 + "\n"
    start, target = ("11".ljust(1000, "0"), ("0" * 300 + "11").ljust(1000, "0"))
    puzzle = f"{start}\n{wall * 999}\n{target}\n{wall * 999}"
    for aim in (["--plan", "rounds", "--fewest-rounds"], ["--minimize", "time"]):
        plan = json.loads(output(*aim, "--format", "json", text=puzzle))
        assert (len(plan["plan"]), plan["moves"]) == (300, 600)


@pytest.mark.parametrize(
    ("family", "size", "cause"),
    [("corridor", "1x20000", "at most 67108864 moves"), ("fill", 1150, "cells in play")],
)
def test_past_a_limit(family, size, cause):
    puzzle = generate(family, size)
    assert cause in refusal("--plan", "rounds", "--fewest-rounds", text=puzzle)
