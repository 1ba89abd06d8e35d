"""verify on plans with an aim: deadlines, proofs in time, the lab's counts and traps."""

import json
import math

import pytest

from support import output, refusal, run

CORRIDOR = "1100\n\n0011\n"
TWO_ROUNDS = [[[0, 0, 0, 1], [0, 1, 0, 2]], [[0, 1, 0, 2], [0, 2, 0, 3]]]
THREE_ROUNDS = [[[0, 1, 0, 2]], [[0, 0, 0, 1], [0, 2, 0, 3]], [[0, 1, 0, 2]]]
OWN = "the aim that the plan states"
PROOF = {"gates": [[1, 0, 2]], "tolls": [], "prices": [[0, 2, 1]]}


@pytest.fixture
def verify(tmp_path):
    def verdict(puzzle, plan, *options):
        (tmp_path / "puzzle.txt").write_text(puzzle)
        text = plan if isinstance(plan, str) else json.dumps(plan)
        done = run("verify", *options, tmp_path / "puzzle.txt", "-", text=text)
        assert done.returncode == (0 if done.stdout.startswith(("optimal", "legal")) else 1)
        return done.stdout + done.stderr

    return verdict


def rounds(steps, **fields):
    moves = sum(map(len, steps))
    return {"version": 2, "moves": moves, "kind": "rounds", "plan": steps, **fields}


def proven(**changes):
    return rounds(TWO_ROUNDS, minimize="time", proof={**PROOF, **changes})


def aim_of(plan):
    """The options that state the same aim as the plan does."""
    flags = [f"--{name}={plan[name]}" for name in ("minimize", "deadline") if name in plan]
    return flags + ["--no-following"] * (bool(flags) and plan.get("following") is False)


def flags_for(plan, options):
    return aim_of(plan) if options == OWN else options.split()


def missed(deadline, **fields):
    return {"version": 2, "moves": -1, "deadline": deadline, **fields}


DETOUR = [*TWO_ROUNDS, [[0, 2, 0, 1]], [[0, 1, 0, 2]]]


