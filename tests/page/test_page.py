"""The replay page, in headless Chromium."""

import io
import json
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from support import SAMPLE, generate, output, scenario

STATUS = "#status"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "Chromium is missing"
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. Afterwards it must have made no request and logged nothing."""
    path, noise = tmp_path / "plan.html", []

    def open_page(*arguments, text="", **settings):
        output(*arguments, "-o", path, text=text)
        page = browser.new_page(**settings)
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(error))
        page.on("request", lambda request: noise.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert noise == [path.as_uri()]


def colours(page, rows, cols):
    """The colour that the canvas shows in each cell, a little off its centre."""
    image = np.asarray(Image.open(io.BytesIO(page.locator("#board").screenshot())), int)
    size = image.shape[1] / cols
    ys, xs = (((np.arange(count) + 0.36) * size).astype(int) for count in (rows, cols))
    return image[np.ix_(ys, xs)]


def drawn_toys(page, rows, cols):
    """Only toys have no blue in them: they are orange, or near black while they move."""
    toys = np.where(colours(page, rows, cols)[..., 2] < 50, "1", "0")
    return "\n".join(map("".join, toys))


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


def test_tones_are_listed(visit):
    page = visit("--plan", "tweezers", text="100\n\n001")
    page.click("#forward")
    expect(page.locator("#tones")).to_have_text("Rows 0; columns 0→2")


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
    red, _, blue = colours(page, 1, 5)[0, [4, 0], :3].T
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
