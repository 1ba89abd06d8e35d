"""Tweezer steps: the lab's time and losses, the computer's time, and the atoms guide's pictures.

Plans for time and for loss are held against the plan with the fewest moves, and against lower
bounds that hold for any plan.
"""

import contextlib
import io
import math
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import toyshift

from .tools import PROGRAMS, ROOT, Mask, Run, boards, drawn, figure, must_run, table

MODES = {"moves": 1, "time": 2, "loss": 3}  # as in toyshift_aim
SHOTS, LARGE_SHOTS, TURNS = 51, 15, 5
TRANSFER_US, SITE_US, TRANSFER_LOSS, LIFETIME_US = 60, 50, 0.001, 20e6  # the default figures
PICTURES = ROOT / "docs" / "pictures"


@dataclass(frozen=True)
class Job:
    """A file of shots, and the options of time_toyshift."""

    path: Path
    options: tuple[str, ...] = ()

    def under(self, *options: str) -> "Job":
        return replace(self, options=self.options + options)

    def run(self, mode: str) -> Run:
        options = f"minimize={MODES[mode]}", *self.options
        return must_run("toyshift", self.path, "tweezers", *options)


def middle(records: Run, field: str) -> float:
    return median(record[field] for record in records)


# ---- The sets of shots ----


def saved(name: str, puzzles: Sequence[toyshift.Puzzle]) -> Job:
    """The puzzles must share their traps."""
    path, traps = PROGRAMS / f"{name}.txt", PROGRAMS / f"{name}-traps.txt"
    path.write_text(
        "\n".join(
            f"{drawn(p.start, walls=p.walls)}\n{drawn(p.target, either=p.either, walls=p.walls)}"
            for p in puzzles
        )
    )
    if puzzles[0].traps is None:
        return Job(path)
    traps.write_text(drawn(puzzles[0].traps))
    return Job(path, (f"traps={traps}",))


def shots(target: Mask, loading: Any, spare: Mask, count: int) -> Iterator[toyshift.Puzzle]:
    """Random loadings that are possible. `loading` is a chance, or one for each cell."""
    random = np.random.default_rng(1)
    while count:
        start = random.random(target.shape) < loading
        if target.sum() <= start.sum() <= (target | spare).sum():
            count -= 1
            yield toyshift.Puzzle(start, target, np.zeros_like(target), spare & ~target)


def centre(side: int) -> Mask:
    return toyshift.generate("fill", side).target


@cache
def family(name: str, side: int) -> Job:
    return Job(boards(name, side, SHOTS if side < 128 else LARGE_SHOTS))


def kagome(side: int) -> list[toyshift.Puzzle]:
    row, col = np.indices((side, side))
    target = centre(side) & (row % 2 + col % 2 < 2)
    return list(shots(target, 0.6, ~target, SHOTS))


def after_a_round(side: int, holes: float) -> list[toyshift.Puzzle]:
    """Arrays whose target has a share of holes, amid the spares of a fill."""
    target = centre(side)
    return list(shots(target, np.where(target, 1 - holes, 0.22), ~target, SHOTS))


def zones(shape: tuple[int, int], source: Any, register: Any) -> list[toyshift.Puzzle]:
    """Shots in which only the `source` is loaded, and only it and the register have traps."""
    loaded, target = np.zeros((2, *shape), np.bool_)
    loaded[source] = target[register] = True
    return [
        toyshift.Puzzle(p.start, target, p.walls, p.either, traps=loaded | target)
        for p in shots(target, 0.6 * loaded, np.ones_like(target), SHOTS)
    ]


