"""Images: the levels that the file holds, or a refusal."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import toyshift


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def toys(data, symbols=None):
    Path("a.pnm").write_bytes(data)
    return toyshift.read("a.pnm", "a.pnm", symbols=symbols).start.astype(int).tolist()


def png(samples, width, depth, colour, extra=()):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, 1, depth, colour, 0, 0, 0)
    chunks = [(b"IHDR", header), *extra, (b"IDAT", zlib.compress(b"\0" + samples)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*parts) for parts in chunks)


def tiff(samples, photometric=1):
    """One row of grey."""
    kind = {"u": 1, "i": 2, "f": 3}[samples.dtype.kind]
    tags = {256: len(samples), 257: 1, 258: 8 * samples.itemsize, 262: photometric}
    tags |= {273: 8, 279: samples.nbytes, 339: kind}
    entries = b"".join(struct.pack("<HHIHH", tag, 3, 1, value, 0) for tag, value in tags.items())
    head = b"II*\0" + struct.pack("<I", 8 + samples.nbytes) + samples.tobytes()
    return head + struct.pack("<H", len(tags)) + entries + bytes(4)


@pytest.mark.parametrize(
    ("data", "symbols"),
    [
        (b"P2 2 1 2 2 1", "toy=2,empty=1"),
        (b"P5 2 1 15 \x03\x0f", "toy=3,empty=15"),
        (b"P5 2 1 1000 " + struct.pack(">HH", 7, 999), "toy=7,empty=999"),
        (b"P3 2 1 9 4 4 4 9 9 9", "toy=4,empty=9"),
        (b"P5 2 1 1 \x01\x00", "toy=1"),
        (b"P2 2 1 9 # not P2 again\n9 0", None),
        (b"P1 2 1 01", None),
        (png(struct.pack(">HH", 2, 1), 2, 16, 0), None),
        (tiff(np.uint8([0, 255]), photometric=0), None),
        (tiff(np.uint16([2, 1])), None),
        (tiff(np.int16([1, -1])), None),
        (tiff(np.uint32([2**32 - 1, 0])), None),
        (tiff(np.float32([0.25, 0.5])), "toy=0.25,empty=0.5"),
    ],
)
def test_levels_are_the_files_own(data, symbols):
    assert toys(data, symbols) == [[1, 0]]


@pytest.mark.parametrize(
    ("data", "symbols", "cause"),
    [
        (b"P5 2 1 255 \x05\xfa", "toy=0,empty=255", r"has 5 at \[0, 0\].*does not name 5, 250$"),
        (b"P5 2 1 255 \x05\xfa", "wall=128", "has 5 at"),
        (b"P5 2 1 255 \x00\xff", "toy=black", "'black', which is no level of grey"),
        (b"P5 2 1 9 \x05\x05", None, "light or dark"),
        (2 * b"P5 2 1 255 \x00\xff", None, "several images"),
        (2 * b"P1 2 1 01\n", None, "several images"),
        (2 * b"P4 9 1 \0\0", None, "several images"),
        (b"P3 2 1 1000 1 1 1 0 0 0", None, "16-bit colour"),
        (png(struct.pack(">6H", 1, 1, 1, 0, 0, 0), 2, 16, 2), None, "16-bit colour"),
        (png(struct.pack(">4H", 1, 65535, 0, 65535), 2, 16, 4), None, "16-bit colour"),
        (png(b"\0\1\0\0", 2, 16, 0, [(b"tRNS", b"\0\1")]), None, "transparent"),
        (png(b"\1\0", 2, 8, 0, [(b"tRNS", b"\0\1")]), None, "transparent"),
        (tiff(np.uint16([0, 65535]), photometric=0), None, "white as zero"),
        (tiff(np.float32([0, 1]), photometric=0), None, "white as zero"),
        (tiff(np.int8([1, -1])), None, "signed bytes"),
    ],
)
def test_refusals(data, symbols, cause):
    with pytest.raises(ValueError, match=f"^a.pnm: .*{cause}"):
        toys(data, symbols)


def test_a_netpbm_image_that_is_all_white_is_full():
    assert toys(b"P2 2 1 9 9 9") == toys(b"P2 2 1 1000 1000 1000") == [[1, 1]]


def test_symbols_for_text_leave_an_image_beside_it_light_and_dark():
    Path("start").write_text("X.")
    Image.fromarray(np.uint8([[9, 200]])).save("target.png")
    assert toyshift.read("start", "target.png", symbols="toy=X").target.tolist() == [[False, True]]


def test_an_image_is_read_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # a viewer turns it clockwise
    Image.fromarray(np.uint8([[255, 0]])).save("a.png", exif=exif)
    assert toys(Path("a.png").read_bytes()) == [[1], [0]]
