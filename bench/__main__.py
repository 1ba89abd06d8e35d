"""Runs the named parts, or all of them, and writes each into its place in docs/performance.md."""

import sys
from collections.abc import Callable

from . import (
    command,
    compare,
    hard_boards,
    playground,
    python_calls,
    robots,
    rounds,
    transport,
    tweezers,
)
from .tools import ROOT, describe_machine

PARTS: dict[str, Callable[[], str]] = {
    "solvers": compare.solvers,
    "hard": hard_boards.hard_boards,
    "transport": transport.transport,
    "robots": robots.robots,
    "rounds": rounds.rounds,
    "tweezers": tweezers.tweezers,
    "command": command.whole_process,
    "python": python_calls.against_scipy,
    "playground": playground.playground,
}


def publish(name: str, text: str) -> None:
    page = ROOT / "docs" / "performance.md"
    before, opening, rest = page.read_text().partition(f"<!-- {name} -->\n")
    page.write_text(f"{before}{opening}{text}\n{rest[rest.index('<!-- end -->') :]}")
    print(f"\n{text}\n", flush=True)


def main() -> None:
    names = sys.argv[1:] or list(PARTS)
    if unknown := set(names) - set(PARTS):
        sys.exit(f"no part is named {unknown.pop()}; the parts are {', '.join(PARTS)}")
    publish("machine", describe_machine())
    for name in names:
        if text := PARTS[name]():
            publish(name, text)


main()
