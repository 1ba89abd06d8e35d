"""The solver against LEMON."""

import json
import subprocess

import numpy as np
import pytest
from scipy.ndimage import label

import toyshift

from random_text import random_puzzle
from support import ROOT, generate, output


def assert_lemon_agrees(text):
    lines = subprocess.check_output([ROOT / "build/bench/lemon_peer"], input=text, text=True)
    expected = [json.loads(line)["moves"] for line in lines.splitlines()]
    assert list(map(int, output("--batch", text=text).split())) == expected
    assert max(expected) > 0


@pytest.mark.parametrize(
    "shape", [(1, 300), (300, 1), (2, 129), (9, 63), (17, 64), (33, 65), (64, 64), (70, 23)]
)
def test_random_boards_against_lemon(shape):
    random = np.random.default_rng(shape)
    assert_lemon_agrees("\n\n".join(random_puzzle(random, shape) for _ in range(100)))


@pytest.mark.parametrize("family", ["scatter", "pack", "fill", "haul", "rooms", "sparse", "snake"])
def test_families_against_lemon(family):
    assert_lemon_agrees(generate(family, "101x130", 2))


def random_counts(random, shape):
    """A start, a target, walls and spare. The totals reach 2^50, and most boards are possible."""
    walls = random.random(shape) < random.choice([0, 0, 0.02, 0.1, 0.3]) * (min(shape) > 2)
    walls.flat[random.integers(walls.size)] |= random.random() < 0.2
    regions, _ = label(~walls)
    usable = np.flatnonzero(regions == 1 + np.bincount(regions.ravel())[1:].argmax())
    total = int(2 ** min(50, random.uniform(0, 60)))
    spare = random.random() < 0.4

    def spread(toys, cells):
        weights = random.random(len(cells)) ** random.choice([1, 8, 200])
        weights *= np.linspace(1, random.choice([1, 0.01, 100]), len(cells))
        counts = np.zeros(shape, np.int64)
        counts.flat[cells] = random.multinomial(toys, weights / weights.sum())
        return counts

    needs = int(total * random.random() ** 0.2) if spare else total
    ends = np.flatnonzero(~walls) if random.random() < 0.1 else usable
    return spread(total, usable), spread(needs, ends), walls, spare


@pytest.mark.parametrize(
    "shape", [(1, 300), (300, 1), (2, 129), (3, 3), (9, 63), (17, 16), (33, 40), (70, 23)]
)
def test_counts_against_lemon(shape):
    random = np.random.default_rng(shape)
    boards = [random_counts(random, shape) for _ in range(100)]
    data = b"".join(
        np.append([*shape, spare], np.stack(arrays, axis=-1)).astype(np.int64).tobytes()
        for *arrays, spare in boards
    )
    lines = subprocess.check_output([ROOT / "build/bench/lemon_peer", "counts"], input=data)
    expected = [json.loads(line)["moves"] for line in lines.splitlines()]

    def moves(start, target, walls, spare):
        try:
            return toyshift.transport(start, target, walls=walls, spare=spare).moves
        except toyshift.Impossible:
            return -1

    assert [moves(*board) for board in boards] == expected
    assert sum(count > 0 for count in expected) > 70
    assert max(start.sum() for start, *_ in boards) == 2**50
