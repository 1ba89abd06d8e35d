"""Every family, small to large and with rubble, through every kind of plan and the verifier.

The caps are far above what any case should need. They turn a plan that never ends, or memory that
runs away, into a failure. Cases of a large size have the mark `large`, and CI leaves them out.
"""

import math
import re
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import toyshift
from bench import fleets
from bench.tools import as_text

from support import TOYSHIFT, output

CPU_SECONDS = 120
MEMORY = 2 << 30
MOST_MOVES_IN_TEXT = 2_000_000
MOST_MOVES_IN_EXACT_ROUNDS = 1 << 26  # past which a refusal is quick

FAMILIES = re.search(r"--family (\S+)", output("--help"))[1].split("|")
SIZES = ["7x12", "48", "3x500"]
LARGE_SIZES = ["300x200", "1024"]
RUBBLE = [0, 15]

BOARDS = [
    pytest.param(
        (family, size, rubble),
        id=f"{family}-{size}-{rubble}%",
        # One worker takes all the plans of a board, so that it is made and solved once.
        marks=[pytest.mark.xdist_group(f"{family}{size}{rubble}")]
        + [pytest.mark.large] * (size in LARGE_SIZES),
    )
    for size in reversed(SIZES + LARGE_SIZES)
    for family in FAMILIES
    for rubble in RUBBLE
]


@dataclass
class Puzzle:
    path: Path
    moves: int
    large: bool
    rubble: int

    def afford(self, plain, with_rubble):
        """Keeps the soak to minutes: skips a large puzzle with more moves than these millions."""
        if self.large and self.moves > 1e6 * (with_rubble if self.rubble else plain):
            pytest.skip("more moves than the soak has time for, in this kind of plan")


def set_caps():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def start(*command, stdin=subprocess.DEVNULL):
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(list(map(str, command)), **pipes, text=True, preexec_fn=set_caps)


def finish(process):
    printed, complaint = process.communicate()
    assert process.returncode == 0, printed + complaint
    return printed


@pytest.fixture(scope="module", params=BOARDS)
def puzzle(request, tmp_path_factory):
    family, size, rubble = request.param
    path = tmp_path_factory.mktemp("soak") / "puzzle.txt"
    output("generate", "--family", family, "--size", size, "--rubble", rubble, "-o", path)
    yield Puzzle(path, int(finish(start(TOYSHIFT, path))), size in LARGE_SIZES, rubble)
    path.unlink()


def verdict_of(puzzle, options, rules=(), refusal=None, judging=()):
    """Pipes a plan into the verifier; both get the rules. Gives None if a large puzzle meets the
    refusal that is allowed."""
    with start(TOYSHIFT, puzzle.path, *options, *rules) as planner:
        verifier = start(
            TOYSHIFT, "verify", *rules, *judging, puzzle.path, "-", stdin=planner.stdout
        )
        planner.stdout.close()
        verdict = "".join(verifier.communicate())
        complaint = planner.stderr.read()
    if puzzle.large and refusal and planner.returncode == 2 and refusal in complaint:
        return None
    assert (planner.returncode, verifier.returncode) == (0, 0), complaint + verdict
    return verdict


@pytest.mark.parametrize(
    ("kind", "form"),
    [("moves", "text"), ("paths", "json"), ("rounds", "text"), ("tweezers", "json")],
)
def test_the_fewest_moves(puzzle, kind, form):
    puzzle.afford(math.inf, 2 if kind == "tweezers" else 50)
    if puzzle.moves <= MOST_MOVES_IN_TEXT:
        verdict = verdict_of(puzzle, ["--plan", kind, "--format", form, "--certificate"])
    else:
        with puzzle.path.open() as file:
            verdict = finish(start(TOYSHIFT.parent / "tests/in_memory", kind, stdin=file))
    assert verdict.startswith(f"optimal - {puzzle.moves} move")


@pytest.mark.parametrize(
    "aim", ["--fewest-rounds", "--minimize=time", "--deadline=4", "--deadline=40"]
)
def test_exact_rounds(puzzle, aim):
    if puzzle.moves <= MOST_MOVES_IN_EXACT_ROUNDS:
        puzzle.afford(0.2, 0.2)
    options, rules = ([aim], []) if aim == "--fewest-rounds" else ([], [aim])
    options += ["--plan=rounds", "--certificate"]
    verdict = verdict_of(puzzle, options, rules, refusal="exact rounds are only found")
    assert verdict is None or verdict.startswith("optimal")


