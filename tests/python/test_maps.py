"""The maps of ROS."""

import math
import pickle
import random
import re
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import toyshift

USUAL = {"image": "floor.png", "resolution": 0.1, "origin": [-1.0, 2.0, 0.0], "negate": 0}
USUAL |= {"occupied_thresh": 0.65, "free_thresh": 0.196}


@pytest.fixture
def saved(tmp_path):
    def save(pixels, dtype=np.uint8, **changes):
        Image.fromarray(np.array(pixels, dtype)).save(tmp_path / "floor.png")
        lines = (f"{key}: {value}\n" for key, value in (USUAL | changes).items() if value != "")
        (tmp_path / "floor.yaml").write_text("".join(lines))
        return tmp_path / "floor.yaml"

    return save


@pytest.mark.parametrize(
    ("pixels", "changes", "walls"),
    [
        ([254, 206, 205, 90, 0], {}, [0, 0, 1, 1, 1]),
        ([206, 205, 204, 192, 191], {"free_thresh": 0.25}, [0, 1, 0, 0, 1]),  # as Humble saves
        ([205, 204, 203], {"free_thresh": 0.2, "mode": "scale"}, [0, 0, 1]),
        ([255, 254], {"free_thresh": 0}, [0, 1]),  # a grey at the threshold is free
        ([0, 49, 50, 255], {"negate": 1}, [0, 0, 1, 1]),
        ([0, 51, 52], {"negate": 1, "free_thresh": 0.2}, [0, 0, 1]),
        ([0, 255], {"negate": "true"}, [0, 1]),
        ([0, 255], {"negate": '"0"', "resolution": "1e-1"}, [1, 0]),
        ([0, 1, 100, 255], {"mode": "raw"}, [0, 1, 1, 1]),
        # GraphicsMagick makes these the greys 168, 225, 206 and 205.
        ([(255, 108, 255), (255, 255, 0), (255, 172, 255), (255, 171, 255)], {}, [1, 0, 0, 1]),
        ([(254, 254, 254), (205, 205, 205)], {"free_thresh": 0.25}, [0, 1]),
        ([(255, 255, 255, 255), (255, 255, 255, 254)], {"mode": "scale"}, [0, 1]),
        ([65535, 206 * 257, 206 * 257 - 1, 255], {"dtype": np.uint16}, [0, 0, 1, 1]),
        ([65535, 205 * 257], {"dtype": np.uint16, "free_thresh": 0.25}, [0, 1]),
    ],
)
def test_only_free_pixels_are_open(saved, pixels, changes, walls):
    assert toyshift.read_map(saved([pixels], **changes), 0.1).walls.tolist() == [walls]


@pytest.mark.parametrize("levels", ["10 10 9 8", "255 255 206 205"])
def test_a_netpbm_image_has_its_own_white_and_may_be_anywhere(saved, tmp_path, levels):
    (tmp_path / "elsewhere").mkdir()
    image = tmp_path / "elsewhere" / "floor.pgm"
    image.write_text(f"P2 3 1 {levels}")
    assert toyshift.read_map(saved([[0]], image=image), 0.1).walls.tolist() == [[0, 0, 1]]


@pytest.mark.parametrize(
    ("resolution", "size"), [("0.066667", 0.4), ("0.06666667", 0.4), ("0.0667", 0.4002)]
)
def test_a_rounded_resolution_closes_no_aisle(saved, resolution, size):
    stripes = np.tile(np.repeat([254, 0], 6), (6, 50))
    floor = toyshift.read_map(saved(stripes, resolution=resolution), 0.4)
    assert floor.walls.tolist() == [50 * [0, 1]]
    assert floor.cell_size == pytest.approx(size, rel=1e-12)


@pytest.mark.parametrize(("asked", "size", "cols"), [(0.3993, 0.4, 2), (0.3989, 0.3989, 3)])
def test_only_a_size_close_to_whole_pixels_is_rounded(saved, asked, size, cols):
    floor = toyshift.read_map(saved(np.full((4, 8), 254)), asked)
    assert (floor.cell_size, floor.walls.shape[1]) == (size, cols)


