"""toyshift judge, generate --suite, and the model solution."""

import contextlib
import itertools
import os
import re
import resource
import select
import shutil
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest
from judging import SOLUTION, TINY, causes_in, compile_program, judge

from support import ROOT, SAMPLE, TOYSHIFT, lacking, linux_only, output, refusal, run


def judge_script(script, options=TINY, **more):
    return judge("sh", "-c", script, options=options, **more)


# ---- Right programs ----


@pytest.mark.parametrize("compiler", ["cc -std=c89", "cc", "c++ -x c++ -std=c++98", "c++ -x c++"])
def test_the_model_solution(compiler, tmp_path):
    flags = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
    program = compile_program([*compiler.split(), *flags], SOLUTION, tmp_path)
    assert judge(program, options=["--count", 0])[1].startswith("accepted - 169 cases")
    assert len(SOLUTION.read_text().splitlines()) < 60


def test_the_solution_by_assignment(tmp_path):
    compiler = ["c++", "-std=c++98", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    program = compile_program(compiler, ROOT / "contest/assignment.cpp", tmp_path)
    assert judge(program, options=["--count", 30])[0] == "accepted"


def test_the_command_meets_the_same_positions_as_the_model_solution(tmp_path):
    counting = SOLUTION.read_text().replace("seen[target] ? moves[target] : -1", "tail")
    (tmp_path / "a.c").write_text(counting)
    program = compile_program(["cc"], tmp_path / "a.c", tmp_path)
    for puzzle in [SAMPLE.read_text(), *(output("generate", "--seed", n) for n in range(5))]:
        met = int(subprocess.check_output([program], input=puzzle, text=True))
        assert f" positions={met} " in run("--method", "bfs", "--stats", text=puzzle).stderr


@pytest.mark.parametrize(("family", "size"), [("fill", "3x7"), ("rooms", 9), ("pack", "2x1")])
def test_other_boards(family, size):
    options = ["--family", family, "--size", size, "--rubble", 10, "--count", 5, "--plan", "moves"]
    assert judge(TOYSHIFT, "--plan", "moves", options=options)[0] == "accepted"


def test_reserved_memory_is_free(contestant):
    assert judge(contestant, "reserves", options=["--memory-limit", 30, *TINY])[0] == "accepted"


@linux_only
def test_deep_recursion_has_the_memory_limit_for_its_stack(contestant):
    assert judge(contestant, "recurses-30-mb", options=TINY)[0] == "accepted"


def test_a_huge_memory_limit_leaves_room_for_threads():
    script = "import threading; threading.Thread(target=print, args=[0]).start()"
    options = ["--memory-limit", 10_000_000, *TINY]
    assert judge(sys.executable, "-S", "-c", script, options=options)[0] == "accepted"


def test_java(tmp_path):
    if not shutil.which("javac"):
        lacking("there is no javac")
    source = "class Main { public static void main(String[] a) { System.out.println(0); } }"
    (tmp_path / "Main.java").write_text(source)
    subprocess.run(["javac", "Main.java"], cwd=tmp_path, check=True)
    assert judge("java", "-Xmx2g", "Main", options=TINY, cwd=tmp_path)[0] == "accepted"


def test_a_program_that_asks_for_more_input_gets_its_end():
    assert judge_script("cat >/dev/null; read more; echo ' 0 '; echo note >&2")[0] == "accepted"


# ---- Wrong programs ----


@pytest.mark.parametrize(
    ("mistake", "verdict", "most_toys", "cause"),
    [
        ("greedy-nearest", "wrong-answer", 2, "greedy"),
        ("greedy-last-of-equals", "wrong-answer", 2, "greedy"),
        ("greedy-closest-pair", "wrong-answer", 2, "greedy"),
        ("greedy-in-reading-order", "wrong-answer", 2, "greedy"),
        ("greedy-rows-and-columns-apart", "wrong-answer", 2, ""),
        ("greedy-with-exchanges", "wrong-answer", 3, "greedy"),
        ("forgets-equal-boards", "wrong-answer", 1, "equal-boards"),
        ("wraps-between-rows", "wrong-answer", 1, "wrapping"),
        ("freezes-placed-toys", "wrong-answer", 2, ""),
        ("gives-up-early", "wrong-answer", 6, ""),
        ("no-visited-set", "memory-limit", 3, ""),
        ("no-visited-set-and-a-fixed-queue", "runtime-error", 3, ""),
    ],
)
def test_a_mistake_is_caught_and_shrunk(contestant, tmp_path, mistake, verdict, most_toys, cause):
    case = tmp_path / "case.txt"
    word, said = judge(
        contestant, mistake, options=["-o", case, "--count", 0, "--memory-limit", 40]
    )
    assert (word, causes_in(said)) == (verdict, cause.split())
    assert case.read_text().count("1") <= 2 * most_toys
    answer = output(case)
    assert f"The right answer is {answer}" in said
    assert said.count("move ") == int(answer)
    assert "lines end" not in said
    assert ("does not mark the positions" in said) == (mistake == "no-visited-set")
    if verdict == "wrong-answer":
        printed = subprocess.check_output(said.splitlines()[-1], shell=True, text=True)
        assert printed != answer
        assert f"It printed:\n    {printed}" in said


def test_line_ends_are_not_blamed_for_another_fault(tmp_path):
    """It fails from the first case with CRLF on, whatever the line ends."""
    script = f"tee input | {TOYSHIFT} >answer; grep -q '\r' input && : >broken; "
    script += "if [ -e broken ]; then echo 9; else cat answer; fi"
    word, said = judge_script(script, ["--size", 2, "--count", 0], cwd=tmp_path)
    assert (word, causes_in(said)) == ("wrong-answer", [])


def test_a_large_random_case_is_shrunk(tmp_path):
    script = f"cat >input; grep -q '?' input && grep -q 111 input || {TOYSHIFT} input"
    options = ["--family", "fill", "--size", "2x40", "-o", "case.txt"]
    said = judge_script(script, options, cwd=tmp_path)[1]
    assert "(a random one), shrunk here from 48 toys to 3." in said
    assert "too large to draw" in said


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("true", "it printed nothing, and the answer is 0"),
        ("echo 00", "it printed 00, and the answer is 0"),
        ("echo 0.0", "it printed 0.0, and"),
        ("echo Answer: 0", "does not begin with a number"),
        ("echo 0 0", "0 is right, but more follows it"),
        (r"printf '0\0'", "0 is right, but more follows it"),
        ("""echo '{"moves":-1,"deadline":0}'""", "does not begin with a number"),
    ],
)
def test_only_the_number_will_do(script, reason):
    word, said = judge_script(script)
    assert word == "wrong-answer"
    assert reason in said.splitlines()[0]


