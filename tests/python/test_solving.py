"""The Python package."""

import json
import multiprocessing
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest

import toyshift

from support import SAMPLE, generate, output

KINDS = ["moves", "paths", "rounds", "tweezers"]
PUZZLE = toyshift.read(SAMPLE)


def read_only(board):
    board = board.copy()
    board.flags.writeable = False
    return board


@pytest.mark.parametrize(
    "convert",
    [
        *(
            lambda board, dtype=dtype: board.astype(dtype)
            for dtype in [
                "?",
                "i1",
                "u2",
                "i4",
                "i8",
                ">i4",
                "f2",
                "f4",
                "f8",
                ">f8",
                "g",
                "c16",
                "O",
            ]
        ),
        lambda board: board.tolist(),
        lambda board: board.astype(int).tolist(),
        lambda board: board.astype(float).tolist(),
        lambda board: list(board),
        lambda board: tuple(map(tuple, board.tolist())),
        lambda board: np.asfortranarray(board.astype(float)),
        lambda board: board[::-1, ::-1].copy()[::-1, ::-1],
        lambda board: np.repeat(board.astype(np.int16), 3, axis=1)[:, ::3],
        lambda board: np.where(board, 1, -0.0),
        np.ma.masked_array,
        read_only,
    ],
)
def test_any_array(convert):
    start, target = convert(PUZZLE.start), convert(PUZZLE.target)
    assert toyshift.solve(start, target).render() == PUZZLE.solve().render()
    assert np.array_equal(start, PUZZLE.start)
    assert np.array_equal(target, PUZZLE.target)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"start": np.array([[1, 2]])}, ValueError, r"start\[0, 1\] is 2"),
        ({"start": np.uint8([[1, 2]])}, ValueError, r"start\[0, 1\] is 2"),
        ({"start": [[1, -1]]}, ValueError, r"start\[0, 1\] is -1"),
        ({"start": [[1, 2**64]]}, ValueError, r"start\[0, 1\] is 18446744073709551616"),
        ({"start": [[]]}, ValueError, "must have 1 to"),
        ({"target": [[0, 1], [0, 0]]}, ValueError, r"but target has \(2, 2\)"),
        ({"start": np.array([[1, 256]])}, ValueError, r"start\[0, 1\] is 256"),
        ({"target": np.array([[np.nan, 1]])}, ValueError, r"target\[0, 0\] is nan"),
        ({"walls": [[0, 0.5]]}, ValueError, r"walls\[0, 1\] is 0.5"),
        ({"start": [[1, None]]}, ValueError, r"start\[0, 1\] is None"),
        ({"start": np.ma.masked_array([[1, 0]], [[0, 1]])}, ValueError, r"\[0, 1\] is 'masked'"),
        ({"target": np.array([[0], [1]])}, ValueError, r"\(1, 2\), but target has \(2, 1\)"),
        ({"start": np.array([1, 0])}, ValueError, "2 dimensions"),
        ({"start": np.zeros((0, 2))}, ValueError, "must have 1 to"),
        ({"start": np.broadcast_to(0, (10**5, 10**5))}, ValueError, "must have 1 to"),
        ({"start": [[1, 0], [1]]}, ValueError, "not rectangular"),
        ({"start": [["1", "0"]]}, TypeError, "numbers 0 and 1"),
        ({"start": None}, TypeError, "not NoneType"),
        ({"either": [[0, 1]]}, ValueError, "row 0, column 1 is both a target and an either-way"),
        ({"walls": [[1, 0]]}, ValueError, "row 0, column 0 has a toy on a wall"),
        ({"order": [[0, 1]]}, ValueError, "no start"),
        ({"order": []}, ValueError, "each toy"),
        ({"method": "fast"}, ValueError, "method must be"),
    ],
)
def test_bad_input(arguments, error, message):
    with pytest.raises(error, match=message):
        toyshift.solve(**{"start": np.array([[1, 0]]), "target": np.array([[0, 1]]), **arguments})


def test_a_count_points_to_transport():
    with pytest.raises(ValueError, match=r"start\[0, 0\] is 2.*toyshift\.transport"):
        toyshift.solve([[2, 0]], [[1, 1]])


def test_a_puzzle_takes_any_array_likes_and_goes_wherever_its_arrays_do():
    start = np.array([[True, False, False]])
    puzzle = toyshift.Puzzle(start, [[0, 0, 1.0]])
    start[:] = False
    assert (puzzle.walls.tolist(), puzzle.either.dtype, puzzle.traps) == ([3 * [False]], bool, None)
    plan = toyshift.solve(puzzle).plan()
    assert plan.moves == toyshift.Solver().solve(puzzle).moves == 2
    assert toyshift.verify(puzzle, plan) and toyshift.verify(puzzle, plan=2)
    with pytest.raises(ValueError, match=r"\(1, 2\), but walls has \(1, 1\)"):
        toyshift.Puzzle([[1, 0]], [[0, 1]], [[0]])
    with pytest.raises(TypeError, match="a Puzzle brings its own"):
        toyshift.solve(puzzle, walls=[[0, 1, 0]])
    with pytest.raises(TypeError, match="give a start and a target"):
        toyshift.solve([[1, 0]])


