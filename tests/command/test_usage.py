"""Options, plain output and generate."""

import json
import re

import pytest

from support import SAMPLE, generate, output, peak_memory, refusal, run


def test_the_contest_problem_needs_no_options():
    done = run(text=SAMPLE.read_text())
    assert (done.returncode, done.stdout, done.stderr) == (0, "4\n", "")


def test_each_file_is_a_puzzle():
    assert output("solve", SAMPLE, "-", "--", SAMPLE, text="10\n\n01") == "4\n1\n4\n"


def test_an_impossible_puzzle_is_an_answer():
    done = run(text="1#0\n\n0#1")
    assert (done.returncode, done.stdout) == (0, "-1\n")
    assert "the region around row 0, column 0 has 1 toy but room for 0" in done.stderr


def test_stats():
    done = run("--stats", "--plan", "paths", text="10\n00\n\n00\n01")
    assert re.match(r"rows=2 cols=2 toys=1 moves=2 steps=1 picked_up=1 corners=1 ", done.stderr)


def test_the_search_gives_moves():
    answer = json.loads(output("--method=bfs", "--plan=moves", "--format=json", text="110\n\n011"))
    assert answer["plan"] == [[0, 1, 0, 2], [0, 0, 0, 1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--nothing", "no option '--nothing'"),
        ("--cert", "no option '--cert'"),
        ("--plan", "--plan takes moves|paths|rounds|tweezers"),
        ("--spare=1", "takes no value"),
        ("--spare --spare", "twice"),
        ("--batch --jobs 0", "--jobs takes a whole number"),
        ("--batch --jobs 2x", "--jobs takes a whole number"),
        ("--jobs 2", "--jobs needs --batch"),
        ("--start a", "--start needs --target"),
        ("--agents 3", "--agents needs --scen"),
        ("--map a --scen b c", "one file too many"),
        ("--map a --scen b --batch", "does not go with"),
        ("--start - --target -", "only one input"),
        ("--fewest-rounds", "needs --plan rounds"),
        ("--plan paths --max-tones 3", "needs --plan tweezers"),
        ("--method bfs --plan paths", "--method bfs gives only"),
        ("--method bfs --certificate", "--method bfs gives only"),
        ("--method bfs --show", "--method bfs gives only"),
        ("--format mapf --plan paths", "holds rounds"),
        ("--format svg --batch", "hold one puzzle"),
        ("--format html a b", "hold one puzzle"),
        ("--format svg --certificate", "cannot hold"),
        ("--show --format json", "does not go with"),
        ("--show -o a.svg", "does not go with"),
        ("--answer-only", "does not go with solve"),
        ("verify", "takes a puzzle and a plan"),
        ("verify -", "only one input"),
        ("verify --plan moves a", "does not go with verify"),
        ("generate a", "takes no file"),
        ("generate --size 4097", "--size takes"),
        ("generate --size 3x", "--size takes"),
        ("generate --seed 18446744073709551616", "--seed takes"),
        ("missing.txt", "missing.txt: No such file"),
        (".", ".: Is a directory"),
    ],
)
def test_bad_usage(arguments, cause, tmp_path):
    assert cause in refusal(*arguments.split(), cwd=tmp_path)


def test_a_file_name_cannot_command_the_terminal():
    assert "\033" not in refusal("\033[2J")


@pytest.mark.parametrize("size", ["1", "1x9", "9x1", "8", "17x33"])
def test_generated_puzzles_are_possible(size):
    families = re.search(r"--family (\S+)", output("--help"))[1].split("|")
    answers = output("--batch", text="\n".join(generate(family, size, 3) for family in families))
    assert len(answers.split()) == 27
    assert min(map(int, answers.split())) >= 0


@pytest.mark.parametrize(
    ("family", "toys", "targets"),
    [
        ("scatter", 800, 800),
        ("pack", 784, 784),
        ("fill", 960, 784),
        ("haul", 400, 400),
        ("sparse", 40, 40),
    ],
)
def test_families_have_their_counts(family, toys, targets):
    assert [board.count("1") for board in generate(family, 40).split("\n\n")] == [toys, targets]


@pytest.mark.release_build
def test_a_huge_plan_streams(tmp_path):
    puzzle = tmp_path / "pack.txt"
    puzzle.write_text(generate("pack", 1024))
    solving = peak_memory(puzzle)
    assert solving <= 40 * 1024**2
    assert peak_memory("--plan", "moves", puzzle) <= 2 * solving


@pytest.mark.release_build
@pytest.mark.parametrize("thickness", [1, 2, 3])
@pytest.mark.parametrize("shape", ["{thin}x{long}", "{long}x{thin}"])
def test_thin_boards_keep_to_40_bytes_a_cell(tmp_path, shape, thickness):
    cells = 3 << 19
    puzzle = tmp_path / "fill.txt"
    puzzle.write_text(generate("fill", shape.format(thin=thickness, long=cells // thickness)))
    assert peak_memory(puzzle) <= 40 * cells
