"""Tweezer steps: the lab's time and losses, the computer's time, and the atoms guide's pictures.

Every set of shots is planned by this build and by the last release. The manual gets a summary, and
the rest is printed.
"""

import contextlib
import io
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import geometric_mean, median, quantiles
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import toyshift

from .releases import built
from .tools import PROGRAMS, ROOT, SOLVERS, Mask, Run, aside, boards, drawn, figure, must_run, table

RELEASE = "0b2ddfd"
MODES = {"moves": 1, "time": 2, "loss": 3}  # as in toyshift_aim
SHOTS, LARGE_SHOTS, TIMED_SHOTS, TURNS = 51, 15, 300, 5
PICTURES = ROOT / "docs" / "pictures"


def build_release() -> None:
    """Links the program that times this build with the release's library."""
    folder = built(RELEASE).parent
    program = folder / "time_toyshift"
    inputs = [ROOT / "bench" / "time_toyshift.c", folder / "libtoyshift.a"]
    include = f"-I{folder.parent / 'include'}"
    subprocess.run(["cc", "-O2", "-pthread", include, *inputs, "-o", program], check=True)
    SOLVERS[RELEASE] = [program]


@dataclass(frozen=True)
class Job:
    """A file of shots, and the options of time_toyshift."""

    path: Path
    options: tuple[str, ...] = ()

    def under(self, *options: str) -> "Job":
        return replace(self, options=self.options + options)

    def run(self, mode: str, build: str = "toyshift") -> Run:
        return must_run(build, self.path, "tweezers", f"minimize={MODES[mode]}", *self.options)


def middle(records: Run, field: str) -> float:
    return median(record[field] for record in records)


planned = cache(Job.run)


def measure(job: Job, mode: str, build: str = "toyshift") -> float:
    """The median of the expected defects in a plan for loss, and else of its milliseconds."""
    records = planned(job, mode, build)
    return (
        middle(records, "expected_defects") if mode == "loss" else middle(records, "duration") / 1e3
    )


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


def laned(puzzle: toyshift.Puzzle) -> toyshift.Puzzle:
    return toyshift.with_lanes(puzzle.start, puzzle.target, either=puzzle.either)


def centre(side: int) -> Mask:
    return toyshift.generate("fill", side).target


@cache
def family(name: str, side: int, count: int | None = None) -> Job:
    return Job(boards(name, side, count or (SHOTS if side < 128 else LARGE_SHOTS)))


def shapes() -> dict[str, list[toyshift.Puzzle]]:
    side = 48
    row, col = np.indices((side, side))
    box = centre(side)
    targets = {
        "Kagome": box & (row % 2 + col % 2 < 2),
        "Honeycomb": box & ((row + col) % 3 > 0),
        "Checkerboard": box & ((row + col) % 2 == 0),
        "Checkerboard over the whole array": (row + col) % 2 == 0,
        "24x40, off centre": (row >= 2) & (row < 26) & (col >= 6) & (col < 46),
        "28x33, in a corner": (row < 28) & (col < 33),
    }
    sets = {name: list(shots(t, 0.6, np.ones_like(t), SHOTS)) for name, t in targets.items()}
    for name in ("Kagome", "Checkerboard"):
        sets[f"{name}, with empty gaps"] = list(shots(targets[name], 0.6, ~box, SHOTS))
    return sets


