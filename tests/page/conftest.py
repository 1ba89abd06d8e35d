"""Pages of the command, open in headless Chromium."""

import io
import json
import shutil

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect, sync_playwright

from support import ROOT, lacking, run

expect.set_options(timeout=20_000)


class Tab:
    """A page of Playwright's that also knows where the board's cells are, and their colours."""

    def __init__(self, page, stage="stage"):
        self.page, self.stage = page, stage

    def __getattr__(self, name):
        return getattr(self.page, name)

    def view(self):
        """The board's corner in the window, and the pixels to a cell, once it has been drawn."""
        self.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")
        box = self.locator("#board").bounding_box()
        left, top, scale = self.evaluate(
            "(({left, top, scale}) => [left, top, scale].map((n) => n / devicePixelRatio))"
            f"({self.stage}.view)"
        )
        return box["x"] + left, box["y"] + top, scale

    def point(self, row, col):
        left, top, scale = self.view()
        return left + (col + 0.5) * scale, top + (row + 0.5) * scale

    def pixels(self):
        return np.asarray(Image.open(io.BytesIO(self.screenshot())).convert("RGB"), int)

    def colours(self, rows, cols):
        """What the screen shows at arrays of rows and columns; whole numbers are centres."""
        xs, ys = self.point(np.asarray(rows), np.asarray(cols))
        return self.pixels()[np.floor(ys).astype(int), np.floor(xs).astype(int)]

    def has_colour(self, colours, name):
        wanted = ImageColor.getrgb(self.evaluate(f"themeColor('{name}')").strip())
        return np.abs(colours - wanted).max(axis=-1) <= 8

    def shows(self, name, row, col):
        return bool(self.has_colour(self.colours(row, col), name))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        assert chromium, "Chromium is missing"
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_tab(browser):
    """Opens a file. Afterwards it must have made no request and logged nothing."""
    noise = []

    def open_file(path, link="", stage="stage", **settings):
        def note_request(request):
            if request.url != path.as_uri() and not request.url.startswith("blob:"):
                noise.append(request.url)

        page = browser.new_page(**settings)
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(error))
        page.on("request", note_request)
        page.goto(path.as_uri() + link)
        return Tab(page, stage)

    yield open_file
    for context in browser.contexts:
        context.close()
    assert noise == []


@pytest.fixture
def visit(open_tab, tmp_path):
    """Opens the page that the command writes."""

    def open_page(*arguments, text="", code=0, **settings):
        done = run(*arguments, "-o", tmp_path / "plan.html", text=text)
        assert done.returncode == code, done.stderr
        return open_tab(tmp_path / "plan.html", **settings)

    return open_page


@pytest.fixture
def judge(visit, tmp_path):
    """Opens the page of `verify`."""

    def open_page(puzzle, plan, *options, code=1):
        (tmp_path / "puzzle.txt").write_text(puzzle)
        text = plan if isinstance(plan, str) else json.dumps(plan)
        arguments = ["verify", *options, tmp_path / "puzzle.txt", "-"]
        return visit(*arguments, text=text, code=code, reduced_motion="reduce")

    return open_page


@pytest.fixture
def playground_file():
    path = ROOT / "build" / "playground.html"
    if not path.exists():
        lacking("the playground is not built: run `make playground`")
    return path


@pytest.fixture
def playground(open_tab, playground_file):
    """Opens the playground, and waits for its first answer."""

    def open_page(link="", **settings):
        page = open_tab(playground_file, link, "app.stage", **settings)
        expect(page.locator("#fewest")).not_to_be_empty()
        return page

    return open_page
