"""Keywords for the library's options, which are checked against its own table."""

import inspect
import itertools
import numbers
import operator
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypedDict, TypeVar

from . import _core, _names
from ._names import Aim, Kind
from ._task import Task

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

    kind: Kind | None
    answer_only: bool
    legal_only: bool


class Option(NamedTuple):
    number: int
    type: int
    value: str | None
    least: int
    most: int
    first: float
    work: int
    kinds: int
    help: str


def _keyword(name: str) -> str:
    return "kind" if name == "plan" else name.replace("-", "_")


OPTIONS = {
    _keyword(row[0]): Option(number, *row[1:])
    for number, row in enumerate(
        itertools.takewhile(bool, map(_core.describe_option, itertools.count()))
    )
    if row
}


def keywords_for(work: int) -> dict[str, Option]:
    """The options that a call takes as ``**options``. Those of solving are its named arguments."""
    return {k: row for k, row in OPTIONS.items() if row.work & work and not row.work & SOLVING}


_KEYWORDS = {work: keywords_for(work) for work in (PLANNING, VERIFYING)}
_OF_TASK = [OPTIONS[name].number for name in ("spare", "method", "traps", "lanes")]


def as_keyword(name: str, value: str) -> str:
    """Spells a setting of the library's as Python does, as in minimize='time'."""
    keyword = _keyword(name)
    spelled = {SWITCH: "True", CHOICE: repr(value)}.get(OPTIONS[keyword].type, value)
    return f"{keyword}={spelled}"


def _kinds_of(option: Option) -> list[str]:
    return [kind for kind in _names.KINDS if option.kinds >> _names.kind_number(kind) & 1]


# ---- Help ----

Function = TypeVar("Function", bound=Callable[..., Any])


def _help_for(name: str, option: Option) -> str:
    if option.type == SWITCH:
        value, default = "True", "False"
    else:
        choices = "|".join(map(repr, (option.value or "").split("|")))
        value = choices if option.type == CHOICE else str(option.value)
        default = f"{option.first:g}" if option.least <= option.first <= option.most else "None"
    default = "'moves'" if name == "minimize" else default
    pair = ", or a pair for (rows, columns)" if name == "max_tones" else ""
    kinds = f"For {' or '.join(_kinds_of(option))}. " if option.kinds else ""
    text = f"{name}={value}: {option.help}{pair}. {kinds}Default: {default}."
    return textwrap.fill(text, 88, initial_indent=4 * " ", subsequent_indent=8 * " ")


_HELP = {
    work: "\n".join(itertools.starmap(_help_for, rows.items())) for work, rows in _KEYWORDS.items()
}


def lists_options(work: int) -> Callable[[Function], Function]:
    """Adds the options for this work to a function's docstring, from the library's table."""

    def document(function: Function) -> Function:
        function.__doc__ = f"{inspect.getdoc(function)}\n\nOptions:\n{_HELP[work]}"
        return function

    return document


# ---- Setting them ----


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


def by_axis(given: Mapping[str, Any]) -> Mapping[str, Any]:
    """Spells ``max_tones=(rows, cols)`` as the limit on each axis."""
    tones, axes = given.get("max_tones"), ("max_row_tones", "max_col_tones")
    if not isinstance(tones, tuple | list):
        return given
    if len(tones) != 2 or any(given.get(axis) is not None for axis in axes):
        raise ValueError(f"max_tones must be a number, or (rows, cols) without {' or '.join(axes)}")
    return {**given, "max_tones": None, **dict(zip(axes, tones, strict=True))}


def configure(engine: _core.Engine, task: Task, work: int, given: Mapping[str, Any]) -> list[str]:
    """Sets the task's options and the given ones, and resets the rest. Lists the given ones."""
    values: dict[int, float] = {n: 1 for n, on in zip(_OF_TASK, task[1:], strict=True) if on}
    names = []
    for name, value in by_axis(given).items():
        option = _KEYWORDS[work].get(name)
        if option is None:
            of_puzzle = name in ("spare", "traps", "lanes")
            advice = "; give it to solve" if of_puzzle and work == PLANNING else ""
            raise TypeError(f"got an unexpected keyword argument {name!r}{advice}")
        if value if option.type == SWITCH else value is not None:
            values[option.number] = _number(name, option, value)
            names.append(name)
    try:
        engine.configure(values)
    except ValueError as error:
        raise ValueError(str(error).replace("-", "_", 1)) from None
    return names


def check_kind(names: list[str], kind: Kind) -> int:
    """The kind's number, if it has a use for each of the options."""
    number = _names.kind_number(kind)
    for name in names:
        option = OPTIONS[name]
        if option.kinds and not option.kinds >> number & 1:
            allowed = " or ".join(map(repr, _kinds_of(option)))
            raise ValueError(f"{name} only goes with the kind {allowed}")
    return number
