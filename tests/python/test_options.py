"""Options by their Python names, and what plans with an aim give."""

import pickle
import pydoc
import re
import typing

import numpy as np
import pytest

import toyshift
from toyshift import _options

from support import ROOT, output

CORRIDOR = toyshift.parse("1100\n\n0011")


def test_the_typed_keywords_are_the_librarys_options():
    for keywords, work in (
        (_options.PlanOptions, _options.PLANNING),
        (_options.VerifyOptions, _options.VERIFYING),
    ):
        assert set(typing.get_type_hints(keywords)) == set(_options.keywords_for(work))


@pytest.mark.parametrize(
    ("function", "keywords"),
    [
        (toyshift.Solution.plan, _options.PlanOptions),
        (toyshift.Solution.steps, _options.PlanOptions),
        (toyshift.Solution.render, _options.PlanOptions),
        (toyshift.Solution.save, _options.PlanOptions),
        (toyshift.verify, _options.VerifyOptions),
        (toyshift.Puzzle.verify, _options.VerifyOptions),
        (toyshift.Plan.verify, _options.VerifyOptions),
    ],
)
def test_help_lists_every_keyword_with_its_unit_and_default(function, keywords):
    text = " ".join(pydoc.render_doc(function).split())
    assert [name for name in typing.get_type_hints(keywords) if f" {name}=" not in text] == []
    assert re.search(r"lifetime=S: [^=]*seconds[^=]*Default: 20\.", text)
    assert re.search(r"site_time=US: microseconds[^=]*Default: 50\.", text)
    assert re.search(r"max_tones=N: [^=]*Default: None\.", text)


def test_an_option_of_the_lab_implies_tweezers():
    solution = CORRIDOR.solve()
    assert solution.plan(max_tones=1).kind == "tweezers"
    assert solution.plan(minimize="time", lifetime=20).kind == "tweezers"
    assert solution.plan(minimize="time", lifetime=None).kind == "rounds"
    assert solution.plan().kind == "paths"
    assert CORRIDOR.solve(method="bfs").plan().kind == "moves"


