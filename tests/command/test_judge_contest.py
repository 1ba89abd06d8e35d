"""Judging as a contest does: from a source file, through files, and on a teacher's cases."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest
from judging import SOLUTION, TINY, causes_in, judge, run_again, verdict

from support import ROOT, SAMPLE, TOYSHIFT, lacking, outside_data, refusal

GREEDY = ROOT / "contest/greedy.c"
TRAP = "0101\n0000\n0000\n0000\n\n0010\n0100\n0000\n0000\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The user's folder, as the current one. The judge must leave no temporary files."""
    for name in ("home", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "home")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setenv("PATH", f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}")
    yield tmp_path / "home"
    assert os.listdir(tmp_path / "temporary") == []


@pytest.fixture
def one_case(tmp_path):
    (tmp_path / "one").mkdir()
    shutil.copy(SAMPLE, tmp_path / "one/1.in")
    return ["--cases", tmp_path / "one"]


# ---- Sources ----

# Each prints NUMBER, and is wrong unless it is built for an online judge.
SOURCES = {
    "a.c": (
        "cc",
        """#include <math.h>
        #include <stdio.h>
        int main(int new, char **argv) {
        #if defined ONLINE_JUDGE && defined __OPTIMIZE__
            printf("%d", (int)log(new) + NUMBER);
        #endif
        }""",
    ),
    "my toys.CPP": (
        "c++",
        """#include <cstdio>
        #ifdef ONLINE_JUDGE
        int main() { std::printf("%d", *new int(NUMBER)); }
        #endif""",
    ),
    "a.py": ("python3", "open('log', 'w'); print(NUMBER)"),
    "a.pas": ("fpc", "begin {$ifdef ONLINE_JUDGE} writeln(NUMBER) {$endif} end."),
    "any-name.java": (
        "javac",
        """package contest.toys; // public class Comment {
        class Helper { char c = '{'; String s = "\\"{"; public static void main(String[] a) {} }
        /* class Other { */ public final class Toys {
            public static class Inner {}
            public static void main(String[] a) {
                if (System.getProperty("ONLINE_JUDGE") != null) System.out.println(NUMBER);
            }
        }""",
    ),
}


def write_source(home, name, number):
    tool, text = SOURCES[name]
    if not shutil.which(tool):
        (pytest.skip if tool == "fpc" else lacking)(f"there is no {tool}")
    (home / name).write_text(text.replace("NUMBER", number))


@pytest.mark.parametrize("name", SOURCES)
def test_a_source_is_built_and_leaves_nothing(home, one_case, name):
    write_source(home, name, "4")
    assert verdict(*one_case, name)[1].startswith("accepted - 1/1\n")
    assert os.listdir(home) == [name]


@pytest.mark.parametrize("name", SOURCES)
def test_the_line_that_runs_a_source_again(home, name):
    write_source(home, name, "7")
    said = verdict(name, *TINY)[1]
    assert said.startswith("wrong-answer - it printed 7, and the answer is 0\n")
    assert run_again(said, home).stdout.split()[-1] == "7"
    assert os.listdir(home) == [name]


@pytest.mark.parametrize("name", SOURCES)
def test_a_source_that_does_not_build(home, name):
    write_source(home, name, "4 +* /")
    (home / "case.txt").write_text("old")
    word, said = verdict("-o", "case.txt", name)
    assert word == "compile-error"
    assert re.search(r'\n    .*(a\.c:|my toys\.cpp:|a\.py", line |a\.pas\(|Toys\.java:)\d', said)
    assert (home / "case.txt").read_text() == "old"


def test_the_model_solution_from_its_source(home):
    assert verdict(SOLUTION)[1].startswith("accepted - 369 cases")


def test_a_missing_compiler(home, monkeypatch):
    (home / "a.cc").write_text("")
    monkeypatch.setenv("PATH", str(home))
    assert "no C++ compiler on the path; the judge looks for: c++ g++" in refusal("judge", "a.cc")


def test_another_compiler_will_do(home, one_case, monkeypatch):
    (home / "clang").write_text(f'#!/bin/sh\nPATH="{os.environ["PATH"]}" exec cc "$@"\n')
    (home / "clang").chmod(0o755)
    shutil.copy(SOLUTION, home / "-o.c")
    monkeypatch.setenv("PATH", str(home))
    assert verdict(*one_case, "./-o.c")[0] == "accepted"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.c"], "absent.c: No such file"),
        ([SOLUTION, GREEDY], "greedy.c' is one too many"),
        (["--files", "move.in", SOLUTION], "such as move for move.in"),
        (["--files", "../move", SOLUTION], "takes a bare name"),
        (["--cases", "absent", "--", "true"], "absent: No such file"),
        (["--cases", ".", "--", "true"], ". has no cases"),
        (["--cases", ".", "--count", 3, SOLUTION], "--cases does not go with --count"),
    ],
)
def test_bad_usage(home, arguments, message):
    assert message in refusal("judge", *arguments)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interruption_leaves_no_files(home, number):
    script = f"mkdir -p a/b; : >{home}/started; sleep 60"
    command = [TOYSHIFT, "judge", "--files", "move", "--", "sh", "-c", script]

    def wait_until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    def allow_interruption():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, process_group=0, preexec_fn=allow_interruption) as child:
        wait_until((home / "started").exists)
        os.killpg(child.pid, number)
    wait_until(lambda: not os.listdir(os.environ["TMPDIR"]))


def test_clearing_up_follows_no_link(home):
    (home / "mine.txt").write_text("mine")
    script = f"ln -s {home} link; echo 0 >move.out"
    assert judge("sh", "-c", script, options=["--files", "move", *TINY])[0] == "accepted"
    assert os.listdir(home) == ["mine.txt"]


