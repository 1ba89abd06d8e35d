"""Rounds on the Moving AI scenarios, and the default plan's quality on generated boards."""

from statistics import geometric_mean

import matplotlib.pyplot as plt

from .compare import cost, race
from .fleets import MAPS, SCENARIOS, read_scenario, saved
from .rounds import EARLIEST, best_run, ortools_seconds
from .tools import ROOT, aside, boards, figure, mean, must_run, table

MOST_CELLS_FOR_ORTOOLS = 64 * 64
CHARTED = "warehouse-20-40-10-2-2"
FAMILIES = ["contest", "scatter", "pack", "fill", "haul", "rooms", "sparse", "corridor", "snake"]
BOARDS_BY_SIZE = {16: 100, 64: 10, 128: 2}


def scenarios() -> str:
    rows, peers, slowdowns = [], [], []
    for name in MAPS:
        puzzle = read_scenario(name)
        solution = puzzle.solve()
        plan = solution.plan("rounds", minimize="time", certificate=True)
        spaced = solution.plan("rounds", minimize="time", no_following=True, certificate=True)
        assert plan.makespan and plan.sum_of_costs
        if not (plan.verify() and spaced.verify()):
            raise RuntimeError(f"the verifier rejects a plan for {name}")
        path = saved(name, puzzle)
        with_following, without = (
            best_run(path, EARLIEST),
            best_run(path, EARLIEST, "--no-following"),
        )
        ms = 1e3 * with_following.seconds
        slowdowns.append(without.seconds / with_following.seconds)
        row = [name, plan.makespan, f"{plan.sum_of_costs / solution.moves:.2f}", figure(ms)]
        rows.append([*row, len(spaced), figure(1e3 * without.seconds)])
        lemon = cost(race(path, ["toyshift", "LEMON simplex"])["LEMON simplex"])
        is_small = puzzle.walls.size <= MOST_CELLS_FOR_ORTOOLS
        ortools = 1e3 * ortools_seconds(puzzle, with_following) if is_small else None
        peers.append((name, ms, lemon, ortools))

    header = ["Map", "toyshift, ms", "LEMON simplex, ms", "OR-Tools in time, ms"]
    aside(table(header, ([name, *map(figure, times)] for name, *times in peers)))
    over_lemon = geometric_mean(ms / lemon for _, ms, lemon, _ in peers)
    lead = min(ortools / ms for _, ms, _, ortools in peers if ortools)
    header = ["Map", "Makespan", "Sum of costs over fewest moves", "ms"]
    return (
        f"{table([*header, 'Without following', 'ms'], rows)}\n\n"
        f"In the geometric mean, that is {figure(over_lemon)} times LEMON's time, and "
        f"`--no-following` takes {figure(geometric_mean(slowdowns))} times as long.\n"
        f"OR-Tools takes at least {figure(lead)} times as long."
    )


def draw_deadlines() -> None:
    solution = read_scenario(CHARTED).solve()
    makespan = len(solution.plan("rounds", minimize="time"))
    unhurried = len(solution.plan("rounds", fewest_rounds=True))
    deadlines = range(makespan, unhurried + 8)
    moves = [solution.plan("rounds", deadline=deadline).moves for deadline in deadlines]

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "toyshift"})
    picture, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    axes.step(deadlines, moves, where="post", color="#0072b2")
    axes.axvspan(makespan - 8, makespan, color="#eeeeee")
    axes.text(makespan - 4, (moves[0] + moves[-1]) / 2, "no plan", rotation=90, ha="center")
    for option, rounds, offset, side in (
        ("--minimize time", makespan, (8, -14), "left"),
        ("--fewest-rounds", unhurried, (10, 24), "right"),
    ):
        point = rounds, moves[rounds - makespan]
        axes.plot(*point, "o", color="black", markersize=4)
        label = f"{option}\n{rounds} rounds, {point[1]:,} moves"
        axes.annotate(label, point, offset, textcoords="offset points", ha=side)
    axes.set(xlabel="deadline, in rounds", ylabel="fewest moves", title=CHARTED)
    axes.set_xlim(makespan - 8, deadlines[-1])
    axes.grid(alpha=0.3)
    picture.savefig(ROOT / "docs/pictures/deadlines.svg", metadata={"Date": None, "Creator": None})


def default_plans() -> str:
    rows, ratios = [], []
    for family in FAMILIES:
        row = [family]
        for size, count in BOARDS_BY_SIZE.items():
            path = boards(family, size, count)
            quick = must_run("toyshift", path, "rounds")
            exact = must_run("toyshift", path, "rounds", "fewest-rounds=1")
            ratios.append(max(q["steps"] / e["steps"] for q, e in zip(quick, exact, strict=True)))
            row.append(f"{ratios[-1]:.2f}")
        rows.append([*row, figure(mean(quick, "plan")), figure(mean(exact, "plan"))])
    header = ["Family", *(f"Side {size}" for size in BOARDS_BY_SIZE)]
    header += ["Default at 128, ms", "`--fewest-rounds` at 128, ms"]
    aside(table(header, rows))
    return (
        f"On every family, at sides 16 to 128, default rounds are at most {max(ratios):.2f} times "
        "the fewest."
    )


def robots() -> str:
    if not SCENARIOS.is_dir():
        print(f"Skipping the robots: {SCENARIOS} is absent")
        return ""
    draw_deadlines()
    return f"{scenarios()} {default_plans()}"
