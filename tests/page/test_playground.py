"""The playground, as a visitor uses it."""

import pytest
from page.playing import SAMPLE_LINK, SAMPLE_MOVES, drag, hand_over, holds, press, saved, says
from playwright.sync_api import expect

from support import ROOT, SAMPLE, generate, output, refusal


def test_each_mode_shows_only_its_own_controls(playground):
    page = playground()
    parts = ["#hint", "#tools", "#lesson", "#running", "#jobs", "#controls"]
    for control, own in [
        ("#mode-understand", ["#hint", "#lesson", "#running"]),
        ("#mode-play", ["#hint"]),
        ("#mode-draw", ["#tools"]),
        ("#robots", ["#jobs", "#controls"]),
    ]:
        page.click(control)
        for part in parts:
            expect(page.locator(part)).to_be_visible(visible=part in own)


# ---- Play ----


def test_the_sample_is_played_to_the_end_by_mouse(playground):
    page = playground()
    holds(page, "fewest", 4)
    drag(page, (0, 1), (1, 1), (1, 2), (1, 1), (0, 1))
    holds(page, "made", 0)
    for made, move in enumerate(SAMPLE_MOVES[:-1], 1):
        drag(page, *move)
        says(page, f"On course: {4 - made} move")
    drag(page, *SAMPLE_MOVES[-1])
    says(page, "Solved in 4 moves, the fewest possible.")
    page.click("#undo")
    holds(page, "made", 3)
    page.click("#restart")
    holds(page, "made", 0)
    assert page.shows("toy", 0, 1) and page.shows("target", 1, 1)


def test_the_sample_is_played_by_touch_on_a_phone(playground):
    page = playground(has_touch=True, color_scheme="dark", viewport={"width": 340, "height": 680})
    for move in SAMPLE_MOVES:
        for cell in move:
            page.touchscreen.tap(*page.point(*cell))
    says(page, "Solved in 4 moves")
    expect(page.locator("#new")).to_be_in_viewport()
    for control in ("#mode-draw", "#mode-understand", "#robots", "#atoms"):
        page.tap(control)
        expect(page.locator("#modes [aria-pressed=true]")).to_have_text(page.text_content(control))
        if control == "#mode-understand":
            page.wait_for_selector("#depths tr")  # which moves the links below it
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_sample_is_played_by_keys(playground):
    page = playground()
    names = {"<": "ArrowLeft", ">": "ArrowRight", "^": "ArrowUp", "v": "ArrowDown", ".": " "}
    # The first key shows the cursor. A toy that is pushed at another, or at the edge, stays.
    for key in ">>.<^v." + "^>>.v." + "v<<.v." + ">.>.":
        page.keyboard.press(names[key])
    says(page, "Solved in 4 moves")


def test_a_toy_passes_no_wall(playground):
    page = playground("#start=1@0/000&target=0@1/000")
    drag(page, (0, 0), (0, 1), (0, 2))
    holds(page, "made", 0)
    says(page, "Blocked: a wall")
    # The pointer overshoots the target, and leaves the board.
    page.mouse.move(*page.point(0, 0))
    page.mouse.down()
    for cell in [(1, 0), (1, 2), (0, 2)]:
        page.mouse.move(*page.point(*cell))
    says(page, "Solved in 4 moves")
    page.mouse.move(*page.point(0, 3))
    page.mouse.up()
    says(page, "Solved in 4 moves")


def test_the_rules_fit_a_phone(playground):
    page = playground(viewport={"width": 340, "height": 680})
    says(page, "A move is one cell")
    assert page.locator("#saying").evaluate("(box) => box.scrollHeight <= box.clientHeight + 1")


def test_a_blocked_drag_says_why(playground):
    page = playground("#start=1010&target=0011")
    drag(page, (0, 0), (0, 3))
    holds(page, "made", 1)
    page.evaluate("app.game.rest")  # the answer to the one move must not replace the reason
    says(page, "Blocked: another toy")
    assert page.shows("illegal", 0.45, 2)
    drag(page, (0, 2), (0, 3))
    says(page, "On course")
    assert not page.shows("illegal", 0.45, 2)
    drag(page, (0, 3), (-1, 3))
    says(page, "cannot leave the board")