# ---- Files ----


def with_files(source, guard=""):
    opening = 'freopen("move.in", "r", stdin); freopen("move.out", "w", stdout);'
    if guard:
        opening = f"\n{guard}\n{opening}\n#endif\n"
    return source.read_text().replace("int main(void) {", "int main(void) {" + opening)


def test_a_source_that_uses_files(home):
    mine = {"move.in": "mine", "move.out": "mine too", "move.c": with_files(SOLUTION)}
    for name, text in mine.items():
        (home / name).write_text(text)
    assert verdict("--files", "move", "--count", 0, "move.c")[0] == "accepted"
    assert "judge with --files move\n" in verdict("move.c")[1]
    assert {path.name: path.read_text() for path in home.iterdir()} == mine


def test_a_source_for_both_kinds_of_contest(home, one_case):
    (home / "move.c").write_text(with_files(SOLUTION, "#ifndef ONLINE_JUDGE"))
    assert verdict(*one_case, "move.c")[0] == "accepted"
    assert verdict(*one_case, "--files", "move", "move.c")[0] == "accepted"


@pytest.mark.parametrize("saving", [[], ["-o", "case.txt"]])
def test_the_line_that_runs_it_again_with_files(home, saving):
    (home / "move.c").write_text(with_files(GREEDY))
    said = verdict("--files", "move", *saving, "move.c")[1]
    assert said.startswith("wrong-answer - it printed 4, and the answer is 2\ncause: greedy")
    assert run_again(said, home).stdout == "4\n"
    assert sorted(os.listdir(home)) == [*saving[1:], "move.c"]


def test_a_command_finds_its_script_from_the_scratch_folder(home):
    (home / "a.sh").write_text("echo 7 >toys.out; echo debugging")
    said = judge("sh", "a.sh", options=["--files", "toys", *TINY])[1]
    assert said.startswith("wrong-answer - it printed 7,")
    assert run_again(said, home).stdout == "debugging\n7\n"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("test -e {0}/ran || echo 0 >move.out; : >{0}/ran", "it did not write move.out"),
        ("mkfifo move.out", "it did not write move.out"),
        ("yes >move.out", "it printed more than 16 MB"),
    ],
)
def test_a_bad_output_file(home, script, reason):
    said = judge("sh", "-c", script.format(home), options=["--files", "move", *TINY])[1]
    assert said.startswith(f"wrong-answer - {reason}\n")


# ---- A teacher's cases ----


def write_cases(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_every_case_is_run_and_scored(home, contestant):
    sample = SAMPLE.read_text()
    write_cases(home, {"t1.in": sample, "t2.in": TRAP, "t9.IN": sample, "t10.in": TRAP})
    write_cases(home, {"t1.out": "4\r\n", "t2.ans": "2", "notes.txt": "x", "._t1.in": "x"})
    said = judge(contestant, "greedy-nearest", options=["--cases", "."])[1]
    assert re.sub(r"\d\.\d+ s", "TIME", said).splitlines()[:5] == [
        "wrong-answer - 2/4",
        "t1.in   accepted - TIME",
        "t2.in   wrong-answer - it printed 4, and the answer is 2",
        "t9.IN   accepted - TIME",
        "t10.in  wrong-answer - it printed 4, and the answer is 2",
    ]
    assert causes_in(said) == ["greedy"]
    assert "It first failed on t2.in.\n" in said
    assert run_again(said, home).stdout == "4\n"


@pytest.mark.parametrize(
    ("name", "text", "remark"),
    [
        ("1.out", "5\n", "; 1.out is itself wrong: the answer is 4, not 5"),
        ("1.ANS", "", "; 1.ANS is itself wrong: "),
        ("1.out", "4\r\n".encode("utf-16"), "\n"),
        ("11.out", "5\n", "\n"),
    ],
)
def test_a_wrong_expected_output_is_not_held_against_the_program(home, name, text, remark):
    write_cases(home, {"1.in": SAMPLE.read_text(), name: text})
    word, said = judge(TOYSHIFT, options=["--cases", home])
    assert word == "accepted"
    assert f" s{remark}" in said


def test_the_program_gets_the_files_own_bytes(home):
    text = b"1 0\r\n0 0\r\n\r\n0 0\r\n0 1"
    write_cases(home, {"1.in": text})
    assert judge("sh", "-c", "cat >got; echo 2", options=["--cases", "."])[0] == "accepted"
    assert (home / "got").read_bytes() == text


def test_line_ends_are_not_blamed_for_a_layout(home, contestant):
    write_cases(home, {"1.in": re.sub(r"\B", " ", TRAP).replace("\n", "\r\n")})
    word, said = judge(contestant, options=["--cases", "."])
    assert (word, causes_in(said)) == ("wrong-answer", [])


def test_an_impossible_case(home):
    write_cases(home, {"1.in": "110\n000\n000\n\n100\n000\n000\n", "1.out": "-1"})
    assert "itself" not in judge("echo", "-1", options=["--cases", "."])[1]
    assert "The right answer is -1\n" in judge("echo", "0", options=["--cases", "."])[1]


def test_a_bad_case_is_reported_before_any_is_run(home):
    write_cases(home, {"1.in": TRAP, "2.in": "10\n\n0z\n"})
    assert "2.in:3:" in refusal("judge", "--cases", ".", "--", "touch", "ran")
    assert not (home / "ran").exists()


def test_the_real_judges_files(contestant):
    options = ["--cases", outside_data("judge")]
    said = judge(contestant, options=options)[1]
    assert said.startswith("accepted - 10/10\n") and "itself" not in said
    assert causes_in(judge(contestant, "counts-bytes", options=options)[1]) == ["line-ends"]
