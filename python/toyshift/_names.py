"""The constants of toyshift.h, the words that stand for them, and the forms that _core takes."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

Kind: TypeAlias = Literal["moves", "paths", "rounds", "tweezers"]
Format: TypeAlias = Literal["text", "json", "mapf", "svg", "html", "segments"]
Aim: TypeAlias = Literal["moves", "time", "loss"]
Method: TypeAlias = Literal["flow", "bfs"]
Progress: TypeAlias = Callable[[str, float], object]  # takes a phase and the fraction of it done

START, TARGET, EITHER, WALL, NO_TRAP = 1, 2, 4, 8, 16
MAX_CELLS = 1 << 24

KINDS = get_args(Kind)
FORMATS = dict(zip(get_args(Format), (0, 1, 2, 3, 4, 6), strict=True))  # 5 is the terminal

Packed: TypeAlias = tuple[int, int, bytes, bytes | None]  # rows, columns, flags, the toys' order
ProofLists: TypeAlias = tuple[bytes | None, bytes | None, bytes | None]  # gates, tolls, prices
# A verdict, its message, hint and settings, the illegal step, and the plan's kind and counts.
Finding: TypeAlias = tuple[str, str, str, list[tuple[str, str]], int, Kind | None, dict[str, Any]]


class Claim(NamedTuple):
    """A toyshift_claim with its toyshift_outline. As in C, -1 stands for no bound or parity."""

    moves: int
    kind: int = 0
    pairs: bytes = b""
    ends: bytes = b""
    heights: bytes | None = None
    status: str = "optimal"
    rounds_at_least: int = -1
    proof: ProofLists = (None, None, None)
    parity: int = -1


def index_of(what: str, word: str, words: tuple[str, ...]) -> int:
    if word not in words:
        raise ValueError(f"{what} must be one of {', '.join(map(repr, words))}, not {word!r}")
    return words.index(word)


def kind_number(kind: Kind) -> int:
    return 1 + index_of("kind", kind, KINDS)


def format_number(format: str) -> int:
    index_of("format", format, tuple(FORMATS))
    return FORMATS[format]