@pytest.mark.parametrize("aim", ["moves", "time"])
def test_rounds_without_following(puzzle, aim):
    puzzle.afford(*[0.2 if aim == "time" else MOST_MOVES_IN_TEXT / 1e6] * 2)
    rules = ["--no-following", "--minimize", aim]
    verdict = verdict_of(puzzle, ["--certificate"], rules, refusal="exact rounds are only found")
    assert verdict is None or verdict.startswith("legal" if aim == "time" else "optimal")


def test_rounds_within_a_time_limit(puzzle):
    puzzle.afford(*[MOST_MOVES_IN_TEXT / 1e6] * 2)
    options = ["--minimize=time", "--time-limit=0.5", "--certificate"]
    assert verdict_of(puzzle, options, judging=["--legal-only"]).startswith("legal")


def crowd(name, make, large):
    return pytest.param(make, large, id=name, marks=[pytest.mark.large] * large)


def map_of(family, size):
    return toyshift.generate(family, size).walls


@pytest.mark.parametrize(
    ("make", "large"),
    [
        crowd("crossing-rooms-48", lambda: fleets.crossing(map_of("rooms", 48), 100), False),
        crowd("crossing-rooms-160", lambda: fleets.crossing(map_of("rooms", 160), 500), True),
        crowd("formation-48", lambda: fleets.formation(48, 200), False),
        crowd("formation-200", lambda: fleets.formation(200, 2000), True),
        crowd("door-32", lambda: fleets.queue(32, 16), False),
        crowd("door-80", lambda: fleets.queue(80, 40), True),
        crowd("comb-32", lambda: fleets.queue(32, 2), False),
        crowd("comb-80", lambda: fleets.queue(80, 4), True),
        crowd("corners-64", lambda: fleets.corner_to_corner(64, 8), False),
        crowd("corners-1024", lambda: fleets.corner_to_corner(1024, 8), True),
    ],
)
@pytest.mark.parametrize(
    ("options", "rules", "word"),
    [
        ("", "--plan=rounds", "optimal"),
        ("--fewest-rounds", "--plan=rounds", "optimal"),
        ("", "--minimize=time", "optimal"),
        ("", "--no-following", "optimal"),
        ("", "--no-following --minimize=time", "legal"),
    ],
)
def test_crowds_that_travel_together(make, large, options, rules, word, tmp_path):
    path = tmp_path / "puzzle.txt"
    fleet = make()
    path.write_text(as_text(fleet.start, fleet.target, fleet.walls))
    verdict = verdict_of(
        Puzzle(path, 0, large, 0), [*options.split(), "--certificate"], rules.split()
    )
    assert verdict.startswith(word)


@pytest.mark.parametrize("pitch", [100, 2], ids=["door", "comb"])
def test_a_long_queue_is_answered_or_refused_from_the_bounds(pitch, tmp_path):
    """10,000 toys pass one door, which takes more rounds than the network may have."""
    path = tmp_path / "puzzle.txt"
    fleet = fleets.queue(200, pitch)
    path.write_text(as_text(fleet.start, fleet.target, fleet.walls))
    puzzle, refusal = Puzzle(path, 0, True, 0), "cells in play"
    verdict = verdict_of(puzzle, ["--certificate"], ["--minimize=time"], refusal)
    assert verdict is None or verdict.startswith("optimal")
    assert finish(start(TOYSHIFT, path, "--deadline=10000")).split()[0] == "-1"


@pytest.mark.parametrize(
    "rules",
    [
        "--minimize=time",
        "--minimize=loss",
        "--max-traps=300",
        "--minimize=time --max-tones=40 --max-traps=1000",
    ],
)
def test_tweezers_for_the_lab(puzzle, rules):
    puzzle.afford(5 if "max" in rules else 50, 0.6)
    verdict = verdict_of(puzzle, [], ["--plan=tweezers", *rules.split()])
    assert verdict.startswith("legal" if "minimize" in rules else "optimal")


@pytest.mark.parametrize("aim", ["moves", "time", "loss"])
def test_tweezers_among_traps(puzzle, aim, tmp_path):
    """Half of the cells that start and may end empty have no trap."""
    puzzle.afford(1.5, 0.2)
    first, last = (
        np.array([list(row) for row in board.split()])
        for board in puzzle.path.read_text().split("\n\n")
    )
    spared = np.random.default_rng(1).random(first.shape) < 0.5
    traps = (first == "1") | (last == "1") | (spared & (first != "#"))
    (tmp_path / "traps").write_text("\n".join(map("".join, np.where(traps, "1", "0"))))
    rules = ["--traps", tmp_path / "traps", "--minimize", aim]
    verdict = verdict_of(puzzle, [], ["--plan=tweezers", *rules])
    assert verdict.startswith("optimal" if aim == "moves" else "legal")
