"""Turns the caller's arrays into a puzzle, or says what is wrong with them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._names import MAX_CELLS, NO_TRAP, Packed


def _grid(name: str, board: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(board)
    except ValueError as error:
        raise ValueError(f"{name} is not rectangular: its rows differ in length") from error
    if array.dtype.kind not in "biufcO" or (array.dtype.kind == "O" and array.ndim == 0):
        held = type(board).__name__ if array.ndim == 0 else array.dtype
        raise TypeError(f"{name} must be an array of the numbers 0 and 1, not {held}")
    if array.dtype.kind == "O" and any(np.ndim(item) for item in array.flat):  # before NumPy 1.24
        raise ValueError(f"{name} is not rectangular: its rows differ in length")
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, but its shape is {array.shape}")
    if not 1 <= array.size <= MAX_CELLS:
        raise ValueError(f"{name} must have 1 to {MAX_CELLS} cells, but its shape is {array.shape}")
    return array


def as_mask(name: str, board: ArrayLike) -> NDArray[np.bool_]:
    array = _grid(name, board)
    if isinstance(board, np.ma.MaskedArray) and (hidden := np.ma.getmaskarray(board)).any():
        row, col = np.argwhere(hidden)[0]
        raise ValueError(f"{name}[{row}, {col}] is 'masked', but only 0 and 1 are allowed")
    if array.dtype == np.bool_:
        return array.copy()
    ones = np.asarray(array == 1)
    if (bad := ~ones & (array != 0)).any():
        row, col = np.argwhere(bad)[0]
        value = array.item(row, col)
        several = name in ("start", "target") and isinstance(value, int | float) and value > 1
        raise ValueError(
            f"{name}[{row}, {col}] is {value!r}, but only 0 and 1 are allowed"
            + "; toyshift.transport takes several toys in a cell" * several
        )
    return ones


def as_masks(
    start: ArrayLike, target: ArrayLike, **others: ArrayLike | None
) -> dict[str, NDArray[np.bool_]]:
    """New masks of one shape, by name, without the others that are None."""
    masks = {"start": as_mask("start", start), "target": as_mask("target", target)}
    masks |= {name: as_mask(name, board) for name, board in others.items() if board is not None}
    shape = masks["start"].shape
    for name, mask in masks.items():
        if mask.shape != shape:
            raise ValueError(f"start has the shape {shape}, but {name} has {mask.shape}")
    return masks


def is_whole(array: NDArray[Any]) -> bool:
    """Whether every item is a whole number, as 2 and 2.0 both are."""
    if array.dtype.kind != "f":
        return array.dtype.kind in "iu"
    return bool(np.isfinite(array).all() and (array == np.trunc(array)).all())


def as_order(order: ArrayLike) -> NDArray[np.int32]:
    cells = np.asarray(order)
    if cells.size and (not is_whole(cells) or cells.shape[1:] != (2,)):
        raise ValueError("order must list cells, each as a row and a column in whole numbers")
    if cells.dtype != np.int32:  # a cell that is off the board must stay so in 32 bits
        cells = np.clip(cells.astype(np.float64), -1, MAX_CELLS)
    return cells.astype(np.int32).reshape(-1, 2)


def _with_traps(packed: Packed, traps: ArrayLike) -> Packed:
    rows, cols, cells, toys = packed
    mask = as_mask("traps", traps)
    if mask.shape != (rows, cols):
        raise ValueError(f"start has the shape {(rows, cols)}, but traps has {mask.shape}")
    flags = np.frombuffer(cells, np.uint8) | ~mask.ravel() * np.uint8(NO_TRAP)
    return rows, cols, flags.tobytes(), toys


def pack(
    start: ArrayLike,
    target: ArrayLike,
    walls: ArrayLike | None,
    either: ArrayLike | None,
    order: ArrayLike | None = None,
    traps: ArrayLike | None = None,
) -> Packed:
    """The library's form of a puzzle: one byte of flags for each cell."""
    packed = _core.pack(start, target, walls, either)
    if packed is None:
        masks = as_masks(start, target, walls=walls, either=either)
        packed = _core.pack(
            masks["start"], masks["target"], masks.get("walls"), masks.get("either")
        )
        assert packed is not None
    if traps is not None:
        packed = _with_traps(packed, traps)
    return packed if order is None else (*packed[:3], as_order(order).tobytes())
