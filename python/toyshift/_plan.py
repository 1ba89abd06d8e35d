"""Plans, held in NumPy arrays."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ._names import Aim, Kind


class TweezerStep(NamedTuple):
    """Row ``rows[i]`` travels to ``to_rows[i]``, and columns likewise."""

    rows: NDArray[np.int32]
    cols: NDArray[np.int32]
    to_rows: NDArray[np.int32]
    to_cols: NDArray[np.int32]


Step: TypeAlias = NDArray[np.int32] | TweezerStep

if TYPE_CHECKING:  # The default keeps a bare `Plan` valid in annotations.
    from typing_extensions import TypeVar

    StepType = TypeVar("StepType", bound=Step, covariant=True, default=Step)
else:
    from typing import TypeVar

    StepType = TypeVar("StepType", covariant=True)


class Proof(NamedTuple):
    """The proof of an aim in time: rows of [t, r, c], of [t, r, c, toll] and of [r, c, price]."""

    gates: NDArray[np.int32]
    tolls: NDArray[np.int32]
    prices: NDArray[np.int32]


def proof_of(lists: tuple[bytes, bytes, bytes] | None) -> Proof | None:
    if lists is None:
        return None
    tables = zip(lists, (3, 4, 3), strict=True)
    return Proof(*(np.frombuffer(data, np.int32).reshape(-1, width) for data, width in tables))


_ACTIONS = np.array(["pick-up", "move", "release"])
_PICK_UP, _RELEASE = 0, 2
_SEGMENT = np.dtype(
    [
        ("step", np.int64),
        ("action", _ACTIONS.dtype),
        ("start_us", np.float64),
        ("duration_us", np.float64),
        ("axis", "U3"),
        ("from", np.int32),
        ("to", np.int32),
    ]
)


def _table_of(actions: bytes) -> NDArray[np.float64]:
    """A row for each action: its type, its step, its start and its duration."""
    return np.frombuffer(actions, np.float64).reshape(-1, 4)


def starts_of(actions: bytes) -> bytes:
    """When each step's first action starts."""
    table = _table_of(actions)
    return table[np.diff(table[:, 1], prepend=0) > 0, 2].tobytes() if actions else b""


@dataclass(frozen=True, eq=False, repr=False)
class Steps(Generic[StepType]):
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

    def _step(self, pairs: NDArray[np.int32], ends: NDArray[np.int64], index: int) -> Any:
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
    def __getitem__(self, index: SupportsIndex) -> StepType: ...
    @overload
    def __getitem__(self, index: slice) -> list[StepType]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        number = operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no step {number} in a plan of {len(self)}")
        return self._step(self.pairs, self.ends, number % len(self))

    def __iter__(self) -> Iterator[StepType]:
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
class Plan(Steps[StepType]):
    """A whole plan: a read-only sequence of steps.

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
        makespan, sum_of_costs: for rounds, the last round in which a toy moves, and each toy's
            last moving round summed; else 0.
        transfers, duration, expected_defects: for tweezers, by the lab's figures; else 0. The
            duration is in microseconds.
        status: "optimal" if the plan meets its aim exactly, or "legal" if it is a heuristic's.
        minimize, deadline: its aim.
        fewest_moves: the fewest of any plan, however slow.
        following: False if it was made with ``no_following``.
        rounds_at_least: with ``no_following`` or ``time_limit``, a proven lower bound on the
            makespan; else None.
        proof: with ``certificate=True``, for rounds with an aim in time or a bound; else None.
        parity: of the proof's gates, if they have one; else None.
    """

    toys: NDArray[np.int32]
    moves: int
    picked_up: int
    carried: int
    corners: int
    travel: int
    makespan: int = 0
    sum_of_costs: int = 0
    transfers: int = 0
    duration: float = 0.0
    expected_defects: float = 0.0
    status: str = "optimal"
    minimize: Aim = "moves"
    deadline: int | None = None
    fewest_moves: int = -1
    proof: Proof | None = None
    _starts: bytes = b""
    following: bool = True
    rounds_at_least: int | None = None
    parity: int | None = None
    _actions: bytes = b""

    def __repr__(self) -> str:
        beside = "" if self.minimize == "moves" else f", {self.status} for {self.minimize}"
        return f"<Plan of {self.kind}: {len(self)} steps, {self.moves} moves{beside}>"

    def _need(self, kind: Kind, what: str) -> None:
        if self.kind != kind:
            raise AttributeError(f"a plan of {self.kind} has no {what}; that takes {kind}")

    @property
    def start_times(self) -> NDArray[np.float64]:
        """When each tweezer step begins, in microseconds.

        It begins with its pick-up, or with its travel if the lines stay on from the step before.
        """
        self._need("tweezers", "clock")
        return np.frombuffer(self._starts, np.float64)

    @property
    def durations(self) -> NDArray[np.float64]:
        """How long each tweezer step lasts, with its transfers, in microseconds."""
        return np.diff(self.start_times, append=self.duration)

    @cached_property
    def segments(self) -> NDArray[np.void]:
        """A row for each line that is on during each action, as in the "segments" format.

        The fields are step, action, start_us, duration_us, axis, from and to.
        """
        self._need("tweezers", "segments")
        table = _table_of(self._actions)
        types, steps = table[:, :2].astype(np.int64).T
        bounds = np.concatenate([[0], self.ends])
        first, cols, end = (bounds[2 * steps - back] for back in (2, 1, 0))
        action = np.repeat(np.arange(len(table)), end - first)
        line = np.arange(len(action)) + (end - np.cumsum(end - first))[action]
        before, after = self.pairs[line].T
        rows = np.empty(len(action), _SEGMENT)
        rows["step"], rows["action"] = steps[action], _ACTIONS[types[action]]
        rows["start_us"], rows["duration_us"] = table[action, 2:].T
        rows["axis"] = np.where(line < cols[action], "row", "col")
        rows["from"] = np.where(types[action] == _RELEASE, after, before)
        rows["to"] = np.where(types[action] == _PICK_UP, before, after)
        rows.flags.writeable = False
        return rows

    @cached_property
    def positions(self) -> NDArray[np.int32]:
        """Every toy's (row, column) at every time from 0, shaped (rounds + 1, toys, 2)."""
        self._need("rounds", "positions in time")
        places = np.empty((len(self) + 1, len(self.toys), 2), np.int32)
        places[0] = self.toys[:, :2]
        shape = np.concatenate([places[0], self.pairs]).max(axis=0, initial=0) + 1
        toy_on = np.empty(tuple(shape), np.int32)
        toy_on[places[0, :, 0], places[0, :, 1]] = np.arange(len(self.toys))
        for time, moves in enumerate(np.split(self.pairs, self.ends[:-1])[: len(self)], 1):
            before, after = moves[0::2], moves[1::2]
            toys = toy_on[after[:, 0], after[:, 1]] = toy_on[before[:, 0], before[:, 1]]
            places[time] = places[time - 1]
            places[time, toys] = after
        places.flags.writeable = False
        return places