def test_a_used_solver_goes_to_a_process_pool():
    solver = toyshift.Solver(method="bfs")
    assert solver.solve(PUZZLE).moves == 4
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(solver.solve, PUZZLE).result().plan().kind == "moves"


def test_the_package_runs_the_command():
    def run(*arguments):
        command = [sys.executable, "-m", "toyshift", *arguments]
        done = subprocess.run(command, input=SAMPLE.read_bytes(), capture_output=True, timeout=60)
        return done.returncode, done.stdout

    assert (run(), run("--no-such-flag")) == ((0, b"4\n"), (2, b""))


def test_progress_is_told_of_long_work_and_may_stop_it():
    class Enough(Exception):
        pass

    def stop(phase, fraction):
        assert phase.isalpha() and 0 <= fraction <= 1
        raise Enough

    puzzle = toyshift.generate("haul", 400)
    solution = puzzle.solve(progress=lambda phase, fraction: True)  # its result means nothing
    plan = solution.plan("tweezers")
    for call in (
        puzzle.solve,
        partial(toyshift.Solver().solve, puzzle),
        partial(solution.plan, "moves"),
        lambda **given: list(solution.steps("tweezers", **given)),
        partial(solution.render, "json", "moves"),
        plan.verify,
    ):
        with pytest.raises(Enough):
            call(progress=stop)
    assert solution.plan("tweezers").moves == plan.moves
    with pytest.raises(TypeError, match="progress must be a function"):
        PUZZLE.solve(progress=True)


def test_impossible():
    with pytest.raises(toyshift.Impossible, match="has 2 toys but room for 1") as caught:
        toyshift.solve([[1, 1]], [[1, 0]])
    assert pickle.loads(pickle.dumps(caught.value)).region == ((0, 0), 2, 1, 1)
    assert toyshift.solve([[1, 1]], [[1, 0]], spare=True).moves == 0


@pytest.mark.parametrize("kind", KINDS)
def test_plans_are_the_commands(kind):
    text = generate("fill", 12)
    answer = json.loads(output("--plan", kind, "--certificate", "--format", "json", text=text))
    puzzle = toyshift.parse(text)
    assert np.array_equal(puzzle.start, toyshift.generate("fill", 12).start)
    solution = puzzle.solve()
    plan = solution.plan(kind)
    assert (plan.tolist(), plan.toys.tolist()) == (answer["plan"], answer["toys"])
    assert (solution.moves, plan.moves) == (answer["moves"], answer["moves"])
    assert solution.certificate.tolist() == answer["certificate"]
    assert repr(plan) == f"<Plan of {kind}: {len(answer['plan'])} steps, {plan.moves} moves>"
    for index in -1, 0, slice(1, 3), slice(None, None, -2), slice(3, 1), slice(10**6, None):
        assert repr(plan[index]) == repr(list(plan)[index])
    assert puzzle.verify(plan, certificate=solution.certificate)
    assert puzzle.verify(dict(reversed(answer.items())))
    del answer["plan"][-1]
    assert puzzle.verify(answer).verdict == "incomplete"


def test_any_integer_is_an_index():
    plan = toyshift.generate("haul", 16).solve().plan("moves")
    assert len(plan) > 256
    assert np.array_equal(plan[np.uint8(1)], plan[1])
    assert np.array_equal(plan[np.int8(-1)], plan[len(plan) - 1])


def test_options():
    puzzle = toyshift.generate("haul", 24)
    solution = puzzle.solve()
    assert len(solution.plan("rounds", fewest_rounds=True)) <= len(solution.plan("rounds"))
    assert puzzle.verify(solution.plan("tweezers", max_tones=2), max_tones=2)
    assert puzzle.verify(solution.plan("tweezers"), max_tones=2).verdict == "illegal"
    assert np.asarray(PUZZLE.solve(method="bfs").plan("moves")).shape == (4, 4)
    for bad in ({"kind": "steps"}, {"kind": "paths", "fewest_rounds": True}, {"max_tones": 0}):
        with pytest.raises(ValueError, match=r"must be|only goes with"):
            solution.plan(**bad)


