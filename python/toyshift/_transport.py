"""Several toys in a cell: the earth mover's distance."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _files
from ._arrays import as_mask
from ._files import File
from ._impossible import Impossible, Region
from ._names import MAX_CELLS, Progress
from ._options import OPTIONS

Counts: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Format: TypeAlias = Literal["text", "json", "svg"]
Task: TypeAlias = tuple[int, int, Counts, Counts, Mask | None, bool]  # as Engine.transport takes it

MAX_TOYS = 1 << 50
MAX_MOVES = (1 << 63) - 1


def _refuse_any(name: str, array: NDArray[Any], bad: Mask, complaint: str) -> None:
    if bad.any():
        cell = tuple(map(int, np.argwhere(bad)[0]))
        raise ValueError(f"{name}{list(cell)} is {array[cell]}, {complaint}")


def _amounts(name: str, given: ArrayLike) -> NDArray[Any]:
    """An array of one or two dimensions, whose numbers are finite and not negative."""
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"{name} is not rectangular: its rows differ in length") from error
    if array.dtype.kind not in "biufO" or (array.dtype.kind == "O" and array.ndim == 0):
        held = type(given).__name__ if array.ndim == 0 else array.dtype
        raise TypeError(f"{name} must be an array of real numbers, not {held}")
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must have 1 or 2 dimensions, but its shape is {array.shape}")
    if not 1 <= array.size <= MAX_CELLS:
        raise ValueError(f"{name} must have 1 to {MAX_CELLS} cells, but its shape is {array.shape}")
    if isinstance(given, np.ma.MaskedArray):
        for cell in np.argwhere(np.ma.getmaskarray(given))[:1]:
            raise ValueError(f"{name}{cell.tolist()} is masked; fill it with 0, and see walls=")
    if array.dtype.kind == "O":
        try:
            array = array.astype(np.float64)
        except (TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"{name} is not an array of real numbers: {error}") from error
    if not (array.min() >= 0 and np.isfinite(array.max())):
        _refuse_any(name, array, ~np.isfinite(array), "but it must be finite")
        _refuse_any(name, array, array < 0, "but it cannot be negative")
    return array


def _check_board(arrays: dict[str, NDArray[Any]], walls: ArrayLike | None) -> Mask | None:
    """Checks that both arrays fit each other and the walls, and gives any walls."""
    (first, start), (second, target) = arrays.items()
    shape = np.atleast_2d(start).shape
    if np.atleast_2d(target).shape != shape:
        raise ValueError(f"{first} has the shape {start.shape}, but {second} has {target.shape}")
    if walls is None:
        return None
    mask = as_mask("walls", np.atleast_2d(walls) if start.ndim == 1 else walls)
    if mask.shape != shape:
        raise ValueError(f"{first} has the shape {start.shape}, but walls has {np.shape(walls)}")
    for name, array in arrays.items():
        _refuse_any(name, array, mask.reshape(array.shape) & (array != 0), "but it is on a wall")
    return np.array(mask, order="C") if mask.any() else None


def _counts(name: str, array: NDArray[Any]) -> Counts:
    if float(array.max()) > MAX_TOYS:
        _refuse_any(name, array, array > np.longdouble(MAX_TOYS), "past the limit of 2^50 toys")
    counts = array.astype(np.int64, order="C")
    if array.dtype.kind == "f":
        _refuse_any(name, array, counts != array, "but it must be whole; emd takes fractions")
    return counts


def _solved(task: Task, progress: Progress | None = None) -> tuple[_core.Engine, int]:
    engine = _core.Engine()
    moves = engine.transport(*task, progress)
    if moves < 0:
        reason, region, hint = engine.fault()
        raise Impossible(reason, Region(*region), hint)
    return engine, moves


class Transport:
    """The fewest moves between two arrays of counts, from `transport`.

    Attributes:
        moves: the fewest moves.
        certificate: a height for each cell, and 0 on walls. Neighbours differ by at most 1, and
            the sum of ``certificate * (start - target)`` is `moves`.
        down: the toys that cross from each cell to the one below it, or back if negative. Its
            shape is (rows - 1, cols).
        right: the same for the cell on the right. Its shape is (rows, cols - 1).
    """

    __slots__ = ("_task", "certificate", "down", "moves", "right")

    def __init__(self, task: Task, progress: Progress | None = None) -> None:
        engine, moves = _solved(task, progress)
        shape = task[:2]
        down, right = engine.flow()
        self._task = task
        self.moves: int = moves
        self.certificate: NDArray[np.int32] = np.frombuffer(
            engine.heights() or b"", np.int32
        ).reshape(shape)
        self.down: Counts = np.frombuffer(down, np.int64).reshape(shape)[:-1]
        self.right: Counts = np.frombuffer(right, np.int64).reshape(shape)[:, :-1]

    def __repr__(self) -> str:
        return f"<Transport: {self.moves} moves on a {self._task[0]}x{self._task[1]} board>"

    def _repr_svg_(self) -> str:
        return self.render("svg")

    def _write(self, format: str, title: str, certificate: bool, path: File | None) -> str:
        """Solves again, which gives the same answer, so that no result holds a solver's memory."""
        if certificate and not _files.holds_proof(format):
            raise ValueError(f"the {format} format cannot hold a certificate")
        engine, _ = _solved(self._task)
        engine.configure({OPTIONS["certificate"].number: certificate})
        return _files.write(engine, format, title, path)

    def render(self, format: Format = "text", *, title: str = "", certificate: bool = False) -> str:
        """The answer as the command writes it. "svg" shows the start, the target and the flow."""
        return self._write(format, title, certificate, None)

    def save(
        self,
        path: File,
        *,
        format: Format | None = None,
        title: str = "",
        certificate: bool = False,
    ) -> None:
        """Writes what `render` gives to a file, in the format that its extension names."""
        self._write(_files.format_for(path, format), title, certificate, path)


