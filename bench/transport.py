"""The earth mover's distance between images, through Python, against other solvers."""

import json
import math
import subprocess
import time
from collections.abc import Callable
from importlib.metadata import version
from statistics import geometric_mean
from typing import NamedTuple

import cv2
import numpy as np
import ot
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

import toyshift

from .graphs import arcs
from .images import HARD, USUAL, Pair, photographs
from .tools import PROGRAMS, figure, table


class Timing(NamedTuple):
    moves: float
    milliseconds: float


def timed(call: Callable[[], float]) -> Timing:
    """The best of the runs that begin within half a second."""
    times: list[float] = []
    while sum(times) < 0.5:
        start = time.perf_counter()
        moves = call()
        times.append(time.perf_counter() - start)
    return Timing(moves, 1e3 * min(times))


def with_transport(pair: Pair) -> Timing:
    return timed(lambda: toyshift.transport(pair.start, pair.target, walls=pair.walls).moves)


def with_emd(pair: Pair) -> Timing:
    total = int(pair.start.sum())
    a, b = pair.start / total, pair.target / total
    return timed(lambda: total * toyshift.emd(a, b, walls=pair.walls))


def with_lemon(pair: Pair) -> Timing:
    walls = np.zeros_like(pair.start) if pair.walls is None else pair.walls
    cells = np.stack([pair.start, pair.target, walls], axis=-1)
    data = np.append([*walls.shape, 0], cells).astype(np.int64).tobytes()
    record = json.loads(subprocess.check_output([PROGRAMS / "lemon_peer", "counts"], input=data))
    return Timing(record["moves"], record["solve"])


def with_ortools(pair: Pair) -> Timing:
    tails, heads = arcs(toyshift.generate("sparse", len(pair.start)))
    flow = SimpleMinCostFlow()
    capacities = np.full(len(tails), pair.start.sum())
    flow.add_arcs_with_capacity_and_unit_cost(tails, heads, capacities, np.ones_like(capacities))
    flow.set_nodes_supplies(np.arange(pair.start.size), (pair.start - pair.target).ravel())
    return timed(lambda: flow.optimal_cost() if flow.solve() == flow.OPTIMAL else -1)


def with_pot(pair: Pair) -> Timing:
    cells = np.argwhere(np.ones_like(pair.start)).astype(float)
    costs, total = ot.dist(cells, cells, "cityblock"), int(pair.start.sum())
    a, b = pair.start.ravel() / total, pair.target.ravel() / total
    return timed(lambda: total * ot.emd2(a, b, costs, numItermax=10**9))


def with_opencv(pair: Pair) -> Timing:
    total = int(pair.start.sum())
    a, b = (
        np.column_stack([image[image > 0] / total, np.argwhere(image)]).astype(np.float32)
        for image in (pair.start, pair.target)
    )
    return timed(lambda: total * cv2.EMD(a, b, cv2.DIST_L1)[0])


class Peer(NamedTuple):
    run: Callable[[Pair], Timing]
    longest_side: int  # at which it takes seconds, and no more than a gigabyte or so
    tolerance: float | None = 0  # None for one whose answer may be too high


PEERS = {
    "LEMON simplex": Peer(with_lemon, 256),
    "OR-Tools": Peer(with_ortools, 128),
    "POT": Peer(with_pot, 64, 1e-9),
    "OpenCV": Peer(with_opencv, 32, None),
}


def agreeing(timing: Timing, ours: Timing, tolerance: float = 0) -> float:
    """The time, if the answer is ours."""
    if not math.isclose(timing.moves, ours.moves, rel_tol=tolerance):
        raise RuntimeError(f"{timing.moves} moves, where transport finds {ours.moves}")
    return timing.milliseconds


def entry(peer: Peer, pair: Pair, ours: Timing) -> str:
    if len(pair.start) > peer.longest_side:
        return figure(None)
    timing = peer.run(pair)
    if peer.tolerance is None:
        return f"{figure(timing.milliseconds)} (answer {timing.moves / ours.moves - 1:+.1%})"
    return figure(agreeing(timing, ours, peer.tolerance))


def by_size() -> str:
    rows = []
    for side in 32, 64, 128, 256:
        pair = photographs(side)
        ours = with_transport(pair)
        theirs = (entry(peer, pair, ours) for peer in PEERS.values())
        rows.append([f"{side}x{side}", figure(ours.milliseconds), *theirs])
    return table(["Two photographs", "`transport`", *PEERS], rows)


def by_kind() -> str:
    rows, leads = [], []
    for name, make in (USUAL | HARD).items():
        pair = make(256)
        ours = with_transport(pair)
        lemon = agreeing(with_lemon(pair), ours)
        leads.append(lemon / ours.milliseconds)
        fractions = agreeing(with_emd(pair), ours, 1e-9)
        large = with_transport(make(1024)).milliseconds
        rows.append([name, *map(figure, [ours.milliseconds, fractions, lemon, leads[-1], large])])
    header = ["256x256", "`transport`", "`emd`", "LEMON simplex", "Lead", "`transport`, 1024x1024"]
    usual = leads[: len(USUAL)]
    return (
        f"{table(header, rows)}\n\nOver the first {len(usual)} rows, the lead is "
        f"{figure(geometric_mean(usual))} times in the geometric mean, and "
        f"{figure(min(usual))} times at the least."
    )


def transport() -> str:
    peers = f"POT is version {version('POT')}, and OpenCV {cv2.__version__}."
    return f"{by_kind()}\n\n{by_size()}\n\n{peers}"
