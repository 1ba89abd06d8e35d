"""--show and SVG. The page has tests of its own."""

import os
import pty
import re
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from support import ROOT, SAMPLE, TOYSHIFT, generate, output, refusal

SHOWN = """2

start    target
o .      . ?
# .      # o

o toy, * toy that has just moved, ^v<> its way there

step 1: 2 moves
> v
# *
"""


def test_show():
    assert output("--show", text="10\n#0\n\n0?\n#1") == SHOWN


def test_the_sample_and_its_proof_fit_a_screen():
    lines = output("--show", "--certificate", SAMPLE).splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80
    assert lines[2].split() == ["start", "target", "heights"]


def test_show_with_the_search():
    shown = output("--show", "--method", "bfs", text="100\n\n001")
    assert shown.endswith("move 1    move 2\n> * .     . > *\n")


def test_steps_go_on_in_further_rows():
    shown = output("--show", "--plan", "moves", text=generate("corridor", "1x8"))
    assert re.findall(r"move (\d+)", shown) == [str(n) for n in range(1, 17)]
    assert shown.count("*") == 16 + 1
    assert max(map(len, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    ("family", "size"), [("fill", 3), ("fill", 7), ("rooms", 15), ("haul", "2x12"), ("snake", 5)]
)
def test_the_drawn_proof_is_the_certificate(family, size):
    puzzle = generate(family, size)
    shown = output("--show", "--certificate", text=puzzle)
    moves, *rest = output("--certificate", text=puzzle).splitlines()
    heights = [line.split() for line in rest[rest.index("certificate") + 1 : -1]]
    drawn = shown.partition("heights\n")[2].partition("\n\n")[0].splitlines()
    ground = min(int(height) for row in heights for height in row if height != "#")
    raised = [[h if h == "#" else str(int(h) - ground) for h in row] for row in heights]
    assert [line.split()[-len(heights[0]) :] for line in drawn] == raised
    sums = re.search(r"start at (.*),\n.* than (.*)\.\n.* at least (.*) moves?\.", shown).groups()
    for equation in sums:
        assert len({sum(map(int, re.findall(r"-?\d+", side))) for side in sides_of(equation)}) == 1
    first, last, bound = (int(sides_of(equation)[-1]) for equation in sums)
    assert first - last == bound == int(moves)
    assert max(map(len, shown.splitlines())) <= 80


def sides_of(equation):
    return equation.replace(" ", "").split("=")


def test_show_says_what_it_leaves_out_of_a_proof():
    assert "heights are too wide" in output(
        "--show", "--certificate", text=generate("haul", "1x36")
    )
    assert "is not drawn" in output("--show", "--certificate", "--minimize", "time", SAMPLE)


def test_show_points_to_the_page_when_too_wide():
    assert "plan.html" in output("--show", text=generate("sparse", 60))
    assert "plan.svg" in output("--show", text=generate("corridor", "1x3000"))


@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, colored):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(
        [TOYSHIFT, "--show"], input=b"10\n\n01", stdout=theirs, env=environment, check=True
    )
    shown = os.read(ours, 4096)
    assert shown.startswith(b"1")
    assert (b"\033[" in shown) == colored


def words_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall("{*}text")]


def test_the_legend_names_what_is_drawn():
    words = words_in(output("--format", "svg", text="10\n#0\n\n0?\n#1"))
    assert words == [
        "2 moves, the fewest possible",
        "start",
        "target",
        "either way",
        "wall",
        "path",
    ]
    assert "region at fault" in words_in(output("--format", "svg", text="1#0\n\n0#1"))


def test_a_file_name_stays_text(tmp_path):
    name = "<b>&'\"\\ 玩具"
    path = tmp_path / f"{name}\x01"
    path.write_text(SAMPLE.read_text())
    assert words_in(output("--format", "svg", path))[0] == f"{name}\ufffd"


@pytest.mark.parametrize(
    ("family", "size"), [("pack", 300), ("rooms", 500), ("scatter", "1x50000")]
)
def test_a_large_figure_stays_small(family, size):
    svg = output("--format", "svg", text=generate(family, size))
    assert "in blocks of" in words_in(svg)[0]
    assert len(svg) < 400_000


def test_a_page_has_a_limit():
    assert "2000000 moves" in refusal("--format", "html", text=generate("corridor", "1x3000"))


def test_the_readme_picture_is_current():
    drawn = output("--format", "svg", text=SAMPLE.read_text())
    assert drawn == (ROOT / "docs/pictures/sample.svg").read_text(), "run `make pictures`"
