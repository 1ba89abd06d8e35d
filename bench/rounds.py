"""The command's plans of rounds, as whole processes, and beside those of earlier releases."""

import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from . import fleets
from .compare import cost
from .releases import built
from .tools import TOYSHIFT, aside, boards, figure, must_run, table

FIRST_RELEASE, LAST_RELEASE = "a1678a8", "0b2ddfd"
PATIENCE = 150  # Seconds for one run.
EARLIEST = "--minimize=time"
TIME_LIMIT = 4
FOR_CORNERS = [
    "warehouse-20-40-10-2-2",
    "den520d",
    "Paris_1_256",
    "room-64-64-8",
    "Paris_1_256, 500 crossing",
    "formation of 2,000",
]


@dataclass
class Timed:
    seconds: float
    megabytes: float
    stats: dict[str, int]  # Empty if the run was refused or stopped.

    @property
    def answer(self) -> tuple[int, int]:
        return self.stats["steps"], self.stats["moves"]


def run_once(program: Path, path: Path, *options: str) -> Timed:
    guarded: list[str | Path] = ["/usr/bin/time", "-f%M", "timeout", str(PATIENCE), program, path]
    began = time.perf_counter()
    done = subprocess.run(
        [*guarded, *options, "--stats"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    seconds = time.perf_counter() - began
    *words, kibibytes = done.stderr.split()
    pairs = (word.partition("=") for word in words if done.returncode == 0)
    stats = {name: int(value) for name, _, value in pairs if value.isdigit()}
    return Timed(seconds, int(kibibytes) * 1024 / 1e6, stats)


def in_turn(*jobs: tuple[Path, Path, list[str]]) -> list[Timed]:
    """Each job's best run, of as many as fit into a few seconds."""
    runs: list[list[Timed]] = []
    while len(runs) < 15 and sum(run.seconds for turn in runs for run in turn) < 4:
        runs.append([run_once(program, path, *options) for program, path, options in jobs])
    return [min(column, key=lambda run: run.seconds) for column in zip(*runs, strict=True)]


def against_release(puzzles: dict[str, Path]) -> dict[str, list[Timed]]:
    """Our earliest finish, and the last release's."""
    results = {}
    for name, path in puzzles.items():
        jobs = ((program, path, [EARLIEST]) for program in (TOYSHIFT, built(LAST_RELEASE)))
        new, old = results[name] = in_turn(*jobs)
        if old.stats and new.answer != old.answer:
            raise RuntimeError(f"the releases disagree on {name}")
        print(name, figure(new.seconds), figure(old.seconds), flush=True)
    return results


def speed_row(name: str, new: Timed, old: Timed) -> list[str]:
    gain = figure(old.seconds / new.seconds)
    if not old.stats:
        gain = f"over {gain}" if old.seconds >= PATIENCE else "-"
    return [name, f"{new.stats['steps']:,}", figure(new.seconds), f"{new.megabytes:.0f}", gain]


def details(results: dict[str, list[Timed]], header: list[str]) -> None:
    rows = (
        [*speed_row(name, new, old), f"{old.megabytes:.0f}"] for name, (new, old) in results.items()
    )
    aside(table([*header, f"{LAST_RELEASE}, MB"], rows))
    lemon = cost(must_run("LEMON simplex", boards("fill", 256, 1))) / 1e3
    crowded = (name for name in results if name.startswith(("fill", "pack")))
    ratios = ([name, figure(results[name][0].seconds / lemon)] for name in crowded)
    aside(table(["Board", "Time over LEMON's plain solve of fill 256"], ratios))
    corners = ([name, *(run.stats["corners"] for run in results[name])] for name in FOR_CORNERS)
    aside(table(["Plan", "Corners", LAST_RELEASE], corners))


def quicker_plans(crowds: dict[str, Path], results: dict[str, list[Timed]]) -> str:
    rows, more = [], []
    for name, path in crowds.items():
        default = run_once(TOYSHIFT, path, "--plan=rounds")
        fewest = run_once(TOYSHIFT, path, "--plan=rounds", "--fewest-rounds")
        limited = run_once(TOYSHIFT, path, EARLIEST, f"--time-limit={TIME_LIMIT}")
        runs = default, fewest, limited, results[name][0]
        rows.append([name, *(f"{run.stats['steps']:,}" for run in runs)])
        first = run_once(built(FIRST_RELEASE), path, "--plan=rounds")
        figures = default.seconds, fewest.seconds, limited.seconds, default.megabytes
        more.append([name, *map(figure, (*figures, first.megabytes))])
    header = ["Default, s", "Fewest, s", "Limited, s", "Default, MB", f"{FIRST_RELEASE}, MB"]
    aside(table(["Board", *header], more))
    limit = f"`--time-limit {TIME_LIMIT}`"
    return table(["Rounds", "Default", "`--fewest-rounds`", limit, "Least"], rows)


def rounds() -> str:
    if not fleets.SCENARIOS.is_dir():
        print(f"Skipping the rounds: {fleets.SCENARIOS} is absent")
        return ""
    crowds = fleets.crowds()
    shown = {}
    for family, size, rubble in (("fill", 256, 10), ("pack", 256, 10), ("haul", 202, 20)):
        shown[f"{family} 256"] = boards(family, 256, 1)
        shown[f"{family} {size}, {rubble}% rubble"] = boards(family, size, 1, rubble)
    shown |= crowds
    shown["sparse 1024"] = boards("sparse", 1024, 1)
    shown["cave"] = fleets.saved("cave", fleets.cave(1))
    shown["64 across 1024x1024"] = fleets.saved("corners", fleets.corner_to_corner(1024, 8))
    others = {name: fleets.saved(name, fleets.read_scenario(name)) for name in fleets.MAPS}
    others |= {f"{name} 256": boards(name, 256, 1) for name in ("sparse", "scatter", "rooms")}

    results = against_release(shown | others)
    header = ["`--minimize time`", "Makespan", "Seconds", "MB", f"Speed over {LAST_RELEASE}"]
    details(results, header)
    speeds = table(header, (speed_row(name, *results[name]) for name in shown))
    scenarios = [old.seconds / new.seconds for new, old in map(results.__getitem__, fleets.MAPS)]
    corners = geometric_mean(
        new.stats["corners"] / old.stats["corners"]
        for new, old in map(results.__getitem__, FOR_CORNERS)
    )
    summary = (
        f"On the eight scenarios the speed is {min(scenarios):.2f} to {max(scenarios):.2f} times "
        f"that of {LAST_RELEASE}. Routes have {corners:.2f} times its corners,\nin the geometric "
        "mean over four scenarios, a crossing and a formation."
    )
    return "\n\n".join([speeds, summary, quicker_plans(crowds, results)])
