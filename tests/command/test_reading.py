"""Boards as people save and type them: the same puzzle, or a refusal that names the cause."""

import io
import json
import pprint
from pathlib import Path

import numpy as np
import pytest

from support import SAMPLE, output, refusal

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = [line.split("\t")[:2] for line in (INPUTS / "expected.tsv").read_text().splitlines()[1:]]
CAUSES = {
    "ragged.txt": ":3:4: this row is 1 cell short",
    "stray-digit.txt": ":4:3: '2' is not a cell",
    "other-shape.txt": "the start is 2x2 but the target is 2x3",
    "empty.txt": "there is no board",
    "one-board.txt": "there is no target",
    "two-puzzles.txt": "there are 4 boards, not 2; --batch",
    "toy-on-wall.txt": ":1:1: a toy stands where the target has a wall",
    "either-in-start.txt": ":1:2: ? belongs in the target only",
    "glued-title.txt": ":1: this title ends in 4 cells: it runs into the first row",
    "mistyped-wall-row.txt": ":2:4: 'x' is not a cell",
    "numpy-shortened.txt": "NumPy left cells out",
}
CLEAN = SAMPLE.read_text()
START, TARGET = CLEAN.strip().split("\n\n")


def whole(*arguments, text=""):
    """Output that shows the shape and every toy, so that no misread can hide in it."""
    return output("--plan", "moves", "--format", "json", *arguments, text=text)


@pytest.mark.parametrize(("name", "answer"), EXPECTED)
def test_example_files(name, answer):
    if answer == "refused":
        assert CAUSES[name] in refusal(INPUTS / name)
    else:
        assert output(INPUTS / name) == f"{answer}\n"