def test_a_blocked_tap_or_key_says_why_and_keeps_the_toy_in_hand(playground):
    page = playground("#start=1@0/100&target=0@0/011", has_touch=True)
    for cell in [(0, 0), (0, 2)]:
        page.touchscreen.tap(*page.point(*cell))
    says(page, "Blocked: a wall")
    press(page, "ArrowUp", "ArrowUp")
    says(page, "cannot leave the board")
    press(page, "ArrowDown")
    says(page, "Blocked: another toy")
    press(page, "ArrowRight")
    says(page, "Blocked: a wall")
    press(page, "Escape")
    says(page, "A move is one cell")
    holds(page, "made", 0)


def test_a_hint_after_a_wasteful_move_and_then_the_rest(playground):
    page = playground()
    drag(page, (0, 0), (1, 0))
    says(page, "A move was wasted: the best you can do now is 6.")
    page.click("#hint")
    says(page, "A best move")
    start, end = (divmod(cell, 4) for cell in page.evaluate("app.game.hinted"))
    assert page.shows("moving", (start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    drag(page, start, end)
    holds(page, "made", 2)
    says(page, "the best you can do now is 6.")
    page.click("#solve")
    says(page, "Solved in 6 moves. It can be done in 4.")


def test_undo_interrupts_the_solver(playground):
    page = playground("#start=1" + "0" * 29 + "&target=" + "0" * 29 + "1")
    page.click("#solve")
    page.wait_for_function("() => app.stage.replay.step > 1")
    page.click("#undo")
    says(page, "On course")
    assert page.evaluate("app.stage.goal") == int(page.text_content("#made")) < 28


def test_a_new_puzzle_has_the_chosen_grade(playground):
    page = playground()
    page.select_option("#grade", label="Hard")
    page.wait_for_function("() => app.stage.view.rows === 6 && location.hash.length > 80")
    hard = page.url
    page.click("#new")
    expect(page.page).not_to_have_url(hard)


# ---- Draw ----


def test_the_answer_follows_each_stroke(playground):
    page = playground()
    page.click("#mode-draw")
    page.click("#clear")
    holds(page, "fewest", 0)
    page.fill("#cols", "6")
    page.keyboard.press("Tab")
    page.wait_for_function("() => app.stage.view.cols === 6")
    drag(page, (0, 0))
    holds(page, "fewest", -1)
    page.click("#tools >> text=Target")
    drag(page, (0, 5))
    holds(page, "fewest", 5)
    page.click("#tools >> text=Wall")
    drag(page, (0, 2), (2, 2))
    holds(page, "fewest", 11)
    drag(page, (3, 2))
    says(page, "Impossible: ")
    says(page, "has 1 toy but room for 0")
    red, _, blue = page.colours([2, 2], [1, 4]).T
    assert (red - blue > 50).tolist() == [True, False]
    page.click("#undo")
    holds(page, "fewest", 11)
    drag(page, (2, 2))
    holds(page, "fewest", 9)

    for key in ("3", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    text = "10#000\n00#000\n000000\n000000\n\n00#001\n?0#000\n000000\n000000\n"
    assert saved(page, "The puzzle") == text
    page.fill("#rows", "0")
    page.keyboard.press("Tab")
    says(page, "from 1 to 1,048,576 cells")
    assert page.input_value("#rows") == "4"


@pytest.mark.parametrize(
    ("link", "headline", "advice"),
    [
        ("start=110&target=001", "1 target missing", "In Draw, add 1 target, or erase 1 toy."),
        ("start=100&target=111&tab=draw", "2 toys missing", "Add 2 toys, or erase 2 targets."),
        ("start=1111&target=1?00&plan=rounds", "2 targets missing", "add 2 targets"),
        ("start=1@0&target=0@1", "1 target missing", "add 1 target there, or open a wall."),
    ],
)
def test_an_impossible_puzzle_says_what_is_missing(playground, link, headline, advice):
    page = playground(f"#{link}")
    says(page, advice)
    assert page.inner_text("#score").strip() == headline


def test_spare_toys_are_offered_a_way_out(playground):
    page = playground("#start=110&target=001")
    holds(page, "fewest", -1)
    page.click("#spare")
    holds(page, "fewest", 1)


def test_pasted_text_is_read_as_the_command_reads_it(playground, tmp_path):
    page = playground()
    hand_over(page, "paste", "Start:\r\n1,0,0\r\n0,0,0\r\nTarget:\r\n0,0,0\r\n0,0,1\r\n")
    holds(page, "fewest", 3)
    for bad in ("10\n\n0<img src=x>", "10\n00\n\n011\n000", "m.\n.H"):
        (tmp_path / "puzzle").write_text(bad)
        hand_over(page, "paste", bad)
        holds(page, "problem", refusal("puzzle", cwd=tmp_path).removeprefix("toyshift: ").strip())
        holds(page, "fewest", 3)
    page.click("summary")
    page.fill("#symbols", "toy=m,target=H")
    page.click("#read")
    holds(page, "fewest", 2)
    expect(page.locator("#opening")).to_be_hidden()


def test_dropped_files(playground):
    page = playground()
    hand_over(page, "drop", files=[("wide.txt", "100\n\n001".encode("utf-16"))])
    holds(page, "fewest", 2)
    name = "<img src=x onerror=alert(1)>"
    hand_over(page, "drop", files=[(name, b"10\n\n0x")])
    expect(page.locator("#problem")).to_contain_text(f"{name}:3:2: ")
    hand_over(page, "drop", files=[("a.txt", b"10"), ("b.txt", b"01")])
    expect(page.locator("#problem")).to_contain_text("Give one file")

    door = [(path.name, path.read_bytes()) for path in sorted(ROOT.glob("examples/door.*"))]
    hand_over(page, "drop", files=door[1:])
    holds(page, "problem", "door.scen needs its .map file too.")
    hand_over(page, "drop", files=door[:1])
    holds(page, "fewest", 14)
    hand_over(page, "drop", files=[("other.map", door[0][1]), door[1]])
    says(page, "warning: ")


def test_a_long_solve_can_be_stopped(playground):
    page = playground()
    page.click("#robots")
    says(page, "rounds")
    hand_over(page, "paste", generate("haul", 200))
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#phase")).not_to_have_text("working")
    page.click("#stop")
    says(page, "Stopped.")
    expect(page.locator("#busy")).to_be_hidden()
    page.click("#retry")
    expect(page.locator("#busy")).to_be_visible()
    hand_over(page, "paste", "10\n\n01")
    holds(page, "fewest", 1)


# ---- Other jobs, and sharing ----


def test_robots_and_atoms_follow_their_options(playground):
    page = playground()
    expect(page.locator("#jobs")).to_be_hidden()
    page.click("#robots")
    says(page, "the fewest for the earliest finish")
    puzzle = saved(page, "The puzzle")
    options = ["--plan=rounds", "--minimize=time", "--certificate"]
    assert saved(page, "mapf") == output(*options[:2], "--format=mapf", text=puzzle)
    assert saved(page, "JSON") == output(*options, "--format=json", text=puzzle)
    page.select_option("#rounds [name=minimize]", "moves")
    page.fill("[name=deadline]", "3")
    page.keyboard.press("Tab")
    says(page, "Impossible")

    page.click("#atoms")
    says(page, "heuristic")
    page.fill("[name=max-tones]", "1")
    page.keyboard.press("Enter")
    page.wait_for_url("**max-tones=1")
    page.reload()
    says(page, "tweezer steps")
    options = ["--plan=tweezers", "--minimize=time", "--max-tones=1"]
    assert saved(page, "Text") == output(*options, text=saved(page, "The puzzle"))


def test_the_headline_is_the_aim(playground):
    page = playground()
    holds(page, "headline", "Fewest 4")
    page.click("#robots")
    holds(page, "headline", "Fewest rounds 19")
    page.check("[name=no-following]")
    says(page, "heuristic")
    holds(page, "headline", f"Rounds {page.get_attribute('#scrubber', 'max')}")
    page.uncheck("[name=no-following]")
    page.select_option("#rounds [name=minimize]", "moves")
    holds(page, "headline", "Fewest moves 212")
    for deadline, headline in [
        (19, "Fewest moves within 19 rounds 216"),
        (18, "No plan within 18 rounds"),
    ]:
        page.fill("[name=deadline]", str(deadline))
        press(page, "Tab")
        holds(page, "headline", headline)

    page.click("#atoms")
    says(page, "tweezer steps")
    holds(page, "headline", f"Time {page.text_content('#clock').removeprefix('0.00 of ')}")
    # One atom is picked up and put down, and each transfer loses it once in a thousand.
    page.evaluate("location.hash = 'start=10&target=01&plan=tweezers&minimize=loss'")
    holds(page, "headline", "Expected defects 0.002")


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1280, 720), (1440, 790)])
def test_the_atoms_fill_a_laptop_window(playground, width, height):
    page = playground(viewport={"width": width, "height": height})
    page.click("#atoms")
    says(page, "tweezer steps")
    assert 12 * page.view()[2] >= 0.7 * height
    assert page.evaluate("document.documentElement.scrollHeight") == height


