"""The fewest moves that rearrange identical toys on a grid, with the moves and a proof.

>>> import toyshift
>>> solution = toyshift.solve([[1, 1, 0, 0]], [[0, 1, 0, 1]])
>>> solution.moves
3
>>> solution.plan("paths").tolist()
[[[0, 1], [0, 3]], [[0, 0], [0, 1]]]
"""

from ._coordinates import from_coordinates
from ._core import version as __version__
from ._impossible import Impossible, Proof, Region
from ._maps import Map, read_map
from ._plan import Plan
from ._puzzle import Puzzle
from ._read import generate, parse, read, read_batch, read_scenario, read_traps
from ._report import Report
from ._solve import Solution, Solver, solve
from ._steps import TweezerStep
from ._transport import Transport, emd, transport
from ._verify import verify

__all__ = [
    "Impossible",
    "Map",
    "Plan",
    "Proof",
    "Puzzle",
    "Region",
    "Report",
    "Solution",
    "Solver",
    "Transport",
    "TweezerStep",
    "__version__",
    "emd",
    "from_coordinates",
    "generate",
    "parse",
    "read",
    "read_batch",
    "read_map",
    "read_scenario",
    "read_traps",
    "solve",
    "transport",
    "verify",
]