def saved(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


def joined(separator, cell=str, before="", after=""):
    return lambda a: "\n".join(before + separator.join(map(cell, r)) + after for r in a.tolist())


PRINTERS = {
    "print": str,
    "print floats": lambda a: str(a.astype(float)),
    "print booleans": lambda a: str(a.astype(bool)),
    "repr": lambda a: repr(a.astype(np.uint8)),
    "assignment": lambda a: f"board = np.array({a.tolist()})",
    "list": lambda a: str(a.tolist()),
    "list of numpy numbers": lambda a: str([list(row) for row in a]),
    "list of numpy booleans": lambda a: str([list(row) for row in a.astype(bool)]),
    "tuples": lambda a: str([tuple(row) for row in a.tolist()]),
    "a list a line": lambda a: "\n".join(map(str, a.tolist())),
    "an array a line": lambda a: "\n".join(map(str, a)),
    "strings": lambda a: str(joined("")(a).split()),
    "characters": lambda a: str(a.astype(str).tolist()),
    "pprint": lambda a: pprint.pformat(a.tolist()),
    "json": lambda a: json.dumps(a.tolist(), indent=2),
    "matlab": lambda a: "[" + joined(" ")(a).replace("\n", "; ") + "]",
    "savetxt": lambda a: saved(a, header="shot 12", delimiter=","),
    "quoted": joined(",", lambda cell: f'"{cell}"'),
    "decimal commas": joined(";", lambda cell: f"{cell},00"),
    "offset table": joined(",", before=",,", after=",,"),
    "indented": joined("", before="\t "),
    "no-break spaces": joined("\u00a0"),
}


@pytest.mark.parametrize("printer", PRINTERS)
@pytest.mark.parametrize("shape", [(3, 5), (2, 2), (4, 50)])
def test_printed_arrays(printer, shape):
    random = np.random.default_rng(1)
    start = random.integers(0, 2, shape)
    boards = start, random.permutation(start.ravel()).reshape(shape)
    clean, printed = ("\n\n".join(map(f, boards)) for f in (joined(""), PRINTERS[printer]))
    assert whole(text=printed) == whole(text=clean)
    assert whole("--batch", text=f"{printed}\n\n{printed}") == 2 * whole(text=clean)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n", "\r\r\n", "\u2028"])
def test_encodings(encoding, line_end):
    text = CLEAN.replace("\n", line_end)
    assert whole(text=f"\ufeff{text}".encode(encoding)) == whole(SAMPLE)
    if encoding == "utf-8":
        assert whole(text=text.encode(encoding)) == whole(SAMPLE)
    else:
        assert "byte-order mark" in refusal(text=text.encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        f"Sample Input 1\nCopy\n{CLEAN}\nSample Output 1\n4\n\nHint\n",
        f"Input\n{CLEAN}Output\n10\n",
        f"## Sample\n```text\n{CLEAN}```\n",
        f"样例输入 #1\n{CLEAN}样例输出 #1\n4",
        f"样例输入\n{CLEAN}".encode("gbk"),
        f"1. Start\n{START}\n2. Target\n{TARGET}",
        *(f"{CLEAN}\n# the end\n{line}" for line in ("#", 20 * "#", "#\n# truly\n#")),
        f"4 4\n{CLEAN}Notes\n#",
        f"{START}\n# and then\n#\n{TARGET}",
        f"// before\n{START}\n-----\n{TARGET}\n# after",
        f"4x4\n\n{START}\n\n4 4\n{TARGET}",
        f"4\n{START}\n{TARGET}",
        *(
            f"{line}\n{CLEAN}"
            for line in ("Case 1000", "shot_0001", "# shot 1 of 10", "# 2026-12-25")
        ),
        f"# the goal is to make a chessboard\n{CLEAN}",
        f"Goal\nMove the toys.\n\nInput\n{CLEAN}",
        f"# name: start\n# type: matrix\n{START}\n\n# name: target\n# type: matrix\n{TARGET}",
        f"start = {START.split()}  # loaded\ntarget = np.array(\n{TARGET.split()}\n)",
        json.dumps({"start": START.split(), "target": TARGET.split()}),
        CLEAN.replace("0101\n1010", "0101\n  \n1010"),
        CLEAN.replace("11", "1\u200b1"),
        "\n\n".join(CLEAN.split()),
    ],
)
def test_what_comes_along(text):
    assert whole(text=text) == whole(SAMPLE)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("1 1\n1\n\n1", (1, 1)),
        ("1 1\n0 0\n\n0 0\n1 1", (2, 2)),
        ("10\n" + 2 * (10 * "0000000000\n" + "\n"), (10, 10)),
        ("[[1, 0, 0]] to [[0, 0, 1]]", (1, 3)),
        ("1 3\n100\n\n001", (1, 3)),
        ("1.\n\n.1", (1, 2)),
        ("1. 0.\n\n0. 1.", (1, 2)),
        ("...\n1..\n\n...\n..1", (2, 3)),
        ("# 1 0\n\n# 0 1", (1, 3)),
        ("#\n1\n0\n\n#\n0\n1", (3, 1)),
        ("Start\n#\n1\n0\nTarget\n#\n0\n1", (3, 1)),
        ("Start\n##\n10\nTarget\n##\n01", (2, 2)),
        ("   1   1\n   1   1\n\n   1   1\n   1   1", (2, 2)),
        ("1  0 0\n\n 0 0  1", (1, 3)),
        ("3x3\n100\n000\n000\n000\n000\n001\n0x0", (3, 3)),
        ("[[1]\n [0]]\n[[0]\n [1]]", (2, 1)),
        ("1.0e+00\n0.0e+00\n\n0.0e+00\n1.0e+00", (2, 1)),
        ("100\n\n000\n\n\n000\n\n001\n", (2, 3)),
    ],
)
def test_lines_that_could_be_taken_two_ways(text, shape):
    answer = json.loads(whole(text=text))
    assert (answer["rows"], answer["cols"], answer["status"]) == (*shape, "optimal")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("l111\n0000\n\nl111\n0000", ":1:1: 'l' is not a cell"),
        ("OOOO\n0001\n\nOOOO\n1000", ":1:1: 'O' is not a cell"),
        ("1121\n0000\n\n1110\n0000", ":1:3: '2' is not a cell"),
        ("q,1,1\n0,0,0\n\nq,1,1\n0,0,0", ":1:1: 'q' is not a cell"),
        ("TURE,TRUE\nTRUE,TRUE\n\nTURE,TRUE\nTRUE,TRUE", ":1:1: 'TURE' is not a cell"),
        ("nan nan\n1 0\n\nnan nan\n0 1", ":1:1: 'nan' is not a cell"),
        ("# . x #\n\n# . x #", ":1:5: 'x' is not a cell"),
        ("10\n00Target\n01\n00", ":2:3: 'T' is not a cell"),
        ("Start: 10\n00\nTarget: 01\n00", "runs into the first row"),
        ("1,,0\n\n0,,1", ":1:4: a cell is missing"),
        ("1\t\t0\n\n0\t\t1", ":1:4: a cell is missing"),
        ("1,\n\n,1", "leading blank cells"),
        (",1,0\n0,0,0\n\n0,0,0\n0,1,1", "leading blank cells"),
        ("# start\ntarget = [[1, 0]]\n[[0, 1]]", "the start must come first"),
        ("1\t\n\n\t1", "leading blank cells"),
        ("11 00\n\n00 11", ":1: these rows could be boards with a space in each row"),
        ("11 00 0\n\n00 11 0", ":1:1: '11' is not a cell"),
        ("1,0 0,0\n\n0,0 1,0", "mixes separators"),
        ("1 0.5\n\n0 1", ":1:3: '0.5' is not a cell"),
        ("1 -1\n\n0 1", ":1:3: '-1' is not a cell"),
        ("1\x000\n\n01".encode("utf-16"), ":1:2: a control character"),
        ("3 3\n10\n00\n\n01\n00", ":1: this line gives the size 3x3, but the board is 2x2"),
        ("100\n000\n001\n000", "there is no target"),
        ("10\n\n01\n\n10", "--batch"),
        ("[[1, 0],\n [0, 0]]\n[[0, 1],", "before a bracket is closed"),
        ("[1 0\n 0 0]\n\n[0 0\n 0 1]", "one row or several"),
        ("1,1\n,\n\n,\n1,1", "write 0 for an empty cell"),
        ("111\n---\n\n---\n111", "write 0 for an empty cell"),
        ("1  1\n\n 11", "spaces could stand for some"),
        ("1 1\n\n 1 1", "spaces could stand for some"),
        ("1 1  1\n\n1  1 1", "spaces could stand for some"),
        ("1 0\n- -\n\n0 1\n- -", ":2:1: '-' is not a cell"),
        ("1 0\nW W\n\n0 1\nW W", ":2:1: 'W' is not a cell"),
        ("10\n\u2588\u2588\n\n01\n\u2588\u2588", ":2:1: a character outside ASCII"),
        ("0,1,2\n1,0,0\n\n0,1,2\n0,0,1", ":1:5: '2' is not a cell"),
        ("Final state:\n10\n\n01", "the start must come first"),
        ("Target:\n10\nStart:\n01", "the start must come first"),
        ("Target\nShot 12\n10\n\n01", "the start must come first"),
        ("# target\n\n# shot 12\n10\n\n01", "the start must come first"),
        ("Target\n1 2\n% shot 12\n10\n\n01", "the start must come first"),
        ("10\n# start\n# shot 12\n01", "the start must come first"),
        ("#0\n\n10", ":3:1: the target wants a toy where the start has a wall"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text=text)


