"""The replay page: finding what is wrong with a plan of rounds, or what holds it up."""

import numpy as np
import pytest
from playwright.sync_api import expect

from support import ROOT, output

DOOR = ["--map", ROOT / "examples/door.map", "--scen", ROOT / "examples/door.scen"]

# The start of a board of one row, whose target is the same; the columns of each move of its first
# round; options; and the moves to blame.
ILLEGAL_ROUNDS = {
    "two collide": ("1010010", [(0, 1), (2, 1), (5, 6)], [], [(0, 1), (2, 1)]),
    "two collide where a third leaves": ("1110010", [(0, 1), (2, 1), (1, 8)], [], [(0, 1), (2, 1)]),
    "one stands in the way": ("1110010", [(0, 1), (1, 2), (5, 6)], [], [(1, 2)]),
    "two trade places": ("1100010", [(5, 6), (0, 1), (1, 0)], [], [(0, 1), (1, 0)]),
    "there is no toy": ("1000010", [(0, 1), (1, 2), (5, 6)], [], [(1, 2)]),
    "one moves twice": ("1100010", [(0, 1), (1, 2), (1, 8)], [], [(1, 2), (1, 8)]),
    "one leaves the board": ("1000010", [(5, 6), (0, -1)], [], [(0, -1)]),
    "one follows": ("1100010", [(0, 1), (1, 2), (5, 6)], ["--no-following"], [(0, 1)]),
}


@pytest.mark.parametrize("fault", ILLEGAL_ROUNDS)
def test_only_the_moves_at_fault_are_marked(judge, fault):
    row, moves, options, guilty = ILLEGAL_ROUNDS[fault]
    board = f"{row}\n0000000\n"
    cells = [[*divmod(a, 7), *(divmod(b, 7) if b >= 0 else (0, b))] for a, b in moves]
    plan = {"moves": len(moves), "kind": "rounds", "plan": [cells]}
    page = judge(f"{board}\n{board}", plan, *options)
    expect(page.locator("#word")).to_have_text("illegal:")
    rows, cols = np.divmod(np.arange(14), 7)
    framed = page.has_colour(page.colours(rows + 0.45, cols + 0.1), "illegal")
    assert set(np.flatnonzero(framed)) == {cell for move in guilty for cell in move if cell >= 0}
    assert page.evaluate("replay.movesAtFault(replay.illegal)") == list(map(list, guilty))


def test_waiting_and_finished_robots_differ(judge):
    """The robot in column 3 stands on a goal at first, but has yet to leave it."""
    plan = (
        "0:(0,0),(3,0),(2,0),\n1:(1,0),(3,0),(2,0),\n2:(1,0),(3,0),(2,0),\n3:(1,0),(4,0),(3,0),\n"
    )
    page = judge("10110\n\n01011", plan, "--legal-only", code=0)

    def states(*cols):
        names = ["toy", "moving", "finished"]
        colours = page.colours(np.full(len(cols), -0.2), cols)
        return [name for colour in colours for name in names if page.has_colour(colour, name)]

    page.keyboard.press("Home")
    assert states(0, 2, 3) == ["toy", "toy", "toy"]
    page.keyboard.press("ArrowRight")
    assert states(1, 2, 3) == ["moving", "toy", "toy"]
    page.keyboard.press("ArrowRight")
    assert states(1, 2, 3) == ["finished", "toy", "toy"]
    expect(page.locator("#legend")).to_contain_text("waiting")


CROWD = "111#000\n1110000\n111#000\n\n000#111\n0000111\n000#111\n"


@pytest.mark.parametrize("aim", [["--minimize", "time"], ["--deadline", "8"]])
def test_gates_show_the_bottleneck_on_request(visit, aim):
    lines = output(*aim, "--certificate", text=CROWD).split("gates\n")[1].split("tolls")[0]
    places = [line.split()[1] for line in lines.splitlines() if "," in line]
    busiest = max(places, key=places.count)
    row, col = map(int, busiest.split(","))
    assert row == 1 and 2 <= col <= 4
    page = visit(*aim, "--certificate", text=CROWD)
    assert not page.shows("text", row, col + 0.3)
    page.keyboard.press("g")
    assert page.shows("text", row, col + 0.3)
    expect(page.locator("#about-gates")).to_contain_text(f"These {len(places)} gates")
    page.mouse.move(*page.point(row, col))
    expect(page.locator("#place")).to_contain_text(f"{places.count(busiest)} gates, at times")


@pytest.mark.parametrize(("spoil", "code"), [("", 0), ("1 0,0\n" * 9, 1)])
def test_the_gates_of_a_file_show_only_if_they_hold(judge, spoil, code):
    plan = output("--minimize", "time", "--certificate", text=CROWD)
    page = judge(CROWD, plan.replace("gates\n", f"gates\n{spoil}"), "--minimize=time", code=code)
    expect(page.locator("#gates")).to_be_visible(visible=not spoil)


def test_there_are_no_gates_without_a_certificate(visit):
    page = visit(*DOOR, "--minimize", "time")
    expect(page.locator("#gates")).to_be_hidden()
