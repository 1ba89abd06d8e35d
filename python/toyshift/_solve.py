"""Solving, and what a solution gives."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _names
from ._arrays import Packed, pack
from ._files import format_of, replacing
from ._names import Format, Kind, Method
from ._plan import Plan, Step, Steps


class Region(NamedTuple):
    """A connected area: one of its cells, its toys, and the fewest and most it can end with."""

    cell: tuple[int, int]
    toys: int
    needs: int
    room: int


class Impossible(Exception):
    """No plan reaches the target. `reason` says why, and `region` is the area at fault."""

    def __init__(self, reason: str, region: Region) -> None:
        super().__init__(reason, region)
        self.reason = reason
        self.region = region

    def __str__(self) -> str:
        return self.reason


def _set_plan_options(
    engine: _core.Engine, kind: Kind | None, fewest_rounds: bool, max_tones: int | None
) -> int:
    number = 0 if kind is None else _names.kind_number(kind)
    if fewest_rounds and kind != "rounds":
        raise ValueError("fewest_rounds only goes with the kind 'rounds'")
    if max_tones is not None and kind != "tweezers":
        raise ValueError("max_tones only goes with the kind 'tweezers'")
    engine.set(_names.FEWEST_ROUNDS, bool(fewest_rounds))
    engine.set(_names.MAX_TONES, _names.tones_number(max_tones))
    return number


class Solution:
    """A solved puzzle, from `solve`. It never changes, and threads may share it.

    Attributes:
        moves: the fewest moves.
    """

    __slots__ = ("_home", "_idle", "_task", "moves")

    def __init__(
        self, task: tuple[Packed, bool, bool], engine: _core.Engine, home: list[_core.Engine] | None
    ) -> None:
        self._task = task
        self._idle = [engine]
        self._home = home
        self.moves: int = engine.solve(*task)
        if self.moves < 0:
            reason, region = engine.fault()
            raise Impossible(reason, Region(*region))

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

    def plan(
        self, kind: Kind = "paths", *, fewest_rounds: bool = False, max_tones: int | None = None
    ) -> Plan:
        """A whole plan of "moves", "paths", "rounds" or "tweezers".

        `fewest_rounds` makes the number of rounds exactly the least. `max_tones` limits the rows,
        and the columns, of a tweezer step.
        """
        with self._engine() as engine:
            engine.plan(_set_plan_options(engine, kind, fewest_rounds, max_tones))
            pairs, ends = engine.steps(sys.maxsize)
            toys, *counts = engine.summary()
        return Plan(kind, pairs, ends, np.frombuffer(toys, np.int32).reshape(-1, 4), *counts)

    def steps(
        self, kind: Kind = "paths", *, fewest_rounds: bool = False, max_tones: int | None = None
    ) -> Iterator[Step]:
        """The steps of `plan`, made as they are needed, for a plan too large to hold."""
        with self._engine() as engine:
            engine.plan(_set_plan_options(engine, kind, fewest_rounds, max_tones))
            while chunk := Steps(kind, *engine.steps(1 << 14)):
                yield from chunk

    def _write(
        self,
        write: Callable[[bytes], object],
        format: str,
        kind: Kind | None,
        fewest_rounds: bool,
        max_tones: int | None,
        certificate: bool,
        title: str,
    ) -> None:
        number = _names.format_number(format)
        if certificate and format in ("mapf", "svg"):
            raise ValueError(f"the {format} format cannot hold a certificate")
        if kind is None:
            kind = "rounds" if format == "mapf" else "moves" if self._task[2] else "paths"
        heading = title.encode(errors="replace").replace(b"\0", b"\1")
        with self._engine() as engine:
            engine.set(_names.CERTIFICATE, bool(certificate))
            kind_number = _set_plan_options(engine, kind, fewest_rounds, max_tones)
            engine.write(number, kind_number, heading, write)

    def render(
        self,
        format: Format = "text",
        kind: Kind | None = None,
        *,
        fewest_rounds: bool = False,
        max_tones: int | None = None,
        certificate: bool = False,
        title: str = "",
    ) -> str:
        """A plan as the command writes it. The kind is "paths" unless the format needs another."""
        chunks: list[bytes] = []
        self._write(chunks.append, format, kind, fewest_rounds, max_tones, certificate, title)
        return b"".join(chunks).decode()

    def save(
        self,
        path: str | os.PathLike[str],
        kind: Kind | None = None,
        *,
        format: Format | None = None,
        fewest_rounds: bool = False,
        max_tones: int | None = None,
        certificate: bool = False,
        title: str = "",
    ) -> None:
        """Writes what `render` gives to a file, in the format that its extension names.

        An existing file is replaced only once the new one is complete.
        """
        chosen = format or format_of(Path(path))
        with replacing(Path(path)) as write:
            self._write(write, chosen, kind, fewest_rounds, max_tones, certificate, title)


def _solve_again(task: tuple[Packed, bool, bool]) -> Solution:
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

    Raises:
        Impossible: some region has too few toys or too many.
        ValueError, TypeError: the input is bad.
    """
    task = (pack(start, target, walls, either, order), spare, _is_bfs(method))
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
    ) -> Solution:
        """The same as `toyshift.solve`."""
        task = (pack(start, target, walls, either, order), spare, self._bfs)
        try:
            engine = self._idle.pop()
        except IndexError:
            engine = _core.Engine()
        return Solution(task, engine, self._idle)
