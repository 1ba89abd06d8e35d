"""Judging a plan."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _names
from ._arrays import pack
from ._plan import Plan

Claim: TypeAlias = Plan | Mapping[str, Any] | str | bytes | os.PathLike[str] | int


@dataclass(frozen=True)
class Report:
    """What `verify` found. It is true only if the verdict is "optimal".

    Attributes:
        verdict: "optimal", "malformed", "illegal", "incomplete", "wrong-count", "longer" or
            "bad-certificate".
        message: the finding, in words.
        step: the illegal step, counting from 1; else 0.
    """

    verdict: str
    message: str
    step: int

    def __bool__(self) -> bool:
        return self.verdict == "optimal"


def _text_of(plan: object) -> bytes:
    if isinstance(plan, Mapping):
        # The reader needs "kind" before "plan".
        fields = dict(sorted(plan.items(), key=lambda item: item[0] != "kind"))
        return json.dumps(fields, default=lambda value: np.asarray(value).tolist()).encode()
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


def verify(
    start: ArrayLike,
    target: ArrayLike,
    plan: Claim,
    *,
    walls: ArrayLike | None = None,
    either: ArrayLike | None = None,
    spare: bool = False,
    certificate: ArrayLike | None = None,
    max_tones: int | None = None,
) -> Report:
    """Replays a plan, and checks that it reaches the target and that no plan is shorter.

    `plan` may be a `Plan`, a dict loaded from the command's JSON, the text of any format that the
    command verifies, a `pathlib.Path` to such text, or a number to be judged alone. A `Plan` or a
    number may come with a `certificate`. The other arguments are those of `solve` and `plan`.
    """
    puzzle = pack(start, target, walls, either)
    engine = _core.Engine()
    engine.set(_names.SPARE, bool(spare))
    engine.set(_names.MAX_TONES, _names.tones_number(max_tones))
    heights = None if certificate is None else _heights_of(certificate, puzzle[:2])
    if isinstance(plan, Plan):
        kind = _names.kind_number(plan.kind)
        return Report(*engine.verify(puzzle, plan.moves, kind, plan._pairs, plan._ends, heights))
    if isinstance(plan, int | np.integer):
        if abs(int(plan)) >= 2**63:
            raise ValueError(f"{plan} is too large to be a number of moves")
        return Report(*engine.verify(puzzle, int(plan), 0, b"", b"", heights))
    if heights is not None:
        raise ValueError("a plan from text or JSON brings its own certificate")
    return Report(*engine.verify_text(puzzle, _text_of(plan)))
