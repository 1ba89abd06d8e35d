"""A board as a graph, and the fewest rounds by OR-Tools. The tests use the latter as an oracle."""

import time
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from ortools.graph.python.max_flow import SimpleMaxFlow

import toyshift

Cells: TypeAlias = NDArray[np.intp]


def arcs(puzzle: toyshift.Puzzle) -> tuple[Cells, Cells]:
    """The tails and heads of an arc each way between open neighbours."""
    index = np.arange(puzzle.walls.size).reshape(puzzle.walls.shape)
    first = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
    second = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
    is_open = ~(puzzle.walls.ravel()[first] | puzzle.walls.ravel()[second])
    first, second = first[is_open], second[is_open]
    return np.concatenate([first, second]), np.concatenate([second, first])


class TimeExpanded:
    """The downhill graph of a certificate, with a copy for each round and one toy to a node."""

    def __init__(self, puzzle: toyshift.Puzzle, heights: NDArray[np.int32]) -> None:
        is_open, height = ~puzzle.walls.ravel(), heights.ravel()
        number = np.cumsum(is_open) - 1
        tails, heads = arcs(puzzle)
        downhill = height[tails] > height[heads]
        self.cells = np.arange(is_open.sum())
        self.tails = np.concatenate([number[tails[downhill]], self.cells])
        self.heads = np.concatenate([number[heads[downhill]], self.cells])
        self.starts = number[puzzle.start.ravel()]
        self.must_fill = number[(puzzle.target | puzzle.either & (heights > 0)).ravel()]
        self.may_fill = number[(puzzle.target | puzzle.either & (heights >= 0)).ravel()]
        self.seconds = 0.0

    def most_routed(self, rounds: int, ends: Cells) -> int:
        size = len(self.cells)
        source, sink = 2 * size * (rounds + 1), 2 * size * (rounds + 1) + 1
        tails = [np.full(len(self.starts), source), source - size + ends]
        heads = [self.starts, np.full(len(ends), sink)]
        for entry in range(0, source, 2 * size):
            tails += [entry + self.cells, entry - size + self.tails][: 2 if entry else 1]
            heads += [entry + size + self.cells, entry + self.heads][: 2 if entry else 1]
        flow = SimpleMaxFlow()
        all_tails = np.concatenate(tails)
        flow.add_arcs_with_capacity(all_tails, np.concatenate(heads), np.ones_like(all_tails))
        start = time.perf_counter()
        flow.solve(source, sink)
        self.seconds += time.perf_counter() - start
        return int(flow.optimal_flow())

    def suffices(self, rounds: int) -> bool:
        """If all toys can be routed, and all that must be full can be filled, both can at once."""
        if self.most_routed(rounds, self.may_fill) < len(self.starts):
            return False
        needed = len(self.must_fill)
        return needed == len(self.may_fill) or self.most_routed(rounds, self.must_fill) == needed

    def fewest_rounds(self, enough: int) -> int:
        """By bisection below a number of rounds that is known to suffice."""
        too_few = -1
        while enough - too_few > 1:
            middle = (too_few + enough) // 2
            too_few, enough = (too_few, middle) if self.suffices(middle) else (middle, enough)
        return enough
