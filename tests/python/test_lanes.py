"""Lanes between the sites of an array."""

import numpy as np
import pytest

import toyshift


def test_sites_become_the_even_cells():
    puzzle = toyshift.with_lanes(
        [[1, 0], [0, 0]], [[0, 1], [0, 0]], walls=[[0, 0], [1, 0]], either=[[0, 0], [0, 1]]
    )
    assert puzzle.traps.tolist() == [[1, 0, 1], [0, 0, 0], [1, 0, 1]]
    masks = (puzzle.start, puzzle.target, puzzle.walls, puzzle.either)
    assert [np.argwhere(mask).tolist() for mask in masks] == [
        [[0, 0]],
        [[0, 2]],
        [[2, 0]],
        [[2, 2]],
    ]


def test_a_fault_is_named_by_its_site():
    with pytest.raises(ValueError, match=r"start\[1, 1\] is 2"):
        toyshift.with_lanes([[0, 0], [0, 2]], [[0, 0], [0, 1]])
    with pytest.raises(ValueError, match=r"\(1, 2\), but target has \(1, 3\)"):
        toyshift.with_lanes([[1, 0]], [[0, 1, 0]])


@pytest.mark.parametrize("mask", ["start", "target", "either"])
def test_a_clash_is_named_by_its_site(mask):
    corner, nothing = [[0, 0, 0], [0, 0, 1]], [[0, 0, 0], [0, 0, 0]]
    with pytest.raises(ValueError, match="row 1, column 2"):
        toyshift.with_lanes(**{"start": nothing, "target": nothing, mask: corner}, walls=corner)


def test_the_limit_is_named_in_sites():
    assert toyshift.with_lanes(*np.zeros((2, 2048, 2048), bool)).start.shape == (4095, 4095)
    with pytest.raises(ValueError, match="2049x2049 sites"):
        toyshift.with_lanes(*np.zeros((2, 2049, 2049), bool))


def test_an_atom_passes_the_others_in_a_lane():
    start, target = np.zeros((2, 2, 9), bool)
    start[0, :8] = target[0, 1:] = True
    plan = toyshift.with_lanes(start, target).solve().plan(minimize="loss", transfer_loss=0.1)
    assert [[lines.tolist() for lines in step] for step in toyshift.to_sites(plan)] == [
        [[0], [0], [0.5], [0]],
        [[0.5], [0], [0.5], [8]],
        [[0.5], [8], [0], [8]],
    ]


@pytest.mark.parametrize("minimize", ["moves", "time", "loss"])
def test_steps_in_sites_fill_the_array_and_release_only_on_sites(minimize):
    random = np.random.default_rng(1)
    target = np.zeros((12, 14), bool)
    target[2:10, 3:11] = True
    for share in (0.6, 0.95):
        start = random.random(target.shape) < np.where(target, share, 0.5)
        solution = toyshift.with_lanes(start, target).solve(spare=True)
        steps = toyshift.to_sites(solution.plan("tweezers", minimize=minimize, transfer_loss=0.01))
        atoms = set(map(tuple, np.argwhere(start).tolist()))
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            rows = dict(zip(step.rows, step.to_rows, strict=True))
            cols = dict(zip(step.cols, step.to_cols, strict=True))
            atoms = {(rows[r], cols[c]) if r in rows and c in cols else (r, c) for r, c in atoms}
            held = following and all(map(np.array_equal, following[:2], step[2:]))
            assert held or all(r % 1 == 0 and c % 1 == 0 for r, c in atoms)
        assert atoms >= set(map(tuple, np.argwhere(target).tolist()))


def test_only_tweezer_steps_have_lines():
    with pytest.raises(TypeError, match="plan of tweezers"):
        toyshift.to_sites(toyshift.with_lanes([[1, 0]], [[0, 1]]).solve().plan("paths"))
