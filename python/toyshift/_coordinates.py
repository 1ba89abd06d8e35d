"""Puzzles from lists of cells."""

import operator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import is_whole
from ._names import MAX_CELLS
from ._puzzle import Puzzle, of_masks


def _listed(name: str, cells: ArrayLike, shape: tuple[int, int]) -> NDArray[np.int32]:
    wrong = ValueError(f"{name} must list cells, each as a row and a column in whole numbers")
    try:
        array = np.asarray(list(cells) if isinstance(cells, set | frozenset) else cells)
    except ValueError:
        raise wrong from None
    if array.shape == (0,):
        array = np.empty((0, 2), np.int32)
    if not is_whole(array) or array.shape[1:] != (2,):
        raise wrong
    outside = ((array < 0) | (array >= shape)).any(axis=1)
    if outside.any():
        index = outside.argmax()
        row, col = map(int, array[index])
        raise ValueError(
            f"{name}[{index}] is row {row}, column {col}, which is off a board of "
            f"{shape[0]}x{shape[1]}; both count from 0"
        )
    return array.astype(np.int32)


def _mask(cells: NDArray[np.int32], shape: tuple[int, int]) -> NDArray[np.bool_]:
    mask = np.zeros(shape, np.bool_)
    mask[cells[:, 0], cells[:, 1]] = True
    return mask


def _refuse_repeats(name: str, cells: NDArray[np.int32], cols: int) -> None:
    repeats = np.ones(len(cells), np.bool_)
    repeats[np.unique(cells[:, 0] * cols + cells[:, 1], return_index=True)[1]] = False
    if repeats.any():
        index = repeats.argmax()
        raise ValueError(f"{name}[{index}] repeats row {cells[index, 0]}, column {cells[index, 1]}")


def check_cells(puzzle: Puzzle) -> None:
    """Refuses the first cell that is two things which it cannot both be."""
    clashes = [
        ("a toy stands on a wall", puzzle.start, puzzle.walls),
        ("the target wants a toy on a wall", puzzle.target, puzzle.walls),
        ("a wall may end either way", puzzle.either, puzzle.walls),
        ("a target may end either way", puzzle.either, puzzle.target),
    ]
    if puzzle.traps is not None:
        if puzzle.traps.shape != puzzle.start.shape:
            sizes = ("x".join(map(str, board.shape)) for board in (puzzle.start, puzzle.traps))
            raise ValueError("the boards are {}, but the traps are {}".format(*sizes))
        clashes.append(("a toy stands where there is no trap", puzzle.start, ~puzzle.traps))
        clashes.append(
            ("the target wants a toy where there is no trap", puzzle.target, ~puzzle.traps)
        )
    for problem, one, other in clashes:
        if (both := one & other).any():
            row, col = np.argwhere(both)[0]
            raise ValueError(f"{problem} (row {row}, column {col}, counting from 0)")


def from_coordinates(
    shape: tuple[int, int],
    start: ArrayLike,
    target: ArrayLike,
    *,
    walls: ArrayLike = (),
    either: ArrayLike = (),
    traps: ArrayLike | None = None,
) -> Puzzle:
    """A puzzle from lists of (row, column). Plans list the toys in the order of `start`."""
    sides = (int(side) if is_whole(np.asarray(side)) else side for side in shape[:2])
    rows, cols = map(operator.index, sides)
    shape = rows, cols
    if rows < 1 or cols < 1 or rows * cols > MAX_CELLS:
        raise ValueError(f"a board has 1 to {MAX_CELLS} cells, not {rows}x{cols}")
    toys, goals = _listed("start", start, shape), _listed("target", target, shape)
    _refuse_repeats("start", toys, cols)
    _refuse_repeats("target", goals, cols)
    puzzle = of_masks(
        _mask(toys, shape),
        _mask(goals, shape),
        _mask(_listed("walls", walls, shape), shape),
        _mask(_listed("either", either, shape), shape),
        toys,
        None if traps is None else _mask(_listed("traps", traps, shape), shape),
    )
    check_cells(puzzle)
    return puzzle
