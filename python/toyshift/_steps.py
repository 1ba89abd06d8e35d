"""A run of steps, held as two arrays of bytes from the library."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._names import Kind

Places: TypeAlias = NDArray[Any]  # int32; or with lanes float64, where 3.5 is a lane


class TweezerStep(NamedTuple):
    """Row ``rows[i]`` travels to ``to_rows[i]``, and columns likewise.

    With lanes they are floats, and 3.5 is the lane between sites 3 and 4.
    """

    rows: Places
    cols: Places
    to_rows: Places
    to_cols: Places


Step: TypeAlias = Places | TweezerStep

if TYPE_CHECKING:  # The default keeps a bare `Plan` valid in annotations.
    from typing_extensions import TypeVar

    StepType = TypeVar("StepType", bound=Step, covariant=True, default=Step)
else:
    from typing import TypeVar

    StepType = TypeVar("StepType", covariant=True)


@dataclass(frozen=True, eq=False, repr=False)
class Steps(Generic[StepType]):
    """A run of steps, which can be counted, indexed and iterated."""

    kind: Kind
    _pairs: bytes
    _ends: bytes
    _lanes: bool = field(default=False, kw_only=True)  # `_pairs` then counts half sites

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out the cached properties."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def pairs(self) -> Places:
        """Every step's cells as (row, column), or for tweezers its tones as (from, to)."""
        pairs: Places = np.frombuffer(self._pairs, np.int32).reshape(-1, 2)
        if self._lanes:
            pairs = pairs / 2
            pairs.flags.writeable = False
        return pairs

    @cached_property
    def ends(self) -> NDArray[np.int64]:
        """Where in `pairs` each step ends; for tweezers, where its rows and its columns end."""
        return np.frombuffer(self._ends, np.int64)

    def _cut(self, pairs: Any, bounds: list[int]) -> Iterator[Any]:
        """The steps between the `bounds`, which are where one begins and then a run of `ends`."""
        if self.kind == "tweezers":
            before, after = pairs.T
            return (
                TweezerStep(before[a:b], before[b:c], after[a:b], after[b:c])
                for a, b, c in zip(bounds[:-1:2], bounds[1::2], bounds[2::2], strict=True)
            )
        if self.kind == "paths":
            return (pairs[a:b] for a, b in pairwise(bounds))
        moves = pairs.reshape(-1, 4)
        return (moves[a // 2 : b // 2] for a, b in pairwise(bounds))

    def _between(self, first: int, end: int) -> Iterator[Any]:
        """The steps from `first` up to `end`."""
        if self.kind == "moves":
            return iter(self.pairs.reshape(-1, 4)[first:end])
        each = 2 if self.kind == "tweezers" else 1
        begins = int(self.ends[each * first - 1]) if first else 0
        return self._cut(self.pairs, [begins, *self.ends[each * first : each * end].tolist()])

    def __len__(self) -> int:
        return len(self.ends) // (2 if self.kind == "tweezers" else 1)

    @overload
    def __getitem__(self, index: SupportsIndex) -> StepType: ...
    @overload
    def __getitem__(self, index: slice) -> list[StepType]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        count = len(self)
        if isinstance(index, slice):
            chosen = range(count)[index]
            if chosen.step == 1 and chosen:
                return list(self._between(chosen.start, chosen.stop))
            return [self[each] for each in chosen]
        number = operator.index(index)
        if not -count <= number < count:
            raise IndexError(f"there is no step {number} in a plan of {count}")
        return next(self._between(number % count, number % count + 1))

    def __iter__(self) -> Iterator[StepType]:
        return self._between(0, len(self))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if self.kind != "moves":
            raise ValueError(f"steps of {self.kind} differ in length; use .pairs and .ends")
        moves = self.pairs.reshape(-1, 4)
        return np.array(moves, dtype) if copy else np.asarray(moves, dtype)

    def tolist(self) -> list[Any]:
        """The steps as plain lists and dicts, as in the command's JSON."""
        if self.kind == "moves":
            return list(self.pairs.reshape(-1, 4).tolist())
        if self.kind == "tweezers":
            names = TweezerStep._fields
            return [
                dict(zip(names, map(np.ndarray.tolist, step), strict=True))
                for step in self._between(0, len(self))
            ]
        return [step.tolist() for step in self._between(0, len(self))]
