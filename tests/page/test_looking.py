"""The replay page: zooming, panning, selecting, and telling things apart."""

import json
import textwrap

import numpy as np
import pytest
from playwright.sync_api import expect

from support import generate, output, scenario

LARGE = generate("sparse", 200)


def cell_under(page, x, y):
    left, top, scale = page.view()
    return pytest.approx(((y - top) / scale, (x - left) / scale), abs=0.5)


def test_the_wheel_zooms_about_the_pointer_and_dragging_pans(visit):
    page = visit(text=LARGE)
    fitted = page.view()
    page.keyboard.press("z")
    page.keyboard.press("z")
    cell, scale = cell_under(page, 500, 200), page.view()[2]
    page.mouse.move(500, 200)
    page.mouse.wheel(0, -480)
    page.wait_for_function(f"() => stage.view.scale > {3.5 * scale}")
    assert cell_under(page, 500, 200).expected == cell
    page.mouse.down()
    page.mouse.move(700, 350, steps=4)
    page.mouse.up()
    assert cell_under(page, 700, 350).expected == cell
    assert page.input_value("#toy") == ""
    page.click("#fit")
    assert page.view() == fitted


def test_the_wheel_scrolls_a_page_that_is_taller_than_its_window(visit):
    page = visit(text=LARGE, viewport={"width": 800, "height": 400})
    expect(page.locator("#play")).not_to_be_in_viewport()
    scale = page.view()[2]
    page.mouse.move(400, 200)
    page.mouse.wheel(0, 300)
    expect(page.locator("#play")).to_be_in_viewport()
    assert page.view()[2] == scale
    page.mouse.move(400, 100)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.wait_for_function(f"() => stage.view.scale > {1.5 * scale}")


def test_clicks_hit_after_the_pixel_ratio_changes(visit):
    page = visit(text="111\n111\n\n111\n111")
    screen = page.context.new_cdp_session(page.page)
    points = [page.point(*divmod(toy, 3)) for toy in range(6)]
    for ratio, toy, media in [(2, 5, "screen"), (1.25, 3, "null")]:
        metrics = {**page.viewport_size, "deviceScaleFactor": ratio, "mobile": False}
        screen.send("Emulation.setDeviceMetricsOverride", metrics)
        page.emulate_media(media=media)  # An emulated ratio alone wakes no media query.
        width = page.locator("#board").bounding_box()["width"]
        expect(page.locator("#board")).to_have_attribute("width", str(round(ratio * width)))
        page.mouse.click(*points[toy])
        expect(page.locator("#toy")).to_have_value(str(toy))


def test_fingers_pinch_drag_and_tap(visit):
    page = visit(
        text=generate("corridor", 100),
        has_touch=True,
        viewport={"width": 400, "height": 800},
        device_scale_factor=2,
    )
    screen = page.context.new_cdp_session(page.page)

    def touch(*moments):
        for kind, points in zip(("Start", "Move", "End"), (*moments, []), strict=True):
            fingers = [{"x": x, "y": y} for x, y in points]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
            )

    (x, y), scale = page.point(50, 45), page.view()[2]
    touch([(x - 20, y), (x + 20, y)], [(x - 120, y), (x + 120, y)])
    assert page.view()[2] == pytest.approx(6 * scale, abs=1)
    x, y = page.point(50, 45)
    touch([(200, y)], [(260, y + 40)])
    assert page.point(50, 45) == pytest.approx((x + 60, y + 40), abs=1)
    page.touchscreen.tap(*page.point(50, 45))
    expect(page.locator("#toy")).to_have_value(str(50 * 50 + 45))


def test_keys_zoom_and_pan_within_the_board(visit):
    page = visit(text=LARGE)
    fitted = page.view()
    for key in "zzz":
        page.keyboard.press(key)
    left, top, scale = page.view()
    assert scale == pytest.approx(8 * fitted[2], abs=1)
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("Shift+ArrowUp")
    assert page.view()[0] < left and page.view()[1] > top
    assert page.text_content("#status").startswith("Step 0 of")
    for _ in range(25):
        page.keyboard.press("Shift+ArrowUp")
    below_labels = page.locator("#board").bounding_box()["y"] + 16
    assert 0 <= page.view()[1] - below_labels <= 10
    for key in "xxxx":
        page.keyboard.press(key)
    assert page.view() == fitted


def test_a_selected_toy_shows_its_number_and_whole_route(visit):
    page = visit("--plan", "rounds", text="1#1\n0##\n000\n\n0#1\n0##\n001")
    assert not page.shows("text", 2, 1)
    page.mouse.click(*page.point(0, 0))
    expect(page.locator("#toy")).to_have_value("0")
    expect(page.locator("#journey")).to_have_text(
        "From row 0, column 0 to row 2, column 2: 4 moves, in rounds 1 to 4"
    )
    assert page.shows("text", 1, 0) and page.shows("text", 2, 1)
    page.keyboard.press("n")
    expect(page.locator("#journey")).to_have_text("Stays at row 0, column 2")
    assert not page.shows("text", 2, 1)
    page.keyboard.press("Escape")
    expect(page.locator("#journey")).to_be_empty()
    page.fill("#toy", "2")
    expect(page.locator("#journey")).to_be_empty()


