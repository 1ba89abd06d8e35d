"""Plans of rounds for crowds, as whole processes, beside OR-Tools and their own bounds."""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import toyshift

from . import fleets
from .graphs import cheapest_within
from .tools import TOYSHIFT, boards, figure, table

PATIENCE = 150  # Seconds for one run.
EARLIEST = "--minimize=time"
TIME_LIMIT = 1


@dataclass
class Timed:
    seconds: float
    megabytes: float
    stats: dict[str, int]


def run_once(path: Path, *options: str) -> Timed:
    guarded: list[str | Path] = ["/usr/bin/time", "-f%M", "timeout", str(PATIENCE), TOYSHIFT, path]
    began = time.perf_counter()
    done = subprocess.run(
        [*guarded, *options, "--stats"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=True,
    )
    seconds = time.perf_counter() - began
    *words, kibibytes = done.stderr.split()
    pairs = (word.partition("=") for word in words)
    stats = {name: int(value) for name, _, value in pairs if value.isdigit()}
    return Timed(seconds, int(kibibytes) * 1024 / 1e6, stats)


def best_run(path: Path, *options: str) -> Timed:
    """The quickest of as many runs as begin within half a second."""
    runs: list[Timed] = []
    while len(runs) < 15 and sum(run.seconds for run in runs) < 0.5:
        runs.append(run_once(path, *options))
    return min(runs, key=lambda run: run.seconds)


def ortools_seconds(puzzle: toyshift.Puzzle, ours: Timed) -> float:
    """For its minimum-cost flow, once it is told the makespan."""
    peer = cheapest_within(puzzle, ours.stats["makespan"])
    if peer.moves != ours.stats["moves"]:
        raise RuntimeError("OR-Tools disagrees on the fewest moves")
    return peer.seconds


def beside_ortools() -> str:
    """On crowds that are small enough for it."""
    puzzles = {
        "fill 48": toyshift.generate("fill", 48),
        "pack 40": toyshift.generate("pack", 40),
        "haul 40": toyshift.generate("haul", 40),
        "door 16": fleets.queue(16, 8),
        "comb 16": fleets.queue(16, 2),
    }
    rows = []
    for name, puzzle in puzzles.items():
        ours = best_run(fleets.saved(name, puzzle), EARLIEST)
        theirs = ortools_seconds(puzzle, ours)
        times = 1e3 * ours.seconds, 1e3 * theirs, theirs / ours.seconds
        rows.append([name, ours.stats["makespan"], *map(figure, times)])
    return table(["`--minimize time`", "Makespan", "ms", "OR-Tools, ms", "Ratio"], rows)


def large_boards() -> dict[str, Path]:
    paths = {}
    for family, size, rubble in (("fill", 256, 10), ("pack", 256, 10), ("haul", 202, 20)):
        paths[f"{family} 256"] = boards(family, 256, 1)
        paths[f"{family} {size}, {rubble}% rubble"] = boards(family, size, 1, rubble)
    paths |= fleets.crowds()
    paths["door 64"] = fleets.saved("door", fleets.queue(64, 32))
    paths["sparse 1024"] = boards("sparse", 1024, 1)
    paths["cave"] = fleets.saved("cave", fleets.cave(1))
    paths["64 across 1024x1024"] = fleets.saved("corners", fleets.corner_to_corner(1024, 8))
    return paths


def earliest_finishes(paths: dict[str, Path]) -> str:
    rows = []
    for name, path in paths.items():
        run = best_run(path, EARLIEST)
        limited = run
        if run.seconds > TIME_LIMIT:
            limited = run_once(path, EARLIEST, f"--time-limit={TIME_LIMIT}")
        detour = f"{run.stats['moves'] / run.stats['fewest_moves']:.3f}"
        costs = figure(run.seconds), f"{run.megabytes:.0f}"
        makespan, early = (f"{each.stats['makespan']:,}" for each in (run, limited))
        rows.append([name, makespan, detour, *costs, early])
    header = ["`--minimize time`", "Makespan", "Moves over fewest", "Seconds", "MB"]
    return table([*header, f"Makespan with `--time-limit {TIME_LIMIT}`"], rows)


def default_plans(paths: dict[str, Path]) -> str:
    rows = []
    for name, path in paths.items():
        plain, spaced = run_once(path, "--plan=rounds"), run_once(path, "--no-following")
        counts = plain.stats["makespan"], spaced.stats["makespan"], spaced.stats["rounds_at_least"]
        rounds, spaced_rounds, bound = (f"{count:,}" for count in counts)
        rows.append(
            [name, rounds, figure(plain.seconds), spaced_rounds, bound, figure(spaced.seconds)]
        )
    header = ["The fewest moves", "Rounds", "Seconds", "`--no-following`", "Its bound", "Seconds"]
    return table(header, rows)


def rounds() -> str:
    if not fleets.SCENARIOS.is_dir():
        print(f"Skipping the rounds: {fleets.SCENARIOS} is absent")
        return ""
    paths = large_boards()
    shown = {name: paths[name] for name in paths if name.endswith(("256", "crossing"))}
    shown |= {"fill 512": boards("fill", 512, 1), "rooms 1024": boards("rooms", 1024, 1)}
    return "\n\n".join([beside_ortools(), earliest_finishes(paths), default_plans(shown)])
