"""The command as a whole process: start-up, threads, memory and the largest inputs."""

import json
import shlex
import subprocess
from pathlib import Path

from .tools import PROGRAMS, ROOT, TOYSHIFT, aside, boards, figure, table


def median_seconds(runs: int, *commands: list[str | Path]) -> list[float]:
    """The commands take turns three times, and each keeps its best median."""
    report = PROGRAMS / "hyperfine.json"
    lines = [shlex.join(map(str, command)) for command in commands]
    options = ["-N", "--style=none", f"--runs={runs}", f"--export-json={report}"]
    medians = []
    for _ in range(3):
        subprocess.run(["hyperfine", *options, *lines], check=True, capture_output=True)
        medians.append([result["median"] for result in json.loads(report.read_text())["results"]])
    return [min(column) for column in zip(*medians, strict=True)]


def seconds_and_bytes(*arguments: str | Path) -> tuple[float, int]:
    """The wall time and the peak resident memory."""
    command: list[str | Path] = ["/usr/bin/time", "-f", "%e %M", TOYSHIFT, *arguments]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    seconds, kibibytes = done.stderr.split()[-2:]
    return float(seconds), 1024 * int(kibibytes)


def whole_process() -> str:
    own, idle = median_seconds(
        1000, [TOYSHIFT, ROOT / "examples/sample.txt"], [PROGRAMS / "do_nothing"]
    )
    text = f"{figure(1e3 * own)} ms, {figure(own / idle)} times a C program that does nothing"
    rows = [["The 4x4 sample", text]]
    for family, size, count in (("fill", 64, 3000), ("contest", 4, 1_000_000)):
        path = boards(family, size, count)
        batch: list[str | Path] = [TOYSHIFT, "--batch", path]
        alone = [*batch, "--jobs=1"]
        twice: list[str | Path] = ["sh", "-c", '"$@" & "$@"; wait', "sh", *alone]
        one, two, both = median_seconds(3, alone, [*batch, "--jobs=2"], twice)
        peak = seconds_and_bytes("--batch", "--jobs=2", path)[1]
        gain = f"`--jobs 2` is {figure(one / two)} times as fast, in {peak / 1e6:.0f} MB"
        text = f"{figure(one)} s; {gain}; the control gains {figure(2 * one / both)}"
        rows.append([f"{count:,} {family} boards of {size}x{size}, `--jobs 1`", text])
    shown = len(rows) + 6
    large: list[tuple[str, int, int, list[str]]] = [
        ("pack", 1024, 1024, []),
        ("pack", 1024, 1024, ["--plan", "paths"]),
        ("pack", 1024, 1024, ["--plan", "moves"]),
        ("scatter", 4096, 4096, []),
        ("fill", 4096, 4096, []),
        ("fill", 1 << 24, 1, []),
        ("scatter", 1024, 1024, []),
        ("fill", 1024, 1024, []),
        ("snake", 1024, 1024, []),
        ("corridor", 1, 1 << 24, []),
        ("scatter", 1, 1 << 24, []),
        ("fill", 1, 1 << 24, []),
        ("fill", 2, 1 << 23, []),
        ("fill", 1 << 23, 2, []),
    ]
    for family, height, width, options in large:
        seconds, peak = seconds_and_bytes(boards(family, f"{height}x{width}", 1), *options)
        name = f"{height}x{width} {family}" + (f", `{' '.join(options)}`" if options else "")
        rows.append([name, f"{seconds:.2f} s, {figure(peak / (height * width))} bytes a cell"])
    aside(table(["Job", "Result"], rows[shown:], text_columns=2))
    return table(["Job", "Result"], rows[:shown], text_columns=2)
