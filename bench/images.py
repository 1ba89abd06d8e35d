"""Pairs of images with equal totals, for the earth mover's distance."""

from collections.abc import Callable
from importlib.metadata import distribution
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter, label

import toyshift

from .hard_boards import maze
from .tools import Mask

Weights: TypeAlias = NDArray[np.float64]
MEAN_COUNT = 100_000  # toys for each cell, as in the DOTmark benchmark


class Pair(NamedTuple):
    start: NDArray[np.int64]
    target: NDArray[np.int64]
    walls: Mask | None = None


def counts(weights: Weights) -> NDArray[np.int64]:
    sums = np.cumsum(weights)
    whole = np.rint(sums / sums[-1] * (MEAN_COUNT * weights.size)).astype(np.int64)
    return np.asarray(np.diff(whole, prepend=0)).reshape(weights.shape)


def photograph(name: str, side: int) -> Weights:
    """One of the sample images that scikit-image installs, in grey."""
    path = distribution("scikit-image").locate_file(f"skimage/data/{name}.png")
    with Image.open(str(path)) as image:
        return np.array(image.convert("F").resize((side, side), Image.Resampling.BILINEAR), float)


def photographs(side: int) -> Pair:
    return Pair(counts(photograph("camera", side)), counts(photograph("astronaut", side)))


def noise(side: int) -> Pair:
    start, target = np.random.default_rng(1).random((2, side, side))
    return Pair(counts(start), counts(target))


def smooth_fields(side: int) -> Pair:
    white = np.random.default_rng(1).normal(size=(2, side, side))
    start, target = gaussian_filter(white, (0, side / 16, side / 16), mode="wrap")
    return Pair(counts(start - start.min()), counts(target - target.min()))


def two_peaks(side: int) -> Pair:
    rows, cols = np.indices((side, side)) / side

    def peak(row: float, col: float, width: float) -> NDArray[np.int64]:
        return counts(np.exp(-((rows - row) ** 2 + (cols - col) ** 2) / (2 * width**2)))

    return Pair(peak(0.3, 0.35, 0.1), peak(0.7, 0.6, 0.15))


def shifted(side: int) -> Pair:
    start = counts(photograph("camera", side))
    return Pair(start, np.roll(start, (2, 3), axis=(0, 1)))


def among(walls: Mask) -> Pair:
    """The photographs, on the largest region that the walls leave."""
    regions, _ = label(~walls)
    walls = regions != 1 + np.bincount(regions.ravel())[1:].argmax()
    start, target = (photograph(name, len(walls)) * ~walls for name in ("camera", "astronaut"))
    return Pair(counts(start), counts(target), walls)


USUAL: dict[str, Callable[[int], Pair]] = {
    "photographs": photographs,
    "noise": noise,
    "smooth fields": smooth_fields,
    "two peaks": two_peaks,
}
HARD: dict[str, Callable[[int], Pair]] = {
    "a photograph, shifted": shifted,
    "photographs in rooms": lambda side: among(toyshift.generate("rooms", side).walls),
    "photographs, 10% rubble": lambda side: among(
        np.random.default_rng(1).random((side, side)) < 0.1
    ),
    "photographs in a maze": lambda side: among(maze(side)),
}
