"""toyshift beside its peers, on every family and size."""

import os
from collections.abc import Iterable
from pathlib import Path
from statistics import geometric_mean
from typing import TypeAlias
from unittest.mock import patch

import matplotlib.pyplot as plt

import toyshift

from .tools import ROOT, SOLVERS, Run, aside, boards, figure, mean, must_run, run, table

DENSE = ["scatter", "pack", "fill", "haul", "rooms"]
FAMILIES = [*DENSE, "sparse"]
BOARDS_BY_SIZE = {4: 2000, 16: 200, 32: 60, 64: 20, 128: 3, 256: 3, 1024: 2}
PATIENCE = 3000  # Milliseconds for one set. A peer that is sure to pass this is not started.
MAIN_PEER, MAIN_PEER_SIZE = "LEMON simplex", 256  # Up to this side it runs, however long it takes.
REPEATS_ITSELF = {"OR-Tools", "SciPy", "lap"}  # They are slow to start.

Results: TypeAlias = dict[tuple[str, int], dict[str, Run]]


def cost(records: Run) -> float:
    return mean(records, "read", "solve")


def race(path: Path, names: list[str]) -> dict[str, Run]:
    """Runs the solvers in turn, the quick ones three times, and keeps each one's best run."""
    best: dict[str, Run] = {}
    for _ in range(3):
        for name in names:
            records = run(name, path)
            if records and (name not in best or cost(records) < cost(best[name])):
                best[name] = records
        names = [
            name
            for name in best
            if name == "toyshift"
            or (name not in REPEATS_ITSELF and cost(best[name]) * len(best[name]) < 2000)
        ]
    answers = {tuple(record["moves"] for record in records) for records in best.values()}
    if len(answers) != 1:
        raise RuntimeError(f"the solvers disagree on {path.name}")
    return best


def verify(path: Path, records: Run) -> None:
    """Checks answers that no peer has confirmed, by replaying a plan against its certificate."""
    for puzzle, record in zip(toyshift.read_batch(path), records, strict=True):
        if not puzzle.verify(int(record["moves"])):
            raise RuntimeError(f"the verifier rejects an answer to {path.name}")


def race_all() -> Results:
    results: Results = {}
    for family in FAMILIES:
        per_cell = dict.fromkeys(SOLVERS, 0.0)
        for size, count in BOARDS_BY_SIZE.items():
            # Even time linear in the cells would take the others past our patience.
            hopeful = [
                name
                for name, ms in per_cell.items()
                if ms * size**2 * count < PATIENCE
                or name == "toyshift"
                or (name == MAIN_PEER and size <= MAIN_PEER_SIZE)
            ]
            path = boards(family, size, count)
            best = results[family, size] = race(path, hopeful)
            if len(best) == 1:
                verify(path, best["toyshift"])
            per_cell = {name: cost(records) / size**2 for name, records in best.items()}
            print(family, size, {name: figure(cost(best[name])) for name in best}, flush=True)
    return results


def plot(results: Results) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "toyshift"})
    picture, grid = plt.subplots(
        2, 3, figsize=(10, 6.5), sharex=True, sharey=True, layout="constrained"
    )
    colors = ["#000000", "#0072b2", "#56b4e9", "#009e73", "#e69f00", "#d55e00"]
    for family, axes in zip(FAMILIES, grid.flat, strict=True):
        for name, marker, color in zip(SOLVERS, "os^vDx", colors, strict=True):
            sizes = [size for size in BOARDS_BY_SIZE if name in results[family, size]]
            times = [cost(results[family, size][name]) for size in sizes]
            axes.loglog(sizes, times, marker=marker, color=color, markersize=4, label=name)
        axes.set_title(family)
        axes.set_xticks([4, 16, 64, 256, 1024], ["4", "16", "64", "256", "1024"])
        axes.minorticks_off()
        axes.grid(alpha=0.3)
    picture.supxlabel("side of the board")
    picture.supylabel("milliseconds")
    grid[0, 0].legend(fontsize=8)
    picture.savefig(
        ROOT / "docs/pictures/performance.svg", metadata={"Date": None, "Creator": None}
    )


def lead(best: dict[str, Run]) -> float | None:
    peer = best.get(MAIN_PEER)
    return cost(peer) / cost(best["toyshift"]) if peer else None


def kernel_gain(family: str, size: int) -> float:
    """The portable kernels' time to solve, over that of those that the library chooses."""
    path = boards(family, size, BOARDS_BY_SIZE[size])
    times: dict[str, list[float]] = {"portable": [], "": []}
    for _ in range(5):
        for kernels, runs in times.items():
            with patch.dict(os.environ, TOYSHIFT_KERNELS=kernels):
                runs.append(mean(must_run("toyshift", path), "solve"))
    return min(times["portable"]) / min(times[""])


def headlines(results: Results) -> str:
    def own(family: str, size: int) -> float:
        return cost(results[family, size]["toyshift"])

    rows = []
    for size in (64, 256):
        leads = [lead(results[family, size]) or float("nan") for family in DENSE]
        text = f"{figure(geometric_mean(leads))} times; the least is {figure(min(leads))}"
        rows.append([f"Lead over LEMON simplex, {size}x{size} dense, geometric mean", text])
    sparse = results["sparse", 256]
    rows.append(["Lead over LEMON simplex, 256x256 sparse", f"{figure(lead(sparse))} times"])
    growth = (f"{name} {own(name, 1024) / own(name, 256):.0f}" for name in FAMILIES)
    rows.append(["Time at 1024x1024 over time at 256x256", ", ".join(growth)])
    for size in (64, 256):
        gain = geometric_mean(kernel_gain(family, size) for family in DENSE)
        rows.append([f"Vector kernels over portable, {size}x{size} dense", f"{figure(gain)} times"])
    reading = mean(results["scatter", 1024]["toyshift"], "read") * 1e6 / 1024**2
    rows.append(["Reading a 1024x1024 puzzle", f"{figure(reading)} ns a cell"])
    return table(["Measure", "Result"], rows, text_columns=2)


def time_cells(best: dict[str, Run]) -> list[str]:
    return [figure(cost(best[name]) if name in best else None) for name in SOLVERS]


def solvers() -> str:
    results = race_all()
    plot(results)

    def times(sizes: Iterable[int]) -> str:
        races = ((f"{name} {size}", results[name, size]) for size in sizes for name in FAMILIES)
        rows = ([board, *time_cells(best), figure(lead(best))] for board, best in races)
        return table(["Board", *SOLVERS, "Lead over simplex"], rows)

    aside(times(BOARDS_BY_SIZE))
    return f"{headlines(results)}\n\n{times([64, 256])}"
