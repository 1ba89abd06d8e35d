"""verify must name each kind of fault."""

import json

import pytest

from support import SAMPLE, generate, output, run

WALLED = "110\n0#0\n000\n\n011\n0#0\n000\n"
LINE = "1010\n0000\n\n0101\n0000\n"
SOUND = "2\n0 1 0 2\n0 0 0 1\n"


@pytest.fixture
def verify(tmp_path):
    def judge(puzzle, plan, *options):
        (tmp_path / "puzzle.txt").write_text(puzzle)
        done = run("verify", *options, tmp_path / "puzzle.txt", "-", text=plan)
        verdicts = {line.split()[0] for line in done.stdout.splitlines()}
        assert verdicts, done.stderr
        assert done.returncode == (0 if verdicts <= {"optimal", "legal"} else 1), done.stderr
        return done.stdout

    return judge


def own(kind, *lines, moves=2):
    return "\n".join([str(moves), "toyshift 1", f"plan {kind}", *lines, "end\n"])


def certified(heights):
    return own("moves", "0,1 -> 0,2", "0,0 -> 0,1", "certificate", heights)


LONGER = ["0,0 -> 1,0", "1,0 -> 0,0", "0,1 -> 0,2", "0,0 -> 0,1"]
HEIGHTS = "2 1 0\n2 # 0\n1 1 1"
FINDINGS = [
    (WALLED, SOUND, "optimal - 2 moves"),
    (WALLED, SOUND.replace("\n", "\r\n\r\n"), "optimal"),
    (WALLED, certified(HEIGHTS), "optimal"),
    (WALLED, "1\n2 2 2 1\n", "illegal - step 1 moves from a cell with no toy, (2, 2)"),
    (WALLED, "1\n0 0 0 1\n", "illegal - step 1 runs into the toy at (0, 1)"),
    (WALLED, "2\n0 0 1 0\n1 0 1 1\n", "illegal - step 2 runs into the wall at (1, 1)"),
    (WALLED, "1\n0 0 -1 0\n", "illegal - step 1 goes off the board"),
    (WALLED, "1\n9 0 0 0\n", "illegal - step 1 starts off the board"),
    (WALLED, "1\n0 1 1 2\n", "illegal - step 1 goes diagonally"),
    (WALLED, "1\n0 0 2 0\n", "illegal - step 1 jumps"),
    (WALLED, "1\n0 0 0 0\n", "illegal - step 1 goes nowhere"),
    (WALLED, "1\n0 1 0 2\n", "incomplete - (0, 0) must end empty"),
    (WALLED, "2\n", "incomplete - there is a number but no plan"),
    (WALLED, "3" + SOUND[1:], "wrong-count - the plan has 2 moves, not 3"),
    (WALLED, "-1\n", "wrong-count - the answer is 2, not -1"),
    (WALLED, own("moves", *LONGER, moves=4), "longer - the plan has 4 moves, and 2 suffice"),
    (WALLED, own("moves", *LONGER, "certificate", HEIGHTS, moves=4), "longer"),
    (
        WALLED,
        certified("3 1 0\n2 # 0\n1 1 1"),
        "bad-certificate - the heights of (0, 1) and (0, 0)",
    ),
    (WALLED, certified("0 0 0\n0 # 0\n0 0 0"), "bad-certificate - the heights prove that 0 moves"),
    (WALLED, certified("2 1 0\n2 # 0\n1 # 1"), "bad-certificate - (2, 1) has no height"),
    (WALLED, certified("2 1 0\n2 # 0"), "malformed"),
    (
        WALLED,
        own("moves", "0,1 -> 0,2", "0,0 -> 0,1", "toys", "0,0 -> 0,2", "0,1 -> 0,1"),
        "malformed - a toy is listed",
    ),
    (WALLED, SOUND + "7\n", "malformed"),
    (WALLED, "", "malformed"),
    (
        WALLED,
        own("moves").replace("toyshift 1", "toyshift 4"),
        "malformed - line 2: the format has version 4",
    ),
    (WALLED, own("paths", "0,0 -> 0,2"), "illegal - step 1 runs into the toy at (0, 1)"),
    (
        WALLED,
        own("paths", "0,0 -> 1,0", "1,0 -> 2,0"),
        "illegal - step 2 picks up a toy for the second time",
    ),
    (WALLED, own("rounds", "0,0 -> 0,1; 0,1 -> 0,2"), "optimal"),
    (WALLED, own("rounds", "0,0 -> 0,1; 0,1 -> 0,0"), "illegal - step 1 has two toys trade places"),
    (
        WALLED,
        own("rounds", "0,0 -> 1,0; 0,0 -> 0,1"),
        "illegal - step 1 makes two moves from (0, 0)",
    ),
    (
        WALLED,
        own("rounds", "0,1 -> 0,2; 0,2 -> 1,2"),
        "illegal - step 1 moves from a cell with no toy",
    ),
    (
        LINE,
        own("rounds", "0,0 -> 0,1; 0,2 -> 0,1"),
        "illegal - step 1 has two toys collide at (0, 1)",
    ),
    (WALLED, "0:(0,0),(1,0),\n1:(0,0),(1,0),\n2:(1,0),(2,0),\n", "optimal"),
    (WALLED, "0:(0,0),(1,0),\n1:(1,0),(0,0),\n", "illegal - step 1 has two toys trade places"),
    (WALLED, "0:(0,0),(1,0),\n1:(1,0),\n", "malformed"),
    (LINE, own("tweezers", "rows 0 1 cols 0->1 2->3"), "optimal"),
    (
        LINE,
        own("tweezers", "rows 0 cols 2->3 0->1"),
        "illegal - step 1 has column 0 -> 1 out of order",
    ),
    (
        LINE,
        own("tweezers", "rows 0 cols 0->3 2->1"),
        "illegal - step 1 has column 2 -> 1 out of order",
    ),
    (LINE, own("tweezers", "rows 0 cols 0->3"), "illegal - step 1 runs into the toy at (0, 2)"),
    (LINE, own("tweezers", "rows 0 cols 1->3"), "illegal - step 1 runs into the toy at (0, 2)"),
    (
        LINE,
        own("tweezers", "rows 0->1 cols 0->1"),
        "illegal - step 1 has both rows and columns travel",
    ),
    (LINE, own("tweezers", "rows 0 cols 2->4"), "illegal - step 1 has column 2 -> 4, which is off"),
    (
        WALLED,
        own("tweezers", "rows 0 1 cols 1->2"),
        "illegal - step 1 runs into the wall at (1, 1)",
    ),
    # A stray toy on a crossing is carried along, whether or not the plan meant it to be.
    ("10\n10\n\n01\n10\n", own("tweezers", "rows 0 1 cols 0->1", moves=1), "incomplete - (1, 0)"),
    ("1#0\n\n0#1\n", "-1\n", "optimal - the puzzle is impossible"),
    ("1#0\n\n0#1\n", "0\n", "incomplete"),
    (LINE, '{"moves": 2, "plan": [], "kind": "moves"}', "incomplete"),
    (LINE, '{"moves": 2, "status": "impossible"}', "malformed"),
    (LINE, '{"moves": 2, "rows": 3}', "malformed"),
]


