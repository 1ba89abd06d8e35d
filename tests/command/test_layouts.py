"""Counts, sizes, answers and end markers, and boards side by side."""

import json
import random
import select
import subprocess

import pytest

from support import TOYSHIFT, output, refusal, run


def whole(*arguments, text):
    """Output that shows the shape and every toy, so that no misread can hide in it."""
    return output("--plan", "moves", "--format", "json", *arguments, text=text.replace("/", "\n"))


def puzzles(seed, shapes):
    dice = random.Random(seed)
    for rows, cols in shapes:
        cells = [dice.choice("01") for _ in range(rows * cols)]
        boards = cells, dice.sample(cells, len(cells))
        yield [["".join(b[r * cols : (r + 1) * cols]) for r in range(rows)] for b in boards]


def plain(start, target):
    return [*start, "", *target, ""]


def size(board):
    return f"{len(board)} {len(board[0])}"


def spaced(board):
    return [" ".join(row) for row in board]


ANY = [(r, c) for r in (1, 2, 3, 10, 11) for c in (1, 2, 3, 10, 11)]
WIDE = [(r, c) for r, c in ANY if c > 1]
LAYOUTS = {
    "size": (ANY, lambda s, t: [size(s), *s, *t]),
    "size, spaced": (ANY, lambda s, t: [size(s), *spaced(s), *spaced(t), ""]),
    "size, blank between boards": (ANY, lambda s, t: [size(s), *s, "", *t]),
    "size, blank everywhere": (ANY, lambda s, t: [size(s), "", *s, "", *t, ""]),
    "size of each board": (WIDE, lambda s, t: [size(s), *s, size(t), *t]),
    "columns first": (ANY, lambda s, t: [f"{len(s[0])}x{len(s)}", *s, *t]),
    "side": ([(n, n) for n in (3, 4, 10, 11)], lambda s, t: [str(len(s)), *s, *t]),
    "length": ([(1, n) for n in (4, 5, 10, 11, 100)], lambda s, t: [str(len(s[0])), *s, *t]),
    "side by side": (WIDE, lambda s, t: [*map("   ".join, zip(s, t, strict=True)), ""]),
    "side by side, size": (WIDE, lambda s, t: [size(s), *map(" ".join, zip(s, t, strict=True))]),
    "side by side, spaced": (
        WIDE,
        lambda s, t: [size(s), *map("\t".join, zip(spaced(s), spaced(t), strict=True))],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_puzzle(layout):
    shapes, write = LAYOUTS[layout]
    for puzzle in puzzles(1, shapes):
        assert whole(text="/".join(write(*puzzle))) == whole(text="/".join(plain(*puzzle))), puzzle


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("count", [1, 2, 3, 10, 100])
def test_batches(layout, count):
    shapes, write = LAYOUTS[layout]
    batch = list(puzzles(count, random.Random(count).choices(shapes, k=count)))
    expected = whole("--batch", text="/".join(line for p in batch for line in plain(*p)))
    body = "/".join(line for p in batch for line in write(*p))
    texts = [body, f"{body}/0 0", f"{body}/0//", f"{count}/{body}", f"Input/{count}//{body}"]
    for text in texts:
        assert whole("--batch", text=text) == expected, text


@pytest.mark.parametrize("layout", ["plain", "size", "side", "side by side"])
def test_samples_with_their_answers(layout):
    shapes, write = LAYOUTS.get(layout, (WIDE, plain))
    batch = list(puzzles(2, 8 * shapes))
    answers = random.Random(3).choices([-1, 0, 1, 2, 3, 10, 11, 12], k=len(batch))
    text = "/".join(
        "/".join([f"Sample {i}", *write(*puzzle), "Output", str(answer), ""])
        for i, (puzzle, answer) in enumerate(zip(batch, answers, strict=True))
    )
    expected = whole("--batch", text="/".join(line for p in batch for line in plain(*p)))
    assert whole("--batch", text=text) == expected


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("3/101/000//000/110//10//01//1//1", [(2, 3), (1, 2), (1, 1)]),
        ("3/101/011/3/100/001", [(1, 3), (1, 3)]),
        ("2/10/01/3/100/001/2/10/01/1/1/1/0", [(1, 2), (1, 3), (1, 2), (1, 1)]),
        ("2/10/01//2 2/01/10", [(2, 2)]),
        ("2/00/10/00/00//00/00/01/00//10//01", [(4, 2), (1, 2)]),
        ("2/00/10/00/00/01//00/00/01/00/10//10//01", [(5, 2), (1, 2)]),
        ("2/10 00/00 00/00 01//10   01", [(3, 2), (1, 2)]),
        ("2/00/10/00/01/10/" + 20 * "1000000000/", [(2, 2), (10, 10)]),
        ("10//" + 10 * "1 2/10/01/", 10 * [(1, 2)]),
        ("11//" + 11 * "1 1/1//1//", 11 * [(1, 1)]),
        ("2/Case 1/100//001/Case 2/1//0", [(1, 3), (1, 1)]),
        ("Case 1/1//1/Output/0/Case 2/0//1/Output/-1", [(1, 1), (1, 1)]),
        ("1 0   0 1/0 0   0 0", [(2, 2)]),
        ("10/10/" + "10/".join(10 * [20 * "1000000000/"]), 10 * [(10, 10)]),
        ("1 2/1 0//0 1//0 0//0 0", [(1, 2), (1, 2)]),
        ("2/2 2/10/00/01/00/1 2/10/01/Output/1/1", [(2, 2), (1, 2)]),
        ("1 3/100/001/0 0/Sample Output/2", [(1, 3)]),
        ("Start/10/Target/01/Start/10/Target/10", [(1, 2), (1, 2)]),
        ("100//1 3/001", [(1, 3)]),
        ("10 10//" + 2 * (10 * "0000000001/" + "/"), [(10, 10)]),
        ("10 10/01 01//11 11", [(2, 2), (1, 2)]),
        ("[[[1, 0]], [[0, 1]], [[1, 0]], [[1, 0]]]", [(1, 2), (1, 2)]),
        ("[[[1, 0]], [[0, 1]]]/[[[1, 0]], [[1, 0]]]", [(1, 2), (1, 2)]),
        ("Case 1 of 2/10/00/Case 2 of 2/01/00", [(2, 2)]),
    ],
)
def test_lines_that_are_rows_or_numbers(text, shapes):
    answers = map(json.loads, whole("--batch", text=text).splitlines())
    assert [(answer["rows"], answer["cols"]) for answer in answers] == shapes


