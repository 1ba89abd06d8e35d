"""The playground's one history, with undo and redo."""

from page.playing import SAMPLE_MOVES, drag, hand_over, holds, press, says
from playwright.sync_api import expect


def can(page, *, undo, redo):
    for name, enabled in [("undo", undo), ("redo", redo)]:
        expect(page.locator(f"#{name}")).to_have_attribute(
            "aria-disabled", str(not enabled).lower()
        )


def test_undo_and_redo_reach_across_restart_and_new(playground):
    page = playground()
    can(page, undo=False, redo=False)
    for move in SAMPLE_MOVES[:2]:
        drag(page, *move)
    press(page, "r", "r")  # the second has nothing to wipe, and is not recorded
    holds(page, "made", 0)
    press(page, "Control+z")
    says(page, "On course: 2 moves")
    page.select_option("#grade", label="Hard")
    page.wait_for_function("() => app.stage.view.rows === 6")
    hard = page.text_content("#fewest")
    can(page, undo=True, redo=False)

    press(page, "Control+z")
    says(page, "On course: 2 moves")
    assert page.shows("toy", 1, 1) and page.shows("toy", 1, 3)
    press(page, "u", "Meta+z", "u")
    holds(page, "made", 0)
    can(page, undo=False, redo=True)
    for made, key in enumerate(["Control+y", "Control+Shift+z"], 1):
        press(page, key)
        holds(page, "made", made)
    page.click("#redo")
    holds(page, "fewest", hard)
    # Keys that come before the answer still count.
    press(page, "u", "u", "y", "y", "u", "u")
    says(page, "On course: 3 moves")


def test_only_a_change_ends_what_can_be_redone(playground):
    page = playground()
    drag(page, *SAMPLE_MOVES[0])
    press(page, "u")
    drag(page, (0, 0), (1, 0), (0, 0))
    drag(page, (0, 0), (0, 1))
    page.click("#mode-draw")
    page.click("#tools >> text=Erase")
    drag(page, (1, 0))
    page.click("#mode-play")
    can(page, undo=False, redo=True)
    drag(page, *SAMPLE_MOVES[1])
    can(page, undo=True, redo=False)


def test_a_stroke_is_one_change_and_the_moves_outlive_it(playground):
    page = playground()
    drag(page, *SAMPLE_MOVES[0])
    page.click("#mode-draw")
    can(page, undo=False, redo=False)
    drag(page, (1, 0), (1, 1), (1, 2))
    holds(page, "figure", "3 targets missing")
    press(page, "Control+z")
    holds(page, "fewest", 4)
    can(page, undo=False, redo=True)
    page.click("#mode-play")
    holds(page, "made", 1)
    press(page, "y")
    holds(page, "figure", "3 targets missing")
    page.click("#robots")
    says(page, "rounds")
    press(page, "Control+z")
    holds(page, "figure", "3 targets missing")


def test_moves_of_the_solver_can_be_undone_and_redone(playground):
    page = playground("#start=100&target=001")
    press(page, "s")
    says(page, "Solved in 2 moves")
    press(page, "r", "u", "u")
    says(page, "On course: 1 move")
    press(page, "y")
    says(page, "Solved in 2 moves")


def test_a_text_field_keeps_its_own_undo(playground):
    page = playground()
    hand_over(page, "paste", "10\n\n01")
    holds(page, "fewest", 1)
    page.click("#open")
    page.press("#text", "1")
    press(page, "Control+z")
    expect(page.locator("#text")).to_have_value("10\n\n01")
    can(page, undo=True, redo=False)


def test_undo_reaches_back_through_200_puzzles(playground):
    page = playground()
    page.evaluate(
        """() => {
            for (let cols = 2; cols <= 210; cols++) {
                app.setPuzzle({rows: 1, cols, cells: Uint8Array.of(1, ...Array(cols - 2), 2)});
            }
            for (let i = 0; i < 300; i++) {
                app.timeline.travel(-1);
            }
        }"""
    )
    holds(page, "fewest", 209 - 200)
