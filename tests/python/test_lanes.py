"""Lanes between the sites of an array. All that the caller gives or gets is in sites."""

import pickle

import numpy as np
import pytest

import toyshift


@pytest.mark.parametrize("mask", ["start", "target", "either"])
def test_a_clash_is_named_by_its_site(mask):
    corner, nothing = [[0, 0, 0], [0, 0, 1]], [[0, 0, 0], [0, 0, 0]]
    boards = {"start": nothing, "target": nothing, mask: corner}
    with pytest.raises(ValueError, match="row 1, column 2"):
        toyshift.solve(**boards, walls=corner, lanes=True)


def test_an_impossible_region_is_named_by_its_site():
    with pytest.raises(toyshift.Impossible) as caught:
        toyshift.solve([[0, 0, 1]], [[0, 0, 0]], walls=[[1, 1, 0]], lanes=True)
    assert caught.value.region.toys == 1 and caught.value.region.cell in ((0, 1), (0, 2))


def test_the_limit_is_named_in_sites():
    with pytest.raises(ValueError, match="2049x2049"):
        toyshift.solve(*np.zeros((2, 2049, 2049), bool), lanes=True)


def test_an_atom_passes_the_others_in_a_lane():
    start, target = np.zeros((2, 2, 9), bool)
    start[0, :8] = target[0, 1:] = True
    solution = toyshift.solve(start, target, lanes=True)
    plan = solution.plan(minimize="loss", transfer_loss=0.1)
    expected = [[[0], [0], [0.5], [0]], [[0.5], [0], [0.5], [8]], [[0.5], [8], [0], [8]]]
    for steps in plan, solution.steps(**plan.options), pickle.loads(pickle.dumps(plan)):
        assert [[lines.tolist() for lines in step] for step in steps] == expected
    assert (solution.moves, plan.fewest_moves, plan.moves, plan.travel) == (8, 8, 9, 9)
    assert plan.toys[0].tolist() == [0, 0, 0, 8]
    assert plan.verify().counts["moves"] == 9
    assert "half sites" in plan.verify().message
    written = np.loadtxt(
        plan.render("segments").splitlines(), plan.segments.dtype, delimiter=",", skiprows=1
    )
    assert written.tolist() == plan.segments.tolist() and 0.5 in written["to"]


@pytest.mark.parametrize("lab", [{}, {"hop_time": 200, "site_time": 7, "site_loss": 0.01}])
def test_lanes_change_nothing_for_a_lone_atom(lab):
    start, target = np.eye(11)[[0, 10], None]
    plain, laned = (
        toyshift.Solver().solve(start, target, lanes=lanes).plan("tweezers", **lab)
        for lanes in (False, True)
    )
    assert (laned.tolist(), laned.toys.tolist()) == (plain.tolist(), plain.toys.tolist())
    assert laned.verify().counts == pytest.approx(plain.verify().counts)


def test_verifying_in_sites():
    puzzle = toyshift.generate("fill", 8)
    solution = puzzle.solve(lanes=True)
    plan = solution.plan("paths", certificate=True)
    assert solution.certificate.shape == (15, 15)
    assert plan.verify() and puzzle.verify(plan) and puzzle.verify(plan.render(), lanes=True)
    assert puzzle.verify(solution.moves, lanes=True, certificate=solution.certificate)
    assert puzzle.verify(2 * solution.moves, lanes=True).verdict == "wrong-count"
    with pytest.raises(ValueError, match="made with lanes=True"):
        puzzle.verify(plan, lanes=False)


@pytest.mark.parametrize("minimize", ["moves", "time", "loss"])
def test_steps_fill_the_array_and_release_only_on_sites(minimize):
    random = np.random.default_rng(1)
    target = np.zeros((12, 14), bool)
    target[2:10, 3:11] = True
    for share in (0.6, 0.95):
        start = random.random(target.shape) < np.where(target, share, 0.5)
        solution = toyshift.solve(start, target, spare=True, lanes=True)
        steps = list(solution.plan(minimize=minimize, transfer_loss=0.01, min_spacing=2))
        atoms = set(map(tuple, np.argwhere(start).tolist()))
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            assert all((np.diff(lines) >= 2).all() for lines in step)
            rows = dict(zip(step.rows, step.to_rows, strict=True))
            cols = dict(zip(step.cols, step.to_cols, strict=True))
            atoms = {(rows[r], cols[c]) if r in rows and c in cols else (r, c) for r, c in atoms}
            held = following and all(map(np.array_equal, following[:2], step[2:]))
            assert held or all(r % 1 == 0 and c % 1 == 0 for r, c in atoms)
        assert atoms >= set(map(tuple, np.argwhere(target).tolist()))


def test_time_means_tweezers_with_lanes():
    assert toyshift.solve([[1, 0]], [[0, 1]], lanes=True).plan(minimize="time").kind == "tweezers"