@pytest.mark.parametrize(
    ("plan", "options", "finding"),
    [
        (
            proven(),
            OWN,
            "optimal - 4 moves, and no plan is faster, or as fast and shorter; makespan 2",
        ),
        (proven(gates=[]), OWN, "bad-certificate - the toy at (0, 1) has a route"),
        (proven(gates=[[0, 0, 0]]), OWN, "bad-certificate - the toy at (0, 1) has a route"),
        (proven(gates=[[0, 0, 0], [0, 0, 1]]), OWN, "bad-certificate - 2 gates let all 2 toys"),
        (proven(gates=[[2, 0, 2]]), OWN, "bad-certificate - the gate at (0, 2) is not"),
        (proven(gates=[[1, 0, 9]]), OWN, "bad-certificate - the gate at (0, 9) is not"),
        (proven(prices=[]), OWN, "bad-certificate - the tolls and prices prove that 3"),
        (proven(prices=[[0, 1, 1]]), OWN, "bad-certificate - the price at (0, 1)"),
        (proven(prices=[[0, 2, 1], [0, 2, 0]]), OWN, "bad-certificate - the price at (0, 2)"),
        (proven(tolls=[[1, 0, 0, 1]]), OWN, "bad-certificate - the tolls and prices prove that 3"),
        (proven(tolls=[[1, 0, 0, -1]]), OWN, "bad-certificate - the toll at (0, 0)"),
        (proven(tolls=[[2, 0, 2, 1]]), OWN, "bad-certificate - the toll at (0, 2)"),
        (
            proven(tolls=[[1, 0, 1, 1]] * 2),
            OWN,
            "bad-certificate - the toll at (0, 1) is listed twice",
        ),
        (proven(tolls=[[1, 0, 1, 7]]), OWN, "optimal"),
        ({**proven(), "fewest_moves": 3}, OWN, "wrong-count - the fewest moves are 4, not 3"),
        (rounds(TWO_ROUNDS, minimize="time"), OWN, "optimal"),
        (rounds([*TWO_ROUNDS, []]), "--minimize time", "optimal"),
        (
            rounds(THREE_ROUNDS),
            OWN,
            "optimal - 4 moves, and no plan is shorter; makespan 3, sum of costs 5",
        ),
        (
            rounds(THREE_ROUNDS),
            "--minimize time",
            "slower - the plan takes 3 rounds, and 2 suffice",
        ),
        (rounds(THREE_ROUNDS, minimize="time", proof=PROOF), OWN, "slower"),
        (rounds(THREE_ROUNDS, minimize="time"), "--minimize moves", "wrong-aim"),
        (rounds(THREE_ROUNDS, minimize="time"), "--legal-only", "legal - 4 moves; makespan 3"),
        (rounds(THREE_ROUNDS, minimize="time", version=1), OWN, "slower"),
        (
            rounds(THREE_ROUNDS, deadline=2),
            OWN,
            "slower - the plan takes 3 rounds, and the deadline is 2",
        ),
        (rounds(THREE_ROUNDS), "--deadline 2 --legal-only", "slower"),
        (rounds(THREE_ROUNDS), f"--deadline {2**63 - 1}", "optimal"),
        (rounds(DETOUR), "--deadline 4", "longer - the plan has 6 moves, and 4 suffice"),
        (rounds(DETOUR, status="legal"), OWN, "longer - the plan has 6 moves"),
        (rounds(DETOUR, status="legal"), "--minimize moves", "longer"),
        (rounds(DETOUR, status="legal", version=1), OWN, "longer"),
        (
            rounds(TWO_ROUNDS, minimize="loss"),
            "",
            "malformed - a plan of rounds cannot minimize loss",
        ),
        (missed(1), OWN, "optimal - no plan finishes within 1 round"),
        (missed(1, proof=PROOF), OWN, "optimal"),
        (missed(1, proof={"gates": []}), OWN, "bad-certificate"),
        (missed(2, proof=PROOF), OWN, "wrong-count - the answer is 4, not -1"),
        ("-1", "--deadline 1", "optimal"),
        ("-1", "--minimize time", "wrong-count"),
        ("4", "--deadline 1 --answer-only", "wrong-count - the answer is -1, not 4"),
        ("4", "--deadline 2 --answer-only", "optimal"),
    ],
)
def test_rounds(verify, plan, options, finding):
    assert verify(CORRIDOR, plan, *flags_for(plan, options)).startswith(finding)


@pytest.mark.parametrize(
    ("plan", "options", "finding"),
    [
        ({"moves": -1, "deadline": 0}, "", "wrong-aim"),
        ({"moves": -1, "deadline": 0, "version": 1}, "--deadline 0", "optimal"),
        (missed(0), "--answer-only", "wrong-count"),
        (missed(0), "--legal-only", "wrong-count"),
        (missed(0), "--minimize moves", "wrong-aim"),
        (missed(0), "--deadline 1", "wrong-aim"),
        (missed(0), "--answer-only --deadline 0", "optimal"),
        (rounds(TWO_ROUNDS, version=None, minimize=7), "", "malformed"),
        (rounds(TWO_ROUNDS, following=False), "", "illegal"),
        (rounds(TWO_ROUNDS, rounds_at_least="many"), "", "malformed"),
        (rounds(TWO_ROUNDS), "--plan rounds", "optimal"),
        (rounds(TWO_ROUNDS), "--plan paths", "wrong-aim - this is a plan of rounds, not of paths"),
        (rounds(TWO_ROUNDS), "--lifetime 20", "wrong-aim"),
        ({"moves": 4}, "", "optimal - 4 moves, and no plan is shorter; the file gives no steps"),
        ({"moves": 4}, "--plan moves", "incomplete"),
        ({"moves": 4}, "--legal-only", "incomplete"),
        ({"moves": 4}, "--minimize time", "incomplete"),
        ({"moves": 5}, "", "wrong-count"),
        ("4\ntoyshift 1\nend", "", "optimal"),
        ("4\ntoyshift 1\nend", "--plan paths", "incomplete"),
        ("0:(0,0),(1,0),", "--answer-only", "malformed - only the number was expected"),
        ("4\ntoyshift 1\nfewest_moves 3\nend", "--answer-only", "wrong-count"),
        ("-1\ntoyshift 2\ndeadline 9\ndeadline 1\nend", "--deadline 1", "malformed"),
    ],
)
def test_the_aim_is_the_callers(verify, plan, options, finding):
    assert verify(CORRIDOR, plan, *options.split()).startswith(finding)


