"""verify on what other programs print: solvers' logs, and the moves of contest programs."""

import pytest

from support import SAMPLE, run

STEP = "10\n00\n\n01\n00\n"
THREE = "000\n010\n001\n\n000\n011\n000\n"
PLACES = "0:(0,0),\n1:(1,0),\n"


@pytest.fixture
def verify(tmp_path):
    def verdicts(puzzle, plan, *options):
        (tmp_path / "puzzle.txt").write_text(puzzle)
        return run("verify", *options, tmp_path / "puzzle.txt", "-", text=plan).stdout

    return verdicts


@pytest.mark.parametrize(
    ("log", "finding"),
    [
        (f"agents=1\ninternal_info=\nelapsed_assignment:82\nsolution=\n{PLACES}", "optimal"),
        (f"[info] 12:30:01\n# starts=(0,0),\n{PLACES}done in 3 ms\n", "optimal"),
        (f"2026-01-01 start\n{'9' * 30} nodes\n12:30 go\n{PLACES}", "optimal"),
        ("0:(0,0),\nreplanning\n1:(1,0),\n", "optimal"),
        (f"{PLACES}t2:(1,1),\n", "malformed - line 3: a line of places must begin with its time"),
        (f"{PLACES}3:(1,1),\n", "malformed - line 3: the times must count up"),
        ("agents=1\nsolved=1\nsolution=\n", "malformed - line 1, column 1: expected a number"),
        ("1 move\n0 0 0 1\n", "malformed - line 1, column 3: expected the end of the line"),
    ],
)
def test_a_log_is_its_lines_of_places(verify, log, finding):
    assert verify(STEP, log).startswith(finding)


@pytest.mark.parametrize("places", ["", "0:(0,0),\n1:(0,1),\n"])
def test_a_solver_that_gave_up(verify, places):
    said = verify(STEP, f"agents=1\nsolved=0\nsolution=\n{places}")
    assert said.startswith("incomplete - (")
    assert "solved=0" in said


@pytest.mark.parametrize(
    ("log", "finding"),
    [
        (
            "0:(1,1),(2,2),\n1:(1,1),(1,2),\n2:(1,1),(1,1),\n",
            "illegal - step 2 runs into the toy at (1,1): robot 0 and robot 1\n",
        ),
        ("0:(2,2),(1,1),\n1:(2,0),(1,1),\n", "to (2,0): robot 0\n"),
        ("0:(2,2),(1,1),\n1:(1,2),(1,1),\n", "incomplete - (2,1) must end with a toy"),
    ],
)
def test_a_fault_is_told_in_the_logs_own_terms(verify, log, finding):
    assert finding in verify(THREE, log).replace("cell, to", "to")


@pytest.mark.parametrize(
    ("moves", "finding"),
    [
        ("4\n1222\n1424\n3242\n4344\n", "optimal"),
        ("4\r\n2212\r\n1424\r\n4232\r\n4443", "optimal"),
        ("4\n0,1 -> 1,1\n0,3 -> 1,3\n2,1->3,1\n3,2 -> 3,3\n", "optimal"),
        ("6\n1222\n1222\n1222\n1424\n3242\n4344\n", "longer"),
        ("3\n1222\n1424\n3242\n4344\n", "wrong-count"),
        ("4\n1222\n1112\n1221\n", "illegal - step 3 goes diagonally, to (2, 1)\n"),
        ("1\n1415\n", "illegal - step 1 goes off the board, to (1, 5)\n"),
    ],
)
def test_moves_as_contest_programs_print_them(verify, moves, finding):
    assert verify(SAMPLE.read_text(), moves).startswith(finding)


def test_four_digits_may_be_the_next_answer(verify):
    far = f"1{'0' * 1112}\n\n{'0' * 1112}1\n"
    said = verify(f"{STEP}\n{far}", "1\n1112\n", "--batch", "--answer-only")
    assert [line.split()[0] for line in said.splitlines()] == ["optimal", "optimal"]
    said = verify(f"{STEP}\n{STEP}", "1\n1112\n1\n1211\n", "--batch")
    assert [line.split()[0] for line in said.splitlines()] == ["optimal", "optimal"]


@pytest.mark.parametrize(
    ("moves", "suspected"),
    [("1\n1 2 2 2\n", True), ("2\n3 2 4 2\n", True), ("1\n3 2 2 2\n", False)],
)
def test_counting_from_one_is_suspected_only_on_evidence(verify, moves, suspected):
    assert ("seem to count from 1" in verify(SAMPLE.read_text(), moves)) == suspected