def test_every_flag_is_documented():
    flags = re.findall(r"^  (-\S+)", output("--help"), re.MULTILINE)
    rows = re.findall(r"^\| (`-.*?) \| ", (ROOT / "docs/options.md").read_text(), re.MULTILINE)
    assert set(re.findall(r"`(-[\w-]+)", " ".join(rows))) == set(flags)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"minimize": "cost"}, ValueError, "minimize must be one of 'moves', 'time', 'loss'"),
        ({"deadline": -1}, ValueError, "deadline must be from 0"),
        ({"deadline": 1.5}, TypeError, "integer"),
        ({"kind": "paths", "deadline": 3}, ValueError, "only goes with the kind 'rounds'"),
        ({"kind": "paths", "minimize": "time"}, ValueError, "cannot minimize time"),
        ({"minimize": "loss", "transfer_loss": 2}, ValueError, "transfer_loss must be a number"),
        ({"minimize": "loss", "site_time": float("nan")}, ValueError, "site_time must be a number"),
        ({"minimize": "loss", "lifetime": "long"}, TypeError, "lifetime must be a number"),
        ({"legal_only": True}, TypeError, "unexpected keyword argument 'legal_only'"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        CORRIDOR.solve().plan(**options)


def test_options_do_not_linger():
    solution = CORRIDOR.solve()
    assert len(solution.plan("tweezers", max_tones=1, site_time=1)) == 2
    assert solution.plan("tweezers").duration == 2 * 60 + 2 * 50


def test_hints_are_spelled_as_keywords():
    with pytest.raises(toyshift.Impossible, match="; spare=True would make it possible") as caught:
        toyshift.solve([[1, 1]], [[1, 0]])
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert "answer_only=True judges" in CORRIDOR.verify("4").message


def test_rounds_in_time():
    plan = CORRIDOR.solve().plan(minimize="time", certificate=True)
    assert (plan.kind, plan.status, plan.makespan, plan.sum_of_costs) == ("rounds", "optimal", 2, 4)
    assert plan.positions.tolist() == [[[0, t], [0, t + 1]] for t in range(3)]
    assert CORRIDOR.verify(plan).counts["sum_of_costs"] == 4
    object.__setattr__(plan, "proof", plan.proof._replace(gates=plan.proof.gates[:0]))
    assert CORRIDOR.verify(plan).verdict == "bad-certificate"
    with pytest.raises(toyshift.Impossible, match="deadline") as caught:
        CORRIDOR.solve().plan(deadline=1, certificate=True)
    assert caught.value.proof.gates.shape == (1, 3)


def test_rounds_without_following():
    plan = CORRIDOR.solve().plan(minimize="time", no_following=True, certificate=True)
    assert (plan.status, plan.makespan, plan.rounds_at_least) == ("legal", 3, 3)
    assert CORRIDOR.verify(plan).verdict == "legal"
    assert CORRIDOR.verify(plan, no_following=True).verdict == "legal"
    object.__setattr__(plan, "parity", 1 - plan.parity)
    assert CORRIDOR.verify(plan).verdict == "bad-certificate"
    following = CORRIDOR.solve().plan(minimize="time")
    assert following.rounds_at_least is None
    assert CORRIDOR.verify(following, no_following=True).verdict == "illegal"


def test_rounds_within_a_time_limit():
    puzzle = toyshift.generate("pack", 96)
    stopped, finished = (
        puzzle.solve().plan(minimize="time", time_limit=s, certificate=True) for s in (1e-9, 1e9)
    )
    assert stopped.rounds_at_least <= finished.rounds_at_least == len(finished) < len(stopped)
    assert [puzzle.verify(plan).verdict for plan in (stopped, finished)] == ["legal", "optimal"]


@pytest.mark.parametrize("family", ["rooms", "fill"])
def test_positions_follow_the_toys(family):
    plan = toyshift.generate(family, 17).solve().plan("rounds")
    assert np.array_equal(np.hstack(plan.positions[[0, -1]]), plan.toys)
    assert np.abs(np.diff(plan.positions, axis=0)).sum() == plan.moves
    assert toyshift.solve([[0]], [[0]]).plan("rounds").positions.shape == (1, 0, 2)


def test_the_clock_of_a_toy_that_is_held_round_a_corner():
    start, target, traps = [[1, 0, 0], [0, 0, 0]], [[0, 0, 0], [0, 0, 1]], [[1, 0, 0], [0, 0, 1]]
    solution = toyshift.solve(start, target, traps=traps)
    plan = solution.plan("tweezers", transfer_time=10, site_time=1)
    first = plan.durations[0] - 10
    assert plan.start_times.tolist() == [0, 10 + first]
    assert plan.durations.tolist() == [10 + first, 3 - first + 10]
    assert (plan.duration, plan.transfers) == (23, 2)
    assert toyshift.verify(start, target, plan, traps=traps)
    with pytest.raises(ValueError, match="cannot keep to the traps"):
        solution.plan("rounds")
    with pytest.raises(ValueError, match="row 0, column 0 has a toy but no trap"):
        toyshift.solve(start, target, traps=target)


def test_segments_are_those_of_the_format():
    solution = toyshift.generate("fill", 12).solve()
    lab = {"max_tones": (4, 2), "hop_time": 42.6, "site_time": 7, "minimize": "time"}
    plan = solution.plan("tweezers", **lab)
    lines = solution.render("segments", **lab).splitlines()
    written = np.loadtxt(lines, plan.segments.dtype, delimiter=",", skiprows=1)
    assert tuple(lines[0].split(",")) == plan.segments.dtype.names
    for name in written.dtype.names:
        assert written[name].tolist() == pytest.approx(plan.segments[name].tolist(), abs=1e-6)
    assert written["start_us"][-1] + written["duration_us"][-1] == pytest.approx(plan.duration)
    assert max(len(step.cols) for step in plan) <= 2
    assert len(toyshift.solve([[1]], [[1]]).plan("tweezers").segments) == 0
    with pytest.raises(ValueError, match=r"or \(rows, cols\)"):
        solution.plan("tweezers", max_tones=(1, 2, 3))
