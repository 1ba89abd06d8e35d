"""A Plan is whole: it saves, draws, verifies and pickles as it is, with its own options."""

import dataclasses
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import toyshift

LAB = {"max_tones": (3, 2), "transfer_time": 300, "site_time": 7, "lifetime": 0.5}
REQUESTS = [
    ("moves", {}),
    ("paths", {"certificate": True}),
    ("rounds", {"fewest_rounds": True}),
    ("rounds", {"minimize": "time"}),
    ("rounds", {"minimize": "time", "certificate": True}),
    ("rounds", {"deadline": 40, "certificate": True}),
    ("rounds", {"no_following": True, "certificate": True}),
    ("rounds", {"minimize": "time", "no_following": True, "certificate": True}),
    ("rounds", {"minimize": "time", "time_limit": 1e6}),
    ("tweezers", LAB),
    ("tweezers", {"minimize": "time"}),
    ("tweezers", {"minimize": "loss", "certificate": True, **LAB}),
]
CORRIDOR = toyshift.parse("1100\n\n0011")


def solutions():
    start = toyshift.generate("scatter", 9).start
    yield toyshift.generate("rooms", 12).solve()
    yield toyshift.solve(start, np.eye(9), spare=True, order=np.argwhere(start)[::-1])
    yield toyshift.solve([[1, 0]], [[1, 0]])


@pytest.mark.parametrize(("kind", "options"), REQUESTS)
def test_a_plan_writes_what_the_solution_does_and_verifies(kind, options):
    formats = ["text", "json", "html", "svg"]
    formats += {"rounds": ["mapf"], "tweezers": ["segments"]}.get(kind, [])
    for solution in solutions():
        plan = pickle.loads(pickle.dumps(solution.plan(kind, **options)))
        assert plan.options == options
        for format in formats:
            kept = options if format in formats[:3] else options | {"certificate": False}
            assert plan.render(format, title="a") == solution.render(
                format, kind, title="a", **kept
            )
        for report in plan.verify(), plan.puzzle.verify(plan):
            assert report.verdict == plan.status, report.message
            assert report.counts.pop("steps") == len(plan)
            assert report.counts == {name: getattr(plan, name) for name in report.counts}


def test_a_plan_that_was_cut_short_is_saved_as_it_is(tmp_path):
    solution = toyshift.generate("pack", 96).solve()
    stopped = solution.plan(minimize="time", time_limit=1e-9)
    # Planning again under these options would give a faster plan.
    plan = dataclasses.replace(stopped, _options={"minimize": "time", "time_limit": 1e6})
    plan.save(tmp_path / "plan.json")
    saved = json.loads((tmp_path / "plan.json").read_text())
    assert (saved["plan"], saved["status"]) == (stopped.tolist(), "legal")
    assert saved["rounds_at_least"] == stopped.rounds_at_least
    assert (plan.verify().verdict, plan.verify(minimize="time").verdict) == ("legal", "slower")


def test_verifying_trusts_nothing_that_a_plan_says():
    plan = CORRIDOR.solve().plan("moves")
    assert dataclasses.replace(plan, moves=3).verify().verdict == "wrong-count"
    backwards = dataclasses.replace(plan, _pairs=plan.pairs[::-1].tobytes())
    assert backwards.verify().verdict == "illegal"
    with pytest.raises(ValueError):
        backwards.render()
    assert toyshift.verify([[1, 1, 0, 0]], [[0, 1, 1, 0]], plan).verdict == "incomplete"


def test_the_callers_options_take_the_place_of_a_plans():
    solution = CORRIDOR.solve()
    plan = solution.plan(site_time=1, max_tones=(1, 2))
    assert plan.verify().counts["duration"] == plan.duration == 2 * 60 + 2
    assert plan.verify(site_time=2).counts["duration"] == 2 * 60 + 4
    assert plan.verify(max_tones=1).verdict == "illegal"
    assert plan.verify(kind="rounds").verdict == "wrong-aim"
    rounds = solution.plan(deadline=5, certificate=True)
    assert [rounds.verify(deadline=n).verdict for n in (1, 5, 9)] == ["slower", *2 * ["optimal"]]
    assert solution.plan("paths").verify(minimize="time").verdict == "wrong-aim"
    spare = toyshift.solve([[1, 1, 0]], [[0, 0, 1]], spare=True).plan()
    assert spare.puzzle.verify(spare) and not spare.puzzle.verify(spare, spare=False)


def test_a_file_is_judged_by_the_callers_aim():
    text = CORRIDOR.solve().render("json", minimize="time", no_following=True)
    report = CORRIDOR.verify(text)
    assert (report.verdict, bool(report)) == ("wrong-aim", False)
    spelled = report.message.rpartition("; judge it with ")[2]
    assert "minimize='time'" in spelled and "no_following=True" in spelled
    assert CORRIDOR.verify(text, **eval(f"dict({spelled})"))


def test_a_count_that_does_not_apply_is_none():
    paths, rounds, tweezers = map(CORRIDOR.solve().plan, ("paths", "rounds", "tweezers"))
    assert (paths.duration, paths.makespan, rounds.expected_defects) == (None, None, None)
    assert (rounds.transfers, tweezers.sum_of_costs) == (None, None)
    assert (rounds.makespan, tweezers.transfers) == (2, 4)


def test_a_plan_keeps_its_puzzle_though_the_arrays_change():
    start, traps = np.array([[1, 0, 0]]), np.array([[1, 0, 1]])
    solver = toyshift.Solver()
    plan = solver.solve(start, [[0, 0, 1]], traps=traps).plan("tweezers")
    start[:], traps[:] = 0, 1
    solver.solve([[1]], [[1]])
    assert (plan.puzzle.start.tolist(), plan.puzzle.traps.tolist()) == ([[1, 0, 0]], [[1, 0, 1]])
    assert plan.verify()
    with pytest.raises(TypeError):
        plan.options["max_tones"] = 1


def test_a_pickle_leaves_out_what_was_worked_out_from_the_steps():
    plan = toyshift.generate("haul", 20).solve().plan("rounds")
    size = len(pickle.dumps(plan))
    assert np.array_equal(pickle.loads(pickle.dumps(plan)).positions, plan.positions)
    assert len(pickle.dumps(plan)) == size


def test_what_version_0_3_pickled_still_opens():
    puzzle, solution, rounds, tweezers = pickle.loads(
        Path(__file__).with_name("saved-0.3.pickle").read_bytes()
    )
    assert solution.moves == puzzle.solve().moves == 4
    assert [puzzle.verify(plan).verdict for plan in (rounds, tweezers)] == ["optimal", "legal"]
    assert (rounds.positions.shape, tweezers.start_times[0]) == ((3, 2, 2), 0)
    with pytest.raises(ValueError, match="without its puzzle"):
        rounds.render()
