"""Several toys in a cell: transport and emd."""

import json
import pickle
import xml.etree.ElementTree as ET
from fractions import Fraction

import numpy as np
import pytest
from scipy.ndimage import label
from scipy.stats import wasserstein_distance

import toyshift
from toyshift import Impossible, emd, transport

from support import outside_data

START, TARGET = np.array([[3, 0, 0], [0, 0, 1]]), np.array([[1, 0, 2], [1, 0, 0]])
WALLS = [[0, 1, 0], [0, 0, 0]]


def ending(start, result):
    end = np.array(start, np.int64)
    end[:-1] -= result.down
    end[1:] += result.down
    end[:, :-1] -= result.right
    end[:, 1:] += result.right
    return end


@pytest.mark.parametrize("spare", [False, True])
def test_the_flow_reaches_the_target_and_the_heights_prove_it(spare):
    random = np.random.default_rng(1)
    for _ in range(50):
        start = random.integers(0, 1000, random.integers(1, 30, 2))
        target = random.permuted(start) // (1 + spare)
        result = transport(start, target, spare=spare)
        end, heights = ending(start, result), result.certificate
        assert (end >= target).all() if spare else (end == target).all()
        assert abs(result.down).sum() + abs(result.right).sum() == result.moves
        assert (heights * (start - target)).sum() == result.moves
        assert all(abs(np.diff(heights, axis=axis)).max(initial=0) <= 1 for axis in (0, 1))
        assert not spare or heights.max() <= 0


def test_dotmark():
    start, target = (
        np.loadtxt(f, delimiter=",") for f in sorted(outside_data("dotmark").glob("*.csv"))
    )
    assert transport(start, target).moves == 258_319_795
    assert emd(start, target) == pytest.approx(258_319_795 / 102_400_000, rel=1e-11)


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], *np.typecodes["Float"], ">i4", "O"])
def test_every_type_and_layout(dtype):
    start, target = START.astype(dtype), np.asfortranarray(TARGET.astype(dtype))
    for view in (lambda x: x), np.transpose, np.flip, lambda x: np.repeat(x, 2, axis=1)[:, ::2]:
        arrays, walls = (view(start), view(target)), view(np.array(WALLS))
        assert transport(*arrays, walls=walls).moves == 6
        assert emd(*arrays, walls=walls) == pytest.approx(1.5, rel=1e-12)


def test_other_kinds_of_array():
    assert transport([True, False], [False, True]).moves == 1
    assert transport([2, 0, 0], [[0, 0, 2]], walls=[0, 0, 0]).right.tolist() == [[2, 2]]
    assert transport([[0]], [[0]]).down.shape == (0, 1)
    assert emd([Fraction(1, 3), 0], [0, 10**40]) == 1
    assert emd([1e308, 1e308, 0], [0, 0, 5e-324]) == 1.5
    assert emd(np.full(4, 60000, np.float16), [1, 0, 0, 0]) == 1.5


@pytest.mark.parametrize("call", [transport, emd])
@pytest.mark.parametrize(
    ("first", "walls", "message"),
    [
        ([[1, -1]], None, r"\[0, 1\] is -1, but it cannot be negative"),
        ([[1, np.nan]], None, r"\[0, 1\] is nan, but it must be finite"),
        ([np.inf, 1], None, r"\[0\] is inf, but it must be finite"),
        ([[1, None]], None, r"\[0, 1\] is nan"),
        ([[1, 1]], [[0, 1]], r"\[0, 1\] is 1, but it is on a wall"),
        ([[1, 0]], [[0, 0, 0]], r"but walls has \(1, 3\)"),
        ([[1], [1]], None, r"has the shape \(2, 1\), but"),
        ([[1, 1], [1]], None, "not rectangular|real numbers"),
        ([[[1, 1]]], None, "1 or 2 dimensions"),
        ([], None, "1 to 16777216 cells"),
        (np.ma.masked_equal([[1, 9]], 9), None, r"\[0, 1\] is masked"),
    ],
)
def test_bad_input_is_named(call, first, walls, message):
    with pytest.raises(ValueError, match=message):
        call(first, [[1, 0]], walls=walls)


