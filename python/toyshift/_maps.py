"""A ROS map as square cells, and the way between cells and metres."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import pack
from ._images import Picture
from ._impossible import Region
from ._libraries import blaming, load_yaml
from ._names import MAX_CELLS
from ._occupancy import MAX_PIXELS, blocked_pixels, settings_of
from ._puzzle import Puzzle, of_masks

_SLACK = 1e-6  # of a pixel or a cell, so that 0.3 / 0.1 counts as 3


def _pairs(name: str, values: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(values, np.float64)
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must be pairs of numbers, but their shape is {array.shape}")
    return array


def _spelled(point: NDArray[np.float64]) -> str:
    return "({:.9g}, {:.9g}) m".format(*point)


@dataclass(frozen=True, eq=False, repr=False)
class Map:
    """A floor in square cells, from `read_map`. Row 0 is the top of the image.

    Attributes:
        walls: a mask of the cells that are not wholly free.
        cell_size: the side of a cell, in metres.
        origin: x, y and yaw of the lower left corner, in metres and anticlockwise radians.
    """

    walls: NDArray[np.bool_]
    cell_size: float
    origin: tuple[float, float, float]
    _name: str = "the map"
    _pixels: "Map | None" = None  # the same floor with a cell for each pixel, to explain errors

    def __repr__(self) -> str:
        rows, cols = self.walls.shape
        return f"<Map: {rows}x{cols} cells of {self.cell_size:g} m>"

    def _repr_svg_(self) -> str:
        nothing = np.zeros_like(self.walls)
        title = f"Cells of {self.cell_size:g} m"
        return _core.Engine().draw(pack(nothing, nothing, self.walls, None), title.encode())

    def _axes(self) -> NDArray[np.float64]:
        """The directions in which the image goes up and to the right, as (x, y)."""
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        return np.array([[-sin, cos], [cos, sin]])

    def _locate(self, places: NDArray[np.float64]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """The cell of each place, and a mask of the places that are off the map."""
        with np.errstate(invalid="ignore"):
            cells = np.floor((places - self.origin[:2]) @ self._axes().T / self.cell_size + _SLACK)
            outside = ~((cells >= 0) & (cells < self.walls.shape)).all(axis=-1)
            cells[..., 0] = len(self.walls) - 1 - cells[..., 0]
            return cells.astype(np.int32), np.asarray(outside)

    def _off_the_map(self, what: str) -> ValueError:
        rows, cols = self.walls.shape
        low, high = self.to_metres([(rows - 0.5, -0.5), (-0.5, cols - 0.5)]).round(6) + 0.0
        return ValueError(
            f"{self._name}: {what} is off the map, whose corners are at {_spelled(low)} and "
            f"{_spelled(high)}"
        )

    def to_cells(self, points: ArrayLike) -> NDArray[np.int32]:
        """The (row, column) that holds each (x, y). A point off the map raises ValueError."""
        places = _pairs("points", points)
        cells, outside = self._locate(places)
        if outside.any():
            raise self._off_the_map(_spelled(places[outside][0]))
        return cells

    def to_metres(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The (x, y) of the centre of each (row, column), as of a plan's `positions`."""
        up_and_right = _pairs("cells", cells) * (-1, 1) + (len(self.walls) - 0.5, 0.5)
        return np.asarray(up_and_right * self.cell_size @ self._axes() + self.origin[:2])

    def _why_a_wall(self, place: NDArray[np.float64]) -> str:
        if self._pixels is None:
            return "is on a wall"
        pixel, outside = self._pixels._locate(place)
        if outside or self._pixels.walls[tuple(pixel)]:
            return "is on a wall or in unknown space"
        return (
            f"is in free space, but its cell of {self.cell_size:g} m is not wholly free, and so is "
            "a wall; move it, or lower cell_size"
        )

    def _open_cells(self, who: str, places: NDArray[np.float64]) -> NDArray[np.int32]:
        """The cell of each place, which must be open. `who` is what errors call them."""
        cells, outside = self._locate(places)
        if outside.any():
            index = outside.argmax()
            raise self._off_the_map(f"{who} {index} at {_spelled(places[index])}")
        if (walled := self.walls[cells[:, 0], cells[:, 1]]).any():
            index = walled.argmax()
            place = places[index]
            raise ValueError(
                f"{self._name}: {who} {index} at {_spelled(place)} {self._why_a_wall(place)}"
            )
        return cells

    def _refuse_sharing(
        self, places: NDArray[np.float64], cells: NDArray[np.int32], who: Callable[[int], str]
    ) -> None:
        """Refuses two places in one cell. `who` names a place by its index."""
        if np.count_nonzero(self._mask(cells)) == len(cells):
            return
        first_in: dict[tuple[int, int], int] = {}
        for index, (row, col) in enumerate(cells.tolist()):
            if (first := first_in.setdefault((row, col), index)) != index:
                one, other = (f"{who(i)} at {_spelled(places[i])}" for i in (first, index))
                apart = (places[first] != places[index]).any()
                advice = "; move one, or lower cell_size" if apart else ""
                raise ValueError(
                    f"{self._name}: {one} and {other} share a cell of {self.cell_size:g} m{advice}"
                )

    def _mask(self, cells: NDArray[np.int32]) -> NDArray[np.bool_]:
        mask = np.zeros(self.walls.shape, np.bool_)
        mask[cells[:, 0], cells[:, 1]] = True
        return mask

    def puzzle(self, start: ArrayLike, target: ArrayLike, *, either: ArrayLike = ()) -> Puzzle:
        """A puzzle from lists of (x, y) in metres: robots, goals, and goals that may stay empty.

        Plans list the robots in the order of `start`.
        """
        lists = {"start": start, "target": target, "either": either}
        places = [_pairs(name, points).reshape(-1, 2) for name, points in lists.items()]
        names = "robot", "goal", "optional goal"
        robots, goals, optional = map(self._open_cells, names, places)
        self._refuse_sharing(places[0], robots, "robot {}".format)
        self._refuse_sharing(places[1], goals, "goal {}".format)
        puzzle = of_masks(
            self._mask(robots), self._mask(goals), self.walls.copy(), self._mask(optional), robots
        )
        # Optional goals may share a cell with each other, as when they are points all over a zone.
        if (taken := puzzle.target[optional[:, 0], optional[:, 1]]).any():
            index = taken.argmax()
            self._refuse_sharing(
                np.vstack([places[1], places[2][index]]),
                np.vstack([goals, optional[index]]),
                lambda i: f"goal {i}" if i < len(goals) else f"optional goal {index}",
            )
        coarse = self._pixels is not None and self._pixels.cell_size < self.cell_size
        vars(puzzle)["_explain"] = partial(replace(self, _pixels=None)._explain, coarse)
        return puzzle

    def _explain(self, coarse: bool, puzzle: Puzzle, region: Region) -> str:
        """Says where the region is that makes a puzzle impossible, if walls have cut it off."""
        if (region.toys, region.needs) == (puzzle.start.sum(), puzzle.target.sum()):
            return ""
        place = _spelled(self.to_metres(region.cell).round(6) + 0.0)
        advice = f". If cells of {self.cell_size:g} m have closed an aisle to it, lower cell_size"
        return f"; on {self._name}, that region is at {place}{advice if coarse else ''}"


