"""A verdict, and the counts of a plan in the caller's units."""

from dataclasses import dataclass, field
from typing import Any

from ._names import Finding, Kind
from ._options import as_keyword

_ONLY_OF: dict[str, Kind] = {
    "makespan": "rounds",
    "sum_of_costs": "rounds",
    "transfers": "tweezers",
    "duration": "tweezers",
    "expected_defects": "tweezers",
}


@dataclass(frozen=True)
class Report:
    """What `verify` found. It is true only if the verdict is "optimal" or "legal".

    Attributes:
        verdict: "optimal", "legal", "malformed", "illegal", "incomplete", "wrong-count", "slower",
            "longer", "wrong-aim" or "bad-certificate".
        message: the finding, in words.
        step: the illegal step, counting from 1; else 0.
        counts: for a legal, complete plan, "steps" and the counts that a `Plan` has, by name.
    """

    verdict: str
    message: str
    step: int
    counts: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    def __bool__(self) -> bool:
        return self.verdict in ("optimal", "legal")


def counts_of(raw: dict[str, Any], kind: Kind | None, lanes: bool) -> dict[str, Any]:
    """The library's counts, in sites, and with None for those that the kind does not have."""
    counts = raw.copy()
    counts.update((name, None) for name, owner in _ONLY_OF.items() if owner != kind)
    if lanes:
        counts["moves"] //= 2  # a toy ends on a site, so its half sites are even in number
        counts["travel"] /= 2
    return counts


def report_of(finding: Finding, lanes: bool) -> Report:
    verdict, message, hint, settings, step, kind, counts = finding
    if lanes and any(map(str.isdigit, message)):
        message += " (moves and cells count half sites here)"
    if settings:
        hint += "; judge it with " + ", ".join(as_keyword(*setting) for setting in settings)
    return Report(verdict, message + hint, step, counts and counts_of(counts, kind, lanes))
