"""Takes the README's picture of the playground. Usage: picture.py PLAYGROUND.html PICTURE.png"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1000, "height": 620})
    page.goto(Path(sys.argv[1]).resolve().as_uri())
    page.wait_for_selector("#fewest:not(:empty)")
    page.click("#mode-understand")
    page.wait_for_selector("#depths tr")
    page.click("#hint")
    page.wait_for_selector("#said:has-text('A best move')")
    page.screenshot(path=sys.argv[2])
