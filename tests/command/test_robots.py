"""Makespans and deadlines of the Moving AI scenarios, each with a proof that verify accepts."""

import json
from statistics import geometric_mean

import pytest

from support import generate, output, outside_data, refusal, scenario

# The makespan, its fewest moves, and a sum of costs derived from another solver's flow.
EARLIEST = {
    "empty-32-32": (3, 886, 962),
    "random-32-32-20": (10, 1169, 1312),
    "random-64-64-20": (9, 3409, 3823),
    "room-64-64-8": (17, 4472, 5427),
    "maze-128-128-2": (105, 28995, 31042),
    "warehouse-20-40-10-2-2": (31, 12902, 15237),
    "den520d": (45, 12639, 13793),
    "Paris_1_256": (46, 14124, 15717),
}


def proven(puzzle, *aim):
    """The plan, and the verdict's line."""
    text = output(*puzzle, *aim, "--certificate", "--format", "json")
    verdict = output("verify", *puzzle, "-", text=text)
    assert verdict.startswith("optimal"), verdict
    return json.loads(text), verdict


def test_the_earliest_finish():
    ratios = []
    for name, (makespan, moves, peer) in EARLIEST.items():
        plan, verdict = proven(scenario(name), "--minimize", "time")
        assert (len(plan["plan"]), plan["moves"]) == (makespan, moves), name
        assert plan["proof"]["gates"] and plan["proof"]["prices"]
        ratios.append(int(verdict.split("sum of costs")[1]) / peer)
    assert geometric_mean(ratios) <= 1.1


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
    [("corridor", "1x20000", "at most 67108864 moves"), ("fill", 1024, "cells in play")],
)
def test_past_a_limit(family, size, cause):
    puzzle = generate(family, size)
    assert cause in refusal("--plan", "rounds", "--fewest-rounds", text=puzzle)
