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


@pytest.mark.parametrize(
    ("puzzle", "options", "hint"),
    [
        ("110\n\n010", [], "room for 1; --spare would make it possible, by"),
        ("010\n\n101", [], "--spare would make it possible with the boards the other way round"),
        ("010\n\n101", ["--spare"], "needs 2; with the boards the other way round"),
        ("010\n\n11?", ["--spare"], "needs 2\n"),
        ("11#0\n\n10#1", [], "room for 1\n"),
    ],
)
def test_an_impossible_puzzle_says_what_would_help(puzzle, options, hint):
    assert hint in run(*options, text=puzzle).stderr


@pytest.mark.parametrize("name", ["plan.png", "PLAN.PDF", "plan.npy", "plan.json.gz"])
def test_a_name_that_promises_another_format_is_refused(tmp_path, name):
    for command in ([SAMPLE], ["generate"], ["judge", "--count=0", "true"]):
        assert "text" in refusal(*command, "-o", tmp_path / name)
    assert not any(tmp_path.iterdir())
    output(SAMPLE, "--format", "text", "-o", tmp_path / name)
    assert (tmp_path / name).read_text() == "4\n"


@pytest.mark.parametrize(("name", "begins"), [("a.CSV", "step,"), ("a.out", "4"), ("png", "4")])
def test_other_names(tmp_path, name, begins):
    output(SAMPLE, "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith(begins)


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ("--fewest-rounds", "rounds"),
        ("--minimize time", "rounds"),
        ("--max-tones 2", "tweezers"),
        ("--site-time 50", "tweezers"),
        ("--minimize time --lifetime 5", "tweezers"),
    ],
)
def test_options_imply_a_kind(options, kind):
    assert f"plan {kind}\n" in output(SAMPLE, *options.split())


def test_stats():
    done = run("--stats", "--plan", "paths", text="10\n00\n\n00\n01")
    assert re.match(r"rows=2 cols=2 toys=1 moves=2 steps=1 picked_up=1 corners=1 ", done.stderr)


def test_each_method_has_its_own_counters():
    def counters(*options):
        return run("--stats", *options, text="1000\n\n0001").stderr.split("fewest_moves=3 ")[1]

    assert counters("--method", "bfs").startswith("positions=4 kernels=")
    assert "positions" not in counters()


def test_the_search_gives_moves():
    answer = json.loads(output("--method=bfs", "--plan=moves", "--format=json", text="110\n\n011"))
    assert answer["plan"] == [[0, 1, 0, 2], [0, 0, 0, 1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--nothing", "no option '--nothing'"),
        ("--cert", "no option '--cert'; did you mean --certificate?"),
        ("--shwo", "did you mean --show?"),
        ("-show", "did you mean --show?"),
        ("--sxyw", "--help lists them"),
        ("--plan pahts", "did you mean paths?"),
        ("verfy --answer-only a b", "no file or command 'verfy'; did you mean verify?"),
        ("jugde -- a", "did you mean judge?"),
        ("help genrate", "did you mean generate?"),
        ("help nothing", "there is no command 'nothing'"),
        ("judge", "judge needs a program"),
        ("judge --show -- a", "--show does not go with judge"),
        ("judge python3 -u a.py", "put -- before the program"),
        ("judge --plan paths -- a", "--plan takes moves, not 'paths'"),
        ("judge --time-limit 0 -- a", "--time-limit must be a number above 0"),
        ("judge --time-limit 1s -- a", "not '1s'"),
        ("judge --memory-limit 0 -- a", "--memory-limit takes a whole number from 1"),
        ("judge -o a.json -- a", "as text, or its right plan as .html or .svg"),
        ("generate --suite a -o b", "--suite does not go with -o"),
        ("--completions csh", "takes bash|zsh|fish"),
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
        ("--fewest-rounds --plan paths", "needs --plan rounds"),
        ("--plan paths --max-tones 3", "needs --plan tweezers"),
        ("--method bfs --plan paths", "--method bfs gives only"),
        ("--method bfs --certificate", "--method bfs gives only"),
        ("--method bfs --show --certificate", "--method bfs gives only"),
        ("--format mapf --plan paths", "holds rounds"),
        ("--format svg --batch", "hold one puzzle"),
        ("--format html a b", "hold one puzzle"),
        ("--format svg --certificate", "cannot hold"),
        ("--show --format json", "does not go with"),
        ("--show -o a.svg", "does not go with"),
        ("--answer-only", "does not go with solve"),
        ("--minimize loss --plan rounds", "cannot minimize loss"),
        ("--minimize time --plan paths", "cannot minimize time"),
        ("--minimize loss --format mapf", "cannot minimize loss"),
        ("--deadline 3 --plan tweezers", "--deadline needs --plan rounds"),
        ("--deadline -1", "--deadline takes a whole number from 0"),
        ("--deadline 3 --fewest-rounds", "cannot go with a deadline"),
        ("--deadline 3 --site-time 5", "--site-time needs a kind of plan that"),
        ("--minimize loss --transfer-loss 1.5", "--transfer-loss must be a number from 0 to 1,"),
        ("--minimize loss --transfer-time -1", "--transfer-time must be a number from 0"),
        ("--minimize loss --site-time nan", "--site-time must be a number"),
        ("--minimize loss --site-time 5us", "not '5us'"),
        ("--minimize loss --lifetime 0", "--lifetime must be a number above 0"),
        ("--minimize loss --max-traps 0", "--max-traps takes a whole number from 1"),
        ("--traps a --plan moves", "--traps needs --plan paths or tweezers"),
        ("--traps a --minimize time", "--traps needs --plan tweezers"),
        ("--traps a --deadline 3", "rule out: a plan of tweezers has no deadline"),
        ("--legal-only", "does not go with solve"),
        ("verify a b -o c.svg", "must end in .html"),
        ("verify --batch a b -o c.html", "replays one plan"),
        ("verify", "takes a puzzle and a plan"),
        ("verify -", "only one input"),
        ("verify --show a", "does not go with verify"),
        ("generate -o a.json", "generate writes plain text"),
        ("--counts --plan moves", "--counts does not go with --plan"),
        ("--counts -o a.html", "text, json or svg"),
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
