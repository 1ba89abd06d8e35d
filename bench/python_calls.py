"""The Python package beside the usual SciPy pair: cdist, then linear_sum_assignment."""

import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

import toyshift

from .tools import figure, table


def milliseconds_each(call: Callable[..., object], cases: list[tuple[Any, Any]]) -> float:
    times = timeit.repeat(lambda: [call(*case) and None for case in cases], number=1, repeat=5)
    return 1e3 * min(times) / len(cases)


def assign(holes: Any, toys: Any) -> object:
    return linear_sum_assignment(cdist(holes, toys, "cityblock"))


def compare(name: str, puzzles: list[toyshift.Puzzle], call: Callable[..., object]) -> list[str]:
    own = milliseconds_each(call, [(p.start, p.target) for p in puzzles])
    every = milliseconds_each(
        assign, [(np.argwhere(p.target), np.argwhere(p.start)) for p in puzzles]
    )
    misplaced = [
        (np.argwhere(p.target & ~p.start), np.argwhere(p.start & ~p.target)) for p in puzzles
    ]
    reduced = milliseconds_each(assign, misplaced)
    return [name, *map(figure, (own, every, every / own, reduced, reduced / own))]


def against_scipy() -> str:
    rows = [
        compare(
            '64x64 fill, `solve(...).plan("paths")`',
            [toyshift.generate("fill", 64, seed) for seed in range(1, 11)],
            lambda start, target: toyshift.solve(start, target, spare=True).plan("paths"),
        ),
        compare(
            "4x4, `solve(...)`",
            [toyshift.generate("contest", 4, seed) for seed in range(1, 2001)],
            toyshift.solve,
        ),
    ]
    header = ["Call", "toyshift", "SciPy, all toys", "Lead", "SciPy, misplaced toys", "Lead"]
    return table(header, rows)