def test_a_selected_toy_stays_in_view_on_zooming(visit):
    page = visit(text=LARGE)
    page.keyboard.press("n")
    in_view = "stage.view.shows(...stage.painter.placeOfToy(0), 0)"
    for _ in range(4):
        page.keyboard.press("z")
        assert page.evaluate(in_view)
    page.keyboard.press("0")
    page.mouse.move(*page.point(190, 190))
    page.mouse.wheel(0, -960)
    page.wait_for_function("() => stage.view.zoom > 10")
    assert page.evaluate(in_view)


def test_hovering_names_the_cell(visit):
    page = visit(text=generate("scatter", "5x9"))
    page.mouse.move(*page.point(3, 7))
    expect(page.locator("#place")).to_have_text("row 3, column 7")
    page.mouse.move(*page.point(3, 9))
    expect(page.locator("#place")).to_be_hidden()


def test_rows_and_columns_are_labelled_at_any_zoom(visit):
    page = visit(text=LARGE)

    def labels():
        page.view()
        return page.evaluate("""() => {
            const labels = [];
            stage.painter.pen.fillText = (text, x, y) =>
                labels.push([Number(text), stage.view.row(y), stage.view.col(x)]);
            stage.render();
            return labels;
        }""")

    for zooms in ("", "zzzzz"):
        page.keyboard.type(zooms)
        shown = np.array(labels())
        of_rows, of_cols = (np.isclose(shown[:, axis], shown[:, 0] + 0.5) for axis in (1, 2))
        assert (of_rows | of_cols).all() and of_rows.sum() >= 4 and of_cols.sum() >= 4
    assert set(np.diff(shown[of_rows, 0])) == {1}


@pytest.mark.parametrize(("size", "offset"), [(4, 0.44), (200, 0)])
def test_targets_show_under_the_heights(visit, size, offset):
    cells = ["0"] * size * size
    start, target = (
        textwrap.fill("".join([*cells[:i], "1", *cells[i + 1 :]]), size) for i in (0, size + 3)
    )
    page = visit(text=f"{start}\n\n{target}")
    page.keyboard.press("h")
    assert not page.shows("floor", size - 1.3, size - 1.3)
    assert page.shows("target-edge", 1 - offset, 3)


def test_a_board_of_no_toys_has_none_to_select(visit):
    page = visit(text="00\n\n00")
    page.keyboard.press("n")
    page.mouse.click(*page.point(0, 0))
    assert page.input_value("#toy") == ""


@pytest.mark.parametrize("size", ["1x100000", "100000x1"])
def test_the_far_end_of_a_thin_board(visit, size):
    puzzle = generate("sparse", size)
    ((row, col, *_),) = json.loads(output("--format=json", "--plan=paths", text=puzzle))["toys"]
    page = visit(text=puzzle)
    assert page.shows("toy", row, col)
    for key in "z" * 15 + "n":
        page.keyboard.press(key)
    assert page.view()[2] == 96
    assert page.shows("toy", row + 0.2, col + 0.1)


@pytest.fixture(scope="module")
def warehouse():
    puzzle = [*scenario("warehouse-20-40-10-2-2"), "--plan", "rounds"]
    return puzzle, np.array(json.loads(output(*puzzle, "--format", "json"))["toys"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_warehouse_is_legible_at_any_scale(visit, warehouse, scheme):
    puzzle, toys = warehouse
    page = visit(*puzzle, color_scheme=scheme, reduced_motion="reduce")
    assert page.view()[2] < 4
    movers = toys[(toys[:, :2] != toys[:, 2:]).any(axis=1)]
    at_starts = page.colours(*movers[:, :2].T)
    waiting = at_starts[page.has_colour(at_starts, "toy")]
    assert len(waiting) > 0.9 * len(movers)
    assert page.has_colour(page.colours(*toys[:, 2:].T), "target-edge").mean() > 0.7
    page.fill("#scrubber", "8")
    for _ in range(3):
        page.view()
        pixels = page.pixels()
        left, top, width, height = map(int, page.locator("#board").bounding_box().values())
        board = pixels[top : top + height, left : left + width]
        shown = [
            board[page.has_colour(board, name)]
            for name in ("moving", "finished", "target-edge", "wall", "floor")
        ]
        assert min(map(len, shown)) > 50
        colours = np.array([np.median(found, axis=0) for found in [waiting, *shown]])
        apart = np.linalg.norm(colours[:, None] - colours, axis=-1)
        assert apart[np.triu_indices(len(colours), 1)].min() > 100
        page.keyboard.press("z")


def test_an_agent_is_found_by_its_number(visit, warehouse):
    puzzle, toys = warehouse
    page = visit(*puzzle)
    for key in "zzz":
        page.keyboard.press(key)
    page.fill("#toy", "317")
    row, col, end_row, end_col = toys[317]
    expect(page.locator("#journey")).to_contain_text(
        f"From row {row}, column {col} to row {end_row}, column {end_col}"
    )
    assert page.shows("toy", row, col)
