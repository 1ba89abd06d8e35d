"""Solving, and what a solution gives."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _names
from ._arrays import Packed, pack
from ._files import format_of, replacing
from ._names import Format, Kind, Method
from ._options import PLANNING, PlanOptions, check_kind, configure
from ._plan import Plan, Proof, Step, Steps, TweezerStep, proof_of, starts_of

Cells: TypeAlias = NDArray[np.int32]
CellKind: TypeAlias = Literal["moves", "paths", "rounds"]
Task: TypeAlias = tuple[
    Packed, bool, bool, bool
]  # the puzzle, spare, bfs, and whether it has traps


class Region(NamedTuple):
    """A connected area: one of its cells, its toys, and the fewest and most it can end with."""

    cell: tuple[int, int]
    toys: int
    needs: int
    room: int


class Impossible(Exception):
    """No plan reaches the target, or none meets the deadline.

    Attributes:
        reason: why, in words.
        region: the area at fault; None for a deadline.
        proof: for a deadline with ``certificate=True``, its gates; else None.
    """

    def __init__(
        self, reason: str, region: Region | Any, hint: str = "", proof: Proof | None = None
    ) -> None:
        super().__init__(reason, region)
        self.reason = reason
        self.region = region
        self.proof = proof
        self._hint = hint

    def __str__(self) -> str:
        return self.reason + self._hint


class Solution:
    """A solved puzzle, from `solve`. It never changes, and threads may share it.

    Attributes:
        moves: the fewest moves.
    """

    __slots__ = ("_home", "_idle", "_task", "moves")

    def __init__(self, task: Task, engine: _core.Engine, home: list[_core.Engine] | None) -> None:
        self._task = task
        self._idle = [engine]
        self._home = home
        self.moves: int = engine.solve(*task)
        if self.moves < 0:
            reason, region, hint = engine.fault()
            raise Impossible(reason, Region(*region), hint)

    def __del__(self) -> None:
        if self._home is not None:
            self._home.extend(self._idle)

    def __reduce__(self) -> tuple[object, ...]:
        return _solve_again, (self._task,)

    def __repr__(self) -> str:
        rows, cols, _, _ = self._task[0]
        return f"<Solution: {self.moves} moves on a {rows}x{cols} board>"

    def _repr_svg_(self) -> str:
        return self.render("svg")

    @contextmanager
    def _engine(self) -> Iterator[_core.Engine]:
        """Lends out an engine that holds this solution. Solving again gives the same one."""
        try:
            engine = self._idle.pop()
        except IndexError:
            engine = _core.Engine()
            engine.solve(*self._task)
        try:
            yield engine
        finally:
            self._idle.append(engine)

    @property
    def certificate(self) -> NDArray[np.int32]:
        """Heights that prove `moves` to be the fewest: one for each cell, and 0 on walls."""
        with self._engine() as engine:
            heights = engine.heights()
        if heights is None:
            raise ValueError("the bfs method gives no certificate")
        return np.frombuffer(heights, np.int32).reshape(self._task[0][:2])

    def _choose_kind(
        self,
        engine: _core.Engine,
        format: int,
        kind: Kind | None,
        options: PlanOptions,
        usual: Kind,
    ) -> tuple[Kind, int]:
        """Sets the options, and gives the kind that is wanted or implied, with its number."""
        names = configure(engine, PLANNING, options)
        if kind is None:
            # A picture implies paths, which the bfs method does not give.
            implied = engine.implied_kind(format)
            kind = usual if implied is None or implied == "paths" else implied
        return kind, check_kind(names, kind)

    def _begin(
        self, engine: _core.Engine, kind: Kind | None, options: PlanOptions
    ) -> tuple[Kind, dict[str, Any]]:
        """Starts a plan, and gives its kind and the attributes that are known before its steps."""
        kind, number = self._choose_kind(engine, 0, kind, options, "paths")
        status, reason, lists, bound, parity = engine.plan(number)
        if reason:
            raise Impossible(reason, None, proof=proof_of(lists))
        return kind, {
            "status": status,
            "proof": proof_of(lists),
            "rounds_at_least": None if bound < 0 else bound,
            "parity": None if parity < 0 else parity,
        }

    @overload
    def plan(
        self, kind: Literal["tweezers"], **options: Unpack[PlanOptions]
    ) -> Plan[TweezerStep]: ...
    @overload
    def plan(self, kind: CellKind, **options: Unpack[PlanOptions]) -> Plan[Cells]: ...
    @overload
    def plan(self, kind: Kind, **options: Unpack[PlanOptions]) -> Plan[Step]: ...
    @overload
    def plan(self, kind: None = None, **options: Unpack[PlanOptions]) -> Plan[Any]: ...
    def plan(self, kind: Kind | None = None, **options: Unpack[PlanOptions]) -> Plan[Any]:
        """A whole plan of "moves", "paths", "rounds" or "tweezers".

        The kind is "paths" unless an aim implies another. The options are the command's, with
        underscores, as `PlanOptions` lists them.

        Raises:
            Impossible: the deadline cannot be met.
        """
        with self._engine() as engine:
            kind, outline = self._begin(engine, kind, options)
            pairs, ends, actions = engine.steps(sys.maxsize)
            toys, counts = engine.summary()
        del counts["steps"]
        return Plan(
            kind,
            pairs,
            ends,
            np.frombuffer(toys, np.int32).reshape(-1, 4),
            **counts,
            **outline,
            minimize=options.get("minimize") or "moves",
            deadline=options.get("deadline"),
            fewest_moves=self.moves,
            following=not options.get("no_following"),
            _starts=starts_of(actions),
            _actions=actions,
        )

    @overload
    def steps(
        self, kind: Literal["tweezers"], **options: Unpack[PlanOptions]
    ) -> Iterator[TweezerStep]: ...
    @overload
    def steps(self, kind: CellKind, **options: Unpack[PlanOptions]) -> Iterator[Cells]: ...
    @overload
    def steps(self, kind: Kind, **options: Unpack[PlanOptions]) -> Iterator[Step]: ...
    @overload
    def steps(self, kind: None = None, **options: Unpack[PlanOptions]) -> Iterator[Any]: ...
    def steps(self, kind: Kind | None = None, **options: Unpack[PlanOptions]) -> Iterator[Any]:
        """The steps of `plan`, made as they are needed, for a plan too large to hold."""
        with self._engine() as engine:
            kind, _ = self._begin(engine, kind, options)
            while chunk := Steps(kind, *engine.steps(1 << 14)[:2]):
                yield from chunk

    def _write(
        self,
        write: Callable[[bytes], object],
        format: str,
        kind: Kind | None,
        title: str,
        options: PlanOptions,
    ) -> None:
        number = _names.format_number(format)
        _, _, holds_proof = _core.describe_format(number) or ("", "", 0)
        if options.get("certificate") and not holds_proof:
            raise ValueError(f"the {format} format cannot hold a certificate")
        heading = title.encode(errors="replace").replace(b"\0", b"\1")
        with self._engine() as engine:
            usual: Kind = "moves" if self._task[2] else "paths"
            _, kind_number = self._choose_kind(engine, number, kind, options, usual)
            engine.write(number, kind_number, heading, write)

    def render(
        self,
        format: Format = "text",
        kind: Kind | None = None,
        *,
        title: str = "",
        **options: Unpack[PlanOptions],
    ) -> str:
        """A plan as the command writes it. The kind and the options are as for `plan`."""
        chunks: list[bytes] = []
        self._write(chunks.append, format, kind, title, options)
        return b"".join(chunks).decode()

    def save(
        self,
        path: str | os.PathLike[str],
        kind: Kind | None = None,
        *,
        format: Format | None = None,
        title: str = "",
        **options: Unpack[PlanOptions],
    ) -> None:
        """Writes what `render` gives to a file, in the format that its extension names.

        An existing file is replaced only once the new one is complete.
        """
        chosen = format or format_of(Path(path))
        with replacing(Path(path)) as write:
            self._write(write, chosen, kind, title, options)


def _solve_again(task: Task) -> Solution:
    return Solution(task, _core.Engine(), None)


def _is_bfs(method: Method) -> bool:
    if method != "flow" and method != "bfs":
        raise ValueError(f"method must be 'flow' or 'bfs', not {method!r}")
    return method == "bfs"


def solve(
    start: ArrayLike,
    target: ArrayLike,
    *,
    walls: ArrayLike | None = None,
    either: ArrayLike | None = None,
    spare: bool = False,
    method: Method = "flow",
    order: ArrayLike | None = None,
    traps: ArrayLike | None = None,
) -> Solution:
    """Finds the fewest moves that turn `start` into `target`.

    Args:
        start: a 2-D array of 0 and 1, with 1 for a toy.
        target: likewise, with 1 where a toy must end.
        walls: a mask of the cells that no toy may enter.
        either: a mask of the cells that may end full or empty.
        spare: lets extra toys end anywhere.
        method: "bfs" searches over positions instead, on up to 25 open cells.
        order: each toy's start cell, in the order that `Plan.toys` should follow.
        traps: a mask of the cells on which a toy may be put down, if not all.

    Raises:
        Impossible: some region has too few toys or too many.
        ValueError, TypeError: the input is bad.
    """
    task = (
        pack(start, target, walls, either, order, traps),
        spare,
        _is_bfs(method),
        traps is not None,
    )
    return Solution(task, _core.Engine(), None)


class Solver:
    """Solves one puzzle after another, reusing the memory of solutions that have been dropped.

    Solutions stay valid when it is used again, and threads may share it.
    """

    def __init__(self, *, method: Method = "flow") -> None:
        self._bfs = _is_bfs(method)
        self._idle: list[_core.Engine] = []

    def __repr__(self) -> str:
        return f"Solver(method={'bfs' if self._bfs else 'flow'!r})"

    def solve(
        self,
        start: ArrayLike,
        target: ArrayLike,
        *,
        walls: ArrayLike | None = None,
        either: ArrayLike | None = None,
        spare: bool = False,
        order: ArrayLike | None = None,
        traps: ArrayLike | None = None,
    ) -> Solution:
        """The same as `toyshift.solve`."""
        task = (
            pack(start, target, walls, either, order, traps),
            spare,
            self._bfs,
            traps is not None,
        )
        try:
            engine = self._idle.pop()
        except IndexError:
            engine = _core.Engine()
        return Solution(task, engine, self._idle)
