"""A puzzle as arrays."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

import toyshift  # for solve and verify, whose modules import this one

from . import _core
from ._arrays import as_masks, as_order, pack
from ._impossible import Region
from ._names import EITHER, NO_TRAP, START, TARGET, WALL, Method, Packed, Progress
from ._options import VERIFYING, VerifyOptions, lists_options
from ._task import Task

if TYPE_CHECKING:
    from ._verify import Verifiable

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Puzzle:
    """The boards of a puzzle, as boolean arrays of its own.

    Each argument is any array-like that `toyshift.solve` takes under the same name. `walls` and
    `either` are empty masks unless given; `order` and `traps` stay None.
    """

    start: Mask
    target: Mask
    walls: Mask
    either: Mask
    order: NDArray[np.int32] | None
    traps: Mask | None
    # What to add to the message if a region makes it impossible, such as its place on a map.
    _explain: Callable[["Puzzle", Region], str] | None = field(default=None, init=False)

    def __init__(
        self,
        start: ArrayLike,
        target: ArrayLike,
        walls: ArrayLike | None = None,
        either: ArrayLike | None = None,
        order: ArrayLike | None = None,
        traps: ArrayLike | None = None,
    ) -> None:
        masks: dict[str, Any] = as_masks(start, target, walls=walls, either=either, traps=traps)
        for name in "walls", "either":
            if name not in masks:
                masks[name] = np.zeros_like(masks["start"])
        vars(self).update(
            {"traps": None, **masks}, order=None if order is None else as_order(order)
        )

    def __repr__(self) -> str:
        rows, cols = self.start.shape
        return f"<Puzzle: {np.count_nonzero(self.start)} toys on a {rows}x{cols} board>"

    def _repr_svg_(self) -> str:
        packed = pack(self.start, self.target, self.walls, self.either, traps=self.traps)
        return _core.Engine().draw(packed, b"")

    def solve(
        self,
        *,
        spare: bool = False,
        method: Method = "flow",
        traps: ArrayLike | None = None,
        lanes: bool = False,
        progress: Progress | None = None,
    ) -> "toyshift.Solution":
        """The same as ``toyshift.solve(puzzle, ...)``."""
        return toyshift.solve(
            self, spare=spare, method=method, traps=traps, lanes=lanes, progress=progress
        )

    @lists_options(VERIFYING)
    def verify(
        self,
        plan: "Verifiable",
        *,
        spare: bool | None = None,
        certificate: ArrayLike | None = None,
        traps: ArrayLike | None = None,
        lanes: bool | None = None,
        progress: Progress | None = None,
        **options: Unpack[VerifyOptions],
    ) -> "toyshift.Report":
        """The same as ``toyshift.verify(puzzle, plan, ...)``."""
        return toyshift.verify(
            self,
            plan,
            spare=spare,
            certificate=certificate,
            traps=traps,
            lanes=lanes,
            progress=progress,
            **options,
        )


def of_masks(
    start: Mask,
    target: Mask,
    walls: Mask,
    either: Mask,
    order: NDArray[np.int32] | None = None,
    traps: Mask | None = None,
) -> Puzzle:
    """A puzzle that takes over new masks of one shape, with no checks and no copies."""
    puzzle = object.__new__(Puzzle)
    vars(puzzle).update(
        start=start, target=target, walls=walls, either=either, order=order, traps=traps
    )
    return puzzle


_FLAGS = np.array([START, TARGET, WALL, EITHER], np.uint8)[:, None, None]


def unpack(packed: Packed, has_traps: bool = False) -> Puzzle:
    rows, cols, cells, toys = packed
    flags = np.ndarray((rows, cols), np.uint8, cells)
    masks = (flags & _FLAGS).astype(np.bool_)
    order = None if toys is None else np.frombuffer(toys, np.int32).reshape(-1, 2)
    traps = flags & NO_TRAP == 0 if has_traps else None
    return of_masks(masks[0], masks[1], masks[2], masks[3], order, traps)


def task_of(
    start: ArrayLike | Puzzle,
    target: ArrayLike | None,
    walls: ArrayLike | None,
    either: ArrayLike | None,
    order: ArrayLike | None,
    traps: ArrayLike | None,
    spare: bool,
    bfs: bool,
    lanes: bool,
) -> Task:
    """The task for arrays, or for a Puzzle that stands in place of `start`."""
    if isinstance(start, Puzzle):
        if not (target is None and walls is None and either is None and order is None):
            raise TypeError("a Puzzle brings its own target, walls, either and order")
        traps = start.traps if traps is None else traps
        target, walls, either, order = start.target, start.walls, start.either, start.order
        start = start.start
    elif target is None:
        raise TypeError("give a start and a target, or a Puzzle")
    plain = order is None and traps is None and _core.pack(start, target, walls, either)
    packed = plain or pack(start, target, walls, either, order, traps)
    # Task(...) itself would add a tenth to the time of solving a 4x4 puzzle.
    return tuple.__new__(Task, (packed, spare, bfs, traps is not None, lanes))
