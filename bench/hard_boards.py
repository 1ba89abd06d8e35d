"""Boards with rubble, long strips and mazes, beside ordinary boards of the same area."""

from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

import toyshift

from .compare import FAMILIES, verify
from .graphs import arcs
from .tools import Mask, Run, aside, boards, figure, mean, must_run, save, table

BOARDS_BY_SIZE = {64: 20, 256: 3, 1024: 1}
RUBBLE = [1, 5, 20]
SIDE = 1024


def walled(puzzle: toyshift.Puzzle, walls: Mask) -> Path:
    return save("hard", puzzle.start, puzzle.target, walls, puzzle.either)


def maze(side: int) -> Mask:
    """The walls of a maze with no loop: a random spanning tree of every second cell."""
    half = side // 2
    tails, heads = arcs(toyshift.generate("sparse", half))
    weights = 1 + np.random.default_rng(1).random(len(tails))
    a, b = minimum_spanning_tree(coo_array((weights, (tails, heads)))).nonzero()
    walls = np.ones((side, side), bool)
    walls[::2, ::2] = walls[a // half + b // half, a % half + b % half] = False
    return walls


def door() -> Mask:
    """A wall down the empty middle column of haul, with one gap."""
    walls = np.zeros((SIDE, SIDE + 1), bool)
    walls[:, SIDE // 2] = np.arange(SIDE) != SIDE // 2
    return walls


def timed(path: Path) -> Run:
    """The better of two runs, with its answers verified."""
    best = min((must_run("toyshift", path) for _ in range(2)), key=lambda run: mean(run, "solve"))
    verify(path, best)
    return best


def rubble() -> str:
    rows = []
    for size, count in BOARDS_BY_SIZE.items():
        for family in FAMILIES:
            clean, *rough = (
                mean(timed(boards(family, size, count, percent)), "solve")
                for percent in (0, *RUBBLE)
            )
            cells = (f"{figure(time)} ({time / clean:.1f})" for time in rough)
            rows.append([f"{family} {size}", figure(clean), *cells])
    header = ["Board", "No rubble", *(f"{percent}%" for percent in RUBBLE)]
    aside(table(header, rows))
    return table(header, rows[-len(FAMILIES) :])


def shapes() -> str:
    open_square = {
        family: mean(timed(boards(family, SIDE, 1)), "solve")
        for family in ("fill", "haul", "scatter")
    }

    def row(family: str, name: str, path: Path) -> list[str]:
        run = timed(path)
        time = mean(run, "solve")
        counts = (f"{mean(run, counter):,.0f}" for counter in ("waves", "scaling_phases"))
        return [f"{family}, {name}", figure(time), f"{time / open_square[family]:.1f}", *counts]

    def strip(family: str, width: int, percent: int = 0) -> list[str]:
        shape = f"{width}x{SIDE**2 // width}"
        name = f"{shape} with {percent}% rubble" if percent else shape
        return row(family, name, boards(family, shape, 1, percent))

    fill = toyshift.generate("fill", SIDE)
    rows = [
        *(strip("fill", width) for width in (1, 2, 9, 32)),
        strip("fill", 32, percent=10),
        strip("haul", 9),
        strip("scatter", 16),
        row("fill", "in rooms", walled(fill, toyshift.generate("rooms", SIDE).walls)),
        row("fill", "in a snake", walled(fill, toyshift.generate("snake", SIDE).walls)),
        row("fill", "in a maze", walled(fill, maze(SIDE))),
        row("scatter", "in a snake", boards("snake", SIDE, 1)),
        row("haul", "through a door", walled(toyshift.generate("haul", (SIDE, SIDE + 1)), door())),
    ]
    header = ["Board", "Time", "Over the open square", "Waves", "Phases of scaling"]
    aside(table(header, rows))
    slowest = sorted(rows, key=lambda row: -float(row[2]))[:5]
    return table(header[:3], (row[:3] for row in slowest))


def hard_boards() -> str:
    return f"{rubble()}\n\n{shapes()}"