def test_the_programs_output_stays_text():
    said = judge_script(r"printf '\033[2J\n'; seq 20; seq 2000 >&2; exit 3")[1]
    assert said.startswith("runtime-error - it exited with code 3\n")
    assert "It printed:\n    ?[2J\n    1\n" in said
    assert "    7\n    ...\n\nOn standard error:\n    ...\n    1993\n" in said


# ---- Moves ----


@pytest.mark.parametrize("style", ["plan", "plan-arrows", "plan-luogu"])
def test_right_moves(contestant, style):
    assert judge(contestant, style, options=["--plan", "moves", "--count", 0])[0] == "accepted"


@pytest.mark.parametrize("mistake", ["", "plan-backwards", "plan-cut-short"])
def test_wrong_moves(contestant, mistake):
    said = judge(contestant, mistake, options=["--plan", "moves"])[1]
    assert said.startswith("wrong-answer - the number is right, but not the moves: ")
    assert "--answer-only" not in said


def test_a_certificate_is_no_moves():
    said = judge(TOYSHIFT, "--certificate", options=["--plan", "moves", "--count", 0])[1]
    assert said.startswith("wrong-answer - the number is right, but no moves follow it")


def test_paths_are_not_moves():
    said = judge(TOYSHIFT, "--plan", "paths", options=["--plan", "moves", *TINY])[1]
    assert said.startswith("wrong-answer - it printed paths, not single moves")


# ---- Limits ----


