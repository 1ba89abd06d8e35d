"""Lanes between the sites of an ordinary array."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import pack
from ._coordinates import check_cells
from ._names import EITHER, MAX_CELLS, START, TARGET, WALL
from ._plan import TweezerStep
from ._puzzle import Puzzle


class SiteStep(NamedTuple):
    """A `TweezerStep` in site coordinates: 3.5 is the lane between sites 3 and 4."""

    rows: NDArray[np.float64]
    cols: NDArray[np.float64]
    to_rows: NDArray[np.float64]
    to_cols: NDArray[np.float64]


def _as_puzzle(cells: NDArray[np.uint8], traps: NDArray[np.bool_] | None) -> Puzzle:
    start, target, walls, either = (cells & flag != 0 for flag in (START, TARGET, WALL, EITHER))
    return Puzzle(start, target, walls, either, traps=traps)


def with_lanes(
    start: ArrayLike,
    target: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    either: ArrayLike | None = None,
) -> Puzzle:
    """The puzzle of `toyshift.solve`, with a lane between any two rows and any two columns.

    Site (r, c) becomes cell (2r, 2c), and only those cells are traps. Moves and ``site_time`` then
    count cells, each of which is half the distance between sites.
    """
    rows, cols, flags, _ = pack(start, target, walls, either)
    shape = 2 * rows - 1, 2 * cols - 1
    if shape[0] * shape[1] > MAX_CELLS:
        raise ValueError(f"{rows}x{cols} sites and their lanes pass the limit of {MAX_CELLS} cells")
    sites = np.frombuffer(flags, np.uint8).reshape(rows, cols)
    check_cells(_as_puzzle(sites, None))  # while a fault can still be named by its site
    cells, traps = np.zeros(shape, np.uint8), np.zeros(shape, np.bool_)
    cells[::2, ::2], traps[::2, ::2] = sites, True
    return _as_puzzle(cells, traps)


def to_sites(plan: Iterable[TweezerStep]) -> list[SiteStep]:
    """The tweezer steps of a puzzle from `with_lanes`, in the coordinates of its sites."""
    steps = []
    for step in plan:
        if not isinstance(step, TweezerStep):
            raise TypeError("to_sites takes a plan of tweezers; halve the cells of any other kind")
        steps.append(SiteStep(*(lines / 2 for lines in step)))
    return steps