@pytest.mark.parametrize("size", ["0.1", "0.2", "0.3", "0.25", "0.17", "0.7", "0.04", "5"])
def test_a_cell_is_a_wall_if_any_part_of_it_is(saved, size):
    dice, scale = random.Random(size), Fraction(size) * 10
    for rows, cols in (1, 1), (6, 21), (13, 9):
        blocked = {(y, x) for y in range(rows) for x in range(cols) if dice.random() < 0.05}
        pixels = [[254 * ((y, x) not in blocked) for x in range(cols)] for y in range(rows)]

        def under(cell):
            return range(math.floor(cell * scale), math.ceil((cell + 1) * scale))

        walls = [
            [
                any(
                    y >= rows or x >= cols or (y, x) in blocked for y in under(up) for x in under(c)
                )
                for c in range(math.ceil(cols / scale))
            ]
            for up in range(math.ceil(rows / scale))
        ]
        if np.all(walls):
            with pytest.raises(ValueError, match="no free"):
                toyshift.read_map(saved(pixels[::-1]), float(size))
        else:
            floor = toyshift.read_map(saved(pixels[::-1]), float(size))
            assert floor.walls.tolist() == walls[::-1]


def test_metres_count_from_the_lower_left_corner(saved):
    floor = toyshift.read_map(saved(np.full((5, 8), 254)), 0.2)
    points = [(-1, 2), (-0.4, 2.0), (-0.21, 2.59)]
    assert floor.to_cells(points).tolist() == [[2, 0], [2, 3], [0, 3]]
    assert floor.to_metres((2, 0)) == pytest.approx(np.array([-0.9, 2.1]))
    for point in (-1.01, 2), (-0.2, 2), (-1, 2.6), (math.nan, 2):
        with pytest.raises(ValueError, match="is off the map"):
            floor.to_cells([(-1, 2), point])
    with pytest.raises(ValueError, match="pairs of numbers"):
        floor.to_cells([(0, 0, 0)])


def test_yaw_turns_the_map_anticlockwise(saved):
    path = saved(np.full((2, 3), 254), resolution=1, origin=[0, 0, 1.57])
    with pytest.raises(ValueError, match=r"floor\.yaml: .*pass yaw=0 or yaw=1\.57"):
        toyshift.read_map(path, 1)
    assert toyshift.read_map(path, 1, yaw=0).to_metres((1, 2)).tolist() == [2.5, 0.5]
    floor = toyshift.read_map(path, 1, yaw=math.pi / 2)
    assert floor.to_metres((1, 2)) == pytest.approx(np.array([-0.5, 2.5]))
    cells = np.argwhere(~floor.walls)
    assert floor.to_cells(floor.to_metres(cells)).tolist() == cells.tolist()


def test_from_metres_to_waypoints(saved):
    floor = toyshift.read_map(saved([3 * [254], [254, 0, 254]], resolution=1, origin=[0, 0, 0]), 1)
    plan = floor.puzzle([(0.2, 0.2)], [(2.9, 0.9)]).solve().plan("rounds")
    route = [[0.5, 0.5], [0.5, 1.5], [1.5, 1.5], [2.5, 1.5], [2.5, 0.5]]
    assert floor.to_metres(plan.positions)[:, 0].tolist() == route
    assert floor.puzzle([(0.2, 0.2)], [], either=[(2.9, 0.9), (1, 1)]).solve().moves == 2
    assert floor.puzzle([(0, 0)], [], either=[(1.1, 1.1), (1.2, 1.2)]).either.sum() == 1


def test_a_notebook_shows_the_walls(saved):
    figure = ElementTree.fromstring(toyshift.read_map(saved([[254, 0]]), 0.1)._repr_svg_())
    words = " ".join(figure.itertext()).split()
    assert "0.1" in words and words[-1] == "wall"