@pytest.mark.parametrize(
    "options",
    [
        "--plan moves",
        "--deadline 1",
        "--minimize time --deadline 2",
        "--minimize time --no-following",
        "--minimize time --plan tweezers",
        "--minimize loss",
    ],
)
def test_a_wrong_aim_comes_with_the_right_options(verify, options):
    plan = output(*options.split(), "--certificate", text=CORRIDOR)
    said = verify(CORRIDOR, plan, "--deadline=7")
    assert said.startswith("wrong-aim")
    advised = said.partition("judge it with")[2].split()
    assert verify(CORRIDOR, plan, *advised).startswith(("optimal", "legal"))


@pytest.mark.parametrize(
    ("fields", "options", "finding"),
    [
        ({"rounds_at_least": 2}, "", "shorter; makespan"),
        ({"rounds_at_least": 3}, "", "wrong-count - a plan takes 2 rounds, so"),
        ({"rounds_at_least": 3}, "--legal-only", "neither proven nor refuted"),
        ({"rounds_at_least": 2, "following": False}, "", "shorter; makespan"),
        ({"rounds_at_least": 4, "following": False}, "", "wrong-count - a plan takes 3 rounds"),
        ({"rounds_at_least": 3}, "--no-following", "optimal"),
        ({"rounds_at_least": 3, "following": True}, "--no-following", "wrong-count"),
    ],
)
def test_a_bound_with_no_gates(verify, fields, options, finding):
    assert finding in verify(CORRIDOR, rounds([[], *THREE_ROUNDS], **fields), *options.split())


@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({}, "optimal - 4 moves, and no plan is faster"),
        ({"note": "x" * 200_000, "proof": {**PROOF, "pad": [0] * 100_000}}, "optimal - 4 moves"),
        ({"proof": {**PROOF, "gates": [[0, 0, 0]]}}, "bad-certificate"),
        ({"proof": "by hand"}, "malformed - line 1, column 131: expected '{'"),
        ({"minimize": "makespan"}, "malformed - line 1: 'makespan' is nothing"),
    ],
)
def test_the_version_may_come_last(verify, changes, finding):
    document = json.dumps({**proven(), **changes}, sort_keys=True)
    assert document.endswith('"version": 2}')
    assert verify(CORRIDOR, document, "--minimize=time").startswith(finding)


FALSE_PROOFS = [
    {"gates": [[0, 0, 0]]},
    {"gates": [[99, 77, 77]], "prices": PROOF["prices"]},
    {"tolls": [[99, 77, 77, -5]]},
    {"prices": [[0, 0, 1]]},
]


@pytest.mark.parametrize("options", [OWN, "--legal-only"])
@pytest.mark.parametrize("aim", [{}, {"deadline": 2}, {"minimize": "time"}, {"status": "legal"}])
def test_a_proof_that_is_present_is_checked(verify, aim, options):
    for proof in FALSE_PROOFS:
        said = verify(CORRIDOR, rounds(TWO_ROUNDS, **aim, proof=proof), *flags_for(aim, options))
        assert said.startswith("bad-certificate"), proof
    heights = rounds(TWO_ROUNDS, **aim, certificate=[[0, 0, 0, 0]])
    assert verify(CORRIDOR, heights, *flags_for(aim, options)).startswith("bad-certificate")
    said = verify(CORRIDOR, rounds(TWO_ROUNDS, **aim, proof=PROOF), *flags_for(aim, options))
    assert said.startswith(("optimal", "legal"))


