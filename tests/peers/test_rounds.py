"""Rounds against OR-Tools' minimum-cost flow on the board repeated in time."""

import dataclasses

import numpy as np
import pytest

import toyshift
from bench.graphs import cheapest_within


def crowded_puzzle(random, shape, either_share):
    """Starts and targets are placed independently, so that haste often costs moves."""
    walls = random.random(shape) < random.choice([0, 0.1, 0.2])
    start = (random.random(shape) < random.uniform(0.15, 0.7)) & ~walls
    target = start.copy()
    target[~walls] = random.permutation(start[~walls])
    either = (random.random(shape) < either_share) & ~walls
    return toyshift.Puzzle(start, target & ~either, walls, either)


def moves_within(solution, deadline):
    try:
        return solution.plan("rounds", deadline=deadline).moves
    except toyshift.Impossible:
        return -1


def compare(puzzle, solution):
    """Tries each deadline that matters, and returns whether any costs moves."""
    earliest = solution.plan("rounds", minimize="time")
    unhurried = len(solution.plan("rounds", fewest_rounds=True))
    deadlines = range(max(earliest.makespan - 1, 0), unhurried + 1)
    expected = {deadline: cheapest_within(puzzle, deadline).moves for deadline in deadlines}
    assert {deadline: moves_within(solution, deadline) for deadline in deadlines} == expected
    assert earliest.makespan == min(d for d in deadlines if expected[d] >= 0)
    assert earliest.moves == expected[earliest.makespan]
    assert unhurried == min(d for d in deadlines if expected[d] == solution.moves)
    return earliest.moves > solution.moves


@pytest.mark.parametrize(
    ("either_share", "spare"), [(0, False), (0.1, False), (0.4, False), (0.4, True)]
)
def test_every_deadline(either_share, spare):
    random = np.random.default_rng(1)
    costly = 0
    for _ in range(100):
        puzzle = crowded_puzzle(random, (12, 15), either_share)
        try:
            solution = puzzle.solve(spare=spare)
        except toyshift.Impossible:
            continue
        if spare:
            puzzle = dataclasses.replace(puzzle, either=~puzzle.target & ~puzzle.walls)
        costly += compare(puzzle, solution)
    assert costly >= 10


@pytest.mark.parametrize("seed", range(4))
def test_a_queue_at_two_doors(seed):
    random = np.random.default_rng(seed)
    walls, start = np.zeros((2, 20, 13), bool)
    walls[1:-1, 6] = True
    start[:12, :6] = random.random((12, 6)) < 0.9
    either = (random.random(walls.shape) < 0.03 * (seed % 2)) & ~walls
    puzzle = toyshift.Puzzle(start, start[:, ::-1] & ~either, walls, either)
    solution = puzzle.solve()
    assert solution.plan("rounds", minimize="time").makespan > 32
    assert compare(puzzle, solution)