@pytest.mark.parametrize(
    ("text", "answered", "cause"),
    [
        ("3/1 2/10/01/1 2/10/01", 2, ":1: puzzle 3: this line gives a count of 3 puzzles"),
        ("1/1 2/10/01/1 2/10/01", 1, "one more than the count on line 1"),
        ("1 2/10/01/0 0/1 2/10/01", 1, "after the end marker on line 4"),
        ("1 2/10/01//10/00//01/00", 1, ":5: puzzle 2: this line gives the size 10x10"),
        ("1 2/10/01//00/10//01/00", 1, "needs a size line"),
        ("2 2/10/00//01/00/00", 1, "one more than the size on line 1"),
        ("2 3/101/000/000", 0, "the size 2x3, but the board is 3x3"),
        ("2/10/01/2/10/01", 0, "side of square boards, or the length"),
        ("2/10/01//2/01/10", 0, "side of square boards, or the length"),
        ("2/00/10/00/00//00/00/01/00", 1, "a count of 2 puzzles, but there is 1"),
        ("4/1111/0000/0/0010//1111/0000/1110/0010", 0, ":4: puzzle 1: this row is 3 cells"),
        ("Case 1/100//001/Case 2/110", 1, "there is no target"),
        ("10//1 2/10//01", 0, "a count, or a start of one row"),
        ("100//001/Output/1//0", 1, "an answer, or a start of one row"),
        ("2 4/" + 4 * "1 0   0 1/", 0, "side by side, or one above the other"),
        ("4/1111/0000/1120/0010//1111/0000/1110/0010", 0, ":4:3: puzzle 1: '2' is not a cell"),
        ("4/1111/0000/111/0010//1111/0000/1110/0010", 0, ":4:4: puzzle 1: this row is 1 cell"),
        ("1121/0000//1110/0000", 0, ":1:3: puzzle 1: '2' is not a cell"),
        ("111/0000/1110//1100/0000/1110", 0, "read as a count"),
        ("10//01//3", 1, "needs a title"),
        ("10//01//00", 1, "there is no target"),
        ("2 2/10/00//01/00/Output/1//0", 1, "an answer, or a start of one row"),
        ("1100/0000//0011/0000/Output/4/0110/0000//0000/0110", 1, "the size 4x4"),
        ("2 1/1   1/0   0", 0, "side by side, or one above the other"),
        (2 * "[[[1, 0]], [[0, 1]], [[1, 0]], [[1, 0]]]/", 2, "three axes"),
    ],
)
def test_batches_that_stop(text, answered, cause):
    done = run("--batch", text=text.replace("/", "\n"))
    assert (done.returncode, len(done.stdout.split())) == (2, answered)
    assert cause in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "1/2 3/110/000/000/011/0 0/Output/4",
        "Start   Target/110     000/000     011",
        "1 1 0   0 0 0/0 0 0   0 1 1",
        "11.\t.../...\t.11",
        "2 3//110//000//000//011",
        "110/000//000/011/Output/-1",
        '"1,0","1,0","0,0"/"0,0","0,0","0,0"//"0,0,0"/"0,1,1"',
        "```txt/110/000//000/011/```",
        "```/110/000//000/011/```",
        "110/000/---/000/011",
        "3 2/110/000/000/011/Final answer/4",
        "2 3/110//000/Target/000/011",
    ],
)
def test_forms_of_one_puzzle(text):
    assert whole(text=text) == whole(text="110/000//000/011")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2/1 2/10/01/1 2/10/01", "more than one puzzle; --batch"),
        ("2/1 2/10/01", "a count of 2 puzzles, but there is 1"),
        ("2 2/10/00/01//00", "the size 2x2, but the board is 3x2"),
        ("2 2/10/00//3 3/01/00", ":5: this line gives the size 3x3"),
        ("Start/3/100/001/Target", "the size 3x3, but the board is 2x3"),
        ("Target      Start/110   001", "the start must come first"),
        ("110 101", "no board follows this size; boards side by side need two spaces"),
        ("110 001/000010", ":2: this row is not spaced as line 1 is"),
        ("110 001//110/001", ":4: there is more than one puzzle"),
        ("110/001//110 001", "side by side"),
        ("2 1/1   1/0   0", "side by side, or one above the other"),
        ("4 2/" + 4 * "0\t1   1\t0/", "side by side, or one above the other"),
        ('"1,0,1","0,0,0"//"0,0,0","1,0,1"', "'1,0,1' is not a cell"),
        ("['1,0', '0,0']//['0,0', '1,0']", "one cell with a decimal comma, or a row"),
        ("@./..//../.@", "this wall, # or @, is on one board only"),
        ("abcd/....//..../abcd", "'abcd' is as wide as the board"),
        ("%%%/...//.../%%%", "'%%%' is as wide as the board"),
        ("Spalten 1 bis 2/1 0/Spalten 3 und 4/0 1", "blocks of columns"),
        ("Columns 1 through 2:/1 0/Column 3:/0", "blocks of columns"),
        ("[[[1], [0]], [[0], [0]]]/[[[0], [0]], [[0], [1]]]", "three axes"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text=text.replace("/", "\n"))