@pytest.mark.parametrize(
    ("puzzle", "plan"),
    [
        (CORRIDOR, missed(1, proof={**PROOF, "tolls": [[9, 9, 9, 9]]})),
        ("10\n\n01", {**rounds([]), "moves": 1, "kind": "moves", "plan": [[0, 0, 0, 1]]}),
        ("11\n\n01", {"version": 2, "moves": -1}),
        ("11\n\n01", {"moves": -1, "certificate": [[0, 0]]}),
    ],
)
def test_a_proof_with_nothing_to_prove(verify, puzzle, plan):
    assert verify(puzzle, {"proof": PROOF, **plan}, *aim_of(plan)).startswith("bad-certificate")


# ---- No following ----

SPACED = [[[0, 1, 0, 2]], [[0, 0, 0, 1], [0, 2, 0, 3]], [[0, 1, 0, 2]]]
IDLE = [[], [], *SPACED]
FOLLOWS = "illegal - step 1 has a toy follow another into (0, 1)"


def unfollowed(steps, **fields):
    return rounds(steps, **{"version": 3, "following": False, **fields})


def gated(bound, gates, **proof):
    return unfollowed(SPACED, rounds_at_least=bound, proof={"gates": gates, **proof})


@pytest.mark.parametrize(
    ("plan", "options", "finding"),
    [
        (rounds(TWO_ROUNDS), "--no-following", FOLLOWS),
        (unfollowed(TWO_ROUNDS), "", FOLLOWS),
        (unfollowed(TWO_ROUNDS), "--legal-only", FOLLOWS),
        (json.dumps(unfollowed([*TWO_ROUNDS, [[0, 0, 0, 1]]]), sort_keys=True), "", FOLLOWS),
        (unfollowed(TWO_ROUNDS, following=True), "", "optimal"),
        (unfollowed(SPACED, following=0), "", "malformed"),
        (unfollowed(SPACED), "", "optimal - 4 moves, and no plan is shorter"),
        (unfollowed(SPACED), "--deadline 3 --legal-only --no-following", "legal"),
        (unfollowed(SPACED), "--deadline 2 --legal-only --no-following", "slower"),
        (unfollowed(SPACED, minimize="time"), OWN, "legal - 4 moves"),
        (unfollowed(SPACED, minimize="time"), "--minimize time", "wrong-aim"),
        (unfollowed(SPACED, minimize="time", status="optimal"), OWN, "legal"),
        (unfollowed(IDLE, minimize="time"), OWN, "slower"),
        (unfollowed(IDLE, minimize="time", status="legal"), OWN, "slower"),
        ("4\n0 1 0 2\n0 0 0 1\n0 2 0 3\n0 1 0 2\n", "--no-following --plan moves", "optimal"),
        (missed(2, version=3, following=False), "--deadline 2", "wrong-aim"),
        (unfollowed(SPACED, rounds_at_least=4), "", "wrong-count"),
        (gated(2, [[1, 0, 2]]), "", "optimal"),
        (gated(3, [[1, 0, 2]]), "", "bad-certificate"),
        (gated(3, [[2, 0, 2]], parity=1), "", "optimal"),
        (gated(3, [[2, 0, 2]], parity=0), "", "bad-certificate"),
        (gated(3, [[2, 0, 2]], parity=2), "", "malformed"),
        ({**gated(3, [[2, 0, 2]], parity=1), "following": True}, "", "bad-certificate"),
    ],
)
def test_no_following(verify, plan, options, finding):
    assert verify(CORRIDOR, plan, *flags_for(plan, options)).startswith(finding)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--no-following --deadline 9", "with a deadline"),
        ("--no-following --fewest-rounds", "with the fewest rounds"),
        ("--no-following --plan paths", "--plan rounds"),
        ("--time-limit 1 --deadline 9", "cannot go with a deadline"),
        ("--time-limit 1 --plan rounds", "for minimizing time"),
        ("--time-limit 0 --minimize time", "above 0"),
        ("--time-limit 1 --minimize time --plan tweezers", "--plan rounds"),
        ("--plan tweezers --max-tones 2x", "N or RxC"),
        ("--plan tweezers --max-tones 0x2", "N or RxC"),
        ("--format segments --plan rounds", "holds tweezers"),
        ("verify --no-following --deadline 9 - PLAN", "only legality"),
        ("verify --plan moves --deadline 9 - PLAN", "has no deadline"),
        ("verify --answer-only --minimize loss - PLAN", "no exact answer"),
    ],
)
def test_options_that_clash(tmp_path, options, cause):
    plan = tmp_path / "plan"
    plan.write_text(json.dumps(rounds(SPACED)))
    assert cause in refusal(*options.replace("PLAN", str(plan)).split(), text=CORRIDOR)


