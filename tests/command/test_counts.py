"""toyshift --counts, and the tables that it reads."""

import json
import xml.etree.ElementTree as ET

import pytest

from support import output, outside_data, refusal, run

START, TARGET = "30 # 0\n0 0 10\n", "10 # 20\n10 0 0\n"
BOTH = f"{START}\n{TARGET}"


def apart(folder, start, target):
    (folder / "start").write_text(start)
    (folder / "target").write_text(target)
    return "--counts", "--start", folder / "start", "--target", folder / "target"


def test_dotmark():
    start, target = sorted(outside_data("dotmark").glob("*.csv"))
    assert output("--counts", "--start", start, "--target", target) == "258319795\n"


@pytest.mark.parametrize(
    "text",
    [
        BOTH,
        BOTH.rstrip(),
        *(BOTH.replace(" ", separator) for separator in ("\t", ",", ";", ", ", "   ", " ;\t")),
        *(BOTH.replace("\n", end) for end in ("\r\n", "\r", " \n")),
        *(BOTH.encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        f"\n\nReport 2027\n\nStart\n{START}\n\n# Target: day 2 of 9\n{TARGET}\n\n",
        f"start:\n{START}target:\n{TARGET}",
        ',a,b,c\n,"30","#","0",\n,0,0,10,\n,,,,\n,10,#,20,\n,10,0,0,\n',
        "3.000000000000000000e+01 # 0.000\n0 +0 10.0\n\n10 0 20\n10 0 0\n",
        f"{START}\n10 # 20\n\n10 0 0\n",
    ],
)
def test_spellings(text):
    assert output("--counts", text=text) == "60\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no table"),
        (START, "there is one table"),
        ("1 2\n3 4\n\n1 2\n", "different numbers of rows"),
        ("1 2\n\n1 2 0\n", ":3: this row has 3 cells, but the rows above it have 2"),
        (f"{BOTH}\n{BOTH}", "--batch reads many"),
        ("1 -2\n\n1 2\n", ":1:3: '-2' is negative"),
        ("1 2.5\n\n1 2\n", "'2.5' is not a whole number"),
        ("1 nan\n\n1 2\n", "'nan' is not a whole number"),
        ("1;2,5\n\n1;2\n", "'2,5' is neither"),
        ("1,234 5\n\n1,234 5\n", "'234 5' is neither"),
        ("1;2.000\n\n1;2\n", "in units or in thousands"),
        ("1 0x10\n\n1 16\n", "'0x10' is neither"),
        ("1,,2\n\n1,0,2\n", ":1:3: '' is empty"),
        ("1\t\t2\n\n1\t\t2\n", "is empty"),
        (",1,2\n1,2,\n\n1,2\n1,2\n", "later column"),
        ("1 x\n1 1\n\n1 x\n1 1\n", ":1:3: 'x' is neither"),
        ("x 1\n1 1\n\nx 1\n1 1\n", ":1: this line has both words and numbers"),
        ("1 0\nNA NA\n0 0\n0 0\n\n0 0\nNA NA\n0 0\n1 0\n", ":2:1: 'NA' is neither"),
        ("1 \x1b[m\n\n1 2\n", "'?[m' is neither"),
        (f"{2**50 + 1} 0\n\n0 1\n", "past the limit of 2^50"),
        (f"{2**50} 1\n\n0 1\n", "more than 2^50 toys in all"),
        ("1 1\n\n# 2\n", "row 0, column 0 of the start holds 1, but it is a wall"),
        (b"\x93NUMPY\x01\x00v\x00{'descr': '<i8'}\n", "toyshift.transport takes arrays"),
    ],
)
def test_refusals(text, message):
    assert message in refusal("--counts", text=text)


def test_the_largest_total():
    assert output("--counts", text=f"{2**50} 0 0\n\n0 0 {2**50}\n") == f"{2**51}\n"


def test_spare_toys():
    done = run("--counts", text="5 0\n\n0 2\n")
    assert (done.returncode, done.stdout) == (0, "-1\n")
    assert "has 5 toys but room for 2; --spare would make it possible" in done.stderr
    assert output("--counts", "--spare", text="5 0\n\n0 2\n") == "2\n"


def test_formats():
    written = json.loads(output("--counts", "--format=json", "--certificate", text=BOTH))
    (a, wall, b), (c, _, d) = written["certificate"]
    assert (written["moves"], wall, 20 * a - 20 * b - 10 * c + 10 * d) == (60, None, 60)
    assert "\ncertificate\n" in output("--counts", "--certificate", text=BOTH)
    for text, words in (BOTH, "60 moves"), ("1 # 0\n\n0 # 1\n", "region at fault"):
        assert words in "".join(
            ET.fromstring(output("--counts", "--format=svg", text=text)).itertext()
        )
    assert "--counts" in refusal("--counts", "--plan=moves", text=BOTH)
    assert " toys=40 moves=60 " in run("--counts", "--stats", text=BOTH).stderr


def test_two_files(tmp_path):
    assert output(*apart(tmp_path, f"Title\n{START}\n0 0 0\n", f"{TARGET}0 0 0\n")) == "60\n"
    assert "target is 1x3, but the start is 2x3" in refusal(*apart(tmp_path, START, "1 2 3\n"))
    assert "--batch reads many" in refusal(*apart(tmp_path, BOTH, BOTH))
    assert "absent" in refusal("--counts", "--start", tmp_path / "start", "--target", "absent")


def test_batches(tmp_path):
    assert output("--counts", "--batch", text=f"{BOTH}\n4 0\n\n0 4\n\n{BOTH}") == "60\n4\n60\n"
    assert output("--batch", *apart(tmp_path, BOTH, TARGET)) == "60\n0\n"
    assert output("--batch", *apart(tmp_path, BOTH, f"{TARGET}\n{START}")) == "60\n60\n"
    for starts, targets, message in [
        (START, BOTH, "more targets than starts"),
        (f"{BOTH}\n{START}", BOTH, "puzzle 3: there are fewer targets"),
    ]:
        done = run("--batch", *apart(tmp_path, starts, targets))
        assert (done.returncode, message in done.stderr) == (2, True)
    done = run("--counts", "--batch", text=f"{BOTH}\n{START}")
    assert (done.returncode, done.stdout) == (2, "60\n")
    assert "puzzle 2: the last start has no target" in done.stderr


def test_several_files(tmp_path):
    apart(tmp_path, BOTH, "4 0\n\n0 4\n")
    assert output("--counts", tmp_path / "start", tmp_path / "target") == "60\n4\n"


def test_a_board_with_a_two_is_pointed_here():
    assert "--counts" in refusal(text="2 0\n0 0\n\n0 0\n0 2\n")
