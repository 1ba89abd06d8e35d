"""What the parts of the benchmark share: inputs, runs and tables."""

import json
import os
import platform
import re
import resource
import subprocess
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
TOYSHIFT = ROOT / "build" / "toyshift"
PROGRAMS = ROOT / "build" / "bench"
TIME_LIMIT = 60
MEMORY_LIMIT = 2 << 30  # Bytes. The matrix of a large board would take all that a machine has.

Mask: TypeAlias = NDArray[np.bool_]
Run: TypeAlias = list[dict[str, float]]

SOLVERS: dict[str, list[str | Path]] = {
    "toyshift": [PROGRAMS / "time_toyshift"],
    "LEMON simplex": [PROGRAMS / "lemon_peer", "simplex"],
    "LEMON scaling": [PROGRAMS / "lemon_peer", "scaling"],
    "OR-Tools": [sys.executable, "-m", "bench.python_peers", "ortools"],
    "SciPy": [sys.executable, "-m", "bench.python_peers", "scipy"],
    "lap": [sys.executable, "-m", "bench.python_peers", "lap"],
}


def boards(family: str, size: int | str, count: int, rubble: int = 0) -> Path:
    """A file of puzzles with the seeds 1 to `count`."""
    path = PROGRAMS / f"{family}-{size}-{count}-{rubble}.txt"
    options = [f"--family={family}", f"--size={size}", f"--count={count}", f"--rubble={rubble}"]
    subprocess.run([TOYSHIFT, "generate", *options, "-o", path], check=True)
    return path


def drawn(ones: Mask, *, either: Mask | bool = False, walls: Mask | bool = False) -> str:
    cells = np.where(walls, "#", np.where(either, "?", np.where(ones, "1", "0")))
    return "\n".join(map("".join, cells)) + "\n"


def as_text(start: Mask, target: Mask, walls: Mask, either: Mask | bool = False) -> str:
    """The puzzle, less whatever the walls cover."""
    return f"{drawn(start, walls=walls)}\n{drawn(target, either=either, walls=walls)}"


def save(name: str, start: Mask, target: Mask, walls: Mask, either: Mask | bool = False) -> Path:
    path = PROGRAMS / f"{name}.txt"
    path.write_text(as_text(start, target, walls, either))
    return path


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))


def run(solver: str, path: Path, *arguments: str) -> Run | None:
    """One record for each puzzle; None if the solver passes the time limit or declines."""
    command = [*SOLVERS[solver], *arguments]
    try:
        with path.open() as file:
            output = subprocess.check_output(
                command, stdin=file, timeout=TIME_LIMIT, cwd=ROOT, preexec_fn=limit_memory
            )
    except subprocess.TimeoutExpired:
        return None
    return [json.loads(line) for line in output.splitlines()] or None


def must_run(solver: str, path: Path, *arguments: str) -> Run:
    records = run(solver, path, *arguments)
    if records is None:
        raise RuntimeError(f"{solver} did not finish {path.name}")
    return records


def mean(records: Run, *fields: str) -> float:
    return sum(record.get(field, 0) for record in records for field in fields) / len(records)


def figure(value: float | None) -> str:
    """Three significant digits."""
    if value is None:
        return "-"
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 99.95 else f"{value:#.3g}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    rule = ["---"] * text_columns + ["--:"] * (len(header) - text_columns)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, rule, *rows])


def aside(text: str) -> None:
    """Prints figures that are too detailed for the manual."""
    print(f"\n{text}\n", flush=True)


def describe_machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    compiler = subprocess.check_output(["cc", "--version"], text=True).splitlines()[0]
    peers = ", ".join(f"{name} {version(name)}" for name in ("ortools", "scipy", "lap", "numpy"))
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}; {compiler}; Python {platform.python_version()} with {peers}."
    )