def test_an_aim_that_the_plan_cannot_have(verify):
    assert verify("10\n\n01", "1\n0 0 0 1\n", "--deadline=1").startswith("wrong-aim")


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize(
    "aim", ["--minimize time", "--deadline 1", "--deadline 9", "--minimize loss"]
)
def test_version_2_reads_back_and_is_rejected_if_cut_off(verify, form, aim):
    plan = output(*aim.split(), "--certificate", "--format", form, text=CORRIDOR).rstrip()
    assert verify(CORRIDOR, plan, *aim.split()).startswith("legal" if "loss" in aim else "optimal")
    assert ("optimal" in plan) == (aim in ("--minimize time", "--deadline 9"))
    for length in range(6, len(plan), 3):
        assert verify(CORRIDOR, plan[:length]).startswith("malformed"), plan[:length]


def tweezers(moves, *steps):
    return "\n".join([str(moves), "toyshift 1", "plan tweezers", *steps, "end"])


@pytest.mark.parametrize(("steps", "finding"), [(0, "legal"), (1, "bad-certificate")])
def test_only_no_steps_at_all_are_optimal_for_tweezers(verify, steps, finding):
    idle = {"rows": [0], "cols": [0], "to_rows": [0], "to_cols": [0]}
    plan = {"status": "optimal", "moves": 0, "kind": "tweezers", "plan": [idle] * steps}
    assert verify("10\n\n10", plan, "--minimize=loss").startswith(finding)


CORNER = "100\n001\n\n000\n011\n"
HELD = tweezers(2, "rows 0 cols 0->1", "rows 0->1 cols 1")
DROPPED = tweezers(2, "rows 0 cols 0->1", "rows 0->1 cols 0 1")


@pytest.mark.parametrize(("plan", "holds"), [(HELD, 1), (DROPPED, 2)])
@pytest.mark.parametrize("lifetime", [20, 1e-4, 1e-9])
def test_the_labs_counts(verify, plan, holds, lifetime):
    figures = f"--transfer-time 7.5 --site-time 20 --transfer-loss 0.01 --lifetime {lifetime}"
    said = verify(CORNER, plan, "--stats", *figures.split())
    counts = dict(word.split("=") for word in said.split() if "=" in word)
    duration = 15 * holds + 40
    waited = math.exp(-duration / 1e6 / lifetime)
    assert (int(counts["transfers"]), float(counts["duration_us"])) == (2 * holds, duration)
    expected = 2 - waited * (1 + 0.99 ** (2 * holds))
    assert float(counts["expected_defects"]) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("site", "hop", "travel"),
    [(50, 0, 200), (0, 42.6, 85.2), (10, 41, 82), (10, 40, 80), (10, 20, 50)],
)
def test_the_law_of_motion(verify, site, hop, travel):
    figures = f"--site-time {site} --hop-time {hop} --site-loss 0.1 --lifetime 1e18"
    said = verify("10000\n\n00001", tweezers(4, "rows 0 cols 0->4"), "--stats", *figures.split())
    counts = dict(word.split("=") for word in said.split() if "=" in word)
    assert float(counts["duration_us"]) == pytest.approx(120 + travel, rel=1e-9)
    assert float(counts["expected_defects"]) == pytest.approx(1 - 0.999**2 * 0.9**4, rel=1e-9)


