"""The judge names a known mistake, for the programs that have it and for no others."""

import pytest
from judging import causes_in, judge, run_again

from support import ROOT, SAMPLE, TOYSHIFT


@pytest.fixture
def judged(request, tmp_path):
    """Judges "PROGRAM MISTAKE...", and gives the output."""

    def judge_command(command, *options):
        name, *mistakes = command.split()
        program = request.getfixturevalue(name)
        word, said = judge(program, *mistakes, options=["--count", 0, *options], cwd=tmp_path)
        assert word != "accepted"
        return said

    return judge_command


KNOWN = {
    "files": ["contestant uses-move-files", "student reads-a-file", "student writes-a-file"],
    "line-ends": [
        "contestant counts-bytes",
        "contestant needs-newline",
        "student joins-whole-lines",
        "student skips-two-after-a-row",
    ],
    "extra-text": ["contestant prints-the-boards-first", "contestant plan", "student talks"],
    "exit-code": ["contestant returns-1", "student returns-the-answer"],
    "equal-boards": ["contestant forgets-equal-boards", "student checks-only-new-boards"],
    "off-by-one": ["contestant forgets-the-last-move", "student starts-at-1"],
    "counts-cells": ["contestant counts-misplaced-toys", "student counts-differences"],
    "wrapping": ["contestant wraps-between-rows", "student no-right-edge"],
    "diagonals": ["contestant moves-diagonally", "student eight-directions"],
    "greedy": ["contestant greedy-with-exchanges", "student fetches-nearest"],
}


@pytest.mark.parametrize(
    ("cause", "command"), [(cause, command) for cause in KNOWN for command in KNOWN[cause]]
)
def test_a_known_mistake_is_named(judged, cause, command):
    said = judged(command)
    assert causes_in(said) == [cause]
    assert ("--plan moves" in said) == (command == "contestant plan")


def test_the_docs_list_the_same_causes():
    text = (ROOT / "docs/contest.md").read_text().partition("| Cause |")[2].partition("\n\n")[0]
    assert [row.split("`")[1] for row in text.splitlines()[2:]] == list(KNOWN)


@pytest.mark.parametrize(
    "command",
    [
        "student torus",
        "student jumps",
        "student fetches-nearest reuses-toys",
        "student detours-with-many-toys",
        "student one-more-with-two-toys",
        "student fails-on-a-full-board",
        "student prints-a-fraction",
        "student talks starts-at-1",
        "student returns-the-answer eight-directions",
        "student starts-at-1 no-right-edge",
        "student checks-only-new-boards fetches-nearest reuses-toys talks",
        "contestant misses-the-last-edge",
        "contestant depth-first",
        "contestant crashes",
    ],
)
def test_other_mistakes_get_no_cause(judged, command):
    assert causes_in(judged(command)) == []


@pytest.mark.parametrize(
    "script",
    [
        "echo 'No module named x' >&2; exit 1",  # before it could read
        "cat /dev/stdin | wc -l >&2; cat /dev/stdin | cksum",  # which leaves the offset at 0
        "cat >/dev/null; echo 4",
        'test -e failed || { : >failed; read row; echo 6; exit; }; exec "$0"',  # only once
    ],
)
def test_look_alikes_get_no_cause(contestant, script, tmp_path):
    word, said = judge("sh", "-c", script, contestant, cwd=tmp_path)
    assert (word != "accepted", causes_in(said)) == (True, [])


@pytest.mark.parametrize(("size", "causes"), [("3x5", ["counts-cells"]), ("2x5", []), ("1x2", [])])
def test_a_board_must_have_room_to_tell_a_cause(size, causes):
    count = "NF == 0 { after = 1 } after { t = t $0 } !after { s = s $0 } END { "
    count += "for (i = 1; i <= length(s); i++) n += substr(s, i, 1) != substr(t, i, 1); print n }"
    said = judge("awk", count, options=["--size", size, "--count", 0])[1]
    assert (said.startswith("wrong-answer"), causes_in(said)) == (True, causes)


@pytest.mark.parametrize(("size", "causes"), [("10x10", ["greedy"]), ("6x17", [])])
def test_toys_are_paired_on_up_to_100_cells(size, causes):
    in_reading_order = """
        function apart(a, b) { return a > b ? a - b : b - a }
        NF == 0 { target = 1; row = k = 0; next }
        { row++; for (c = 1; c <= length($0); c++) if (substr($0, c, 1) == 1) {
            k++
            if (target) moves += apart(rows[k], row) + apart(cols[k], c)
            else { rows[k] = row; cols[k] = c } } }
        END { print moves + 0 }"""
    word, said = judge("awk", in_reading_order, options=["--size", size, "--count", 0])
    assert (word, causes_in(said)) == ("wrong-answer", causes)


def test_the_files_are_named(judged):
    said = judged("contestant uses-move-files")
    assert "it reads move.in and writes move.out." in said
    assert "judge with --files move\n" in said
    said = judged("student reads-a-file fetches-nearest")
    assert "it reads toys.txt and writes standard output." in said
    assert "--files" not in said


def test_a_program_that_reads_nothing():
    said = judge("echo", 4)[1]
    assert "cause: files - it never reads standard input" in said


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("contestant right", "it reads standard input and writes standard output."),
        ("student reads-a-file writes-a-file", "it reads toys.txt and writes answer.txt."),
        ("contestant reserves", "it never writes move.out."),
    ],
)
def test_other_files_than_the_contests(judged, command, advice):
    assert f"cause: files - {advice}" in judged(command, "--files", "move")


# ---- The case that is shown ----


@pytest.mark.parametrize(
    "command", ["student starts-at-1", "contestant returns-1", "student prints-a-fraction"]
)
def test_a_failed_sample_is_shown_whole(judged, tmp_path, command):
    said = judged(command, "-o", "case.txt")
    assert "It first failed on case 1 of 169 (the sample).\n" in said
    assert (tmp_path / "case.txt").read_text() == SAMPLE.read_text()


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (f"echo $(($({TOYSHIFT}) + 1))", "it printed 2, and the answer is 1"),
        (f"{TOYSHIFT} >/dev/null", "it printed nothing, and the answer is 1"),
    ],
)
def test_shrinking_does_not_make_the_boards_equal(script, reason):
    said = judge("sh", "-c", script, options=["--size", "2x3", "--count", 0])[1]
    assert said.startswith(f"wrong-answer - {reason}\n")
    assert "shrunk here from" in said


def test_shrinking_keeps_an_answer_too_high():
    """It is too high with several toys, and has another mistake with one."""
    script = f'case=$(cat); n=$(echo "$case" | {TOYSHIFT}); '
    script += 'if [ "$(echo "$case" | tr -cd 1)" = 11 ]; then echo -1; else echo $((n + 2)); fi'
    said = judge("sh", "-c", script, options=["--size", "2x3", "--count", 0])[1]
    assert "toys to 2.\n" in said
    assert "it printed -1" not in said


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [("counts-bytes", r"lines end in \r\n"), ("needs-newline", "the last line has no newline")],
)
def test_the_line_ends_are_kept(judged, tmp_path, mistake, advice):
    said = judged(f"contestant {mistake}")
    assert f"cause: line-ends - it fails only when {advice}" in said
    printed = run_again(said, tmp_path).stdout.strip()
    assert said.startswith(f"wrong-answer - it printed {printed}, and the answer is")