@pytest.mark.parametrize(
    ("options", "text", "refused"),
    [
        ([], "1 1  0 0//0 0  1 1", False),
        (["--batch"], "1 1  0 0//0 0  1 1", True),
        ([], "1 1\t0 0/" + 3 * "0 0\t0 0/" + "0 0\t1 1/" + 3 * "0 0\t0 0/", True),
        ([], "4 2/1 0  0 0/0 0  0 0//0 0  0 0/0 0  0 1", False),
        (["--batch"], "4 2/1 0  0 0/0 0  0 0//0 0  0 0/0 0  0 1", False),
        (["--batch"], "4 2/1 0  0 0/0 0  0 0//4 2/0 0  0 0/0 0  0 1", False),
        ([], "4 2/1 0  0 0/0 0  0 0//4 2/0 0  0 0/0 0  0 1", False),
    ],
)
def test_a_wide_space_in_boards_that_stand_one_above_the_other(options, text, refused):
    done = run(*options, text=text.replace("/", "\n"))
    assert (done.returncode, done.stdout) == ((2, "") if refused else (0, "4\n"))
    assert "side by side, or one above the other" in done.stderr if refused else not done.stderr


@pytest.mark.parametrize(
    ("options", "first", "puzzle"),
    [
        ([], "", "2 3/100/000/000/001/"),
        ([], "5/", "2 3/100/000//000/001/"),
        ([], "5/", "3/100/000/000/000/001/000/"),
        ([], "", "3/100/000/000//000/001/000/"),
        ([], "5/", "4/1000//0001/"),
        ([], "", "100   000/000   001//"),
        ([], "", "1 4/1000 0001/"),
        ([], "", "Sample/100/000//000/001/Answer/3/"),
        (["--symbols", "toy=m,target=H"], "", "2 3/m../..H/"),
        (["--symbols", "target=2"], "", "1002//"),
    ],
)
def test_no_layout_waits_for_more_than_its_puzzle(options, first, puzzle):
    with subprocess.Popen(
        [TOYSHIFT, "--batch", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as child:
        for text in [first + puzzle] + 4 * [puzzle]:
            child.stdin.write(text.replace("/", "\n").encode())
            assert select.select([child.stdout], [], [], 30)[0], "no answer came"
            assert child.stdout.readline() == b"3\n"
    assert child.returncode == 0
