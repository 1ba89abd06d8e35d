"""The solver against LEMON, and the fewest rounds against OR-Tools."""

import json
import subprocess

import numpy as np
import pytest

import toyshift
from bench.graphs import TimeExpanded

from support import ROOT, generate, output


def random_puzzle(random, shape):
    """Text with walls and ? cells in random shares; about half such puzzles are possible."""
    walls = random.random(shape) < random.choice([0, 0, 0.03, 0.2]) * (min(shape) > 2)
    start = (random.random(shape) < random.choice([0, 0.1, 0.5, 0.9, 1])) & ~walls
    target = start.copy()
    if random.random() < 0.9:
        target[~walls] = random.permutation(start[~walls])
    either = random.random(shape) < random.choice([0, 0, 0.2, 0.8])
    boards = np.where(start, "1", "0"), np.where(either, "?", np.where(target, "1", "0"))
    return "\n\n".join("\n".join(map("".join, np.where(walls, "#", board))) for board in boards)


def assert_lemon_agrees(text):
    lines = subprocess.check_output([ROOT / "build/bench/lemon_peer"], input=text, text=True)
    expected = [json.loads(line)["moves"] for line in lines.splitlines()]
    assert list(map(int, output("--batch", text=text).split())) == expected
    assert max(expected) > 0


@pytest.mark.parametrize(
    "shape", [(1, 300), (300, 1), (2, 129), (9, 63), (17, 64), (33, 65), (64, 64), (70, 23)]
)
def test_random_boards_against_lemon(shape):
    random = np.random.default_rng(shape)
    assert_lemon_agrees("\n\n".join(random_puzzle(random, shape) for _ in range(100)))


@pytest.mark.parametrize("family", ["scatter", "pack", "fill", "haul", "rooms", "sparse", "snake"])
def test_families_against_lemon(family):
    assert_lemon_agrees(generate(family, "101x130", 2))


def test_fewest_rounds_against_ortools():
    random = np.random.default_rng(1)
    long_plans = 0
    for _ in range(300):
        puzzle = toyshift.parse(random_puzzle(random, (14, 17)))
        try:
            solution = puzzle.solve()
        except toyshift.Impossible:
            continue
        rounds = len(solution.plan("rounds", fewest_rounds=True))
        assert TimeExpanded(puzzle, solution.certificate).fewest_rounds(rounds + 2) == rounds
        long_plans += rounds > 2
    assert long_plans > 50
