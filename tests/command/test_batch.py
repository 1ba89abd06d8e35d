"""--batch: order, threads, streaming and stopping."""

import select
import subprocess
from functools import partial

import pytest

from support import TOYSHIFT, generate, linux_only, output, peak_memory, run


@pytest.mark.parametrize(
    ("family", "size", "count", "options"),
    [
        ("contest", 4, 9000, []),
        ("fill", 40, 200, ["--plan", "tweezers", "--format", "json"]),
        ("corridor", "1x1400", 3, ["--plan", "moves"]),
    ],
)
def test_jobs_do_not_change_the_output(family, size, count, options):
    puzzles = "1\n\n0\n\n" + generate(family, size, count) + "\n0\n\n1\n"
    first, *others = (run("--batch", "--jobs", n, *options, text=puzzles) for n in (1, 2, 5))
    assert first.stderr.count("impossible") == 2
    assert f"puzzle {count + 2}: impossible" in first.stderr
    for other in others:
        assert (other.returncode, other.stdout, other.stderr) == (0, first.stdout, first.stderr)


def test_answers_are_those_of_the_puzzles_alone():
    alone = [output(text=output("generate", "--seed", seed)) for seed in range(1, 6)]
    assert output("--batch", text=generate("contest", 4, 5)) == "".join(alone)


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_another_program_can_drive_a_batch(jobs, line_end):
    command = [TOYSHIFT, "--batch", f"--jobs={jobs}"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as child:
        for gap in range(1, 6):
            puzzle = f"1{'0' * gap}\n\n{'0' * gap}1\n\n"
            child.stdin.write(puzzle.replace("\n", line_end).encode())
            assert select.select([child.stdout], [], [], 30)[0], "no answer came"
            assert child.stdout.readline() == f"{gap}\n".encode()
    assert child.returncode == 0


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("1x\n\n01\n\n10\n\n01\n", "<stdin>:20001:2: puzzle 5001: 'x' is not a cell"),
        ("10\n", "<stdin>:20001: puzzle 5001: there is no target"),
        (
            2 * ("0" * 26 + "\n\n") + 5000 * "10\n\n01\n\n",
            "puzzle 5001: the bfs method takes up to 25",
        ),
    ],
    ids=["cell", "target", "limit"],
)
def test_a_bad_puzzle_stops_the_run_after_the_earlier_answers(jobs, bad, message):
    done = run("--batch", "--jobs", jobs, "--method", "bfs", text=5000 * "10\n\n01\n\n" + bad)
    assert (done.returncode, done.stdout) == (2, 5000 * "1\n")
    assert message in done.stderr


def test_a_batch_makes_no_guesses():
    assert run("--batch", text="ABBA\nBAAB\n").returncode == 2
    assert run("--batch", text="10\n00\n00\n01\n").returncode == 2
    assert output("--batch", text="10\n\n01\n\n01\n\n10\n") == "1\n1\n"


@pytest.mark.parametrize(
    ("targets", "code", "answers"),
    [
        ("001\n", 0, "2\n1\n0\n"),
        ("001\n\n010\n\n100\n", 0, "2\n0\n2\n"),
        ("001\n\n010\n", 2, "2\n0\n"),
        (4 * "001\n\n", 2, "2\n1\n0\n"),
        ("", 2, ""),
    ],
)
def test_starts_share_one_target_or_have_one_each(tmp_path, targets, code, answers):
    (tmp_path / "t").write_text(targets)
    done = run("--batch", "--start", "-", "--target", tmp_path / "t", text="100\n\n010\n\n001\n")
    assert (done.returncode, done.stdout) == (code, answers)


@pytest.mark.release_build
def test_memory_does_not_grow_with_the_batch(tmp_path):
    peaks = []
    for count in (20_000, 200_000):
        (tmp_path / "in").write_text(generate("contest", 4, count))
        peaks.append(peak_memory("--batch", "--jobs=2", "--format=json", tmp_path / "in"))
    assert peaks[1] < 1.5 * peaks[0]


@linux_only
@pytest.mark.release_build
@pytest.mark.parametrize("count", [1, 200_000])
def test_jobs_that_memory_cannot_hold_are_done_without(count):
    resource = pytest.importorskip("resource")
    puzzles = generate("contest", 4, count)
    capped = partial(resource.setrlimit, resource.RLIMIT_AS, (300 << 20, 300 << 20))
    answers = output("--batch", "--jobs", 256, text=puzzles, preexec_fn=capped)
    assert answers == output("--batch", "--jobs", 1, text=puzzles)


@linux_only
@pytest.mark.release_build
def test_running_out_of_memory_names_the_jobs():
    resource = pytest.importorskip("resource")
    capped = partial(resource.setrlimit, resource.RLIMIT_AS, (60 << 20, 60 << 20))
    done = run("--batch", "--jobs", 256, text=generate("scatter", 2048), preexec_fn=capped)
    assert done.returncode == 3
    assert "out of memory" in done.stderr
    assert "a smaller --jobs" in done.stderr
