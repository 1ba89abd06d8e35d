"""The files of a ROS map: YAML that names an image. Pixels are judged as Nav2's map_io.cpp does."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._images import Picture
from ._libraries import field

MAX_PIXELS = 1 << 27
_SAVED_UNKNOWN = 205  # the grey in which the savers of ROS draw unknown space


class Settings(NamedTuple):
    image: str
    resolution: float
    origin: tuple[float, float, float]
    free_thresh: float
    negate: bool
    mode: str


def _number(value: Any, what: str) -> float:
    try:
        number = float(value)  # PyYAML leaves the likes of 5e-2 as text
    except (TypeError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{what} must be a number, not {value!r}")
    return number


def _yaw_to_use(stated: Any, given: float | None) -> float:
    if given is not None:
        return _number(given, "yaw")
    if yaw := _number(stated, "unless yaw= is given, the yaw in origin"):
        raise ValueError(
            f"the origin has a yaw of {yaw:g}, which Nav2 ignores and RViz applies; pass yaw=0 or "
            f"yaw={yaw} to say which you mean"
        )
    return 0.0


def settings_of(document: Any, yaw: float | None) -> Settings:
    """Checks the loaded YAML. A `yaw` takes the place of the file's own."""
    image, origin, negate = (field(document, k, "the map") for k in ("image", "origin", "negate"))
    resolution, free, occupied = (
        _number(field(document, key, "the map"), key)
        for key in ("resolution", "free_thresh", "occupied_thresh")
    )
    mode = str(document.get("mode", "trinary")).lower()
    negate = {"0": False, "false": False, "1": True, "true": True}.get(str(negate).lower())
    for wrong, problem in [
        (not isinstance(image, str) or not image, "image must name a file"),
        (resolution <= 0, "resolution must be more than 0"),
        (not isinstance(origin, list) or len(origin) != 3, "origin must be [x, y, yaw]"),
        (not 0 <= free <= occupied <= 1, "0 <= free_thresh <= occupied_thresh <= 1 must hold"),
        (negate is None, "negate must be 0 or 1"),
        (mode not in ("trinary", "scale", "raw"), "mode must be trinary, scale or raw"),
        (mode == "raw" and negate, "negate has no meaning in the mode raw"),
    ]:
        if wrong:
            raise ValueError(problem)
    x, y = (_number(value, "each part of origin") for value in origin[:2])
    return Settings(
        image, resolution, (x, y, _yaw_to_use(origin[2], yaw)), free, bool(negate), mode
    )


def _greys(levels: NDArray[Any], white: int) -> NDArray[np.uint8]:
    """From 0 to 255, as GraphicsMagick gives them to Nav2: the luma of Rec. 601, rounded down."""
    if levels.shape[2] == 1 and white == 255:
        return levels[..., 0].astype(np.uint8, copy=False)
    weights = (1000,) if levels.shape[2] == 1 else (299, 587, 114)
    greys = np.empty(levels.shape[:2], np.uint8)
    for row, pixels in zip(greys, levels, strict=True):  # by rows, since 64-bit sums take memory
        wide = (pixels @ np.array(weights, np.int64) * 65535 + 500 * white) // (1000 * white)
        row[:] = wide // 257  # it works in 16 bits, and drops the fraction on the way back to 8
    return greys


def _free_greys(settings: Settings) -> NDArray[np.bool_]:
    """Whether each grey is free. Nav2's single precision decides a grey at the threshold."""
    if settings.mode == "raw":
        return np.asarray(np.arange(256) == 0)
    shades = np.arange(256, dtype=np.float32) / np.float32(255)
    occupancy = shades if settings.negate else np.float32(1) - shades
    free = np.asarray(occupancy <= np.float32(settings.free_thresh))
    if settings.mode == "trinary":
        free[_SAVED_UNKNOWN] = False  # Nav2 up to Iron saves a free_thresh that would free it
    return free


def blocked_pixels(picture: Picture, settings: Settings) -> NDArray[np.bool_]:
    """A mask of the pixels that are not known to be free."""
    if math.prod(picture.shape) > MAX_PIXELS:
        raise ValueError(f"this image is past the limit of {MAX_PIXELS} pixels")
    if picture.white is None:
        raise ValueError("this image does not say which level is white; save it with 8 bits")
    levels, opaque = picture.channels()
    greys = _greys(levels, picture.white)
    # bytes.translate looks each grey up several times faster than indexing an array does.
    free = np.frombuffer(greys.tobytes().translate(_free_greys(settings).tobytes()), np.bool_)
    return np.asarray(~(free.reshape(greys.shape) & opaque))
