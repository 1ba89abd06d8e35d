"""What a visitor does in the playground, and sees there."""

import functools
import itertools

import numpy as np
from playwright.sync_api import expect
from scipy.sparse.csgraph import shortest_path

SAMPLE_LINK = "#start=1111/0000/1110/0010&target=1010/0101/1010/0101"
SAMPLE_MOVES = [((0, 1), (1, 1)), ((0, 3), (1, 3)), ((2, 1), (3, 1)), ((3, 2), (3, 3))]


def drag(page, *cells):
    page.mouse.move(*page.point(*cells[0]))
    page.mouse.down()
    for cell in cells[1:]:
        page.mouse.move(*page.point(*cell))
    page.mouse.up()


def says(page, words):
    expect(page.locator("#said")).to_contain_text(words)


def holds(page, name, value):
    expect(page.locator(f"#{name}")).to_have_text(str(value))


def hand_over(page, kind, text="", files=()):
    """Pastes or drops text, or files as (name, bytes)."""
    page.evaluate(
        """([kind, text, files]) => {
            const data = new DataTransfer();
            data.setData("text/plain", text);
            for (const [name, bytes] of files) {
                data.items.add(new File([new Uint8Array(bytes)], name));
            }
            const init = {bubbles: true, clipboardData: data, dataTransfer: data};
            const Transfer = kind === "paste" ? ClipboardEvent : DragEvent;
            document.body.dispatchEvent(new Transfer(kind, init));
        }""",
        [kind, text, [[name, list(content)] for name, content in files]],
    )


def saved(page, button):
    page.click("#save")
    with page.expect_download() as download:
        page.click(f"#saving >> text={button}")
    return download.value.path().read_text()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def best_greedy_cost(text):
    """The least that pairing the nearest toy and target can cost, over all ways to break ties."""
    start, target = (np.array(list(map(list, board.split()))) for board in text.split("\n\n"))
    cells = np.argwhere(start != "#")
    distance = shortest_path(np.abs(cells[:, None] - cells).sum(axis=-1) == 1)
    toys, targets = (board[start != "#"] == "1" for board in (start, target))

    @functools.cache
    def cost(toys, targets):
        pairs = list(itertools.product(toys, targets))
        nearest = min((distance[pair] for pair in pairs), default=0)
        rests = (cost(toys - {a}, targets - {b}) for a, b in pairs if distance[a, b] == nearest)
        return nearest + min(rests, default=0)

    return cost(*(frozenset(np.flatnonzero(a & ~b)) for a, b in [(toys, targets), (targets, toys)]))
