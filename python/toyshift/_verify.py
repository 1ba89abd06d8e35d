"""Verifying a plan."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _names
from ._arrays import pack
from ._options import VERIFYING, VerifyOptions, configure
from ._plan import Plan

Claim: TypeAlias = Plan | Mapping[str, Any] | str | bytes | os.PathLike[str] | int


@dataclass(frozen=True)
class Report:
    """What `verify` found. It is true only if the verdict is "optimal" or "legal".

    Attributes:
        verdict: "optimal", "legal", "malformed", "illegal", "incomplete", "wrong-count", "slower",
            "longer" or "bad-certificate".
        message: the finding, in words.
        step: the illegal step, counting from 1; else 0.
        counts: for a legal, complete plan, "steps" and the counts that a `Plan` has, by name.
    """

    verdict: str
    message: str
    step: int
    counts: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.verdict in ("optimal", "legal")


def _fields_of(plan: Plan, heights: ArrayLike | None) -> dict[str, Any]:
    """A plan that has an aim or a bound, as the command's JSON would state it."""
    return {
        "version": 3,
        "status": plan.status,
        "minimize": plan.minimize,
        "deadline": plan.deadline,
        "moves": plan.moves,
        "kind": plan.kind,
        "plan": plan.tolist(),
        "proof": None if plan.proof is None else {**plan.proof._asdict(), "parity": plan.parity},
        "following": plan.following,
        "rounds_at_least": plan.rounds_at_least,
        "certificate": heights,
    }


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


def verify(
    start: ArrayLike,
    target: ArrayLike,
    plan: Claim,
    *,
    walls: ArrayLike | None = None,
    either: ArrayLike | None = None,
    spare: bool = False,
    certificate: ArrayLike | None = None,
    traps: ArrayLike | None = None,
    **options: Unpack[VerifyOptions],
) -> Report:
    """Replays a plan, and checks that it reaches the target and that no plan is better.

    `plan` may be a `Plan`, a dict loaded from the command's JSON, the text of any format that the
    command verifies, a `pathlib.Path` to such text, or a number to be judged alone. A `Plan` or a
    number may come with a `certificate`. The plan is judged by the aim in the options, else by its
    own. `legal_only` accepts any legal plan. The other arguments are those of `solve` and `plan`.
    """
    puzzle = pack(start, target, walls, either, traps=traps)
    engine = _core.Engine()
    configure(engine, VERIFYING, {**options, "spare": spare, "traps": traps is not None})
    heights = None if certificate is None else _heights_of(certificate, puzzle[:2])
    if isinstance(plan, Plan) and (
        plan.minimize != "moves" or plan.deadline is not None or plan.rounds_at_least is not None
    ):
        found = engine.verify_text(puzzle, _text_of(_fields_of(plan, certificate)))
    elif isinstance(plan, Plan):
        kind = _names.kind_number(plan.kind)
        found = engine.verify(puzzle, plan.moves, kind, plan._pairs, plan._ends, heights)
    elif isinstance(plan, int | np.integer):
        if abs(int(plan)) >= 2**63:
            raise ValueError(f"{plan} is too large to be a number of moves")
        found = engine.verify(puzzle, int(plan), 0, b"", b"", heights)
    elif heights is not None:
        raise ValueError("a plan from text or JSON brings its own certificate")
    else:
        found = engine.verify_text(puzzle, _text_of(plan))
    verdict, message, hint, step, counts = found
    return Report(verdict, message + hint, step, counts)
