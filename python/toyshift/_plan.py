"""Plans, held in NumPy arrays."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._names import Kind


class TweezerStep(NamedTuple):
    """Row ``rows[i]`` travels to ``to_rows[i]``, and columns likewise."""

    rows: NDArray[np.int32]
    cols: NDArray[np.int32]
    to_rows: NDArray[np.int32]
    to_cols: NDArray[np.int32]


Step: TypeAlias = NDArray[np.int32] | TweezerStep


@dataclass(frozen=True, eq=False, repr=False)
class Steps:
    """A run of steps, which can be counted, indexed and iterated."""

    kind: Kind
    _pairs: bytes
    _ends: bytes

    @property
    def pairs(self) -> NDArray[np.int32]:
        """Every step's cells as (row, column), or for tweezers its tones as (from, to)."""
        return np.frombuffer(self._pairs, np.int32).reshape(-1, 2)

    @property
    def ends(self) -> NDArray[np.int64]:
        """Where in `pairs` each step ends; for tweezers, where its rows and its columns end."""
        return np.frombuffer(self._ends, np.int64)

    def _step(self, pairs: NDArray[np.int32], ends: NDArray[np.int64], index: int) -> Step:
        if self.kind == "tweezers":
            rows = pairs[ends[2 * index - 1] if index else 0 : ends[2 * index]]
            cols = pairs[ends[2 * index] : ends[2 * index + 1]]
            return TweezerStep(rows[:, 0], cols[:, 0], rows[:, 1], cols[:, 1])
        cells = pairs[ends[index - 1] if index else 0 : ends[index]]
        if self.kind == "paths":
            return cells
        return cells.reshape(4) if self.kind == "moves" else cells.reshape(-1, 4)

    def __len__(self) -> int:
        return len(self.ends) // (2 if self.kind == "tweezers" else 1)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no step {index} in a plan of {len(self)}")
        return self._step(self.pairs, self.ends, index % len(self))

    def __iter__(self) -> Iterator[Step]:
        pairs, ends = self.pairs, self.ends
        return (self._step(pairs, ends, index) for index in range(len(self)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if self.kind != "moves":
            raise ValueError(f"steps of {self.kind} differ in length; use .pairs and .ends")
        moves = self.pairs.reshape(-1, 4)
        return np.array(moves, dtype) if copy else np.asarray(moves, dtype)

    def tolist(self) -> list[Any]:
        """The steps as plain lists and dicts, as in the command's JSON."""
        return [
            {name: lines.tolist() for name, lines in step._asdict().items()}
            if isinstance(step, TweezerStep)
            else step.tolist()
            for step in self
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Plan(Steps):
    """A whole plan with the fewest moves: a read-only sequence of steps.

    A step is ``[r, c, r2, c2]`` for "moves"; the start, corners and end of a trip, shaped (n, 2),
    for "paths"; the moves made at once, shaped (n, 4), for "rounds"; and a `TweezerStep` for
    "tweezers". ``numpy.asarray`` gives a plan of moves as one array.

    Attributes:
        toys: each toy's start and end, as ``[r, c, r2, c2]``.
        moves: the number of moves.
        picked_up: how many toys move at all.
        carried: the toys in a step, summed over the steps.
        corners: how often a toy changes direction.
        travel: the longest trip of a step, summed over the steps.
    """

    toys: NDArray[np.int32]
    moves: int
    picked_up: int
    carried: int
    corners: int
    travel: int

    def __repr__(self) -> str:
        return f"<Plan of {self.kind}: {len(self)} steps, {self.moves} moves>"
