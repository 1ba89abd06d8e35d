"""A puzzle as arrays."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_masks, as_order, pack
from ._impossible import Region
from ._names import EITHER, NO_TRAP, START, TARGET, WALL, Method, Packed, Progress
from ._options import VERIFYING, VerifyOptions, lists_options

if TYPE_CHECKING:
    from ._report import Report
    from ._solve import Solution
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

    def solve(
        self,
        *,
        spare: bool = False,
        method: Method = "flow",
        traps: ArrayLike | None = None,
        lanes: bool = False,
        progress: Progress | None = None,
    ) -> "Solution":
        """The same as ``toyshift.solve(puzzle, ...)``."""
        from ._solve import solve  # which needs this module

        return solve(self, spare=spare, method=method, traps=traps, lanes=lanes, progress=progress)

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
    ) -> "Report":
        """The same as ``toyshift.verify(puzzle, plan, ...)``."""
        from ._verify import verify  # which needs this module

        return verify(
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


def pack_either_way(
    start: ArrayLike | Puzzle,
    target: ArrayLike | None,
    walls: ArrayLike | None,
    either: ArrayLike | None,
    order: ArrayLike | None,
    traps: ArrayLike | None,
) -> tuple[Packed, bool]:
    """Packs arrays, or a Puzzle that stands in place of `start`. Also says whether it has traps."""
    if isinstance(start, Puzzle):
        if not (target is None and walls is None and either is None and order is None):
            raise TypeError("a Puzzle brings its own target, walls, either and order")
        traps = start.traps if traps is None else traps
        packed = pack(start.start, start.target, start.walls, start.either, start.order, traps)
    elif target is None:
        raise TypeError("give a start and a target, or a Puzzle")
    else:
        packed = pack(start, target, walls, either, order, traps)
    return packed, traps is not None
