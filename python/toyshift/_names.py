"""The constants of toyshift.h, and the words that stand for them."""

from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

Kind: TypeAlias = Literal["moves", "paths", "rounds", "tweezers"]
Format: TypeAlias = Literal["text", "json", "mapf", "svg", "html", "segments"]
Aim: TypeAlias = Literal["moves", "time", "loss"]
Method: TypeAlias = Literal["flow", "bfs"]
Progress: TypeAlias = Callable[[str, float], object]  # takes a phase and the fraction of it done

START, TARGET, EITHER, WALL, NO_TRAP = 1, 2, 4, 8, 16
MAX_CELLS = 1 << 24

KINDS = get_args(Kind)
_FORMATS = dict(zip(get_args(Format), (0, 1, 2, 3, 4, 6), strict=True))  # 5 is the terminal


def index_of(what: str, word: str, words: tuple[str, ...]) -> int:
    if word not in words:
        raise ValueError(f"{what} must be one of {', '.join(map(repr, words))}, not {word!r}")
    return words.index(word)


def kind_number(kind: Kind) -> int:
    return 1 + index_of("kind", kind, KINDS)


def format_number(format: str) -> int:
    index_of("format", format, tuple(_FORMATS))
    return _FORMATS[format]