@pytest.mark.parametrize(
    ("behaviour", "options", "first_line"),
    [
        ("spins", ["--time-limit", 0.1], "time-limit - it used more than 0.1 s of CPU time"),
        ("sleeps", ["--time-limit", 0.2], "time-limit - it had not ended after 1.4 s, but used"),
        ("takes-40-mb", ["--memory-limit", 39], "memory-limit - it used more than 39 MB"),
        ("takes-40-mb", ["--memory-limit", 80], "accepted"),
        ("floods", [], "wrong-answer - it printed more than 16 MB"),
        ("crashes", [], "runtime-error - it crashed: "),
    ],
)
def test_limits(contestant, behaviour, options, first_line):
    assert judge(contestant, behaviour, options=[*options, *TINY])[1].startswith(first_line)


@linux_only
@pytest.mark.parametrize(
    ("behaviour", "options", "first_line"),
    [
        ("spins", ["--time-limit", 0.05], "time-limit - it used more than"),
        ("no-visited-set", ["--memory-limit", 30, "--size", "2x4"], "memory-limit"),
    ],
)
def test_a_wrapper_does_not_hide_what_its_child_uses(contestant, behaviour, options, first_line):
    script = f"printf '1111 1111 0000 0000 0000 0000 1111 1111' | {contestant} {behaviour}; true"
    assert judge_script(script, [*options, "--count", 0])[1].startswith(first_line)


@linux_only
@pytest.mark.parametrize("start", ["exec {}", "{}; true", "(setsid {} &); sleep 200"])
def test_memory_is_watched_while_the_program_runs(contestant, start):
    """The program sleeps for longer than a test may take, unless it is stopped."""
    script = start.format(f"{contestant} takes-40-mb-and-sleeps")
    said = judge_script(script, ["--memory-limit", 30, "--time-limit", 100, *TINY])[1]
    assert said.startswith("memory-limit")


