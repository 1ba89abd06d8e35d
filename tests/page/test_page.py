"""The replay page: playing a plan, and what it says."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support import SAMPLE, generate, output, scenario

STATUS = "#status"


def drawn_toys(page, rows, cols):
    colours = page.colours(*np.indices((rows, cols)) - 0.14)
    toys = np.any([page.has_colour(colours, name) for name in ("toy", "moving", "finished")], 0)
    return "\n".join(map("".join, np.where(toys, "1", "0")))


@pytest.mark.parametrize("kind", ["moves", "paths", "rounds", "tweezers"])
def test_play_step_back_and_scrub(visit, kind):
    puzzle = generate("pack", 7)
    start, target = puzzle.strip().split("\n\n")
    answer = json.loads(output("--plan", kind, "--format", "json", text=puzzle))
    steps, moves = len(answer["plan"]), answer["moves"]
    page = visit("--plan", kind, text=puzzle)
    assert drawn_toys(page, 7, 7) == start

    page.select_option("#speed", "30")
    page.click("#play")
    expect(page.locator(STATUS)).to_have_text(
        f"Step {steps} of {steps}, {moves} of {moves} moves", timeout=30_000
    )
    expect(page.locator("#play")).to_have_text("Play")
    assert drawn_toys(page, 7, 7) == target

    page.click("#back")
    expect(page.locator(STATUS)).to_contain_text(f"Step {steps - 1} of")
    assert drawn_toys(page, 7, 7) != target
    page.fill("#scrubber", "0")
    expect(page.locator(STATUS)).to_have_text(f"Step 0 of {steps}, 0 of {moves} moves")
    assert drawn_toys(page, 7, 7) == start


def test_keyboard_with_reduced_motion(visit):
    page = visit(SAMPLE, reduced_motion="reduce")
    for key, step in [("ArrowRight", 1), ("End", 4), ("ArrowLeft", 3), ("Home", 0)]:
        page.keyboard.press(key)
        assert page.text_content(STATUS).startswith(f"Step {step} of 4")
    page.keyboard.press("+")
    assert page.input_value("#speed") == "5"
    page.keyboard.press("h")
    expect(page.locator("#proof")).to_contain_text("it must fall by 4")
    expect(page.locator("#proof")).to_be_visible()
    page.keyboard.press(" ")
    expect(page.locator(STATUS)).to_contain_text("Step 4 of 4")


def test_the_speed_menu_keeps_its_keys(visit):
    page = visit(SAMPLE, reduced_motion="reduce")
    page.keyboard.press("ArrowRight")
    page.focus("#speed")
    for key, speed in [("End", "30"), ("Home", "0.5"), ("ArrowRight", "1")]:
        page.keyboard.press(key)
        assert page.input_value("#speed") == speed
        assert page.text_content(STATUS).startswith("Step 1 of 4")


def test_the_total_height_falls_by_one_with_each_move(visit):
    page = visit("--plan", "moves", text="100\n\n001", reduced_motion="reduce")
    page.keyboard.press("h")
    totals = []
    for _ in range(3):
        totals.append(int(re.search(r"total height is (-?\d+)", page.text_content("#proof"))[1]))
        page.keyboard.press("ArrowRight")
    assert totals == [2, 1, 0]


def test_the_lowest_height_shown_is_0(visit):
    """The certificate of a puzzle with spare toys has heights below 0."""
    text = "1100#\n\n???1#"
    plan = json.loads(output("--certificate", "--format=json", text=text))
    assert plan["certificate"][0][3] < 0
    page = visit(text=text)
    page.keyboard.press("h")
    page.mouse.move(*page.point(0, 3))
    expect(page.locator("#place")).to_have_text("row 0, column 3; height 0")


def test_tones_are_listed(visit):
    page = visit("--plan", "tweezers", text="100\n\n001")
    page.click("#forward")
    expect(page.locator("#tones")).to_have_text("Rows 0; columns 0→2")


def test_the_clock_runs_to_the_duration(visit):
    lab = ["--transfer-time", 100, "--site-time", 250]
    page = visit("--plan", "tweezers", *lab, text="100\n\n001", reduced_motion="reduce")
    expect(page.locator("#clock")).to_have_text("0.00 of 0.70 ms")
    page.keyboard.press("End")
    expect(page.locator("#clock")).to_have_text("0.70 of 0.70 ms")


def test_a_heuristic_plan_is_not_called_the_fewest(visit):
    page = visit("--minimize", "time", "--plan", "tweezers", text=generate("fill", 24))
    page.keyboard.press("h")
    assert "the fewest possible" not in page.text_content("#summary")
    expect(page.locator("#proof")).not_to_contain_text("no plan is shorter")


def test_the_replay_stops_on_an_illegal_step(judge):
    page = judge("10#0\n0000\n\n00#1\n0000", "3\n0 0 0 1\n0 1 0 2\n0 2 0 3\n")
    stopped = "Step 1 of 1, 1 of 1 moves; step 2 is illegal"
    expect(page.locator("#verdict")).to_contain_text("illegal: step 2")
    expect(page.locator(STATUS)).to_have_text(stopped)

    def marked():
        return [page.shows("illegal", 0.45, col) for col in (0, 1, 2, 3)]

    assert marked()[:2] == [False, True] and not marked()[3]
    assert page.shows("illegal", 0.62, 2)
    page.keyboard.press("Home")
    assert not any(marked())
    page.click("#play")
    expect(page.locator(STATUS)).to_have_text(stopped)
    expect(page.locator("#play")).to_have_text("Play")
    assert page.shows("toy", 0, 1)


def test_the_fault_can_be_found_on_a_large_board(judge):
    page = judge(generate("corridor", 300), "1\n290 10 290 11\n")
    page.click("#find-fault")
    assert page.view()[2] >= 30
    assert page.shows("illegal", 290.6, 11)


@pytest.mark.parametrize(
    ("plan", "code", "word"),
    [
        ("1\n0 0 0 1\n", 0, "optimal"),
        ("0\n", 1, "incomplete"),
        ("<b>", 1, "malformed"),
        ("-1", 1, "wrong-count"),
    ],
)
def test_other_verdicts_mark_nothing(judge, plan, code, word):
    page = judge("10\n\n01", plan, code=code)
    expect(page.locator("#word")).to_have_text(f"{word}:")
    expect(page.locator("#find-fault")).to_be_hidden()
    assert "illegal" not in page.text_content(STATUS)


# Two toys are picked up. One stays, while the other is held over a cell with no trap.
CARRY = [
    {"rows": [0], "cols": [0, 1], "to_rows": [0], "to_cols": [0, 2]},
    {"rows": [0], "cols": [0, 2], "to_rows": [0], "to_cols": [0, 3]},
]


@pytest.fixture
def carry(judge, tmp_path):
    def open_page(steps, code):
        (tmp_path / "traps.txt").write_text("11011")
        plan = {"moves": 2, "kind": "tweezers", "plan": steps}
        return judge("11000\n\n10010", plan, "--traps", tmp_path / "traps.txt", code=code)

    return open_page


def test_traps_and_holding_show(carry):
    page = carry(CARRY, 0)
    assert [page.shows("trap", 0, col) for col in (2, 3, 4)] == [False, True, True]
    page.keyboard.press("ArrowRight")
    expect(page.locator("#tones")).to_contain_text("the lines stay on")
    expect(page.locator("#clock")).to_have_text("0.11 of 0.22 ms")
    assert [page.shows("held", 0.42, col) for col in (0, 1, 2)] == [True, False, True]
    assert page.shows("toy", 0, 0) and page.shows("moving", 0, 2)
    page.keyboard.press("ArrowRight")
    assert not page.shows("held", 0.42, 3)


def test_a_release_off_a_trap_is_the_step_that_stops(carry):
    page = carry([CARRY[0], {"rows": [0], "cols": [2], "to_rows": [0], "to_cols": [3]}], 1)
    expect(page.locator(STATUS)).to_have_text("Step 0 of 0, 0 of 0 moves; step 1 is illegal")
    assert page.shows("illegal", 0, 2.62)


def test_dark_at_phone_width(visit):
    settings = {"color_scheme": "dark", "viewport": {"width": 340, "height": 640}}
    page = visit("--plan", "tweezers", text=generate("fill", 32), **settings)
    page.keyboard.press("End")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")
    expect(page.locator("#play")).to_be_in_viewport()


def test_an_impossible_puzzle_shows_its_region(visit):
    page = visit(text="00#10\n\n00#00")
    expect(page.locator("#summary")).to_contain_text("column 3 has 1 toy but room for 0")
    expect(page.locator("#controls")).to_be_hidden()
    red, _, blue = page.colours([0, 0], [4, 0]).T
    assert (red - blue > 50).tolist() == [True, False]


def test_a_file_name_stays_text(visit, tmp_path):
    name = '<!--<script>"\\ <img src=x onerror=alert(1)> 玩具'
    (tmp_path / name).write_text(SAMPLE.read_text())
    page = visit(tmp_path / name)
    assert page.title() == page.text_content("h1") == name


@pytest.fixture(scope="module")
def den520d():
    """Its wider scope makes absent data skip the test before `visit` expects a page."""
    return scenario("den520d")


def test_a_thousand_agents(visit, den520d):
    page = visit(*den520d, "--plan", "rounds")
    page.select_option("#speed", "30")
    page.click("#play")
    expect(page.locator(STATUS)).to_contain_text("12517 of 12517 moves", timeout=30_000)