def test_a_closed_aisle_is_named(saved):
    pixels = [[254, 254, 0, 0, 254, 254], 6 * [254]]
    path = saved(pixels, resolution=1, origin=[0, 0, 0])
    assert toyshift.read_map(path, 1).puzzle([(0, 0)], [(5, 0)]).solve().moves == 5
    puzzle = pickle.loads(pickle.dumps(toyshift.read_map(path, 2).puzzle([(0, 0)], [(5, 0)])))
    with pytest.raises(toyshift.Impossible, match=r"floor\.yaml, .* \(1, 1\) m.*lower cell_size"):
        puzzle.solve()
    with pytest.raises(toyshift.Impossible) as caught:
        toyshift.read_map(path, 2).puzzle([(0, 0)], []).solve()
    assert "cell_size" not in str(caught.value)


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ({"start": [(0, 0), (9, 0.5)]}, "robot 1 at (9, 0.5) m is off the map, whose corners are"),
        ({"target": [(0, -1)]}, "are at (0, 0) m and (6, 2) m"),
        ({"start": [(2.5, 0.5)]}, "robot 0 at (2.5, 0.5) m is on a wall or in unknown space"),
        ({"target": [(3.5, 1)]}, "goal 0 at (3.5, 1) m is in free space, but its cell of 2 m"),
        ({"either": [(2.5, 0)]}, "optional goal 0 at (2.5, 0) m is on a wall"),
        (
            {"start": [(0, 0), (1, 1)]},
            "robot 1 at (1, 1) m share a cell of 2 m; move one, or lower",
        ),
        ({"either": [(5, 1)]}, "goal 0 at (4, 0) m and optional goal 0 at (5, 1) m share a cell"),
    ],
)
def test_an_error_names_the_file_and_the_place_in_metres(saved, places, cause):
    pixels = [6 * [254], [254, 254, 0, 254, 254, 254]]
    floor = toyshift.read_map(saved(pixels, resolution=1, origin=[0, 0, 0]), 2)
    with pytest.raises(ValueError, match=rf"floor\.yaml: .*{re.escape(cause)}"):
        floor.puzzle(**{"start": [(0, 0)], "target": [(4, 0)], **places})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        *(({key: ""}, f"the map has no {key}") for key in USUAL),
        ({"image": "[]"}, "image must name a file"),
        ({"resolution": 0}, "resolution must be more than 0"),
        ({"resolution": "fine"}, "resolution must be a number"),
        ({"origin": [0, 0]}, r"origin must be \[x, y, yaw\]"),
        ({"origin": "[0, 0, nan]"}, "origin must be a number"),
        ({"free_thresh": 0.7}, "free_thresh <= occupied_thresh"),
        ({"occupied_thresh": 65}, "occupied_thresh <= 1"),
        ({"negate": "maybe"}, "negate must be 0 or 1"),
        ({"mode": "binary"}, "mode must be"),
        ({"mode": "raw", "negate": 1}, "negate has no meaning"),
    ],
)
def test_bad_settings(saved, changes, cause):
    with pytest.raises(ValueError, match=f"floor.yaml: .*{cause}"):
        toyshift.read_map(saved([[254]], **changes), 0.1)


def test_bad_images_and_sizes(saved, tmp_path):
    for size in 0, -1, math.nan, math.inf, None:
        with pytest.raises(ValueError, match="cell_size must be"):
            toyshift.read_map(saved([[254]]), size)
    with pytest.raises(ValueError, match="pass the limit of 16777216; raise cell_size"):
        toyshift.read_map(saved([[254]]), 0.1 / 4097)
    with pytest.raises(FileNotFoundError, match=r"floor\.yaml names .*absent\.pgm"):
        toyshift.read_map(saved([[254]], image="absent.pgm"), 0.1)
    with pytest.raises(ValueError, match="give the YAML file"):
        toyshift.read_map(tmp_path / "floor.png", 0.1)
    Path(tmp_path / "vast.pgm").write_text("P5 12000 12000 255 ")
    with pytest.raises(ValueError, match="past the limit of 134217728 pixels"):
        toyshift.read_map(saved([[254]], image="vast.pgm"), 10)
    Image.fromarray(np.float32([[1]])).save(tmp_path / "floats.tiff")
    with pytest.raises(ValueError, match="which level is white"):
        toyshift.read_map(saved([[254]], image="floats.tiff"), 0.1)


def test_an_image_may_have_more_pixels_than_a_board_has_cells(saved, tmp_path):
    (tmp_path / "large.pgm").write_bytes(b"P5 4100 4100 255 " + 4100**2 * b"\xfe")
    walls = toyshift.read_map(saved([[254]], image="large.pgm"), 1).walls
    assert walls.shape == (410, 410) and not walls.any()