@pytest.mark.parametrize("row", ["0x0", "1x1", "1*1", "1X0"])
@pytest.mark.parametrize("line", [1, 2, 3, 5, 6, 7])
def test_a_mistyped_row_is_no_size_or_end_marker(row, line):
    lines = ["100", "000", "000", "", "000", "000", "001"]
    lines[line - 1] = row
    assert f":{line}:2: '{row[1]}' is not a cell" in refusal(text="\n".join(lines))


def test_boards_from_two_files(tmp_path):
    target = tmp_path / "target.txt"
    target.write_text(TARGET.replace("\n", "\n\n"))
    assert whole("--start", "-", "--target", target, text=START) == whole(SAMPLE)
    target.write_text(",,1")
    assert "leading blank cells" in refusal("--start", "-", "--target", target, text="1,,")
    target.write_text("1x")
    assert f"{target}:1:2: " in refusal("--start", "-", "--target", target, text=START)
    assert "--batch" in refusal("--start", "-", "--target", target, text=CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"0" * (2**24 + 1), "limit of 16777216 cells"),
        ((b"0" * 4096 + b"\n") * 8193, "limit of 16777216 cells"),
        (b" " * (2**26 + 1), "limit of 67108864 characters"),
    ],
    ids=["row", "board", "line"],
)
def test_limits(text, cause):
    assert cause in refusal(text=text)


@pytest.mark.parametrize("top", ["1x", "1*", "1 2X"])
def test_a_mistyped_row_is_no_size(top):
    assert "is not a cell" in refusal(text=f"{top}\n10\n\n01\n")
