"""Keywords for the library's options, which are checked against its own table."""

import itertools
import numbers
import operator
from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

from . import _core, _names
from ._names import Aim, Kind

SWITCH, CHOICE, WHOLE = 0, 1, 2
SOLVING, PLANNING, VERIFYING = 1, 2, 4


class _SharedOptions(TypedDict, total=False):
    minimize: Aim | None
    deadline: int | None
    no_following: bool
    max_tones: int | tuple[int, int] | None
    max_row_tones: int | None
    max_col_tones: int | None
    min_spacing: int | None
    max_traps: int | None
    transfer_time: float | None
    site_time: float | None
    hop_time: float | None
    transfer_loss: float | None
    site_loss: float | None
    lifetime: float | None


class PlanOptions(_SharedOptions, total=False):
    """The options of a plan. None leaves one at its default."""

    fewest_rounds: bool
    time_limit: float | None
    certificate: bool


class VerifyOptions(_SharedOptions, total=False):
    """The options of a verification. None leaves one at its default."""

    answer_only: bool
    legal_only: bool


class Option(NamedTuple):
    number: int
    type: int
    value: str | None
    least: int
    most: int
    work: int
    kinds: int


OPTIONS = {
    row[0].replace("-", "_"): Option(number, *row[1:])
    for number, row in enumerate(
        itertools.takewhile(bool, map(_core.describe_option, itertools.count()))
    )
    if row
}


def _number(name: str, option: Option, value: Any) -> float:
    if option.type == SWITCH:
        return 1
    if option.type == CHOICE:
        return option.least + _names.index_of(name, value, tuple((option.value or "").split("|")))
    if option.type == WHOLE:
        if not option.least <= operator.index(value) <= option.most:
            raise ValueError(f"{name} must be from {option.least} to {option.most}, not {value}")
        return operator.index(value)
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def _by_axis(given: Mapping[str, object]) -> Mapping[str, object]:
    """Spells ``max_tones=(rows, cols)`` as the limit on each axis."""
    tones, axes = given.get("max_tones"), ("max_row_tones", "max_col_tones")
    if not isinstance(tones, tuple | list):
        return given
    if len(tones) != 2 or any(given.get(axis) is not None for axis in axes):
        raise ValueError(f"max_tones must be a number, or (rows, cols) without {' or '.join(axes)}")
    return {**given, "max_tones": None, **dict(zip(axes, tones, strict=True))}


def configure(engine: _core.Engine, work: int, given: Mapping[str, object]) -> list[str]:
    """Sets the given options, and resets the others for this work. Returns those that are set."""
    values = {}
    for name, value in _by_axis(given).items():
        option = OPTIONS.get(name)
        if option is None or not option.work & work:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        if value if option.type == SWITCH else value is not None:
            values[name] = _number(name, option, value)
    try:
        engine.configure({OPTIONS[name].number: value for name, value in values.items()}, work)
    except ValueError as error:
        raise ValueError(str(error).replace("-", "_", 1)) from None
    return list(values)


def check_kind(names: list[str], kind: Kind) -> int:
    """The kind's number, if it has a use for each of the options."""
    number = _names.kind_number(kind)
    for name in names:
        kinds = OPTIONS[name].kinds
        if kinds and not kinds >> number & 1:
            allowed = (repr(each) for each in _names.KINDS if kinds >> _names.kind_number(each) & 1)
            raise ValueError(f"{name} only goes with the kind {' or '.join(allowed)}")
    return number
