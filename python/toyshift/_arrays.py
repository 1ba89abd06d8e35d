"""Turns the caller's arrays into a puzzle, or says what is wrong with them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._names import MAX_CELLS, NO_TRAP

Packed: TypeAlias = tuple[int, int, bytes, bytes | None]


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
    ones = np.asarray(array == 1)
    hidden = np.ma.getmaskarray(board) if isinstance(board, np.ma.MaskedArray) else False
    bad = ~(ones | (array == 0)) | hidden
    if bad.any():
        row, col = np.argwhere(bad)[0]
        value = "masked" if np.broadcast_to(hidden, bad.shape)[row, col] else array.item(row, col)
        raise ValueError(f"{name}[{row}, {col}] is {value!r}, but only 0 and 1 are allowed")
    return ones


def is_whole(array: NDArray[Any]) -> bool:
    """Whether every item is a whole number, as 2 and 2.0 both are."""
    if array.dtype.kind != "f":
        return array.dtype.kind in "iu"
    return bool(np.isfinite(array).all() and (array == np.trunc(array)).all())


def _order(order: ArrayLike) -> bytes:
    cells = np.asarray(order)
    if cells.size and (not is_whole(cells) or cells.shape[1:] != (2,)):
        raise ValueError("order must list cells, each as a row and a column in whole numbers")
    return bytes(np.clip(cells.astype(np.float64), -1, MAX_CELLS).astype(np.int32).tobytes())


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
        masks = {"start": as_mask("start", start), "target": as_mask("target", target)}
        for name, board in (("walls", walls), ("either", either)):
            if board is not None:
                masks[name] = as_mask(name, board)
        shape = masks["start"].shape
        for name, mask in masks.items():
            if mask.shape != shape:
                raise ValueError(f"start has the shape {shape}, but {name} has {mask.shape}")
        packed = _core.pack(
            masks["start"], masks["target"], masks.get("walls"), masks.get("either")
        )
        assert packed is not None
    if traps is not None:
        packed = _with_traps(packed, traps)
    return packed if order is None else (*packed[:3], _order(order))