def _cell_count(pixels: int, pixels_per_cell: float) -> int:
    return max(1, math.ceil(min((pixels - _SLACK) / pixels_per_cell, MAX_CELLS + 1)))


def _coarsen_rows(blocked: NDArray[np.bool_], pixels_per_cell: float) -> NDArray[np.bool_]:
    """Joins rows into cells. What lies past the last row is unknown, and so blocked."""
    count = len(blocked)
    edges = np.arange(_cell_count(count, pixels_per_cell) + 1) * pixels_per_cell
    first = np.minimum(np.floor(edges[:-1] + _SLACK), count - 1).astype(np.intp)
    last = np.ceil(edges[1:] - _SLACK) - 1
    # A row that straddles an edge is the first of one cell and also the last of the one before.
    cells = blocked[first]
    for offset in range(1, int((last.clip(0, count - 1) - first).max()) + 1):
        cells |= blocked[np.minimum(first + offset, last).clip(first, count - 1).astype(np.intp)]
    cells[last >= count] = True
    return np.asarray(cells)


def _fit(cell_size: float, resolution: float) -> tuple[float, float]:
    """The side of a cell, in pixels and in metres.

    ROS saves a resolution rounded, as 0.066667 or 0.0667 for 1/15. Cells of 0.4 m would then each
    hold a sliver of a seventh pixel, and walls would spread into the cells beside them. So a size
    that is close to a whole number of pixels is taken as that number. The metres follow the saved
    resolution, as in Nav2, unless that changes them by under 5 mm in 100 m.
    """
    pixels = cell_size / resolution
    whole = round(min(pixels, MAX_PIXELS))
    if not math.isclose(pixels, whole, rel_tol=0.0025):
        return pixels, cell_size
    return whole, cell_size if math.isclose(pixels, whole, rel_tol=5e-5) else whole * resolution


def read_map(path: str | os.PathLike[str], cell_size: float, *, yaw: float | None = None) -> Map:
    """Reads the YAML of a ROS map, and the image that it names.

    Cells are laid from the lower left corner. A cell is a wall unless all of it is free, so
    unknown, transparent and partly occupied pixels are walls.

    Args:
        cell_size: the side of a cell, in metres. Walls are not widened, so a robot must fit in it.
        yaw: the angle to use in place of the map's own, in anticlockwise radians. A map whose yaw
            is not 0 needs it, since Nav2 ignores the yaw and RViz does not.
    """
    if cell_size is None or not 0 < float(cell_size) < math.inf:
        raise ValueError(f"cell_size must be more than 0 metres, not {cell_size}")
    name = os.fsdecode(path)
    text = Path(path).read_bytes()
    with blaming(name):
        if _core.file_kind(text) in ("image", "netpbm"):
            raise ValueError("this is an image; give the YAML file that names it")
        settings = settings_of(load_yaml(text), yaw)
    scale, size = _fit(float(cell_size), settings.resolution)
    image = Path(path).parent / settings.image
    try:
        file = image.open("rb")
    except OSError as error:
        problem = f"{name} names an image that cannot be opened: {error.strerror}"
        raise OSError(error.errno, problem, str(image)) from None
    with file, blaming(f"{name}: {settings.image}"):
        picture = Picture(file, MAX_PIXELS)
        if math.prod(_cell_count(side, scale) for side in picture.shape) > MAX_CELLS:
            raise ValueError(f"cells of {size:g} m pass the limit of {MAX_CELLS}; raise cell_size")
        blocked = blocked_pixels(picture, settings)
    if blocked.all():
        raise ValueError(
            f"{name}: {settings.image} has no free pixel, in the mode {settings.mode} with "
            f"free_thresh {settings.free_thresh:g} and negate {settings.negate:d}"
        )
    walls = _coarsen_rows(_coarsen_rows(blocked[::-1], scale).T, scale).T[::-1]
    if walls.all():
        raise ValueError(
            f"{name}: there is no free cell of {size:g} m, though there are free pixels; lower "
            "cell_size"
        )
    pixels = Map(blocked, settings.resolution, settings.origin)
    return Map(np.ascontiguousarray(walls), size, settings.origin, name, pixels)
