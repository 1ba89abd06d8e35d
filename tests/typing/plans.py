"""What users write must pass mypy, which `make lint` runs on this file."""

from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

import toyshift


def use(solution: toyshift.Solution) -> toyshift.Plan:
    for step in solution.plan("tweezers", max_tones=2):
        assert_type(step.rows, NDArray[Any])
    for step in solution.steps("tweezers"):
        assert_type(step, toyshift.TweezerStep)
    assert_type(solution.plan("paths")[np.uint8(1)], NDArray[Any])
    return solution.plan("rounds", minimize="time")
