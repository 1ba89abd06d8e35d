"""Files that are not boards as text, each opened by its usual library.

Every array says its shape before it is loaded, so that a limit can be checked first.
"""

import io
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._images import Picture
from ._libraries import blaming, optional
from ._names import MAX_CELLS


@dataclass(frozen=True)
class Stored:
    """An array in a file."""

    shape: tuple[int, ...]
    load: Callable[[], NDArray[Any]]
    white: int | None = None  # the level of white, if this is an image


Contents: TypeAlias = dict[str, Stored]  # an array with no name has the key ""


def _by_name(arrays: Iterable[tuple[str, Stored]]) -> Contents:
    listed = list(arrays)
    for name, count in Counter(name for name, _ in listed).items():
        if count > 1:
            raise ValueError(f"this file holds {count} arrays named {name}")
    return dict(listed)


# ---- NumPy ----

_npy: Any = np.lib.format


def _read_header(file: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    old = _npy.read_magic(file) == (1, 0)
    shape, _, dtype = (_npy.read_array_header_1_0 if old else _npy.read_array_header_2_0)(file)
    return shape, dtype


def _check_numbers(dtype: np.dtype[Any]) -> None:
    if dtype.kind not in "biuf":
        raise ValueError(f"a board must hold numbers, not {dtype}")


def _open_npy(file: IO[bytes]) -> Contents:
    """Arrays that were saved one after another are a stack."""
    end = file.seek(0, io.SEEK_END)
    at, shapes = 0, list[tuple[int, ...]]()
    while at < end:
        file.seek(at)
        shape, dtype = _read_header(file)
        _check_numbers(dtype)
        if shapes and shape != shapes[0]:
            raise ValueError(
                f"array {len(shapes) + 1} has the shape {shape}, but the first has {shapes[0]}"
            )
        shapes.append(shape)
        at = file.tell() + max(0, math.prod(shape)) * dtype.itemsize

    def load() -> NDArray[Any]:
        file.seek(0)
        arrays = [_npy.read_array(file, allow_pickle=False) for _ in shapes]
        return np.asarray(arrays if len(arrays) > 1 else arrays[0])

    return {"": Stored((len(shapes), *shapes[0]) if len(shapes) > 1 else shapes[0], load)}


def _open_npz(file: IO[bytes]) -> Contents:
    import zipfile  # here, since it would slow every import of the package

    archive = zipfile.ZipFile(file)

    def load(name: str, dtype: np.dtype[Any]) -> NDArray[Any]:
        _check_numbers(dtype)
        return np.asarray(_npy.read_array(archive.open(name), allow_pickle=False))

    def stored(name: str) -> tuple[str, Stored]:
        shape, dtype = _read_header(archive.open(name))
        return name.removesuffix(".npy"), Stored(shape, partial(load, name, dtype))

    names = [name for name in archive.namelist() if name.endswith(".npy")]
    if not names:
        raise ValueError("this zip archive holds no NumPy array; save a spreadsheet as CSV")
    return _by_name(map(stored, names))


# ---- MATLAB ----


def _variables(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """A file for each variable, since SciPy cannot list a file that holds an object.

    After the header, each variable is a type and a length, of four bytes each, and its contents.
    """
    file.seek(0)
    header = file.read(128)
    while tag := file.read(8):
        length = int.from_bytes(tag[4:], "little" if header.endswith(b"IM") else "big")
        yield io.BytesIO(header + tag + file.read(length))


def _open_mat(file: IO[bytes]) -> Contents:
    matlab = optional("scipy.io", "SciPy", "a MATLAB file").matlab
    if matlab.matfile_version(file)[0] > 1:
        raise ValueError("SciPy does not read version 7.3; save it with -v7")

    def stored(variable: IO[bytes]) -> tuple[str, Stored]:
        try:
            [(name, shape, kind)] = matlab.whosmat(variable)
        except TypeError:  # a string, table or other object, whose name is among its contents
            *_, (name, value) = matlab.loadmat(variable).items()
            name = value[0][0].decode("latin-1") if name == "None" else name
            shape, kind = (), "opaque"

        def load() -> NDArray[Any]:
            if kind in ("cell", "struct", "object", "char", "function", "opaque"):
                raise ValueError(f"a board must hold numbers, but {name} is of the class {kind}")
            if len(shape) > 2:
                raise ValueError(f"{name} has {len(shape)} axes, and any might number the boards")
            array = matlab.loadmat(variable)[name]
            return np.asarray(array.toarray() if hasattr(array, "toarray") else array)

        return name, Stored(() if kind == "char" else shape, load)

    contents = _by_name(map(stored, _variables(file)))
    contents.pop("__function_workspace__", None)  # where MATLAB keeps the insides of objects
    return contents


# ---- Images ----


def _open_image(file: IO[bytes]) -> Contents:
    picture = Picture(file, MAX_CELLS)
    return {"": Stored(picture.shape, picture.lightness, picture.white or 1)}


# ---- Which of them ----

_OPENERS = {"npy": _open_npy, "zip": _open_npz, "mat": _open_mat, "image": _open_image}


def open_arrays(name: str, file: IO[bytes]) -> Contents | bytes:
    """The file's arrays, which load while it stays open; or its bytes if it is of no such kind."""
    if not file.seekable():
        file = io.BytesIO(file.read())
    kind = _core.file_kind(file.read(32))
    file.seek(0)
    # Without its extension, "P1" could be a title.
    if kind == "netpbm" and name.lower().endswith((".pbm", ".pgm", ".ppm", ".pnm")):
        kind = "image"
    if kind not in _OPENERS:
        return file.read()
    with blaming(name):
        return _OPENERS[kind](file)
