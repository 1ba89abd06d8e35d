"""Solving, and what a solution gives."""

import sys
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _files, _names
from ._files import File
from ._impossible import Impossible, Region, proof_of
from ._names import Format, Kind, Method, Progress
from ._options import PLANNING, PlanOptions, check_kind, configure, lists_options
from ._plan import Plan
from ._puzzle import Puzzle, task_of
from ._report import counts_of
from ._steps import Places, Step, Steps, TweezerStep
from ._task import Task

CellKind: TypeAlias = Literal["moves", "paths", "rounds"]


class Solution:
    """A solved puzzle, from `solve`. It never changes, and threads may share it.

    Attributes:
        moves: the fewest moves; with lanes, in sites.
    """

    __slots__ = ("_home", "_idle", "_task", "moves")

    def __init__(
        self, task: Task, engine: _core.Engine, home: list[_core.Engine] | None, moves: int
    ) -> None:
        self._task = task
        self._idle = [engine]  # engines that hold this solution, and that no thread is using
        self._home = home  # the idle engines of its Solver
        self.moves = moves

    def __del__(self) -> None:
        if self._home is not None:
            self._home.extend(self._idle)

    def __reduce__(self) -> tuple[object, ...]:
        return _solve_again, (self._task,)

    def __repr__(self) -> str:
        rows, cols, _, _ = self._task.puzzle
        return f"<Solution: {self.moves} moves on a {rows}x{cols} board>"

    def _repr_svg_(self) -> str:
        return self.render("svg")

    def _borrow(self) -> _core.Engine:
        """An engine that holds this solution. The borrower puts it back among the idle ones."""
        try:
            return self._idle.pop()
        except IndexError:
            return self._task.solved()

    @property
    def certificate(self) -> NDArray[np.int32]:
        """Heights that prove `moves` to be the fewest: one for each cell, and 0 on walls.

        With lanes there is one for every half site, and they prove twice `moves`.
        """
        engine = self._borrow()
        heights = engine.heights()
        self._idle.append(engine)
        if heights is None:
            raise ValueError("the bfs method gives no certificate")
        return np.frombuffer(heights, np.int32).reshape(self._task.board_shape)

    def _choose_kind(
        self, engine: _core.Engine, format: str, kind: Kind | None, options: PlanOptions
    ) -> tuple[Kind, int]:
        """Sets the options, and gives the kind that is wanted or implied, with its number."""
        names = configure(engine, self._task, PLANNING, options)
        if kind is None:
            usual: Kind = "moves" if self._task.bfs else "paths"
            kind = engine.implied_kind(_names.format_number(format)) or usual
        return kind, check_kind(names, kind)

    def _begin(
        self,
        engine: _core.Engine,
        kind: Kind | None,
        progress: Progress | None,
        options: PlanOptions,
    ) -> tuple[Kind, dict[str, Any]]:
        """Starts a plan, and gives its kind and the attributes that are known before its steps."""
        kind, number = self._choose_kind(engine, "text", kind, options)
        status, reason, lists, bound, parity = engine.plan(number, progress)
        if reason:
            raise Impossible(reason, None, proof=proof_of(lists))
        gates, tolls, prices = lists
        return kind, {
            "status": status,
            "proof": proof_of(lists),
            "_proof_lists": (gates is not None, tolls is not None, prices is not None),
            "rounds_at_least": None if bound < 0 else bound,
            "parity": None if parity < 0 else parity,
        }

    @overload
    def plan(
        self,
        kind: Literal["tweezers"],
        *,
        progress: Progress | None = None,
        **options: Unpack[PlanOptions],
    ) -> Plan[TweezerStep]: ...
    @overload
    def plan(
        self, kind: CellKind, *, progress: Progress | None = None, **options: Unpack[PlanOptions]
    ) -> Plan[Places]: ...
    @overload
    def plan(
        self, kind: Kind, *, progress: Progress | None = None, **options: Unpack[PlanOptions]
    ) -> Plan[Step]: ...
    @overload
    def plan(
        self, kind: None = None, *, progress: Progress | None = None, **options: Unpack[PlanOptions]
    ) -> Plan[Any]: ...
    @lists_options(PLANNING)
    def plan(
        self,
        kind: Kind | None = None,
        *,
        progress: Progress | None = None,
        **options: Unpack[PlanOptions],
    ) -> Plan[Any]:
        """A whole `Plan` of "moves", "paths", "rounds" or "tweezers".

        The kind is "paths" unless an option implies another: any of the lab's implies "tweezers",
        and otherwise an aim in time implies "rounds". `progress` is as for `solve`.

        Raises:
            Impossible: the deadline cannot be met.
        """
        task, engine = self._task, self._borrow()
        try:
            kind, outline = self._begin(engine, kind, progress, options)
            pairs, ends, actions = engine.steps(sys.maxsize, progress)
            toys, counts = engine.summary()
            heights = engine.heights() if options.get("certificate") else None
        finally:
            self._idle.append(engine)
        del counts["steps"]
        if task.lanes:
            toys = (np.frombuffer(toys, np.int32) // 2).tobytes()
        return Plan(
            kind,
            pairs,
            ends,
            toys=np.frombuffer(toys, np.int32).reshape(-1, 4),
            **counts_of(counts, kind, task.lanes),
            **outline,
            minimize=options.get("minimize") or "moves",
            deadline=options.get("deadline"),
            fewest_moves=self.moves,
            following=not options.get("no_following"),
            _lanes=task.lanes,
            _task=task,
            _options={k: tuple(v) if isinstance(v, list) else v for k, v in options.items()},
            _heights=heights,
            _actions=actions,
        )

    @overload
    def steps(
        self,
        kind: Literal["tweezers"],
        *,
        progress: Progress | None = None,
        **options: Unpack[PlanOptions],
    ) -> Iterator[TweezerStep]: ...
    @overload
    def steps(
        self, kind: CellKind, *, progress: Progress | None = None, **options: Unpack[PlanOptions]
    ) -> Iterator[Places]: ...
    @overload
    def steps(
        self, kind: Kind, *, progress: Progress | None = None, **options: Unpack[PlanOptions]
    ) -> Iterator[Step]: ...
    @overload
    def steps(
        self, kind: None = None, *, progress: Progress | None = None, **options: Unpack[PlanOptions]
    ) -> Iterator[Any]: ...
    @lists_options(PLANNING)
    def steps(
        self,
        kind: Kind | None = None,
        *,
        progress: Progress | None = None,
        **options: Unpack[PlanOptions],
    ) -> Iterator[Any]:
        """The steps of `plan`, made as they are needed, for a plan too large to hold."""
        engine = self._borrow()
        try:
            kind, _ = self._begin(engine, kind, progress, options)
            lanes = self._task.lanes
            while chunk := Steps[Any](kind, *engine.steps(1 << 14, progress)[:2], _lanes=lanes):
                yield from chunk
        finally:
            self._idle.append(engine)

    def _write(
        self,
        format: str,
        kind: Kind | None,
        title: str,
        path: File | None,
        progress: Progress | None,
        options: PlanOptions,
    ) -> str:
        if options.get("certificate") and not _files.holds_proof(format):
            raise ValueError(f"the {format} format cannot hold a certificate")
        engine = self._borrow()
        try:
            _, number = self._choose_kind(engine, format, kind, options)
            return _files.write(engine, format, title, path, kind=number, progress=progress)
        finally:
            self._idle.append(engine)

    @lists_options(PLANNING)
    def render(
        self,
        format: Format = "text",
        kind: Kind | None = None,
        *,
        title: str = "",
        progress: Progress | None = None,
        **options: Unpack[PlanOptions],
    ) -> str:
        """Makes a new plan as `plan` does, and gives what `Plan.render` would."""
        return self._write(format, kind, title, None, progress, options)

    @lists_options(PLANNING)
    def save(
        self,
        path: File,
        kind: Kind | None = None,
        *,
        format: Format | None = None,
        title: str = "",
        progress: Progress | None = None,
        **options: Unpack[PlanOptions],
    ) -> None:
        """Makes a new plan as `plan` does, and saves its steps as they come, without holding them.

        To save a plan that you have, use `Plan.save`.
        """
        self._write(_files.format_for(path, format), kind, title, path, progress, options)


def _solution(
    given: object,
    task: Task,
    engine: _core.Engine,
    home: list[_core.Engine] | None,
    progress: Progress | None,
) -> Solution:
    """Solves the task, which was made from the `given` start or Puzzle."""
    moves = engine.solve(task, progress)
    if moves >= 0:
        return Solution(task, engine, home, moves // 2 if task.lanes else moves)
    reason, ((row, col), *numbers), hint = engine.fault()
    if home is not None:
        home.append(engine)
    region = Region((row // 2, col // 2) if task.lanes else (row, col), *numbers)
    if isinstance(given, Puzzle) and given._explain:
        hint += given._explain(given, region)
    raise Impossible(reason, region, hint)


def _solve_again(task: Task) -> Solution:
    return _solution(None, Task(*task), _core.Engine(), None, None)


def _is_bfs(method: Method) -> bool:
    if method != "flow" and method != "bfs":
        raise ValueError(f"method must be 'flow' or 'bfs', not {method!r}")
    return method == "bfs"


def solve(
    start: ArrayLike | Puzzle,
    target: ArrayLike | None = None,
    *,
    walls: ArrayLike | None = None,
    either: ArrayLike | None = None,
    spare: bool = False,
    method: Method = "flow",
    order: ArrayLike | None = None,
    traps: ArrayLike | None = None,
    lanes: bool = False,
    progress: Progress | None = None,
) -> Solution:
    """Finds the fewest moves that turn `start` into `target`.

    Args:
        start: a 2-D array of 0 and 1, with 1 for a toy; or a whole `Puzzle`.
        target: likewise, with 1 where a toy must end.
        walls: a mask of the cells that no toy may enter.
        either: a mask of the cells that may end full or empty.
        spare: lets extra toys end anywhere.
        method: "bfs" searches over positions instead, on up to 25 open cells.
        order: each toy's start cell, in the order that `Plan.toys` should follow.
        traps: a mask of the cells on which a toy may be put down, if not all.
        lanes: lets toys also travel between the rows and columns. Distances and a lab's figures
            stay in sites, and 3.5 is the lane between sites 3 and 4.
        progress: is called as ``progress(phase, fraction)`` during long work, up to 20 times a
            second. An exception from it stops the work.

    Raises:
        Impossible: some region has too few toys or too many.
        ValueError, TypeError: the input is bad.
    """
    bfs = method != "flow" and _is_bfs(method)
    task = task_of(start, target, walls, either, order, traps, spare, bfs, lanes)
    return _solution(start, task, _core.Engine(), None, progress)


class Solver:
    """Solves one puzzle after another, reusing the memory of solutions that have been dropped.

    Solutions stay valid when it is used again, and threads may share it.
    """

    def __init__(self, *, method: Method = "flow") -> None:
        self._bfs = _is_bfs(method)
        self._idle: list[_core.Engine] = []

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_idle": []}  # a copy starts with no memory to reuse

    def __repr__(self) -> str:
        return f"Solver(method={'bfs' if self._bfs else 'flow'!r})"

    def solve(
        self,
        start: ArrayLike | Puzzle,
        target: ArrayLike | None = None,
        *,
        walls: ArrayLike | None = None,
        either: ArrayLike | None = None,
        spare: bool = False,
        order: ArrayLike | None = None,
        traps: ArrayLike | None = None,
        lanes: bool = False,
        progress: Progress | None = None,
    ) -> Solution:
        """The same as `toyshift.solve`."""
        task = task_of(start, target, walls, either, order, traps, spare, self._bfs, lanes)
        try:
            engine = self._idle.pop()
        except IndexError:
            engine = _core.Engine()
        return _solution(start, task, engine, self._idle, progress)
