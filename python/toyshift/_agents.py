"""The YAML instances of libMultiRobotPlanning: a `map` and `agents`, with cells as [x, y]."""

from dataclasses import replace
from typing import Any, TypeAlias

from ._coordinates import from_coordinates
from ._libraries import field, load_yaml
from ._puzzle import Puzzle

Cell: TypeAlias = tuple[int, int]

# Keys that only label or describe, wherever they stand.
_NOTES = {"name", "id", "label", "title", "description", "comment", "note", "notes"}
_NOTES |= {"author", "date", "version", "seed", "color", "colour"}


def _check_keys(mapping: dict[Any, Any], known: tuple[str, ...], owner: str) -> None:
    for key, value in mapping.items():
        if key not in known and key not in _NOTES and value not in (None, [], {}):
            raise ValueError(
                f"{owner} has {key}, which could change the answer and is not understood there; "
                f"it may have {', '.join(known)}"
            )


def _items(value: Any, what: str) -> list[Any]:
    if not isinstance(value, list | None):
        raise ValueError(f"{what} must be a list")
    return value or []


def _is_whole(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())


def _row_and_column(value: Any, what: str) -> Cell:
    if not isinstance(value, list) or len(value) != 2 or not all(map(_is_whole, value)):
        raise ValueError(f"{what} must be [x, y], in whole numbers")
    return int(value[1]), int(value[0])


def _cells(value: Any, what: str) -> list[Cell]:
    return [_row_and_column(cell, f"{what}[{i}]") for i, cell in enumerate(_items(value, what))]


def _of_each(agents: list[Any], key: str) -> list[Cell]:
    return [
        _row_and_column(field(agent, key, f"agents[{i}]"), f"the {key} of agents[{i}]")
        for i, agent in enumerate(agents)
    ]


def _shared_goals(agents: list[Any]) -> list[Cell]:
    first = agents[0].get("potentialGoals")
    goals = set(_cells(first, "potentialGoals"))
    for i, agent in enumerate(agents):
        own = agent.get("potentialGoals")
        if "goal" in agent or (own != first and set(_cells(own, "potentialGoals")) != goals):
            raise ValueError(
                f"agents[{i}] has goals of its own, but here any agent may take any goal: every "
                "agent must list the same potentialGoals, and no goal"
            )
    return sorted(goals)


def read_instance(text: bytes, alone: bool) -> Puzzle:
    instance = load_yaml(text)
    if isinstance(instance, dict) and "image" in instance and "map" not in instance:
        raise ValueError("this is a ROS map, which read_map reads")
    if not alone:
        raise ValueError("YAML holds a whole puzzle, so it cannot go with a second file")
    board = field(instance, "map", "the file")
    if isinstance(board, str):
        raise ValueError(f"the map is only a name, {board}; give its dimensions and obstacles")
    shape = _row_and_column(field(board, "dimensions", "the map"), "the dimensions")
    walls = _cells(board.get("obstacles"), "obstacles")
    agents = _items(field(instance, "agents", "the file"), "the agents")
    start = _of_each(agents, "start")
    _check_keys(instance, ("map", "agents"), "the file")
    _check_keys(board, ("dimensions", "obstacles"), "the map")
    for i, agent in enumerate(agents):
        _check_keys(agent, ("start", "goal", "potentialGoals"), f"agents[{i}]")

    if not any("potentialGoals" in agent for agent in agents):
        return from_coordinates(shape, start, _of_each(agents, "goal"), walls=walls)
    goals = _shared_goals(agents)
    if len(goals) > len(start):
        return from_coordinates(shape, start, [], walls=walls, either=goals)
    puzzle = from_coordinates(shape, start, goals, walls=walls)
    if len(goals) == len(start):
        return puzzle
    # An agent for which no goal is left may end anywhere.
    return replace(puzzle, either=~(puzzle.target | puzzle.walls))