def transport(
    start: ArrayLike,
    target: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    spare: bool = False,
    progress: Progress | None = None,
) -> Transport:
    """Finds the fewest moves that turn `start` into `target`, with any number of toys in a cell.

    >>> transport([[3, 0, 0]], [[1, 0, 2]]).moves
    4

    Args:
        start: the toys in each cell, as whole numbers; at most 2^50 in all. A 1-D array is one row.
        target: the toys that each cell must end with.
        walls: a mask of the cells that no toy may enter.
        spare: lets a cell end with more than its target.
        progress: is called now and then with a phase and the fraction of it that is done.

    Raises:
        Impossible: some region has too few toys or too many.
        ValueError, TypeError: the input is bad.
    """
    arrays = {"start": _amounts("start", start), "target": _amounts("target", target)}
    mask = _check_board(arrays, walls)
    rows, cols = np.atleast_2d(arrays["start"]).shape
    first, second = (_counts(name, array) for name, array in arrays.items())
    return Transport((rows, cols, first, second, mask, bool(spare)), progress)


def _shares(name: str, array: NDArray[Any]) -> NDArray[np.float64]:
    """The array in reading order, scaled to a total of 1."""
    largest = array.max()
    if largest == 0:
        raise ValueError(f"{name} has a total of 0, so it cannot be scaled to 1")
    # Dividing by the largest first keeps the sum from overflowing.
    wide = np.promote_types(array.dtype, np.float64)
    shares = np.divide(array, largest, dtype=wide).astype(np.float64, copy=False).ravel()
    shares /= shares.sum()
    return np.asarray(shares)