def regular_tasks(side: int) -> dict[str, list[toyshift.Puzzle]]:
    row, col = np.indices((side, side))
    block, lattice = (row < side // 2) & (col < side // 2), (row % 2 == 0) & (col % 2 == 0)
    pattern = toyshift.generate("scatter", side).start & (col < side - 1)
    tasks = {
        "A block to a lattice of spacing 2": (block, lattice),
        "That lattice to the block": (lattice, block),
        "A block from corner to corner": (block, block[::-1, ::-1]),
        "A checkerboard to its opposite": ((row + col) % 2 == 0, (row + col) % 2 == 1),
        "A random pattern, one column to the right": (pattern, np.roll(pattern, 1, axis=1)),
        "One toy, corner to corner": (row + col == 0, row + col == 2 * side - 2),
    }
    nowhere = np.zeros_like(block)
    return {f"{n}, side {side}": [toyshift.Puzzle(*t, nowhere, nowhere)] for n, t in tasks.items()}


def after_a_round(side: int, holes: float, count: int) -> list[toyshift.Puzzle]:
    """Arrays with lanes, whose target has a share of holes, amid the spares of a fill."""
    target = centre(side)
    puzzles = shots(target, np.where(target, 1 - holes, 0.22), ~target, count)
    return [laned(p) for p in puzzles if (p.target & ~p.start).any()]


def zones(shape: tuple[int, int], source: Any, register: Any) -> list[toyshift.Puzzle]:
    """Shots in which only the `source` is loaded, and only it and the register have traps."""
    loaded, target = np.zeros((2, *shape), np.bool_)
    loaded[source] = target[register] = True
    return [
        toyshift.Puzzle(p.start, target, p.walls, p.either, traps=loaded | target)
        for p in shots(target, 0.6 * loaded, np.ones_like(target), SHOTS)
    ]


@cache
def sets() -> dict[str, Job]:
    puzzles = shapes() | regular_tasks(64) | regular_tasks(256)
    puzzles |= {
        "Register in line": zones((26, 28), np.s_[:14], np.s_[18:, 5:23]),
        "Register of spacing 2": zones((33, 36), np.s_[:14, 4:32], np.s_[18::2, ::2]),
        "Register beside": zones((14, 50), np.s_[:, :28], np.s_[3:11, 32:]),
        "Sublattice": zones((48, 48), np.s_[::2, ::3], np.s_[8:40:2, 9:42:3]),
        "Fill 32, with lanes": [laned(toyshift.generate("fill", 32, seed=s)) for s in range(SHOTS)],
    }
    jobs = {f"Fill {side}": family("fill", side) for side in (16, 32, 64, 128)}
    jobs |= {f"Pack {side}": family("pack", side) for side in (48, 64, 128)}
    jobs |= {name: saved(f"shots-{i}", group) for i, (name, group) in enumerate(puzzles.items())}
    jobs["Fill 64, 16 tones"] = jobs["Fill 64"].under("max-tones=16")
    for loss in ("0.0001", "0.00001"):
        jobs[f"Fill 64, transfer loss {loss}"] = jobs["Fill 64"].under(f"transfer-loss={loss}")
    for side, holes in ((32, 1), (32, 5), (64, 1), (64, 5)):
        job = saved(f"mend-{side}-{holes}", after_a_round(side, holes / 100, SHOTS))
        jobs[f"Mend {holes}% of {side}"] = job.under("transfer-loss=0.01")
    return jobs


def unmasked(job: Job) -> Job:
    return replace(job, options=tuple(o for o in job.options if not o.startswith("traps=")))


# ---- The lab's time and losses ----


def fills() -> str:
    rows = []
    for side in (16, 32, 64, 128):
        runs = [planned(family("fill", side), mode, "toyshift") for mode in MODES]
        times = [figure(middle(run, "duration") / 1e3) for run in runs]
        defects = [figure(middle(run, "expected_defects")) for run in runs]
        rows.append([side, *map(" / ".join, (times, defects))])
    return table(["Fill, for moves / time / loss", "Duration, ms", "Expected defects"], rows)


def hardware() -> str:
    fill, sublattice = sets()["Fill 64"], unmasked(sets()["Sublattice"])
    axes = fill.under("max-row-tones=16", "max-col-tones=5")
    pairs = {
        "Fill 64, 16x5 tones (the release: 5x5)": (axes, fill.under("max-tones=5")),
        "Fill 64, spacing 2": (fill.under("min-spacing=2"), None),
        "Every second row and third column of 48x48": (sublattice, sublattice),
        "The same, spacing 2": (sublattice.under("min-spacing=2"), None),
    }
    for name in ("Pack 64", "Pack 128", "Kagome", "Register of spacing 2"):
        pairs[name] = sets()[name], sets()[name]
    rows = [
        [name, figure(measure(job, "time")), figure(measure(old, "time", RELEASE) if old else None)]
        for name, (job, old) in pairs.items()
    ]
    return table(["Plans for time", "ms", f"{RELEASE}, ms"], rows)


def spacing() -> str:
    names = [name for name in sets() if re.match("Sublattice|Mend|.*lanes", name)]
    jobs = [job for name in names for job in (sets()[name], unmasked(sets()[name]))]
    worst = max(
        measure(job.under("min-spacing=2"), mode) / measure(job, mode)
        for job in jobs
        for mode in MODES
    )
    return f"Where sites are 2 apart, a spacing of 2 costs at most {worst - 1:.1%} in any mode."


def against_the_release() -> str:
    rows, ratios = [], []
    for name, job in sets().items():
        pairs = [(measure(job, mode), measure(job, mode, RELEASE)) for mode in MODES]
        ratios += [new / old for new, old in pairs]
        rows.append([name, *(f"{figure(new)} ({new / old:.3f})" for new, old in pairs)])
    aside(table([f"Set (over {RELEASE})", "moves, ms", "time, ms", "loss, defects"], rows))
    return (
        f"Over {len(rows)} sets of shots in the three modes, plans measure {min(ratios):.2f} to "
        f"{max(ratios):.2f} times the release's, and {geometric_mean(ratios):.2f} on average."
    )


def gain_from_restricting(job: Job, mode: str, build: str) -> tuple[float, str]:
    """The most by which a mask or a limit on tones improves the median plan, and which does."""
    free = unmasked(job)
    limited = {f"{n} tones": free.under(f"max-tones={n}") for n in (8, 16, 24)}
    limited |= {"its mask": job, "traps only under atoms and targets": free.under("traps=used")}
    return max(
        (measure(free, mode, build) / measure(j, mode, build), n) for n, j in limited.items()
    )


def restrictions() -> str:
    rows, worst = [], {"toyshift": 0.0, RELEASE: 0.0}
    for name, job in sets().items():
        if "tones" in name or "gaps" in name:  # limited already, or in need of more traps
            continue
        for mode in ("time", "loss"):
            gains = {build: gain_from_restricting(job, mode, build) for build in worst}
            worst = {build: max(worst[build], gains[build][0]) for build in worst}
            if max(gains.values())[0] > 1.02:
                rows.append([name, mode, *(f"{g:.3f}, {how}" for g, how in gains.values())])
    aside(table(["Gains of over 2% from a restriction", "Mode", *worst], rows, 4))
    return (
        "A mask of traps, or a limit of 8, 16 or 24 tones, improves no median plan for time or "
        f"loss more than {worst['toyshift']:.2f} times; in the release, {worst[RELEASE]:.2f}."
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


# ---- The computer's time ----


def computing() -> str:
    """The builds take turns, and each shot counts at its quickest."""
    jobs = {"Fill 64": family("fill", 64, TIMED_SHOTS)}
    jobs |= {name: sets()[name] for name in ("Fill 32, with lanes", "Mend 5% of 32")}
    rows = []
    for name, job in jobs.items():
        cells = []
        for mode in MODES:
            runs = [[job.run(mode, build) for build in ("toyshift", RELEASE)] for _ in range(TURNS)]
            times = [[[r["solve"] + r["plan"] for r in run] for run in turn] for turn in runs]
            new, old = np.median(np.min(times, axis=0), axis=1)
            cells.append(f"{figure(new)} ({new / old:.2f})")
        rows.append([name, *cells])
    return table([f"Solve and plan, ms (over {RELEASE})", *MODES], rows)


def with_walls(name: str, puzzle: toyshift.Puzzle, walls: Mask) -> Job:
    start, target, either = (mask & ~walls for mask in (puzzle.start, puzzle.target, puzzle.either))
    return saved(name, [toyshift.Puzzle(start, target, walls, either)])


def door(side: int = 256) -> str:
    """A haul through the one gap of a wall down the middle."""
    haul = toyshift.generate("haul", side)
    row, col = np.indices((side, side))
    walls = (col == side // 2) & (row != side // 2)
    target = np.roll(haul.target, 1, axis=1) if (haul.target & walls).any() else haul.target
    job = with_walls("door", toyshift.Puzzle(haul.start, target, haul.walls, haul.either), walls)
    paths = min(must_run("toyshift", job.path, "paths")[0]["plan"] for _ in range(TURNS))
    new, old = (job.run("moves", build)[0]["plan"] / paths for build in ("toyshift", RELEASE))
    return (
        f"Steps for a haul of side {side} through one door take {figure(new)} times as long to "
        f"plan as its paths; in the release, {figure(old)}."
    )


def dead_traps() -> str:
    sides, random = (80, 160, 320), np.random.default_rng(1)
    jobs = [
        with_walls(f"dead-{n}", toyshift.generate("fill", n), random.random((n, n)) < 0.05)
        for n in sides
    ]
    rows = []
    for mode in MODES:
        cells = []
        for build in ("toyshift", RELEASE):
            runs = [job.run(mode, build)[0] for job in jobs]
            cells.append(" / ".join(figure(1e3 * run["plan"] / run["moves"]) for run in runs))
        rows.append([mode, *cells])
    title = f"Fill {' / '.join(map(str, sides))} with 5% of dead traps"
    return table([title, "Planning, µs a move", RELEASE], rows)


def one_toy_in_a_maze() -> str:
    """A single corridor that turns at every other cell, which is the most that a toy can turn."""
    side = 512
    walls = np.ones((side, side), np.bool_)
    for band, top in enumerate(range(0, side - 2, 4)):
        walls[top : top + 3, ::2] = walls[top, 1::4] = walls[top + 2, 3:-1:4] = False
        walls[top + 3, 0 if band % 2 else side - 2] = False
    start, target = np.zeros((2, side, side), np.bool_)
    start[1, 0] = target[side - 3, 0] = True
    (run,) = saved("maze", [toyshift.Puzzle(start, target, walls, np.zeros_like(walls))]).run(
        "moves"
    )
    return (
        f"One toy through a maze of {side}x{side} takes {run['steps']:,} steps, and "
        f"{figure(run['plan'])} ms to plan."
    )


def paths() -> str:
    runs = must_run("toyshift", boards("fill", 64, 10_000), "paths")
    percentiles = quantiles((r["read"] + r["solve"] + r["plan"] for r in runs), n=100)
    return (
        "Reading, solving and giving paths for 10,000 fill boards of 64x64 with one solver: the "
        f"median is {figure(percentiles[49])} ms and the 99th percentile "
        f"{figure(percentiles[98])} ms."
    )


def draw_examples() -> None:
    """Runs the guide's own code, and keeps the pictures that it saves."""
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "atoms.md").read_text(), re.DOTALL)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        with contextlib.redirect_stdout(io.StringIO()):
            exec("\n".join(blocks), {})
        for picture in Path().glob("*.svg"):
            shutil.copy(picture, PICTURES)


def tweezers() -> str:
    build_release()
    draw_examples()
    losses()
    aside(f"{one_toy_in_a_maze()}\n{paths()}")
    quality = " ".join([against_the_release(), restrictions(), spacing()])
    method = (
        f"The lab's figures are medians over {SHOTS} shots, or {LARGE_SHOTS} at side 128. Fills "
        f"are 60% loaded. Solving and planning is the median of each shot's best of {TURNS} runs."
    )
    return "\n\n".join([method, fills(), hardware(), quality, computing(), dead_traps(), door()])
