"""What a user sees and types at a terminal, through a pseudo-terminal."""

import contextlib
import os
import pty
import random
import re
import select
import shutil
import subprocess
import termios
import time

import pytest

from support import SAMPLE, TOYSHIFT, lacking, output


class Terminal:
    def __init__(self, ours, child):
        self.ours, self.child, self.shown = ours, child, ""

    def type(self, text):
        os.write(self.ours, text.encode())

    def wait_for(self, pattern):
        deadline = time.monotonic() + 30
        while not (found := re.search(pattern, self.shown)):
            assert time.monotonic() < deadline, self.shown[-1000:]
            assert select.select([self.ours], [], [], 30)[0], self.shown
            self.shown += os.read(self.ours, 4096).decode().replace("\r\n", "\n")
        return found

    def type_slowly(self, text):
        """A line at a time, with pauses that no paste has. The command must wait for them all."""
        for line in text.splitlines(keepends=True):
            with pytest.raises(subprocess.TimeoutExpired):
                self.child.wait(0.1)
            self.type(line)


@contextlib.contextmanager
def terminal(*command, size=(24, 80)):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size)
    modes = termios.tcgetattr(theirs)
    modes[3] &= ~termios.ECHO
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    environment = {**os.environ, "NO_COLOR": "1", "TERM": "dumb"}
    with subprocess.Popen(list(map(str, command)), **streams, env=environment) as child:
        try:
            yield Terminal(ours, child)
        finally:
            child.kill()
            os.close(ours)
            os.close(theirs)


@contextlib.contextmanager
def prompted(*arguments):
    with terminal(TOYSHIFT, *arguments) as t:
        assert len(t.wait_for(r"toyshift: type .*\n")[0]) <= 80
        yield t


# ---- Typing a puzzle ----


@pytest.mark.parametrize(
    ("options", "text", "answer"),
    [
        ([], SAMPLE.read_text(), 4),
        ([], "2 3\n100\n000\n000\n001\n", 3),
        ([], "10\n00\n00\n01\n\n01\n00\n00\n01\n", 1),
        ([], "100 000\n000 000\n000 001\n\n", 4),
        ([], "10\n00\n00\n01\n\x04", 2),
        (["--symbols", "toy=o,empty=-"], "o--\n\n--o\n", 2),
    ],
    ids=["sample", "size", "tall", "side by side", "no gap", "symbols"],
)
def test_the_answer_comes_when_the_target_is_complete(options, text, answer):
    with prompted(*options) as t:
        t.type_slowly(text)
        assert t.wait_for(r"\n(.*)\n")[1] == str(answer)
        assert t.child.wait(30) == 0


def test_a_paste_is_read_whole():
    """Its first two rows alone would be a puzzle."""
    with prompted() as t:
        t.type(SAMPLE.read_text().replace("\n", "\n\n"))
        assert t.wait_for(r"\n(.*)\n")[1] == "4"


@pytest.mark.parametrize("text", ["10\n00\n\n00\n0x\n\n", "10\n00\n\n000\n001\n\n"])
def test_a_slip_is_reported_without_ctrl_d(text):
    with prompted() as t:
        t.type(text)
        t.wait_for(r"toyshift: <stdin>:\d")
        assert t.child.wait(30) == 2


def test_a_batch_goes_on():
    with prompted("--batch") as t:
        t.type("10\n\n01\n\n")
        t.wait_for("\n1\n")
        t.type("100\n\n001\n\n")
        t.wait_for("\n2\n")


def test_a_file_needs_no_prompt():
    with terminal(TOYSHIFT, SAMPLE) as t:
        assert t.wait_for(r"(?s).*4\n")[0] == "4\n"


# ---- Drawing and progress ----


@pytest.mark.parametrize(("columns", "in_a_row"), [(30, 1), (34, 2), (80, 4)])
def test_steps_lie_side_by_side(columns, in_a_row):
    with terminal(TOYSHIFT, "--show", SAMPLE, size=(24, columns)) as t:
        assert t.wait_for(r"step 1.*\n")[0].count("step") == in_a_row


def test_the_judge_shows_its_progress():
    with terminal(TOYSHIFT, "judge", "--", "sh", "-c", f"sleep 0.1; {TOYSHIFT}") as t:
        t.wait_for(r"\rtoyshift: case \d+ of 369")


@pytest.mark.release_build
@pytest.mark.parametrize(
    ("options", "advice"), [([], "; --time-limit stops early"), (["--time-limit", 1000], "")]
)
def test_a_slow_exact_run_shows_its_bounds(tmp_path, options, advice):
    output("generate", "--family=haul", "--size=384", "--rubble=10", "-o", tmp_path / "haul.txt")
    with terminal(TOYSHIFT, "--minimize=time", *options, tmp_path / "haul.txt") as t:
        line = t.wait_for(r"\rtoyshift: [^\r]*: (\d+) to (\d+) rounds([^\r]*)\r")
        assert 0 < int(line[1]) < int(line[2])
        assert line[3] == advice


