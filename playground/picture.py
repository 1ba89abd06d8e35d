"""Takes the README's picture of the playground. Usage: picture.py PLAYGROUND.html PICTURE.png"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# A puzzle of the hardest grade.
START = "@@000@/@01011/00100@/011000/100000/11@100"
TARGET = "@@101@/@01100/00101@/000000/001000/10@101"

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1200, "height": 760})
    page.goto(Path(sys.argv[1]).resolve().as_uri() + f"#start={START}&target={TARGET}")
    page.wait_for_selector("#figure:not(:empty)")
    page.locator("#grade").evaluate("(menu) => (menu.selectedIndex = 2)")
    page.click("#mode-understand")
    page.wait_for_selector("#best-sketch svg")
    page.click("#hint")
    page.wait_for_selector("#said:has-text('A best move')")
    page.screenshot(path=sys.argv[2])
