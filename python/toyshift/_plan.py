"""A whole plan, with its puzzle and its options."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core, _files, _names
from ._files import File
from ._impossible import Proof
from ._names import Aim, Claim, Format, Kind, Progress
from ._options import (
    OPTIONS,
    PLANNING,
    VERIFYING,
    VerifyOptions,
    by_axis,
    configure,
    lists_options,
)
from ._puzzle import Puzzle, unpack
from ._report import Report, report_of
from ._steps import Steps, StepType
from ._task import Task

_ACTIONS = np.array(["pick-up", "move", "release"])
_PICK_UP, _RELEASE = 0, 2
_SEGMENT = [
    ("step", np.int64),
    ("action", _ACTIONS.dtype),
    ("start_us", np.float64),
    ("duration_us", np.float64),
    ("axis", "U3"),
]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Plan(Steps[StepType]):
    """A whole plan: a read-only sequence of steps.

    A step is ``[r, c, r2, c2]`` for "moves"; the start, corners and end of a trip, shaped (n, 2),
    for "paths"; the moves made at once, shaped (n, 4), for "rounds"; and a `TweezerStep` for
    "tweezers". ``numpy.asarray`` gives a plan of moves as one array.

    A plan keeps its `puzzle` and its `options`, so it can be saved, drawn, verified and pickled as
    it is. With lanes, its places, `moves` and `travel` are in sites.

    Attributes:
        toys: each toy's start and end, as ``[r, c, r2, c2]``.
        moves: the number of moves.
        picked_up: how many toys move at all.
        carried: the toys in a step, summed over the steps.
        corners: how often a toy changes direction.
        travel: the longest trip of a step, summed over the steps.
        makespan, sum_of_costs: for rounds, the last round in which a toy moves, and each toy's
            last moving round summed; else None.
        transfers, duration, expected_defects: for tweezers, by the lab's figures; else None.
            The duration is in microseconds.
        status: "optimal" if the plan meets its aim exactly, or "legal" if it is a heuristic's.
        minimize, deadline: its aim.
        fewest_moves: the fewest of any plan, however slow.
        following: False if it was made with ``no_following``.
        rounds_at_least: with ``no_following`` or ``time_limit``, a proven lower bound on the
            makespan; else None.
        proof: with ``certificate=True``, for rounds with an aim in time or a bound; else None.
        parity: of the proof's gates, if they have one; else None.
    """

    toys: NDArray[np.int32]
    moves: int
    picked_up: int
    carried: int
    corners: int
    travel: int
    makespan: int | None
    sum_of_costs: int | None
    transfers: int | None
    duration: float | None
    expected_defects: float | None
    status: str
    minimize: Aim
    deadline: int | None
    fewest_moves: int
    following: bool
    rounds_at_least: int | None
    proof: Proof | None
    parity: int | None
    _task: Task | None  # None only in a pickle of version 0.3
    _options: dict[str, Any]
    _proof_lists: tuple[bool, ...]  # whether each list is part of the proof, even if it is empty
    _heights: bytes | None  # if a certificate was asked for
    _actions: bytes  # four doubles for each action of tweezers: its type, step, start and duration

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of version 0.3 holds no puzzle, and of the options only its aim."""
        aim = {name: state[name] for name in ("minimize", "deadline")}
        aim["no_following"] = not state["following"]
        lacking = {"_task": None, "_options": aim, "_proof_lists": 3 * (False,), "_heights": None}
        vars(self).update(lacking | state)

    def _own_task(self) -> Task:
        if self._task is None:
            raise ValueError("version 0.3 pickled this plan without its puzzle; use puzzle.verify")
        return self._task

    def __repr__(self) -> str:
        beside = "" if self.minimize == "moves" else f", {self.status} for {self.minimize}"
        return f"<Plan of {self.kind}: {len(self)} steps, {self.moves} moves{beside}>"

    def _repr_svg_(self) -> str:
        return self.render("svg")

    @property
    def puzzle(self) -> Puzzle:
        """A copy of the puzzle that it solves."""
        task = self._own_task()
        return unpack(task.puzzle, task.traps)

    @property
    def options(self) -> Mapping[str, Any]:
        """The options that it was planned with."""
        return MappingProxyType(self._options)

    # ---- Writing and verifying ----

    def _claim(self, heights: bytes | None, with_bounds: bool) -> Claim:
        """The plan in the library's form. Its bound and its proof only hold under its own aim."""
        moves = 2 * self.moves if self._lanes else self.moves
        steps = moves, _names.kind_number(self.kind), self._pairs, self._ends, heights, self.status
        if not with_bounds:
            return Claim(*steps)
        lists: tuple[Any, ...] = self.proof or ((), (), ())
        gates, tolls, prices = (
            np.asarray(rows, np.int32).tobytes() if stated or len(rows) else None
            for rows, stated in zip(lists, self._proof_lists, strict=True)
        )
        bound, parity = (-1 if n is None else n for n in (self.rounds_at_least, self.parity))
        return Claim(*steps, bound, (gates, tolls, prices), parity)

    def _write(self, format: str, title: str, path: File | None) -> str:
        certified = self._options.get("certificate") and _files.holds_proof(format)
        task = self._own_task()
        engine = task.solved()  # a certificate and a large picture need the heights and flow
        configure(engine, task, PLANNING, {**self._options, "certificate": certified})
        return _files.write(engine, format, title, path, claim=self._claim(None, True))

    def render(self, format: Format = "text", *, title: str = "") -> str:
        """This very plan, as the command writes it.

        The format is "text", "json", "mapf", "segments", "svg" or "html". `title` heads a picture.
        """
        return self._write(format, title, None)

    def save(self, path: File, *, format: Format | None = None, title: str = "") -> None:
        """Writes what `render` gives to a file, in the format that its extension names.

        An existing file is replaced only once the new one is complete.
        """
        self._write(_files.format_for(path, format), title, path)

    def _options_to_verify(self, given: Mapping[str, Any]) -> tuple[dict[str, Any], bool]:
        """Its own options with the caller's over them, and whether the aim is still its own."""
        asked = {name: value for name, value in by_axis(given).items() if value is not None}
        own = {k: v for k, v in by_axis(self._options).items() if OPTIONS[k].work & VERIFYING}
        if "max_tones" in asked:
            own |= {"max_row_tones": None, "max_col_tones": None}
        aim = asked.get("minimize", "moves"), asked.get("deadline")
        pinned = "minimize" in asked or "deadline" in asked
        if pinned and aim != (self.minimize, self.deadline):
            return own | {"minimize": None, "deadline": None, "no_following": False} | asked, False
        if not pinned and self.status == "legal" and self._options.get("time_limit") is not None:
            own["legal_only"] = True  # it was cut short, and claims no more than its bound
        options = own | asked
        return options, self.following != bool(options.get("no_following"))

    def _judge(
        self, task: Task, heights: bytes | None, progress: Progress | None, given: Mapping[str, Any]
    ) -> Report:
        options, own_aim = self._options_to_verify(given)
        own = self._task
        if heights is None and own and (own.puzzle[:3], own.spare) == (task.puzzle[:3], task.spare):
            heights = self._heights
        engine = _core.Engine()
        configure(engine, task, VERIFYING, options)
        implied = engine.implied_kind(_names.format_number("text"))
        if implied not in (None, self.kind) and self.kind != "tweezers":  # which may minimize time
            configure(engine, task, VERIFYING, options | {"kind": implied})  # to get wrong-aim
        finding = engine.verify(task.puzzle, task.lanes, self._claim(heights, own_aim), progress)
        return report_of(finding, task.lanes)

    @lists_options(VERIFYING)
    def verify(
        self, *, progress: Progress | None = None, **options: Unpack[VerifyOptions]
    ) -> Report:
        """Replays this plan on its own puzzle, and judges it by its own aim, limits and figures.

        An option that is given here takes the place of the plan's. A plan that its `time_limit`
        cut short is only checked to be legal.
        """
        return self._judge(self._own_task()._replace(bfs=False), None, progress, options)

    # ---- Tweezers and rounds ----

    def _need(self, kind: Kind, what: str) -> None:
        if self.kind != kind:
            raise AttributeError(f"a plan of {self.kind} has no {what}; that takes {kind}")

    def _action_table(self) -> NDArray[np.float64]:
        return np.frombuffer(self._actions, np.float64).reshape(-1, 4)

    @cached_property
    def start_times(self) -> NDArray[np.float64]:
        """When each tweezer step begins, in microseconds.

        It begins with its pick-up, or with its travel if the lines stay on from the step before.
        """
        self._need("tweezers", "clock")
        table = self._action_table()
        starts = table[np.diff(table[:, 1], prepend=0) > 0, 2]
        starts.flags.writeable = False
        return np.asarray(starts)

    @property
    def durations(self) -> NDArray[np.float64]:
        """How long each tweezer step lasts, with its transfers, in microseconds."""
        return np.diff(self.start_times, append=self.duration or 0.0)

    @cached_property
    def segments(self) -> NDArray[np.void]:
        """A row for each line that is on during each action, as in the "segments" format.

        The fields are step, action, start_us, duration_us, axis, from and to.
        """
        self._need("tweezers", "segments")
        table = self._action_table()
        types, steps = table[:, :2].astype(np.int64).T
        bounds = np.concatenate([[0], self.ends])
        first, cols, end = (bounds[2 * steps - back] for back in (2, 1, 0))
        action = np.repeat(np.arange(len(table)), end - first)
        line = np.arange(len(action)) + (end - np.cumsum(end - first))[action]
        before, after = self.pairs[line].T
        rows = np.empty(len(action), [*_SEGMENT, ("from", before.dtype), ("to", after.dtype)])
        rows["step"], rows["action"] = steps[action], _ACTIONS[types[action]]
        rows["start_us"], rows["duration_us"] = table[action, 2:].T
        rows["axis"] = np.where(line < cols[action], "row", "col")
        rows["from"] = np.where(types[action] == _RELEASE, after, before)
        rows["to"] = np.where(types[action] == _PICK_UP, before, after)
        rows.flags.writeable = False
        return rows

    @cached_property
    def positions(self) -> NDArray[np.int32]:
        """Every toy's (row, column) at every time from 0, shaped (rounds + 1, toys, 2)."""
        self._need("rounds", "positions in time")
        places = np.empty((len(self) + 1, len(self.toys), 2), np.int32)
        places[0] = self.toys[:, :2]
        shape = np.concatenate([places[0], self.pairs]).max(axis=0, initial=0) + 1
        toy_on = np.empty(tuple(shape), np.int32)
        toy_on[places[0, :, 0], places[0, :, 1]] = np.arange(len(self.toys))
        for time, moves in enumerate(np.split(self.pairs, self.ends[:-1])[: len(self)], 1):
            before, after = moves[0::2], moves[1::2]
            toys = toy_on[after[:, 0], after[:, 1]] = toy_on[before[:, 0], before[:, 1]]
            places[time] = places[time - 1]
            places[time, toys] = after
        places.flags.writeable = False
        return places