def _label_regions(walls: Mask) -> NDArray[np.intp]:
    """For each cell in reading order, a number that only the cells of its region share.

    Each run of open cells in a row begins as a tree. Trees that touch are joined, until none do.
    A wall goes with some region, which does no harm since it holds nothing.
    """
    begins = ~walls
    begins[:, 1:] &= walls[:, :-1]
    run = np.cumsum(begins).reshape(walls.shape)
    linked = ~(walls[:-1] | walls[1:]) & (begins[:-1] | begins[1:])
    upper, lower = run[:-1][linked], run[1:][linked]
    root = np.arange(run[-1, -1] + 1)
    while len(upper):
        np.minimum.at(root, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(further := root[root], root):
            root = further
        apart = root[upper] != root[lower]
        upper, lower = root[upper[apart]], root[lower[apart]]
    return root[run.ravel()]


def _rounded(shares: NDArray[np.float64], sizes: NDArray[np.intp], totals: Counts) -> Counts:
    """Turns each stretch of `sizes` cells into whole numbers with the given total.

    It rounds the running sums and takes their differences, so the errors do not add up.
    """
    sums = np.cumsum(shares)
    lasts = np.cumsum(sizes) - 1
    ends = sums[lasts]
    begins = np.append(0, ends[:-1])
    each = (lambda values: np.repeat(values, sizes)) if len(sizes) > 1 else np.asarray
    sums -= each(begins)
    sums /= each(np.where(ends > begins, ends - begins, 1))
    sums *= each(totals)
    whole = np.rint(sums, out=sums).astype(np.int64)
    whole[lasts] = totals  # even for a stretch too light to change the running sum
    whole += each(np.cumsum(totals) - totals)
    return np.diff(whole, prepend=0)


def _rounded_by_region(
    shares: list[NDArray[np.float64]], walls: Mask, toys: int, tolerance: float
) -> list[Counts]:
    """Rounds both arrays so that each region gets the same total in each."""
    cells = np.flatnonzero(~walls)
    labels = _label_regions(walls)[cells]
    order = np.argsort(labels, kind="stable")
    cells = cells[order]
    firsts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    has, needs = (np.add.reduceat(array[cells], firsts) for array in shares)
    for i in np.flatnonzero(abs(has - needs) > tolerance * np.maximum(has, needs))[:1]:
        row, col = divmod(int(cells[firsts[i]]), walls.shape[1])
        raise Impossible(
            f"the region around row {row}, column {col} has {has[i]:.12g} of a, "
            f"but {needs[i]:.12g} of b",
            Region((row, col), round(has[i] * toys), *[round(needs[i] * toys)] * 2),
        )
    totals = np.floor(np.minimum(has, needs) * toys).astype(np.int64)
    sizes = np.diff(firsts, append=len(cells))
    results = [np.zeros(walls.size, np.int64) for _ in shares]
    for result, array in zip(results, shares, strict=True):
        result[cells] = _rounded(array[cells], sizes, totals)
    return results


def emd(
    a: ArrayLike, b: ArrayLike, *, walls: ArrayLike | None = None, progress: Progress | None = None
) -> float:
    """The earth mover's distance between two images or histograms, in cells, with the L1 metric.

    Each array is scaled to a total of 1. Its weights are then rounded to whole parts of up to 2^49,
    and the distance between those is exact.

    >>> emd([1, 1, 0], [0, 0, 5])
    1.5

    Args:
        a, b: weights of any size, in arrays of one shape. A 1-D array is one row.
        walls: a mask of the cells that weight must go round.
        progress: is called now and then with a phase and the fraction of it that is done.

    Raises:
        Impossible: walls seal off a region that has a different share of each array.
        ValueError, TypeError: the input is bad.
    """
    arrays = {"a": _amounts("a", a), "b": _amounts("b", b)}
    mask = _check_board(arrays, walls)
    rows, cols = np.atleast_2d(arrays["a"]).shape
    shares = [_shares(name, array) for name, array in arrays.items()]
    longest_route = rows + cols if mask is None else rows * cols
    toys = min(MAX_TOYS // 2, 1 << (MAX_MOVES // longest_route).bit_length() - 1)
    if mask is None:
        start, target = (_rounded(x, np.array([x.size]), np.array([toys])) for x in shares)
    else:
        floats = [array.dtype for array in arrays.values() if array.dtype.kind == "f"]
        tolerance = max([1e-12, *(4 * float(np.finfo(kind).eps) for kind in floats)])
        start, target = _rounded_by_region(shares, mask, toys, tolerance)
    return _solved((rows, cols, start, target, mask, False), progress)[1] / int(start.sum())
