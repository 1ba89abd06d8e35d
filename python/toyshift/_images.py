"""The pixels of an image, as its file holds them. What Pillow would alter is undone or refused."""

import importlib
import re
import warnings
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ._libraries import optional

_FORMATS = ["PNG", "BMP", "GIF", "TIFF", "PPM", "JPEG", "WEBP"]
_BITS_PER_SAMPLE, _PHOTOMETRIC, _SAMPLE_FORMAT = 258, 262, 339  # TIFF's tags
_WHITE_IS_ZERO, _SIGNED = 0, 2


def _netpbm_maxval(image: Any) -> int | None:
    """The sample that is white, if Pillow scales it up to 255 or 65535."""
    decoder, _, _, arguments = image.tile[0]
    return arguments[-1] if decoder in ("ppm", "ppm_plain") and image.mode != "1" else None


def _has_more_netpbm(image: Any, file: IO[bytes]) -> bool:
    """The format lets images follow one another, and Pillow reads only the first."""
    decoder, _, offset, _ = image.tile[0]
    width, height = image.size
    row = width * len(image.getbands()) * (2 if image.mode == "I" else 1)
    if decoder != "ppm_plain":
        offset += height * ((width + 7) // 8 if image.mode == "1" else row)
    file.seek(offset)
    return re.search(rb"^[^#\n]*P[1-6]\s", file.read(), re.MULTILINE) is not None


class Picture:
    """An image whose `shape` is known, and whose pixels load while its file stays open."""

    def __init__(self, file: IO[bytes], most_pixels: int) -> None:
        pillow = optional("PIL.Image", "Pillow", "an image")
        try:
            with warnings.catch_warnings(action="ignore", category=pillow.DecompressionBombWarning):
                self._image = pillow.open(file, formats=_FORMATS)
        except pillow.DecompressionBombError:
            raise ValueError(f"this image is past the limit of {most_pixels} pixels") from None
        image = self._image
        self.shape: tuple[int, int] = image.height, image.width
        self._tags = image.tag_v2 if image.format == "TIFF" else {}
        self._maxval = _netpbm_maxval(image) if image.format == "PPM" else None
        self._deep = image.mode[0] in "IF"  # one channel of more than 8 bits
        self._check(file)

    def _check(self, file: IO[bytes]) -> None:
        image = self._image
        if getattr(image, "n_frames", 1) > 1:
            raise ValueError(f"this image has {image.n_frames} frames, but a board is one")
        if self._deep and self._tags.get(_PHOTOMETRIC) == _WHITE_IS_ZERO:
            raise ValueError("this TIFF stores white as zero; save it with black as zero")
        wide = (
            max(self._tags.get(_BITS_PER_SAMPLE, (8,))) > 8
            or (self._maxval or 0) > 255
            or (image.format == "PNG" and ";16" in str(image.tile[0][3]))
        )
        if not self._deep and (wide or _SIGNED in self._tags.get(_SAMPLE_FORMAT, ())):
            raise ValueError(
                "this image has 16-bit colour or signed bytes, which Pillow alters; save it as "
                "8-bit colour or as unsigned grey"
            )
        if image.format == "PPM" and _has_more_netpbm(image, file):
            raise ValueError("this file has several images, but a board is one")

    @property
    def white(self) -> int | None:
        """The level of white; None for floats, and for integers that are signed or of 32 bits."""
        if self._maxval or not self._deep:
            return self._maxval or 255
        if self._image.mode.startswith("I;16") or self._image.format in ("PNG", "PPM"):
            return (1 << int(self._tags.get(_BITS_PER_SAMPLE, (16,))[0])) - 1
        return None

    def _levels(self, image: Any) -> NDArray[Any]:
        levels = np.asarray(image)
        if self._maxval:
            top = 65535 if self._deep else 255
            samples = np.rint(np.arange(top + 1) * (self._maxval / top)).astype(np.uint16)
            return np.asarray(samples[levels])
        if image.mode == "I" and self._tags and _SIGNED not in self._tags.get(_SAMPLE_FORMAT, ()):
            return levels.view(np.uint32)
        return levels

    def channels(self) -> tuple[NDArray[Any], NDArray[np.bool_]]:
        """The levels, shaped rows x columns x (1 or 3), and a mask of the opaque pixels."""
        image = self._image
        if self._deep or image.mode == "L":
            levels = self._levels(image)
            return levels[..., None], levels != image.info.get("transparency", -np.inf)
        colours = image.convert("RGBA")
        return self._levels(colours)[..., :3], np.asarray(colours.getchannel("A")) == 255

    def lightness(self) -> NDArray[Any]:
        """One level for each pixel, upright as a viewer shows it."""
        image = self._image = importlib.import_module("PIL.ImageOps").exif_transpose(self._image)
        levels, opaque = self.channels()
        if not opaque.all():
            raise ValueError("this image has transparent pixels, which are neither light nor dark")
        if levels.shape[2] == 1:
            return levels[..., 0]
        colours = image.convert("RGB")
        grey = self._levels(colours.convert("L"))
        if len(colours.getcolors(256) or ()) > len(np.unique(grey)):
            raise ValueError("this image has different colours that are equally light")
        return grey
