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
from ._lanes import SiteStep, to_sites, with_lanes
from ._maps import Map, read_map
from ._plan import Plan, Proof, TweezerStep
from ._puzzle import Puzzle
from ._read import generate, parse, read, read_batch, read_scenario, read_traps
from ._solve import Impossible, Region, Solution, Solver, solve
from ._verify import Report, verify

__all__ = [
    "Impossible",
    "Map",
    "Plan",
    "Proof",
    "Puzzle",
    "Region",
    "Report",
    "SiteStep",
    "Solution",
    "Solver",
    "TweezerStep",
    "__version__",
    "from_coordinates",
    "generate",
    "parse",
    "read",
    "read_batch",
    "read_map",
    "read_scenario",
    "read_traps",
    "solve",
    "to_sites",
    "verify",
    "with_lanes",
]
