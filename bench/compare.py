"""toyshift beside its peers, on every family and size."""

from pathlib import Path
from statistics import geometric_mean
from typing import TypeAlias

import matplotlib.pyplot as plt

import toyshift

from .tools import ROOT, SOLVERS, TIME_LIMIT, Run, boards, figure, mean, run, table

DENSE = ["scatter", "pack", "fill", "haul", "rooms"]
FAMILIES = [*DENSE, "sparse"]
BOARDS_BY_SIZE = {4: 2000, 16: 200, 32: 60, 64: 30, 128: 8, 256: 4, 1024: 3}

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
            name for name in best if name == "toyshift" or cost(best[name]) * len(best[name]) < 2000
        ]
    answers = {tuple(record["moves"] for record in records) for records in best.values()}
    if len(answers) != 1:
        raise RuntimeError(f"the solvers disagree on {path.name}")
    return best


def referee(path: Path, records: Run) -> None:
    """Checks answers that no peer has confirmed, by replaying a plan against its certificate."""
    for puzzle, record in zip(toyshift.read_batch(path), records, strict=True):
        if not puzzle.verify(int(record["moves"])):
            raise RuntimeError(f"the referee rejects an answer to {path.name}")


def race_all() -> Results:
    results: Results = {}
    for family in FAMILIES:
        per_cell = dict.fromkeys(SOLVERS, 0.0)
        for size, count in BOARDS_BY_SIZE.items():
            # Even time linear in the cells would take the others past the limit.
            hopeful = [n for n, ms in per_cell.items() if ms * size**2 * count < 1e3 * TIME_LIMIT]
            path = boards(family, size, count)
            best = results[family, size] = race(path, hopeful)
            if len(best) == 1:
                referee(path, best["toyshift"])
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
    peer = best.get("LEMON simplex")
    return cost(peer) / cost(best["toyshift"]) if peer else None


def headlines(results: Results) -> str:
    def own(family: str, size: int) -> float:
        return cost(results[family, size]["toyshift"])

    rows = []
    for size in (64, 256):
        leads = [lead(results[family, size]) or float("nan") for family in DENSE]
        text = f"{figure(geometric_mean(leads))} times; the least is {figure(min(leads))}"
        rows.append([f"Lead over LEMON simplex, {size}x{size} dense, geometric mean", text])
    sparse = results["sparse", 256]
    lap = figure(mean(sparse["lap"], "setup", "solve"))
    rows.append(["Lead over LEMON simplex, 256x256 sparse", f"{figure(lead(sparse))} times"])
    rows.append(
        [
            "256x256 sparse: toyshift; lap with its cost matrix",
            f"{figure(own('sparse', 256))} ms; {lap} ms",
        ]
    )
    growth = (f"{name} {own(name, 1024) / own(name, 256):.0f}" for name in FAMILIES)
    rows.append(["Time at 1024x1024 over time at 256x256", ", ".join(growth)])
    for family, shape in (("corridor", "1x1000000"), ("snake", "1024x1024")):
        time = cost(race(boards(family, shape, 3), ["toyshift"])["toyshift"])
        text = f"{figure(time)} ms, {figure(time / own('fill', 1024))} times 1024x1024 fill"
        rows.append([f"{shape} {family}", text])
    reading = mean(results["scatter", 1024]["toyshift"], "read") * 1e6 / 1024**2
    rows.append(["Reading a 1024x1024 puzzle", f"{figure(reading)} ns a cell"])
    return table(["Measure", "Result"], rows, text_columns=2)


def time_cells(best: dict[str, Run]) -> list[str]:
    return [figure(cost(best[name]) if name in best else None) for name in SOLVERS]


def solvers() -> str:
    results = race_all()
    plot(results)
    rows = [
        [
            f"{family} {size}",
            *time_cells(results[family, size]),
            figure(lead(results[family, size])),
        ]
        for size in BOARDS_BY_SIZE
        for family in FAMILIES
    ]
    return f"{headlines(results)}\n\n{table(['Board', *SOLVERS, 'Lead over simplex'], rows)}"
