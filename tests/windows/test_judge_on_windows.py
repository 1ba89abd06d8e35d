"""The judge's folders, compilers and shell lines on Windows. Wine has no compiler, so a stand-in
copies a program that was built beforehand."""

import os
import shutil
import subprocess

import pytest
from judging import PROGRAMS, compile_program, judge, verdict

from support import SAMPLE, refusal

MINGW = ["x86_64-w64-mingw32-gcc", "-w"]
STAND_IN = r"""#include <string.h>
#include <windows.h>
int main(int argc, char **argv) {
    while (strcmp(*argv, "-o") != 0)
        argv++;
    return !CopyFileA(argv[-1], argv[1], FALSE);
}"""


@pytest.fixture(scope="module")
def contestant(tmp_path_factory):
    return compile_program(MINGW, PROGRAMS / "contestant.c", tmp_path_factory.mktemp("program"))


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "my cases").mkdir()
    shutil.copy(SAMPLE, tmp_path / "my cases/1.in")
    (tmp_path / "my cases/1.out").write_bytes(b"4\r\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_files_and_cases(contestant, home):
    options = ["--cases", "my cases"]
    said = judge(contestant, "uses-move-files", options=[*options, "--files", "move"])[1]
    assert said.startswith("accepted - 1/1\n") and "itself" not in said
    assert os.listdir(home) == ["my cases"]
    assert "judge with --files move\n" in judge(contestant, "uses-move-files", options=options)[1]


def test_a_missing_compiler(home):
    (home / "a.pas").write_text("")
    assert "there is no Pascal compiler on the path" in refusal("judge", "a.pas")


def test_a_source_and_the_line_that_runs_it_again(home, tmp_path_factory, monkeypatch):
    tools = tmp_path_factory.mktemp("tools")
    (tools / "gcc.c").write_text(STAND_IN)
    compile_program(MINGW, tools / "gcc.c", tools).rename(tools / "gcc.exe")
    monkeypatch.setenv("WINEPATH", f"Z:{tools}".replace("/", "\\"))
    wrong = '#include <stdio.h>\nint main() { fputs("7", fopen("move.out", "w")); return 0; }'
    (tools / "wrong.c").write_text(wrong)
    compile_program(MINGW, tools / "wrong.c", tools).rename(home / "my toys.c")
    said = verdict("--files", "move", "--cases", "my cases", "my toys.c")[1]
    assert "1.in  wrong-answer - it printed 7," in said
    (tools / "again.bat").write_text(f"@echo off\n{said.splitlines()[-1]}\n")
    again = subprocess.run(["wine", "cmd", "/c", "again.bat"], cwd=tools, capture_output=True)
    assert again.stdout.strip() == b"7"
    assert sorted(os.listdir(home)) == ["my cases", "my toys.c"]