def test_verify_takes_numbers_text_and_paths(tmp_path):
    assert PUZZLE.verify(4)
    assert PUZZLE.verify(5).verdict == "wrong-count"
    assert PUZZLE.verify(4, certificate=np.zeros((4, 4), int)).verdict == "bad-certificate"
    assert PUZZLE.verify("1\n0 0 0 1\n").step == 1
    PUZZLE.solve().save(tmp_path / "plan.txt", "rounds", certificate=True)
    assert PUZZLE.verify(tmp_path / "plan.txt")
    assert "pass pathlib.Path(" in PUZZLE.verify(str(tmp_path / "plan.txt")).message
    assert "Path" not in PUZZLE.verify('{"moves": "four"}').message


def test_a_huge_plan_can_be_iterated():
    solution = toyshift.generate("corridor", (1, 200_000)).solve()
    first, second = solution.steps("moves"), solution.steps("moves")
    assert next(first).tolist() == next(second).tolist() == [0, 99_999, 0, 100_000]
    small = toyshift.generate("haul", 50).solve()
    assert np.array_equal(list(small.steps("moves")), small.plan("moves"))


def test_solutions_outlive_the_next_use_of_their_solver():
    solver = toyshift.Solver()
    puzzles = [toyshift.generate("scatter", 10, seed) for seed in range(40)]

    def check(puzzle):
        solution = solver.solve(puzzle.start, puzzle.target)
        solver.solve(puzzle.target, puzzle.start)
        return solution.render(certificate=True) == puzzle.solve().render(certificate=True)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(check, puzzles))


def test_threads_may_share_a_solution():
    solution = toyshift.generate("fill", 48).solve()
    with ThreadPoolExecutor(4) as pool:
        plans = list(pool.map(lambda kind: solution.plan(kind).tolist(), 4 * KINDS))
    assert plans == 4 * [pickle.loads(pickle.dumps(solution)).plan(kind).tolist() for kind in KINDS]


def test_the_gil_is_released_and_ctrl_c_stops_the_work():
    # These tweezers sweep a hundred billion cells. The timer's thread needs the GIL.
    script = """if True:
        import os, signal, threading, toyshift
        signal.signal(signal.SIGINT, signal.default_int_handler)
        puzzle = toyshift.generate("sparse", (1, 1_000_000))
        steps = 50_000 * "rows 0 cols 0->999999\\nrows 0 cols 999999->0\\n"
        puzzle.start[:] = False
        puzzle.start[0, 0] = True
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        puzzle.verify("1\\ntoyshift 1\\nplan tweezers\\n" + steps)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.returncode == -signal.SIGINT
    assert b"engine.verify" in done.stderr


def test_reading(tmp_path):
    with pytest.raises(ValueError, match="<text>:3:2: 'x' is not a cell"):
        toyshift.parse("10\n\n0x")
    files = {
        "s": "100\n\n010",
        "t": "001",
        "m": "height 1\nwidth 3\nmap\n...",
        "a": "version 1\n0 m 3 1 2 0 1 0 1\n0 m 3 1 0 0 0 0 0",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert [p.solve().moves for p in toyshift.read_batch(tmp_path / "s", tmp_path / "t")] == [2, 1]
    toys = toyshift.read_scenario(tmp_path / "m", tmp_path / "a").solve().plan().toys
    assert toys.tolist() == [[0, 2, 0, 1], [0, 0, 0, 0]]


def test_pictures(tmp_path):
    solution = PUZZLE.solve()
    assert solution._repr_svg_() == output("--format", "svg", text=SAMPLE.read_text())
    page = tmp_path / "plan.html"
    solution.save(page, "tweezers")
    saved = page.read_text()
    assert saved == output("--format", "html", "--plan", "tweezers", text=SAMPLE.read_text())
    with pytest.raises(ValueError, match="a page holds up to"):
        toyshift.generate("corridor", (1, 3000)).solve().save(page)
    assert (page.read_text(), list(tmp_path.iterdir())) == (saved, [page])


def test_a_notebook_shows_a_plan_and_a_puzzle():
    def words(thing):
        return " ".join(ElementTree.fromstring(thing._repr_svg_()).itertext()).split()

    assert PUZZLE.solve().plan()._repr_svg_() == PUZZLE.solve()._repr_svg_()
    impossible = toyshift.Puzzle([[1, 1, 0]], [[0, 1, 0]], walls=[[0, 0, 1]])
    assert words(impossible)[-4:] == ["cells", "start", "target", "wall"]
    assert "blocks" in words(toyshift.generate("haul", 2000))


def test_public_names():
    promised = "Impossible Plan Puzzle Region Report Solution Solver TweezerStep generate parse"
    promised += " read read_batch read_scenario solve verify Map Transport emd transport"
    assert all(getattr(toyshift, name).__doc__ for name in promised.split())
    assert output("--version") == f"toyshift {toyshift.__version__}\n"
