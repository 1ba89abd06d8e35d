"""A puzzle and the options of solving it, in the form that the library takes."""

from typing import NamedTuple

from . import _core
from ._names import Packed, Progress


class Task(NamedTuple):
    puzzle: Packed
    spare: bool
    bfs: bool
    traps: bool  # it has a mask of traps, even if no cell lacks one
    lanes: bool = False

    @property
    def board_shape(self) -> tuple[int, int]:
        """Of the library's board. With lanes, site (r, c) is its cell (2r, 2c)."""
        rows, cols, _, _ = self.puzzle
        return (2 * rows - 1, 2 * cols - 1) if self.lanes else (rows, cols)

    def solved(self, progress: Progress | None = None) -> _core.Engine:
        """A new engine that holds the solution, which is the same every time."""
        engine = _core.Engine()
        engine.solve(self, progress)
        return engine
