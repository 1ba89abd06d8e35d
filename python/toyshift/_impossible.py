"""What is raised when there is no plan, and the proofs about plans of rounds."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._names import ProofLists


class Proof(NamedTuple):
    """The proof of an aim in time: rows of [t, r, c], of [t, r, c, toll] and of [r, c, price]."""

    gates: NDArray[np.int32]
    tolls: NDArray[np.int32]
    prices: NDArray[np.int32]


def proof_of(lists: ProofLists) -> Proof | None:
    if lists == (None, None, None):
        return None
    tables = zip(lists, (3, 4, 3), strict=True)
    return Proof(*(np.frombuffer(data or b"", np.int32).reshape(-1, n) for data, n in tables))


class Region(NamedTuple):
    """A connected area: one of its cells, its toys, and the fewest and most it can end with."""

    cell: tuple[int, int]
    toys: int
    needs: int
    room: int


class Impossible(Exception):
    """No plan reaches the target, or none meets the deadline.

    Attributes:
        reason: why, in words.
        region: the area at fault; None for a deadline.
        proof: for a deadline with ``certificate=True``, its gates; else None.
    """

    def __init__(
        self, reason: str, region: Region | Any, hint: str = "", proof: Proof | None = None
    ) -> None:
        super().__init__(reason, region)
        self.reason = reason
        self.region = region
        self.proof = proof
        self._hint = hint

    def __str__(self) -> str:
        return self.reason + self._hint