# ---- Help ----


def flags_in(text):
    return set(re.findall(r"^  (-\S+)", text, re.MULTILINE))


COMMANDS = ["solve", "verify", "generate", "judge"]


def test_the_short_help_fits_a_screen():
    short = output("-h")
    assert short == output("help")
    assert len(short.splitlines()) < 24
    assert "toyshift judge " in short
    assert set(re.findall(r" (--?[a-z]+)", short)) <= flags_in(output("--help"))


def test_each_command_has_its_own_help():
    helps = {command: output("help", command) for command in COMMANDS}
    for command, text in helps.items():
        assert text == output(command, "--help") == output(command, "-h")
    assert set().union(*map(flags_in, helps.values())) == flags_in(output("--help"))
    assert "CPU seconds" in helps["judge"] and "--deadline" not in helps["judge"]
    assert "CPU seconds" not in helps["solve"] and "--time-limit" in helps["solve"]
    everything = output("-h") + output("--help") + "".join(helps.values())
    assert max(map(len, everything.splitlines())) <= 80


def test_a_file_may_be_named_like_a_mistyped_command(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "verfy")
    assert output("verfy", cwd=tmp_path) == "4\n"
    assert output("verfy", "--spare", SAMPLE, cwd=tmp_path) == "4\n4\n"


@pytest.mark.parametrize("name", ["help", "judge"])
def test_a_file_with_the_name_of_a_command_needs_its_folder(tmp_path, name):
    shutil.copy(SAMPLE, tmp_path / name)
    assert output(f"./{name}", cwd=tmp_path) == "4\n"
    assert output("help", "judge", cwd=tmp_path) == output("judge", "-h", cwd=tmp_path)


def test_a_folder_does_not_hide_a_command(tmp_path):
    (tmp_path / "help").mkdir()
    assert output("help", cwd=tmp_path) == output("-h")


# ---- Completions ----


def complete_in_bash(script, line):
    words = re.split(r" |(=)", line)
    words = [word for word in words if word is not None]
    call = 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _toyshift "$1" "${@: -1}" "${@: -2:1}"'
    command = f'. {script}; {call}; printf "%s\\n" "${{COMPREPLY[@]}}"'
    return subprocess.check_output(
        ["bash", "-c", command, "-", *words], cwd=script.parent, text=True
    )


def complete_in_fish(script, line):
    command = ["fish", "--no-config", "-c", f"source {script}; complete -C '{line}'"]
    found = subprocess.check_output(command, cwd=script.parent, text=True)
    return re.sub(r"\t.*", "", found)


def complete_in_zsh(script, line):
    """Its completion only runs in the line editor. Ctrl-T prints the line."""
    with terminal("zsh", "-f") as t:
        t.type(
            f"cd {script.parent}; fpath=($PWD $fpath); autoload compinit; compinit -u -D; "
            'show() { print "<$BUFFER>" }; zle -N show; bindkey "^T" show; echo ready$?\n'
        )
        t.wait_for(r"(?s)ready0.*[%#] ")
        t.type(f"{line}\t\x14")
        return t.wait_for(r"<toyshift.* (\S+) ?>")[1]


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_zsh, complete_in_fish])
@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("toyshift ju", "judge"),
        ("toyshift help gen", "generate"),
        ("toyshift --sho", "--show"),
        ("toyshift --life", "--lifetime"),
        ("toyshift --plan tw", "tweezers"),
        ("toyshift --format=sv", "svg"),
        ("toyshift judge --m", "--memory-limit"),
        ("toyshift generate --family sn", "snake"),
    ],
)
def test_completions(tmp_path, complete, line, word):
    shell = complete.__name__.rpartition("_")[2]
    if not shutil.which(shell):
        lacking(f"there is no {shell}")
    output("--completions", shell, "-o", tmp_path / "_toyshift")
    (found,) = complete(tmp_path / "_toyshift", line).split()
    assert found.rstrip("=").rpartition("=")[2] == word


def test_drawn_heights_start_from_0_and_still_prove_the_answer():
    """Spare toys end on the highest ? cells, whatever number the lowest height had."""
    rng = random.Random(1)
    for _ in range(40):
        start = "".join(rng.sample("1110000", 7))
        target = "".join(rng.sample("1????00", 7))
        shown = output("--show", "--certificate", text=f"{start}\n\n{target}").splitlines()
        heights = list(map(int, shown[3].split()[-7:]))
        on = {mark: [h for h, c in zip(heights, target, strict=True) if c == mark] for mark in "1?"}
        first = sum(h for h, c in zip(heights, start, strict=True) if c == "1")
        last = sum(on["1"]) + sum(sorted(on["?"])[-2:])
        assert min(heights) == 0
        assert f"at least {first} - {last} = {shown[0]} move" in shown[7]