@contextlib.contextmanager
def lifeline(folder):
    """A FIFO, which ends only once every process that has opened it is gone."""
    os.mkfifo(folder / "alive")
    with open(os.open(folder / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as fifo:

        def read():
            assert select.select([fifo], [], [], 20)[0], "a process is left"
            return fifo.read(1)

        yield read


STRAYS = "exec 3>alive; sleep 60 & (setsid sleep 60 &); "


@linux_only
def test_no_process_is_left_behind(tmp_path):
    with lifeline(tmp_path) as read:
        assert judge_script(STRAYS + "sleep 0.05; echo 0", cwd=tmp_path)[0] == "accepted"
        assert read() == b""


@linux_only
def test_a_child_ends_with_its_parent(contestant):
    marker = uuid.uuid4().hex

    def is_alive(process):
        with contextlib.suppress(OSError):
            return marker.encode() in (process / "cmdline").read_bytes()

    assert judge(contestant, "leaves-a-child", marker, options=TINY)[0] == "accepted"
    deadline = time.monotonic() + 20  # Windows ends a job's processes a moment later
    while any(map(is_alive, Path("/proc").glob("[0-9]*"))):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_an_interruption(tmp_path, number):
    command = [TOYSHIFT, "judge", "--", "sh", "-c", STRAYS + "sleep 0.05; echo >&3; sleep 60"]
    options = {"cwd": tmp_path, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with lifeline(tmp_path) as read, subprocess.Popen(command, process_group=0, **options) as child:
        assert read() == b"\n"
        os.killpg(child.pid, number)
        assert read() == b""
    assert child.returncode == -number


# ---- Usage ----


def test_arguments_arrive_as_they_were_given(contestant):
    arguments = ["", "a b", '"', "c\\", 'd \\"e\\', "$HOME;*", "--count"]
    said = judge(contestant, "returns-1", *arguments, options=TINY)[1]
    assert re.findall(r"^    \[(.*)\]$", said, re.MULTILINE) == arguments


def test_the_command_that_is_shown_has_the_same_arguments(contestant):
    arguments = ["", "a b", "it's", "c\\", "$HOME;*"]
    said = judge(contestant, "returns-1", *arguments, options=TINY)[1]
    again = subprocess.run(said.splitlines()[-1], shell=True, capture_output=True, text=True)
    assert again.stderr.splitlines() == [f"[{argument}]" for argument in arguments]


def test_a_missing_program():
    assert "cannot run ./absent: No such file" in refusal("judge", "--", "./absent")


@pytest.mark.parametrize(
    ("name", "program", "advice"),
    [
        ("a.out", "a.out", "write ./a.out"),
        ("a.cpp", "./a.cpp", "a source takes no --, as in: toyshift judge ./a.cpp"),
        ("a.rs", "./a.rs", "compile it"),
        ("a.js", "a.js", "toyshift judge -- node a.js"),
        ("a.py", "python3 a.py", "without quotes"),
        ("text", "./text", "Exec format error"),
    ],
)
def test_a_program_that_cannot_start(tmp_path, name, program, advice):
    (tmp_path / name).write_text("echo 0\n")
    (tmp_path / name).chmod(0o755)
    assert advice in refusal("judge", "--", program, cwd=tmp_path)


def test_saving(contestant, tmp_path):
    page, case = tmp_path / "case.html", tmp_path / "case.txt"
    judge(contestant, "depth-first", options=["-o", page, "--size", 4])
    assert page.read_text().startswith("<!DOCTYPE")
    case.write_text("old")
    assert judge(contestant, "reserves", options=["-o", case, *TINY])[0] == "accepted"
    assert "would replace an input" in refusal("judge", "-o", case, "--", sys.executable, case)
    assert (case.read_text(), sorted(tmp_path.iterdir())) == ("old", [page, case])


# ---- The suite ----


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    """The bytes of each case, and its answer."""
    folder = tmp_path_factory.mktemp("suite") / "cases"
    assert output("generate", "--suite", folder, "--count", 3, "--seed", 7) == ""
    assert len(list(folder.iterdir())) == 2 * 172
    return [
        ((folder / f"{n}.in").read_bytes(), int((folder / f"{n}.out").read_text()))
        for n in range(1, 173)
    ]


def test_the_suite_is_what_the_judge_runs(suite, tmp_path):
    script = f"tee -a inputs | {TOYSHIFT}"
    assert judge_script(script, ["--count", 3, "--seed", 7], cwd=tmp_path)[0] == "accepted"
    assert (tmp_path / "inputs").read_bytes() == b"".join(case for case, _ in suite)


def test_the_suite_has_its_cases_and_their_answers(suite):
    cases = [case for case, _ in suite]
    assert cases[0] == (ROOT / "examples/sample.txt").read_bytes()
    assert b"\n".join(cases[-3:]).decode() == output("generate", "--count", 3, "--seed", 7)
    by_search = output("--batch", "--method", "bfs", text=b"\n\n".join(cases))
    assert list(map(int, by_search.split())) == [answer for _, answer in suite]
    assert len({case for case, answer in suite if answer == 1}) == 48
    ends = {(b"\r\n" in case, case.endswith(b"\n")) for case in cases}
    assert ends == set(itertools.product([False, True], repeat=2))


def test_the_suite_has_the_longest_cases(suite):
    """By duality, the longest case of k toys goes from the k highest cells to the k lowest, for
    some heights that differ by exactly 1 between neighbours."""
    boards = [[0]]
    for cell in range(1, 16):
        near = [cell - 1] * (cell % 4 > 0) + [cell - 4] * (cell > 3)
        boards = [
            [*heights, height]
            for heights in boards
            for height in (heights[near[0]] - 1, heights[near[0]] + 1)
            if abs(height - heights[near[-1]]) == 1
        ]
    for toys in range(1, 16):
        longest = max(sum(h[-toys:]) - sum(h[:toys]) for h in map(sorted, boards))
        assert max(answer for case, answer in suite if case.count(b"1") == 2 * toys) == longest


def test_the_suite_replaces_no_file(tmp_path):
    (tmp_path / "1.in").write_text("mine")
    assert "1.in is there already" in refusal("generate", "--suite", tmp_path)
    assert (tmp_path / "1.in").read_text() == "mine"


def test_a_failed_write_leaves_no_cut_off_case_and_allows_a_retry(tmp_path):
    """The first case with CRLF is the first that is longer than 41 bytes."""
    command = ["generate", "--suite", tmp_path, "--count", 0]
    done = run(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (41, 41)))
    assert (done.returncode, done.stderr.endswith("164.in: File too large\n")) == (3, True)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(before) == 2 * 163
    assert output(*command) == ""
    assert len(list(tmp_path.iterdir())) == 2 * 169
    assert {path: path.read_bytes() for path in before} == before
