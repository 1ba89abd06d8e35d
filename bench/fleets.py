"""Puzzles for fleets that `toyshift generate` does not make."""

from itertools import product
from pathlib import Path

import numpy as np
from scipy.ndimage import label
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

import toyshift

from .tools import ROOT, Mask, save

SCENARIOS = ROOT.parent / "shared" / "data" / "movingai"
MAPS = [
    "empty-32-32",
    "random-32-32-20",
    "random-64-64-20",
    "room-64-64-8",
    "maze-128-128-2",
    "warehouse-20-40-10-2-2",
    "den520d",
    "Paris_1_256",
]


def read_scenario(name: str) -> toyshift.Puzzle:
    return toyshift.read_scenario(SCENARIOS / f"{name}.map", SCENARIOS / f"{name}-random-1.scen")


def saved(name: str, puzzle: toyshift.Puzzle) -> Path:
    return save(name, puzzle.start, puzzle.target, puzzle.walls, puzzle.either)


def with_toys(walls: Mask, starts: object, targets: object) -> toyshift.Puzzle:
    """The cells are flat indices."""
    start, target = np.zeros((2, *walls.shape), bool)
    start.flat[np.asarray(starts)] = target.flat[np.asarray(targets)] = True
    return toyshift.Puzzle(start, target, walls, np.zeros_like(walls))


def crossing(walls: Mask, toys: int) -> toyshift.Puzzle:
    """From the leftmost cells of the largest region to its rightmost."""
    regions, _ = label(~walls)
    cols, rows = np.nonzero(np.bincount(regions[~walls]).argmax() == regions.T)
    cells = np.ravel_multi_index((rows, cols), walls.shape)
    return with_toys(walls, cells[:toys], cells[-toys:])


def formation(side: int, toys: int) -> toyshift.Puzzle:
    """From random cells of a letter T that nearly fills the board, to those of a letter O."""
    y, x = np.indices((side, side)) / side - 0.5
    inside = np.maximum(abs(x), abs(y)) < 0.45
    letter_t = inside & ((y < -0.27) | (abs(x) < 0.09))
    letter_o = abs(np.hypot(x, y) - 0.37) < 0.08
    random = np.random.default_rng(1)
    ends = (random.choice(np.flatnonzero(shape), toys, False) for shape in (letter_t, letter_o))
    return with_toys(np.zeros((side, side), bool), *ends)


def corner_to_corner(side: int, block: int) -> toyshift.Puzzle:
    """A square of toys crosses an open board."""
    start, walls = np.zeros((2, side, side), bool)
    start[:block, :block] = True
    return toyshift.Puzzle(start, start[::-1, ::-1], walls, walls)


def queue(side: int, pitch: int) -> toyshift.Puzzle:
    """The left quarter is full, and must reach the right. In the middle half, every `pitch`-th
    column is a wall with one door: a single door if the pitch is half the side, and else a comb."""
    start, walls = np.zeros((2, side, side), bool)
    start[:, : side // 4] = True
    walls[:, side // 4 + pitch // 2 : side - side // 4 : pitch] = True
    walls[side // 2] = False
    return toyshift.Puzzle(start, start[:, ::-1], walls, np.zeros_like(walls))


def cave(seed: int) -> toyshift.Puzzle:
    """1,000 toys on 1491x656 cells, of which a tenth are open: rooms, joined in a tree."""
    random = np.random.default_rng(seed)
    pitch, radius, width = 82, 9, 4
    walls = np.ones((656, 1491), bool)
    rows, cols = (side // pitch for side in walls.shape)
    corners = np.array(list(product(range(rows), range(cols)))) * pitch
    rooms = corners + random.integers(20, pitch - 20, corners.shape)
    for row, col in rooms:
        walls[row - radius : row + radius + 1, col - radius : col + radius + 1] = False
    adjacent = np.abs(corners[:, None] - corners).sum(axis=2) == pitch
    tree = minimum_spanning_tree(coo_array(adjacent * (1 + random.random(adjacent.shape))))
    for ends in zip(*tree.nonzero(), strict=True):
        (row, col), (to_row, to_col) = rooms[list(ends)]
        walls[row : row + width, min(col, to_col) : max(col, to_col) + width] = False
        walls[min(row, to_row) : max(row, to_row) + width, to_col : to_col + width] = False
    cells = (random.choice(np.flatnonzero(~walls), 1000, replace=False) for _ in range(2))
    return with_toys(walls, *cells)


def crowds() -> dict[str, Path]:
    """Toys that travel together."""
    crossings = {"den520d": 1000, "Paris_1_256": 500, "maze-128-128-2": 200}
    puzzles = {
        f"{name}, {toys:,} crossing": crossing(read_scenario(name).walls, toys)
        for name, toys in crossings.items()
    }
    for side, toys in ((200, 2000), (300, 5000)):
        puzzles[f"formation of {toys:,}"] = formation(side, toys)
    return {name: saved(name, puzzle) for name, puzzle in puzzles.items()}