def test_a_link_keeps_its_tab(playground):
    page = playground()
    for tab, ending in [("understand", "&tab=understand"), ("draw", "&tab=draw"), ("play", "")]:
        page.click(f"#mode-{tab}")
        page.wait_for_url(f"**{SAMPLE_LINK}{ending}")
        page.reload()
        holds(page, "fewest", 4)
        expect(page.locator(f"#mode-{tab}")).to_have_attribute("aria-pressed", "true")


def test_a_link_holds_the_puzzle(playground):
    page = playground("#start=1@0/000&target=0@1/?00")
    holds(page, "fewest", output(text="1#0\n000\n\n0#1\n?00").strip())
    hand_over(page, "paste", SAMPLE.read_text())
    page.wait_for_url(f"**{SAMPLE_LINK}")
    assert saved(page, "Text") == output("--plan=moves", SAMPLE)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy-link")
    says(page, "copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(SAMPLE_LINK)
    hand_over(page, "paste", generate("sparse", 150))
    says(page, "Drag the toys")
    page.click("#copy-link")
    says(page, "too large for a link")
    assert "start=" not in page.url


def test_a_link_outruns_the_address_that_was_due(playground):
    page = playground()
    page.evaluate("() => { location.hash = 'start=100&target=001'; app.writeAddress(); }")
    holds(page, "fewest", 2)


def line_link(length):
    cells = (length - len("start=&target=")) // 2
    return f"#start=1{'0' * (cells - 1)}&target=01{'0' * (cells - 2)}"


def test_bad_links_are_refused(playground):
    page = playground("#start=<img src=x onerror=alert(1)>&target=1")
    expect(page.locator("#refused")).to_contain_text("This link was refused: start")
    holds(page, "fewest", 4)
    for link, words in [
        (line_link(40_002), "longer than 40,000 characters"),
        ("#start=10", "needs a start and a target"),
        ("#start=10&target=01&start=01", "twice"),
        ("#start=10&target=01&tab=job", "one of play, draw, understand"),
        ("#start=10&target=01&spare=1", "plan=rounds"),
        ("#start=10&target=01&plan=rounds&<b>=1", '"<b>=1" is not an option'),
        ("#start=10&target=01&plan=rounds&minimize=loss", "minimize=loss"),
        ("#start=10&target=01&plan=rounds&deadline=soon", "deadline=soon"),
    ]:
        page.evaluate("(link) => { location.hash = link; }", link)
        expect(page.locator("#refused")).to_contain_text(words)
        holds(page, "fewest", 4)
    page.evaluate("(link) => { location.hash = link; }", line_link(40_000))
    holds(page, "fewest", 1)
    expect(page.locator("#refused")).to_be_hidden()