def test_what_only_one_call_refuses():
    with pytest.raises(ValueError, match=r"target\[0, 1\] is 0.5, but it must be whole; emd"):
        transport([[1, 0]], [[0, 0.5]])
    for huge in np.array([2**64 - 1, 0], np.uint64), [1e30, 0], [2**50 + 1, 0], [10**30, 0]:
        with pytest.raises(ValueError, match=r"start\[0\] is .*past the limit of 2\^50"):
            transport(huge, [0, 1])
    with pytest.raises(ValueError, match=r"more than 2\^50 toys in all"):
        transport([2**50, 1], [0, 1])
    with pytest.raises(ValueError, match="b has a total of 0"):
        emd([1, 0], [0, 0])
    for wrong in ["1", "0"], [1j, 0], None:
        with pytest.raises(TypeError, match="real numbers"):
            transport(wrong, [1, 0])


def test_unequal_totals():
    with pytest.raises(Impossible, match="5 toys but room for 2; spare=True would") as raised:
        transport([5, 0], [0, 2])
    assert raised.value.region == toyshift.Region((0, 0), 5, 2, 2)
    with pytest.raises(Impossible, match=r"row 0, column 0 has 0\.5 of a, but 0\.25 of b"):
        emd([1, 0, 1], [1, 0, 3], walls=[0, 1, 0])


@pytest.mark.parametrize("size", [2, 1000, 300_000])
def test_a_line_agrees_with_scipy(size):
    a, b = np.random.default_rng(size).random((2, size)) * [[1], [7]]
    a[size // 2 :] = 0  # so far to go that 2^49 parts would overflow the moves
    expected = wasserstein_distance(np.arange(size), np.arange(size), a, b)
    assert emd(a, b) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_rounding_keeps_every_region_possible(dtype):
    random = np.random.default_rng(2)
    for _ in range(30):
        walls = random.random(random.integers(3, 40, 2)) < random.uniform(0.1, 0.6)
        walls[0, 0] = False
        regions, count = label(~walls)
        start = random.integers(1, 1000, walls.shape) * ~walls
        target = start.copy()
        for region in range(1, count + 1):
            target[regions == region] = random.permutation(start[regions == region])
        expected = transport(start, target, walls=walls).moves / start.sum()
        a, b = (start / 7).astype(dtype), (target * 0.3).astype(dtype)
        assert emd(a, b, walls=walls) == pytest.approx(
            expected, abs=1e-5 if dtype == np.float32 else 1e-10
        )


def test_a_region_too_light_for_the_running_sum():
    a = np.array([1, 0, *[1e-17] * 1000, 0, 1, 0])
    b = np.array([1, 0, 1e-14, *[0] * 999, 0, 0, 1])
    walls = np.isin(np.arange(len(a)), [1, 1002])
    assert emd(a, b, walls=walls) == pytest.approx(0.5)


@pytest.mark.parametrize("call", [transport, emd])
def test_progress_is_reported_and_can_stop_the_work(call):
    start = np.random.default_rng(3).integers(0, 10**6, (1500, 1500))

    def stop(phase, fraction):
        assert (phase, 0 <= fraction <= 1) == ("solving", True)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        call(start, start[::-1], progress=stop)


def test_a_result_is_its_own(tmp_path):
    start, walls = START.copy(), np.array(WALLS, bool)
    result = transport(start, TARGET, walls=walls)
    start[:], walls[:] = 0, False
    result = pickle.loads(pickle.dumps(result))
    assert repr(result) == "<Transport: 6 moves on a 2x3 board>"
    assert result.render() == "6\n"
    written = json.loads(result.render("json", certificate=True))
    assert written["certificate"][1] == result.certificate[1].tolist()
    result.save(tmp_path / "flow.svg")
    assert (tmp_path / "flow.svg").read_text() == result._repr_svg_()
    with pytest.raises(ValueError, match="only as text, json or svg"):
        result.save(tmp_path / "flow.html")
    with pytest.raises(ValueError, match="cannot hold a certificate"):
        result.render("svg", certificate=True)
    assert [path.name for path in tmp_path.iterdir()] == ["flow.svg"]


@pytest.mark.parametrize("shape", [(1, 2), (5, 1), (2, 5000), (97, 96), (700, 300)])
def test_the_figure_has_both_images_and_the_flow(shape):
    start, target = np.zeros((2, *shape), np.int64)
    start.flat[0] = target.flat[-1] = 2**50
    figure = ET.fromstring(transport(start, target).render("svg", title="<&>"))
    texts = [text.text for text in figure.findall("{*}text")]
    assert texts[0] == "<&>"
    assert texts[2:5] == ["start", "target", "flow"]
    drawn = [
        [path.get("d").count("M") for path in panel.findall("{*}path")[1:] if path.get("d")]
        for panel in figure.findall("{*}svg")[:3]
    ]
    assert drawn[:2] == [[1], [1]]
    assert drawn[2][0] >= min(max(shape) - 1, 15)