@pytest.mark.parametrize(
    ("options", "finding"),
    [
        ("--max-tones 1x2", "optimal"),
        ("--max-tones 2X1", "illegal - step 1 switches on 2 columns, and the limit is 1"),
        ("--min-spacing 2", "optimal"),
        ("--min-spacing 3", "illegal - step 1 has columns"),
    ],
)
@pytest.mark.parametrize(
    ("puzzle", "tones"), [("1010\n\n1001", "0 2->3"), ("1001\n\n1010", "0 3->2")]
)
def test_tones_by_axis_and_their_spacing(verify, puzzle, tones, options, finding):
    assert verify(puzzle, tweezers(1, f"rows 0 cols {tones}"), *options.split()).startswith(finding)


def test_segments(tmp_path):
    (tmp_path / "traps").write_text("10\n01")
    options = ["--format", "segments", "--traps", tmp_path / "traps", "--site-time", 0.25]
    rows = output(*options, text="10\n00\n\n00\n01").splitlines()
    across, down = ("col", "row") if "1,move,60,0.25,col,0,1" in rows else ("row", "col")
    assert rows[0] == "step,action,start_us,duration_us,axis,from,to"
    assert sorted(rows[1:]) == sorted(
        [
            *(f"1,pick-up,0,60,{axis},0,0" for axis in (across, down)),
            f"1,move,60,0.25,{across},0,1",
            f"1,move,60,0.25,{down},0,0",
            f"2,move,60.25,0.25,{across},1,1",
            f"2,move,60.25,0.25,{down},0,1",
            *(f"2,release,60.5,60,{axis},1,1" for axis in (across, down)),
        ]
    )
    assert output("--format", "segments", text="11\n\n01") == "-1\n"


def test_limits_and_traps(verify, tmp_path):
    assert verify(CORNER, DROPPED, "--max-traps", 2).startswith("optimal")
    assert verify(CORNER, DROPPED, "--max-traps", 1).startswith("illegal - step 2 switches on 2")
    traps = tmp_path / "traps.txt"
    traps.write_text("100\n011\n")
    assert verify(CORNER, HELD, "--traps", traps).startswith("optimal")
    released = "illegal - step 1 releases a toy where there is no trap, at (0, 1)"
    assert verify(CORNER, DROPPED, "--traps", traps).startswith(released)
    assert verify(CORNER, tweezers(1, "rows 0 cols 0->1"), "--traps", traps).startswith(released)
    said = verify(CORNER, "2\n0 0 0 1\n0 1 1 1\n", "--traps", traps)
    assert said.startswith("wrong-aim - a plan of moves cannot keep to the traps")


@pytest.mark.parametrize("form", ["text", "json", "svg", "html"])
def test_a_heuristic_plan_says_that_it_is_one(form):
    options = ["--plan", "tweezers", "--minimize", "time", "--format", form]
    written = output(*options, text=CORRIDOR).split('{"title"')[-1].split("</script>")[0]
    assert "legal" in written
    assert "fewest" in written
    assert "optimal" not in written
    assert "fewest possible" not in written


def test_an_impossible_puzzle_with_traps(verify, tmp_path):
    traps = ["--traps", tmp_path / "traps.txt"]
    traps[1].write_text("11")
    options = ["--plan", "tweezers", "--minimize", "time", *traps]
    plan = output(*options, text="11\n\n01")
    assert verify("11\n\n01", plan, *options).startswith("optimal - the puzzle is impossible")


def test_pictures_show_the_traps_and_the_holding(tmp_path):
    options = ["--plan", "tweezers", "--traps", tmp_path / "traps.txt"]
    options[-1].write_text("10\n01")
    figure = output(*options, "--format", "svg", text="10\n00\n\n00\n01")
    assert ">no trap<" in figure
    assert ">held<" in figure
    shown = output(*options, "--show", text="10\n00\n\n00\n01")
    assert "o _      . _" in shown
    assert "still holding" in shown
