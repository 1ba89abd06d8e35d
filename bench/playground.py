"""How soon the playground answers a stroke, in headless Chromium."""

import shutil
import subprocess

import numpy as np
from playwright.sync_api import Page, sync_playwright

from .tools import ROOT, TOYSHIFT, figure, table

SIDE = 64
STROKES = 60
FAMILIES = ["sparse", "scatter", "fill", "rooms", "haul"]

# A stroke is timed from the pointer's event until the board has been painted with its answer.
# Reading a pixel back makes the browser finish the painting that it has put off.
WATCH = """() => {
    const {stage} = app;
    const show = stage.show.bind(stage);
    let began = 0;
    addEventListener("pointerdown", (event) => (began = event.timeStamp), true);
    window.strokes = [];
    stage.show = (replay, ...rest) => {
        show(replay, ...rest);
        if (replay.data.kind) {
            stage.painter.pen.getImageData(0, 0, 1, 1);
            strokes.push([performance.now() - began, replay.data.moves]);
        }
    };
}"""
POINT = """([row, col]) => {
    const {view, canvas} = app.stage;
    const {left, top} = canvas.getBoundingClientRect();
    return [left + view.x(col + 0.5), top + view.y(row + 0.5)];
}"""


def time_strokes(page: Page, family: str) -> list[float]:
    """Milliseconds. Walls come and go on empty cells; strokes that cut a toy off are left out."""
    command = [str(TOYSHIFT), "generate", f"--family={family}", f"--size={SIDE}"]
    text = subprocess.check_output(command, text=True).replace("#", "@")
    start, target = (board.split() for board in text.split("\n\n"))
    address = (ROOT / "build" / "playground.html").as_uri()
    page.goto(f"{address}#start={'/'.join(start)}&target={'/'.join(target)}")
    page.wait_for_selector("#figure:not(:empty)")
    page.click("#mode-draw")
    page.wait_for_selector("#said:has-text('paint')")
    page.click("#tools >> text=Wall")
    page.evaluate(WATCH)
    empty = [
        (r, c) for r, c in np.ndindex(SIDE, SIDE) if start[r][c] == "0" and target[r][c] != "1"
    ]
    chosen = np.random.default_rng(1).choice(len(empty), STROKES // 2)
    for count, index in enumerate(np.repeat(chosen, 2), 1):
        page.mouse.click(*page.evaluate(POINT, empty[index]))
        page.wait_for_function(f"() => strokes.length >= {count}")
    return [time for time, moves in page.evaluate("strokes") if moves >= 0]


def playground() -> str:
    rows = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for family in FAMILIES:
            with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
                times = np.percentile(time_strokes(page, family), [50, 95])
            rows.append([f"`{family}`", *map(figure, times)])
        version = browser.version.split(".")[0]
    size = (ROOT / "build" / "playground.html").stat().st_size // 1000
    return (
        f"{table([f'{SIDE}x{SIDE}', 'Median, ms', '95th percentile, ms'], rows)}\n\n"
        f"From the pointer's event until the answer is painted, over {STROKES} strokes in headless "
        f"Chromium {version} at 1920x1080. A frame at 60 Hz is 16.7 ms. The file is {size} KB."
    )
