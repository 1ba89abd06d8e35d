"""The constants of toyshift.h, and the words that stand for them."""

import operator
from typing import Literal, TypeAlias, get_args

Kind: TypeAlias = Literal["moves", "paths", "rounds", "tweezers"]
Format: TypeAlias = Literal["text", "json", "mapf", "svg", "html"]
Method: TypeAlias = Literal["flow", "bfs"]

START, TARGET, EITHER, WALL = 1, 2, 4, 8
SPARE, FEWEST_ROUNDS, MAX_TONES, CERTIFICATE = 1, 2, 3, 4
MAX_CELLS = 1 << 24

_KINDS = get_args(Kind)
_FORMATS = get_args(Format)


def _index(what: str, word: str, words: tuple[str, ...]) -> int:
    if word not in words:
        raise ValueError(f"{what} must be one of {', '.join(map(repr, words))}, not {word!r}")
    return words.index(word)


def kind_number(kind: Kind) -> int:
    return 1 + _index("kind", kind, _KINDS)


def format_number(format: str) -> int:
    return _index("format", format, _FORMATS)


def tones_number(max_tones: int | None) -> int:
    if max_tones is None:
        return 0
    if not 1 <= operator.index(max_tones) < 2**31:
        raise ValueError(f"max_tones must be from 1 to {2**31 - 1}, not {max_tones}")
    return max_tones
