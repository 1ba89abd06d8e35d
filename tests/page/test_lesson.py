"""The playground's Understand tab."""

import math

import numpy as np
from page.playing import best_greedy_cost, drag, hand_over, holds
from playwright.sync_api import expect

from support import generate, output

DEAL = """async (deal) => {
    const {puzzle} = await app.fileEngine.ask({deal});
    return [puzzleText(puzzle), (await app.fileEngine.ask({pair: puzzle})).pairs];
}"""


def understand(playground, start, target):
    return playground(f"#start={start}&target={target}&tab=understand")


def test_the_total_height_and_the_search(playground):
    page = playground()
    page.click("#mode-understand")
    holds(page, "bound", "It must fall from 12 to 8, so no plan has fewer than 4 moves.")
    drag(page, (0, 1), (1, 1), (1, 2))
    drag(page, (1, 2), (1, 1))
    holds(page, "totals", "12 → 11 → 12 → 11")
    # The sample's toys can make 12 moves.
    expect(page.locator("#depths td:nth-child(2)").nth(1)).to_have_text("12")
    expect(page.locator("#about-greedy")).to_be_hidden()


def test_heights_start_from_0_with_spare_toys(playground):
    page = understand(playground, "1100", "???1")
    holds(page, "bound", "It must fall from 4 to 2 or less, so no plan has fewer than 2 moves.")


def test_a_board_that_is_too_large_to_search_has_its_positions_counted(playground):
    page = understand(playground, "11" + "0" * 23, "0" * 23 + "11")
    expect(page.locator("#searched")).to_contain_text("meets 300 positions")
    hand_over(page, "paste", f"11{'0' * 24}\n\n{'0' * 24}11")
    expect(page.locator("#searched")).to_contain_text("could meet 325 positions")
    for size in (6, 30):
        text = generate("scatter", size)
        count = math.comb(size * size, text.count("1") // 2)
        hand_over(page, "paste", text)
        words = f"{count:,} positions" if size == 6 else f"{len(str(count))} digits"
        expect(page.locator("#searched")).to_contain_text(words)


def test_a_trap_is_shown_beside_the_best_pairing(playground):
    page = understand(playground, "0101/0000/0000/0000", "0010/1000/0000/0000")
    expect(page.locator("#searched")).to_contain_text("meets")
    expect(page.locator("#about-greedy")).to_be_hidden()  # a tie can be broken well
    hand_over(page, "paste", "001001\n\n100100")
    holds(page, "greedy-cost", "6 moves")
    holds(page, "greedy-sum", "1 + 5")
    holds(page, "best-cost", "4 moves")
    holds(page, "best-sum", "2 + 2")
    expect(page.locator("#greedy-sketch text")).to_have_text(["1", "5"])


def test_hard_puzzles_show_both_pairings(playground):
    page = playground()
    page.click("#mode-understand")
    page.select_option("#grade", label="Hard")
    expect(page.locator("#best-sketch svg")).to_be_in_viewport()
    holds(page, "best-cost", f"{page.text_content('#fewest')} moves")
    expect(page.locator("#lesson")).not_to_contain_text("bfs")


def test_the_pairings_are_real_routes_with_the_right_costs(playground):
    page = playground()
    for seed in range(20):
        text, pairs = page.evaluate(DEAL, {"grade": 2, "seed": seed})
        start, target = (np.array(list("".join(board.split()))) for board in text.split("\n\n"))
        for name, cost in [("greedy", best_greedy_cost(text)), ("best", int(output(text=text)))]:
            routes = [pair[name] for pair in pairs]
            assert sum(len(route) - 1 for route in routes) == cost
            for end, here, there in [(0, start, target), (-1, target, start)]:
                strays = np.flatnonzero((here == "1") & (there == "0"))
                assert sorted(route[end] for route in routes) == strays.tolist()
            for route in routes:
                assert "#" not in start[route]
                assert (np.abs(np.diff(np.divmod(route, 6))).sum(axis=0) == 1).all()
    assert page.evaluate(DEAL, {"grade": 1, "seed": 0})[1] is None


def test_the_limits_of_the_pairings(playground):
    """The first row is a trap. Each further row has a toy beside its target."""
    page = playground()
    ask = """async (text) => {
        const {puzzle} = await app.fileEngine.ask({read: {sources: [sourceOf("puzzle", text)]}});
        return (await app.fileEngine.ask({pair: puzzle})).pairs?.length || 0;
    }"""

    def count_pairs(more_toys=0, rows=10, cols=10, last="0"):
        start = ["001001", "######", *["10"] * more_toys]
        target = ["100100", "######", *["01"] * more_toys]
        boards = [
            "\n".join(row.ljust(cols, "0") for row in [*board, *[""] * rows][:rows])
            for board in (start, target)
        ]
        return page.evaluate(ask, "\n\n".join(boards)[:-1] + last)

    assert [count_pairs(), count_pairs(5), count_pairs(6)] == [2, 7, 0]
    assert [count_pairs(rows=11), count_pairs(cols=11)] == [0, 0]
    assert [count_pairs(last="?"), count_pairs(last="1")] == [0, 0]
