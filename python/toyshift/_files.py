"""Saving to a file."""

import errno
import os
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from . import _core


def format_of(path: Path) -> str:
    number = 0
    while described := _core.describe_format(number):
        name, extensions, _ = described
        if path.suffix and path.suffix.lower() in extensions.split("|"):
            return name
        number += 1
    return "text"


def _open_in_place(path: Path) -> IO[bytes] | None:
    """Opens a device, a pipe, or a name for an open descriptor, such as /dev/fd/3 or /dev/stdout.

    A descriptor of this process is shared, since opening it anew would lose its place in the file.
    """
    own = {os.path.realpath(name) for name in ("/dev/fd", "/proc/thread-self/fd")}
    link, most_links = path, 40
    for _ in range(most_links):
        folder = os.path.realpath(link.parent)
        if link.name.isdecimal() and folder in own and link.exists():
            return open(int(link.name), "wb", closefd=False)
        if folder.startswith("/proc/") and folder.endswith("/fd"):
            return link.open("ab")
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    if not path.is_file():
        return path.open("wb") if path.exists() else None
    with suppress(OSError):  # standard output may be closed
        if os.path.samestat(path.stat(), os.fstat(1)):
            return open(1, "wb", closefd=False)
    return None


def _copy_owner_and_mode(old: os.stat_result, file: IO[bytes]) -> None:
    if sys.platform != "win32":
        # Only root may give a file away, but its owner may still choose among their groups.
        for owner in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):
                os.fchown(file.fileno(), *owner)
        mode = old.st_mode & 0o777
        if os.fstat(file.fileno()).st_gid != old.st_gid:
            mode = mode & 0o707 | (mode & 0o7) << 3  # the old group's rights must not pass on
        with suppress(OSError):  # not every file system has modes
            os.fchmod(file.fileno(), mode)


@contextmanager
def _through_temporary(path: Path) -> Iterator[IO[bytes]]:
    path = Path(os.path.realpath(path))
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = path.with_name(f".toyshift-{uuid.uuid4().hex}")
    mode = 0o600 if old else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old:
                _copy_owner_and_mode(old, file)
            yield file
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Callable[[bytes], object]]:
    """Gives a function to write with.

    A regular file is replaced only on success. An open descriptor is written where it stands, so
    one that appends goes on appending.
    """
    try:
        in_place = _open_in_place(path)
        with in_place or _through_temporary(path) as file:
            for stream in (sys.stdout, sys.stderr) if in_place else ():
                if stream and not stream.closed:
                    stream.flush()  # what was printed before must come first
            yield file.write
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
