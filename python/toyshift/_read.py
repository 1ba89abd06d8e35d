"""Puzzles from files, text and seeds."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._agents import read_instance
from ._arrays import as_mask
from ._coordinates import check_cells
from ._files import File
from ._foreign import Contents, open_arrays
from ._libraries import blaming
from ._names import MAX_CELLS
from ._puzzle import Puzzle, of_masks, unpack
from ._stored import Flags, add_boards, as_text, legend_of, load_board, load_whole, to_puzzles

Traps: TypeAlias = File | ArrayLike | None
Symbols: TypeAlias = str | Mapping[str, str | int | Iterable[str | int]] | None


class _Text(NamedTuple):
    name: bytes
    text: bytes
    symbols: str | None = None


def _spelled(symbols: Symbols) -> str | None:
    if symbols is None or isinstance(symbols, str):
        return symbols
    entries = []
    for name, tokens in symbols.items():
        if isinstance(tokens, str) or not isinstance(tokens, Iterable):
            tokens = [tokens]
        entries += [f"{name}={token}" for token in tokens]
    return ",".join(entries) or None


def _read_texts(
    how: Literal["puzzle", "batch", "scenario"], texts: list[_Text], agents: int = -1
) -> list[Puzzle]:
    second = texts[1] if len(texts) > 1 else (b"", None, None)
    return [unpack(packed) for packed in _core.read(how, texts[0], second, agents)]


def _open(files: ExitStack, path: File) -> Contents | bytes:
    return open_arrays(os.fsdecode(path), files.enter_context(Path(path).open("rb")))


def _is_yaml(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def _read_text_files(texts: list[_Text], batch: bool) -> list[Puzzle]:
    for name, text, _ in texts:
        if _is_yaml(os.fsdecode(name)):
            with blaming(os.fsdecode(name)):
                return [read_instance(text, alone=len(texts) == 1)]
    try:
        return _read_texts("batch" if batch else "puzzle", texts)
    except ValueError:
        for name, text, _ in texts:
            if _core.file_kind(text) == "movingai":
                problem = "this is a Moving AI file, which read_scenario reads"
                raise ValueError(f"{os.fsdecode(name)}: {problem}") from None
        raise


def _read_files(paths: list[File], symbols: str | None, batch: bool) -> list[Puzzle]:
    names = [os.fsdecode(path) for path in paths]
    boards: dict[str, Flags] = {}
    texts: list[_Text] = []
    with ExitStack() as files:
        opened = [_open(files, path) for path in paths]
        has_text = any(isinstance(contents, bytes) for contents in opened)
        for name, role, contents in zip(names, ("start", "target"), opened, strict=False):
            if isinstance(contents, bytes):
                texts.append(_Text(os.fsencode(name), contents, symbols))
                continue
            with blaming(name):
                legend = legend_of(symbols, contents, len(paths) > 1, has_text)
                if len(paths) == 1:
                    found = load_whole(contents, legend, batch)
                else:
                    found = load_board(contents, role, legend, batch)
                add_boards(boards, found)
                if has_text:
                    texts.append(_Text(os.fsencode(name), as_text(found)))
    if has_text:
        return _read_text_files(texts, batch)
    with blaming(" and ".join(names)):
        puzzles = to_puzzles(boards)
    return _checked(puzzles, " and ".join(names), batch)


def _checked(puzzles: list[Puzzle], name: str, batch: bool) -> list[Puzzle]:
    for number, puzzle in enumerate(puzzles, 1):
        with blaming(f"{name}: puzzle {number}" if batch else name):
            check_cells(puzzle)
    return puzzles


def _with_traps(puzzles: list[Puzzle], path: File, traps: Traps, batch: bool) -> list[Puzzle]:
    if traps is None:
        return puzzles
    if puzzles and puzzles[0].traps is not None:
        raise ValueError(f"{os.fsdecode(path)} holds traps already")
    mask = read_traps(traps) if isinstance(traps, str | os.PathLike) else as_mask("traps", traps)
    masked = [of_masks(p.start, p.target, p.walls, p.either, p.order, mask) for p in puzzles]
    return _checked(masked, os.fsdecode(path), batch)


def parse(text: str | bytes, *, symbols: Symbols = None) -> Puzzle:
    """Reads one puzzle from text, as the command would. ValueError names the line at fault."""
    data = text.encode() if isinstance(text, str) else text
    return _read_texts("puzzle", [_Text(b"<text>", data, _spelled(symbols))])[0]


def read(
    path: File, target: File | None = None, *, symbols: Symbols = None, traps: Traps = None
) -> Puzzle:
    """Reads one puzzle from a file, or its start from one file and its `target` from another.

    A file is text, NumPy's .npy or .npz, MATLAB's .mat, an image of two values in which light is a
    toy, or a .yaml or .yml file with a map and agents. `symbols` is like "toy=m,target=H" or
    {"toy": 255}. Once it names a level of grey, every level but 0 and 1 must be named.
    """
    paths = [path] if target is None else [path, target]
    return _with_traps(_read_files(paths, _spelled(symbols), False), path, traps, False)[0]


def read_batch(
    path: File, target: File | None = None, *, symbols: Symbols = None, traps: Traps = None
) -> list[Puzzle]:
    """Reads many puzzles from a file; or many starts, with one `target` each or one for all.

    In an array, the first axis numbers the puzzles.
    """
    paths = [path] if target is None else [path, target]
    return _with_traps(_read_files(paths, _spelled(symbols), True), path, traps, True)


def read_scenario(
    map: File, scenario: File, agents: int | None = None, *, traps: Traps = None
) -> Puzzle:
    """Reads a Moving AI map and the first `agents` of a scenario. Agents are interchangeable.

    It warns if the scenario names another map.
    """
    if agents is not None and not 0 <= agents <= MAX_CELLS:
        raise ValueError(f"agents must be from 0 to {MAX_CELLS}, not {agents}")
    texts = [_Text(os.fsencode(path), Path(path).read_bytes()) for path in (map, scenario)]
    puzzles = _read_texts("scenario", texts, -1 if agents is None else agents)
    return _with_traps(puzzles, scenario, traps, False)[0]


def read_traps(path: File) -> NDArray[np.bool_]:
    """Reads one board, of any kind that `read` takes, with 1 where there is a trap."""
    with ExitStack() as files:
        contents = _open(files, path)
        if not isinstance(contents, bytes):
            with blaming(os.fsdecode(path)):
                return np.asarray(load_board(contents, "traps", {}, False)["traps"] != 0)
    text = _Text(os.fsencode(path), contents)
    [(rows, cols, cells, _)] = _core.read("traps", text, (b"", None, None), -1)
    return np.asarray(np.frombuffer(cells, np.uint8).reshape(rows, cols) == 0)


def generate(
    family: str = "contest", size: int | tuple[int, int] = 4, seed: int = 1, *, rubble: int = 0
) -> Puzzle:
    """A seeded puzzle: the same as the command's ``generate`` gives, on every machine.

    `rubble` is the percentage of cells that become walls.
    """
    rows, cols = size if isinstance(size, tuple) else (size, size)
    if not (0 < rows <= MAX_CELLS and 0 < cols <= MAX_CELLS):
        raise ValueError(f"a board has 1 to {MAX_CELLS} cells, not {rows}x{cols}")
    if not 0 <= seed < 2**64:
        raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed}")
    if not 0 <= rubble <= 100:
        raise ValueError(f"rubble must be from 0 to 100, not {rubble}")
    return unpack(_core.generate(family, rows, cols, int(seed), rubble))