def door(side: int) -> toyshift.Puzzle:
    """A block of toys crosses the board through the one gap in a wall down the middle."""
    row, col = np.indices((side, side))
    block = (row < side // 4) & (col < side // 4)
    return toyshift.Puzzle(block, block[:, ::-1], (col == side // 2) & (row != side // 2))


@cache
def sets() -> dict[str, Job]:
    fill = family("fill", 64)
    register = zones((33, 36), np.s_[:14, 4:32], np.s_[18::2, ::2])
    return {f"Fill {side}": family("fill", side) for side in (16, 32, 64, 128)} | {
        "Fill 64, 16x5 tones": fill.under("max-row-tones=16", "max-col-tones=5"),
        "Fill 64, spacing 2": fill.under("min-spacing=2"),
        "Fill 64, 5% of dead traps": Job(boards("fill", 64, SHOTS, rubble=5)),
        "Fill 32, with lanes": family("fill", 32).under("lanes=1"),
        "Mend 5% of 32, with lanes": saved("mend", after_a_round(32, 0.05)).under("lanes=1"),
        "Pack 64": family("pack", 64),
        "Kagome 48": saved("kagome", kagome(48)),
        "Register of spacing 2": saved("register", register),
        "1,024 atoms through a door": saved("door", [door(128)]),
    }


# ---- The lab's time and losses ----


def plans() -> str:
    """Each shot counts at its quickest of several runs."""
    rows = []
    for name, job in sets().items():
        turns = [[job.run(mode) for _ in range(TURNS)] for mode in MODES]
        times = [[[r["solve"] + r["plan"] for r in run] for run in runs] for runs in turns]
        columns = (
            [middle(runs[0], "duration") / 1e3 for runs in turns],
            [middle(runs[0], "expected_defects") for runs in turns],
            np.median(np.min(times, axis=1), axis=1),
        )
        rows.append([name, *(" / ".join(map(figure, column)) for column in columns)])
    header = ["For moves / time / loss", "Duration, ms", "Expected defects", "Solve and plan, ms"]
    return table(header, rows)


def bounds(puzzle: toyshift.Puzzle) -> tuple[float, float]:
    """Lower bounds on the duration and the expected defects of any plan of tweezer steps.

    Some toy must make at least its share of the fewest moves. Each hole is filled by a toy
    that is picked up and released, and every toy waits to the end.
    """
    needs, holes = int(puzzle.target.sum()), int((puzzle.target & ~puzzle.start).sum())
    duration = 2 * TRANSFER_US + SITE_US * toyshift.solve(puzzle).moves / int(puzzle.start.sum())
    survivors = needs - holes + holes * (1 - TRANSFER_LOSS) ** 2
    return duration, needs - survivors * math.exp(-duration / LIFETIME_US)


def against_bounds() -> str:
    puzzles = [toyshift.generate("fill", 64, seed=seed) for seed in range(1, SHOTS + 1)]
    duration, defects = np.median([bounds(puzzle) for puzzle in puzzles], axis=0)
    return (
        f"No plan for the median fill of 64 can last less than {figure(duration / 1e3)} ms, or "
        f"leave fewer than {figure(defects)} defects. These bounds let every atom travel at once, "
        "which crossed deflectors cannot do."
    )


def losses() -> None:
    chances = [10 ** (k / 4) for k in range(-24, -7)]
    jobs = [family("fill", 64).under(f"transfer-loss={p}") for p in chances]
    draw_losses(
        chances, {m: [middle(job.run(m), "expected_defects") for job in jobs] for m in MODES}
    )


def draw_losses(chances: Sequence[float], defects: dict[str, list[float]]) -> None:
    with plt.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        chart, axes = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
        for (mode, values), style in zip(defects.items(), (":", "--", "-"), strict=True):
            axes.loglog(chances, values, style, label=f'minimize="{mode}"')
        axes.set(xlabel="Transfer loss", ylabel="Expected defects")
        axes.set_title("Filling 44x44 of a 64x64 array that is 60% full", fontsize="medium")
        axes.set_yticks(
            [2, 5, 10, 20, 50, 100, 200], labels=["2", "5", "10", "20", "50", "100", "200"]
        )
        axes.grid(alpha=0.3)
        axes.legend()
        chart.savefig(PICTURES / "defects.svg", metadata={"Date": None, "Creator": None})


def draw_examples() -> None:
    """Runs the guide's own code, and keeps the pictures that it saves."""
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "atoms.md").read_text(), re.DOTALL)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        with contextlib.redirect_stdout(io.StringIO()):
            exec("\n".join(blocks), {})
        for picture in Path().glob("*.svg"):
            shutil.copy(picture, PICTURES)


def tweezers() -> str:
    draw_examples()
    losses()
    method = (
        f"The figures are medians over {SHOTS} shots, or {LARGE_SHOTS} at side 128. The door is "
        f"one puzzle. Fills are 60% loaded. Solving and planning is the best of {TURNS} runs."
    )
    return "\n\n".join([method, plans(), against_bounds()])