@pytest.mark.parametrize(("puzzle", "plan", "finding"), FINDINGS)
def test_findings(verify, puzzle, plan, finding):
    assert verify(puzzle, plan).startswith(finding)


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_file_cut_off_anywhere_is_rejected(verify, form):
    plan = output("--plan", "paths", "--certificate", "--format", form, text=WALLED).rstrip()
    assert verify(WALLED, plan).startswith("optimal")
    for length in range(3, len(plan)):
        assert verify(WALLED, plan[:length]).startswith("malformed"), plan[:length]


def test_json_may_be_laid_out_anew(verify):
    answer = json.loads(
        output("--plan", "tweezers", "--certificate", "--format", "json", text=LINE)
    )
    answer["note"] = {"by": ['a "friend" ]', 1.5, None]}
    assert verify(LINE, json.dumps(answer, indent=1, sort_keys=True)).startswith("optimal")


def test_max_tones(verify):
    plan = own("tweezers", "rows 0 cols 0->1 2->3")
    assert "the limit is 1" in verify(LINE, plan, "--max-tones", 1)


def test_spare(verify):
    assert verify("110\n\n001\n", "1\n0 1 0 2\n", "--spare").startswith("optimal")
    assert verify("110\n\n001\n", "1\n0 1 0 2\n").startswith("incomplete")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("4", "optimal"),
        ("5", "wrong-count"),
        ("3", "wrong-count"),
        ("-1", "wrong-count"),
        ("4 moves", "malformed"),
    ],
)
def test_answer_only(verify, answer, verdict):
    assert verify(SAMPLE.read_text(), answer, "--answer-only").split()[0] == verdict


