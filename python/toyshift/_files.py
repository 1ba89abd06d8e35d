"""Writing what an engine has solved, as text or to a file."""

import os
from typing import TypeAlias

from . import _core, _names
from ._names import Claim, Format, Progress

File: TypeAlias = str | os.PathLike[str]


def format_for(path: File, format: Format | None) -> str:
    """The format that is given, or else the one that the file's extension names."""
    chosen = format or _core.format_named_by(os.fsencode(path))
    if chosen is None:
        rows = filter(None, map(_core.describe_format, _names.FORMATS.values()))
        endings = ", ".join(extensions.partition("|")[0] for _, extensions, _ in rows)
        name = os.fsdecode(path)
        raise ValueError(
            f"{name}: toyshift does not write {os.path.splitext(name)[1]} files; use "
            f"one of {endings}, or pass format="
        )
    return chosen


def holds_proof(format: str) -> bool:
    _, _, holds = _core.describe_format(_names.format_number(format)) or ("", "", 0)
    return bool(holds)


def write(
    engine: _core.Engine,
    format: str,
    title: str,
    path: File | None,
    *,
    kind: int = 0,
    claim: Claim | None = None,
    progress: Progress | None = None,
) -> str:
    """Writes the `claim`, or else a new plan of the `kind`. With no `path`, gives the text."""
    heading = title.encode(errors="replace").replace(b"\0", b"\1")
    name = None if path is None else os.fspath(path)
    return engine.write(_names.format_number(format), kind, claim, heading, name, progress) or ""
