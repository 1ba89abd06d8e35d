"""The occupancy maps of ROS: a YAML file that names an image, as map_server and Nav2 load them."""

import math
import os
import warnings
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._coordinates import check_cells, from_coordinates
from ._images import Picture
from ._libraries import blaming, field, load_yaml
from ._names import MAX_CELLS
from ._puzzle import Puzzle

MAX_PIXELS = 1 << 27
_SAVED_UNKNOWN = 205  # the grey in which the savers of ROS draw unknown space
_SLACK = 1e-6  # of a pixel or a cell, so that 0.3 / 0.1 counts as 3


def _pairs(name: str, values: ArrayLike) -> NDArray[np.float64]:
    array = np.asarray(values, np.float64)
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must be pairs of numbers, but their shape is {array.shape}")
    return array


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

    def __repr__(self) -> str:
        rows, cols = self.walls.shape
        return f"<Map: {rows}x{cols} cells of {self.cell_size:g} m>"

    def _axes(self) -> NDArray[np.float64]:
        """The directions in which the image goes up and to the right, as (x, y)."""
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        return np.array([[-sin, cos], [cos, sin]])

    def to_cells(self, points: ArrayLike) -> NDArray[np.int32]:
        """The (row, column) that holds each (x, y). A point off the map raises ValueError."""
        places = _pairs("points", points)
        with np.errstate(invalid="ignore"):
            cells = np.floor((places - self.origin[:2]) @ self._axes().T / self.cell_size + _SLACK)
        inside = ((cells >= 0) & (cells < self.walls.shape)).all(axis=-1)
        if not inside.all():
            raise ValueError("x {:g}, y {:g} is off the map".format(*places[~inside][0]))
        cells[..., 0] = len(self.walls) - 1 - cells[..., 0]
        return np.asarray(cells, np.int32)

    def to_metres(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The (x, y) of the centre of each (row, column), as of a plan's `positions`."""
        up_and_right = _pairs("cells", cells) * (-1, 1) + (len(self.walls) - 0.5, 0.5)
        return np.asarray(up_and_right * self.cell_size @ self._axes() + self.origin[:2])

    def puzzle(self, start: ArrayLike, target: ArrayLike, *, either: ArrayLike = ()) -> Puzzle:
        """A puzzle from lists of (x, y), as `from_coordinates` makes one from cells."""
        robots, goals, free_goals = map(self.to_cells, (start, target, either))
        rows, cols = self.walls.shape
        puzzle = from_coordinates((rows, cols), robots, goals, either=free_goals)
        puzzle = replace(puzzle, walls=self.walls.copy())
        check_cells(puzzle)
        return puzzle


class _Settings(NamedTuple):
    image: str
    resolution: float
    origin: tuple[float, float, float]
    free_thresh: float
    negate: bool
    mode: str


def _number(value: Any, what: str) -> float:
    try:
        number = float(value)  # PyYAML leaves the likes of 5e-2 as text
    except (TypeError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{what} must be a number, not {value!r}")
    return number


def _settings(document: Any) -> _Settings:
    image, origin, negate = (field(document, k, "the map") for k in ("image", "origin", "negate"))
    resolution, free, occupied = (
        _number(field(document, key, "the map"), key)
        for key in ("resolution", "free_thresh", "occupied_thresh")
    )
    mode = str(document.get("mode", "trinary")).lower()
    negate = {"0": False, "false": False, "1": True, "true": True}.get(str(negate).lower())
    for wrong, problem in [
        (not isinstance(image, str) or not image, "image must name a file"),
        (resolution <= 0, "resolution must be more than 0"),
        (not isinstance(origin, list) or len(origin) != 3, "origin must be [x, y, yaw]"),
        (not 0 <= free <= occupied <= 1, "0 <= free_thresh <= occupied_thresh <= 1 must hold"),
        (negate is None, "negate must be 0 or 1"),
        (mode not in ("trinary", "scale", "raw"), "mode must be trinary, scale or raw"),
        (mode == "raw" and negate, "negate has no meaning in the mode raw"),
    ]:
        if wrong:
            raise ValueError(problem)
    x, y, yaw = (_number(value, "each part of origin") for value in origin)
    return _Settings(image, resolution, (x, y, yaw), free, bool(negate), mode)


def _blocked_pixels(picture: Picture, settings: _Settings) -> NDArray[np.bool_]:
    """Only a pixel that is known to be wholly free is open."""
    if math.prod(picture.shape) > MAX_PIXELS:
        raise ValueError(f"this image is past the limit of {MAX_PIXELS} pixels")
    if picture.white is None:
        raise ValueError("this image does not say which level is white; save it with 8 bits")
    levels, opaque = picture.channels()
    totals = levels.sum(axis=2, dtype=np.uint16)
    white = picture.white * levels.shape[2]
    shades = np.arange(white + 1)
    occupancy = (shades if settings.negate else white - shades) / white
    free = shades == 0 if settings.mode == "raw" else occupancy < settings.free_thresh
    unknown = _SAVED_UNKNOWN * levels.shape[2]
    as_saved = (settings.mode, settings.negate, picture.white) == ("trinary", False, 255)
    if as_saved and free[unknown] and (totals == unknown).any():
        warnings.warn(
            f"{settings.image}: free_thresh {settings.free_thresh:g} makes the grey "
            f"{_SAVED_UNKNOWN} free, though ROS saves unknown space in it; 0.196 makes it a wall",
            stacklevel=3,
        )
    return np.asarray(~(free[totals] & opaque))


def _cell_count(pixels: int, pixels_per_cell: float) -> int:
    return max(1, math.ceil(min((pixels - _SLACK) / pixels_per_cell, MAX_CELLS + 1)))


def _coarsen_rows(blocked: NDArray[np.bool_], pixels_per_cell: float) -> NDArray[np.bool_]:
    """Joins rows into cells. What lies past the last row is unknown, and so blocked."""
    count = len(blocked)
    edges = np.arange(_cell_count(count, pixels_per_cell) + 1) * pixels_per_cell
    first = np.minimum(np.floor(edges[:-1] + _SLACK), count - 1).astype(np.intp)
    last = np.ceil(edges[1:] - _SLACK) - 1
    # A row that straddles an edge is the first of one cell and also the last of the one before.
    cells = (
        np.logical_or.reduceat(blocked, first) | blocked[last.clip(0, count - 1).astype(np.intp)]
    )
    cells[last >= count] = True
    return np.asarray(cells)


def read_map(path: str | os.PathLike[str], cell_size: float | None = None) -> Map:
    """Reads the YAML of a ROS map, and the image that it names.

    `cell_size` is in metres, and is the map's resolution by default. Cells are laid from the lower
    left corner. A cell is a wall unless all of it is free by the map's `free_thresh`, so unknown,
    transparent and partly occupied pixels are walls. Walls are not widened by a robot's radius:
    choose cells that a robot fits in.
    """
    name = os.fsdecode(path)
    text = Path(path).read_bytes()
    with blaming(name):
        settings = _settings(load_yaml(text))
    size = settings.resolution if cell_size is None else float(cell_size)
    if not 0 < size < math.inf:
        raise ValueError(f"cell_size must be more than 0 metres, not {cell_size}")
    scale = size / settings.resolution
    image = Path(path).parent / settings.image
    with image.open("rb") as file, blaming(str(image)):
        picture = Picture(file, MAX_PIXELS)
        if math.prod(_cell_count(side, scale) for side in picture.shape) > MAX_CELLS:
            raise ValueError(f"cells of {size:g} m pass the limit of {MAX_CELLS}; raise cell_size")
        blocked = _blocked_pixels(picture, settings)
    walls = _coarsen_rows(_coarsen_rows(blocked[::-1], scale).T, scale).T[::-1]
    return Map(np.ascontiguousarray(walls), size, settings.origin)
