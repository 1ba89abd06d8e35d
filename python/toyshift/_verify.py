"""Verifying a plan."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._names import Claim, Progress
from ._options import VERIFYING, VerifyOptions, configure, lists_options
from ._plan import Plan
from ._puzzle import Puzzle, task_of
from ._report import Report, report_of
from ._task import Task

Verifiable: TypeAlias = Plan | Mapping[str, Any] | str | bytes | os.PathLike[str] | int

# One line that is not JSON, with a letter or a slash in it. No plan is like that.
_LIKE_A_FILE_NAME = re.compile(r"(?=.*[A-Za-z/\\])[^{\n]{1,4096}")


def _text_of(plan: object) -> bytes:
    if isinstance(plan, Mapping):
        return json.dumps(dict(plan), default=lambda value: np.asarray(value).tolist()).encode()
    if isinstance(plan, os.PathLike):
        return Path(plan).read_bytes()
    if isinstance(plan, str | bytes):
        return plan.encode() if isinstance(plan, str) else plan
    raise TypeError(
        f"plan must be a Plan, a dict, text, a Path or a number, not {type(plan).__name__}"
    )


def _heights_of(certificate: ArrayLike, shape: tuple[int, int]) -> bytes:
    heights = np.asarray(certificate)
    if heights.shape != shape or heights.dtype.kind not in "iu":
        raise ValueError(f"certificate must be an array of integers with the shape {shape}")
    narrow = heights.astype(np.int32)
    if (narrow != heights).any():
        raise ValueError("certificate has a height that does not fit in 32 bits")
    return bytes(narrow.tobytes())


def _judge(
    task: Task,
    plan: object,
    heights: bytes | None,
    progress: Progress | None,
    options: VerifyOptions,
) -> Report:
    """Judges a number, or a plan that is or becomes text."""
    engine = _core.Engine()
    configure(engine, task, VERIFYING, options)
    if isinstance(plan, int | np.integer):
        moves = 2 * int(plan) if task.lanes and plan > 0 else int(plan)
        if abs(moves) >= 2**63:
            raise ValueError(f"{plan} is too large to be a number of moves")
        claim = Claim(moves, heights=heights)
        return report_of(engine.verify(task.puzzle, task.lanes, claim, progress), task.lanes)
    if heights is not None:
        raise ValueError("a plan from text or JSON brings its own certificate")
    report = report_of(engine.verify_text(task.puzzle, _text_of(plan), progress), task.lanes)
    if (
        report.verdict == "malformed"
        and isinstance(plan, str)
        and _LIKE_A_FILE_NAME.fullmatch(plan)
    ):
        advice = f"a str is the plan's own text; to verify a file, pass pathlib.Path({plan!r})"
        return replace(report, message=f"{report.message}; {advice}")
    return report


@lists_options(VERIFYING)
def verify(
    start: ArrayLike | Puzzle,
    target: ArrayLike | Verifiable | None = None,
    plan: Verifiable | None = None,
    *,
    walls: ArrayLike | None = None,
    either: ArrayLike | None = None,
    spare: bool | None = None,
    certificate: ArrayLike | None = None,
    traps: ArrayLike | None = None,
    lanes: bool | None = None,
    progress: Progress | None = None,
    **options: Unpack[VerifyOptions],
) -> Report:
    """Replays a plan, and checks that it reaches the target and that no plan is better.

    Call it as ``verify(start, target, plan)`` or as ``verify(puzzle, plan)``. The plan is judged by
    the aim in the options, which is the fewest moves by default.

    Args:
        plan: the text of any format that the command verifies, a `pathlib.Path` to such text, a
            dict loaded from the command's JSON, a number to be judged alone, or a `Plan`. A `Plan`
            brings its own options, `spare` and `lanes`, for those that are not given here.
        certificate: heights to check as well, for a `Plan` or a number.
        walls, either, spare, traps, lanes, progress: as for `solve`.
    """
    board: Any = target
    if isinstance(start, Puzzle) and plan is None:
        board, plan = None, board
    if isinstance(plan, Plan):
        if lanes is not None and bool(lanes) != bool(plan._lanes):
            raise ValueError(f"this plan was made with lanes={plan._lanes}")
        lanes = plan._lanes
        if spare is None and plan._task:
            spare = plan._task.spare
    task = task_of(start, board, walls, either, None, traps, bool(spare), False, bool(lanes))
    heights = None if certificate is None else _heights_of(certificate, task.board_shape)
    if isinstance(plan, Plan):
        return plan._judge(task, heights, progress, options)
    return _judge(task, plan, heights, progress, options)
