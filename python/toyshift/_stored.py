"""What the arrays in a file mean: which is which board, and which number is which cell."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._foreign import Contents, Stored
from ._names import EITHER, MAX_CELLS, START, TARGET, WALL
from ._puzzle import Puzzle, of_masks

Flags: TypeAlias = NDArray[np.uint8]  # a board, or a stack of them
Legend: TypeAlias = dict[float, int]  # the flags that a named number stands for

MASKS = ("walls", "either", "traps")
ROLES = ("start", "target", *MASKS)
MAX_STACK_CELLS = 1 << 28

_BOOLEANS = {"true": "1", "false": "0", "np.true_": "1", "np.false_": "0"}


def legend_of(symbols: str | None, contents: Contents, paired: bool, has_text: bool) -> Legend:
    """The numbers among the symbols. Any other token can only be meant for a file of text."""
    legend: Legend = {}
    for token, flags in _core.symbols(symbols, paired) if symbols is not None else ():
        try:
            number = float(_BOOLEANS.get(token.lower(), token))
        except ValueError:
            if not has_text and any(stored.white for stored in contents.values()):
                raise ValueError(f"the symbols name {token!r}, which is no level of grey") from None
            continue
        legend[number] = legend.get(number, 0) | flags
    return legend


def _light_and_dark(image: NDArray[Any], white: int) -> NDArray[Any]:
    dark, light = image.min(), image.max()
    if ((image != dark) & (image != light)).any():
        raise ValueError(
            f"this image has {len(np.unique(image))} levels of grey, not 2; threshold it, or name "
            "each level with symbols="
        )
    if dark == light and light not in (0, white):
        raise ValueError(f"this image is all of the grey {light}, which could be light or dark")
    return np.asarray(image == light if dark != light else image != 0)


def _load(name: str, stored: Stored, legend: Legend, most_axes: int) -> Flags:
    shape, what = stored.shape, name or ("the image" if stored.white else "the array")
    if not 2 <= len(shape) <= most_axes:
        way = "; read_batch reads several puzzles" if most_axes == 2 < len(shape) else ""
        raise ValueError(f"{what} has the shape {shape}, but a board has 2 axes{way}")
    if not 1 <= shape[-2] * shape[-1] <= MAX_CELLS or min(shape) < 0:
        raise ValueError(f"{what} has the shape {shape}, but a board has 1 to {MAX_CELLS} cells")
    if math.prod(shape) > MAX_STACK_CELLS:
        raise ValueError(f"{what} has the shape {shape}, past the limit of {MAX_STACK_CELLS} cells")
    array = stored.load()
    if stored.white and not legend:
        array = _light_and_dark(array, stored.white)
    unknown = 255
    flags = np.full(array.shape, unknown, np.uint8)
    for number, meaning in ({0.0: 0, 1.0: START} | legend).items():
        flags[array == number] = meaning
    if (flags == unknown).any():
        place = tuple(np.argwhere(flags == unknown)[0].tolist())
        strays = np.unique(array[flags == unknown]).tolist()
        listed = ", ".join(map(repr, strays[:8])) + ", ..." * (len(strays) > 8)
        raise ValueError(
            f"{what} has {array.item(place)!r} at {list(place)}, which is not a cell; symbols= "
            f"does not name {listed}"
        )
    return flags


def _refuse(contents: Contents, wanted: str) -> ValueError:
    held = ", ".join(f"{name or 'an array'} {stored.shape}" for name, stored in contents.items())
    return ValueError(f"expected {wanted}, but this file holds {held or 'nothing'}")


def _load_named(
    contents: Contents, boards: tuple[str, ...], legend: Legend, axes: int
) -> dict[str, Flags]:
    """Other arrays are notes, unless one is shaped like the boards and may be a misspelt mask."""
    for name, stored in contents.items():
        if name not in ROLES and stored.shape[-2:] == contents[boards[0]].shape[-2:]:
            raise ValueError(f"{name} is shaped like a board, but is none of {', '.join(ROLES)}")
    return {
        name: _load(name, contents[name], legend if name in boards else {}, axes)
        for name in (*boards, *MASKS)
        if name in contents
    }


def load_board(contents: Contents, role: str, legend: Legend, batch: bool) -> dict[str, Flags]:
    """The board that plays the role, and any masks beside it."""
    if role in contents and role not in MASKS:
        return _load_named(contents, (role,), legend, 2 + batch)
    if role in contents:
        return {role: _load(role, contents[role], legend, 2 + batch)}
    named = {name.lower().removesuffix("s") for name in contents}
    other_roles = {name.removesuffix("s") for name in ROLES if name != role}
    arrays = [name for name, stored in contents.items() if stored.shape] or list(contents)
    if len(arrays) != 1 or named & other_roles:
        raise _refuse(contents, f"one array, or one that is named {role}")
    return {role: _load(arrays[0], contents[arrays[0]], legend, 2 + batch)}


def _split(found: dict[str, Flags]) -> dict[str, Flags]:
    """The start and the target in a board that holds both."""
    board = found["start"]
    target = (board & (WALL | EITHER)) | (board & TARGET != 0)
    return found | {"start": board & (START | WALL), "target": target}


def load_whole(contents: Contents, legend: Legend, batch: bool) -> dict[str, Flags]:
    """The boards of a file that needs no other."""
    if any(flags & TARGET or flags == START | EITHER for flags in legend.values()):
        if "target" in contents:
            raise _refuse(contents, "one board, which these symbols make the whole puzzle")
        return _split(load_board(contents, "start", legend, batch))
    flat = [name for name, stored in contents.items() if stored.shape and name not in MASKS]
    if EITHER in legend.values() and len(flat) == 1 and len(contents[flat[0]].shape) == 2:
        found = load_board(contents, "start", legend, batch)
        if (found["start"] & EITHER).any():
            return _split(found)
    if set(contents) == {"arr_0", "arr_1"}:
        contents = {"start": contents["arr_0"], "target": contents["arr_1"]}
    if "start" in contents and "target" in contents:
        return _load_named(contents, ("start", "target"), legend, 2 + batch)
    if len(contents) == 1:
        [(name, stored)] = contents.items()
        if stored.shape[-3:-2] == (2,) and len(stored.shape) <= 3 + batch:
            if stored.shape[-1] == 2:
                raise ValueError(
                    f"the shape {stored.shape} has two axes of 2, and either might number the "
                    "boards; save arrays named start and target"
                )
            both = _load(name, stored, legend, 3 + batch)
            return {"start": both[..., 0, :, :], "target": both[..., 1, :, :]}
    stack = "(n, 2, rows, columns)" if batch else "(2, rows, columns)"
    raise _refuse(
        contents, f"arrays named start and target, one of the shape {stack}, or a second file"
    )


def add_boards(boards: dict[str, Flags], more: dict[str, Flags]) -> None:
    for name, board in more.items():
        if not np.array_equal(boards.setdefault(name, board), board):
            raise ValueError(f"both files hold {name}, and they differ")


def _check_axes(boards: Flags) -> None:
    if boards.ndim == 3 and boards.shape[2] == 1:
        raise ValueError(
            f"the shape {boards.shape} could be a stack of boards of one column, or one board with "
            "an axis to spare"
        )


def as_text(found: dict[str, Flags]) -> bytes:
    """For the library to pair with boards that are text. Brackets leave it nothing to guess."""
    if len(found) > 1:
        raise ValueError(f"it holds {' and '.join(found)}, so the other file cannot be text")
    [boards] = found.values()
    _check_axes(boards)
    characters = np.zeros(16, np.uint8)
    characters[[0, START, WALL, EITHER]] = list(b"01#?")
    stack = boards.reshape(-1, *boards.shape[-2:])
    rows = np.full((*stack.shape[:2], 2 * stack.shape[2] + 2), ord(" "), np.uint8)
    rows[..., 1:-1:2] = characters[stack]
    rows[..., 0], rows[..., -2], rows[..., -1] = b"[]\n"
    return b"".join(b"[" + board.tobytes()[:-1] + b"]\n" for board in rows)


def to_puzzles(boards: dict[str, Flags]) -> list[Puzzle]:
    """One puzzle for each start. Any other board is one for all, or one for each."""
    start = boards["start"]
    count = len(start) if start.ndim == 3 else 1
    for name, board in boards.items():
        if board.shape[-2:] != start.shape[-2:] or board.shape[:-2] not in ((), (1,), (count,)):
            raise ValueError(f"start has the shape {start.shape}, but {name} has {board.shape}")
    _check_axes(start)
    if (start & EITHER).any():
        raise ValueError("a cell that may end either way belongs in the target only")
    target, shape = boards["target"], (count, *start.shape[-2:])
    walls = ((start | target) & WALL != 0) | (boards.get("walls", 0) != 0)
    either = ((target & EITHER != 0) & ~walls) | (boards.get("either", 0) != 0)
    masks = [start & START != 0, target & START != 0, walls, either]
    starts, targets, wall_stack, eithers = (np.broadcast_to(m, shape).copy() for m in masks)
    traps = np.broadcast_to(boards["traps"] != 0, shape).copy() if "traps" in boards else None
    return [
        of_masks(
            starts[i],
            targets[i],
            wall_stack[i],
            eithers[i],
            None,
            None if traps is None else traps[i],
        )
        for i in range(count)
    ]