@pytest.mark.parametrize("options", [["--plan", "rounds"], ["--plan", "paths", "--format", "json"]])
def test_batches(verify, options):
    puzzles = generate("rooms", 9, 3) + "\n1\n\n0\n"
    plans = output("--batch", *options, text=puzzles)
    assert verify(puzzles, plans, "--batch").count("optimal") == 4
    assert "malformed" in verify(puzzles, plans + plans, "--batch").splitlines()[-1]
    assert "malformed" in verify(puzzles + "\n1\n\n1\n", plans, "--batch").splitlines()[-1]


def test_a_batch_of_other_programs_answers(verify):
    puzzles = "\n".join([WALLED] * 3)
    lines = verify(puzzles, SOUND + "1\n0 0 0 1\n" + SOUND, "--batch").splitlines()
    assert [line.split()[0] for line in lines] == ["optimal", "illegal", "optimal"]
    lines = verify(puzzles, "2\n2\n3\n", "--batch", "--answer-only").splitlines()
    assert lines[2] == "wrong-count - the answer is 2, not 3 (puzzle 3)"
    lines = verify(puzzles, "2\n2\nerror\n", "--batch", "--answer-only").splitlines()
    assert [line.split()[0] for line in lines] == ["optimal", "optimal", "malformed"]


def test_rounds_past_the_schedulers_limit(verify):
    puzzle = generate("fill", 448)
    assert verify(puzzle, output("--plan", "rounds", text=puzzle)).startswith("optimal")


def test_a_batch_keeps_its_place_or_says_that_it_has_lost_it(verify):
    puzzles, illegal = "\n".join([WALLED] * 3), "0,0 -> 0,1"
    plans = own("moves", illegal, "0,1 -> 0,2") + SOUND + SOUND
    assert [line.split()[0] for line in verify(puzzles, plans, "--batch").splitlines()] == [
        "illegal", "optimal", "optimal",
    ]  # fmt: skip
    # What follows the slip would pass for a good plan of the second puzzle.
    plans = "1\n0 0 0 1\n0 1 0 2 " + SOUND + SOUND
    first, second = verify(puzzles, plans, "--batch").splitlines()
    assert first.startswith("illegal")
    assert second.startswith("malformed - there is no telling where this plan begins, after line 3")


def test_a_bare_number_needs_no_replay(verify):
    corridor = generate("corridor", "1x2000000")
    assert verify(corridor, str(10**12), "--answer-only").startswith("optimal")


def test_other_solvers_files(verify):
    log = "agents=2\nmap_file=a b.map\nstarts=(0,0),(1,0),\nsolution=\n"
    steps = (
        "0:(0,0,X_PLUS),(1,0,Y_MINUS),\n1:(0,0,X_PLUS),(1,0,X_PLUS),\n2:(1,0,X_PLUS),(2,0,X_PLUS)"
    )
    assert verify(WALLED, log + steps, "--legal-only") == (
        "legal - 2 moves; makespan 2, sum of costs 4\n"
    )
    assert verify(WALLED, log).startswith("malformed")
    assert verify(WALLED, "solution\n" + steps).startswith("optimal")


def test_cells_that_count_from_one_get_a_hint(verify):
    assert "count from 0" in verify(WALLED, "2\n1 2 1 3\n1 1 1 2\n")
    assert "count from 0" not in verify(WALLED, "2\n0 0 0 1\n0 1 0 2\n")


def test_a_page_is_written_for_a_rejected_plan(verify, tmp_path):
    page = tmp_path / "plan.html"
    assert verify(WALLED, "2\n0 0 1 0\n1 0 1 1\n", "-o", page).startswith("illegal")
    data = json.loads(page.read_text().split('type="application/json">')[1].split("</script>")[0])
    assert data["steps"] == [{"legs": [0, 0, 3]}]
    assert (data["verdict"]["step"], data["verdict"]["at"]) == (2, 4)
    assert set(data["verdict"]["cells"]) == {3, 4}
