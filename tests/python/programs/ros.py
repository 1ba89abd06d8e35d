"""A small ROS map with one thing changed, as the argument says. Prints the fewest moves."""

import sys
import tempfile
import warnings
from pathlib import Path

import toyshift

GREY = {".": 254, "#": 0, "?": 205}
case = sys.argv[1]
side = {"single-precision": 400, "rounded": 60}.get(case)
FLOOR = ["." * side] * side if side else ["......", "......", "..??..", "..??.."]
keys = dict(
    image="floor.pgm",
    resolution=0.5,
    origin=[0, 0, 0],
    negate=0,
    occupied_thresh=0.65,
    free_thresh=0.196,
)
keys.update(
    {
        "unknown-space": dict(free_thresh=0.25),
        "turned": dict(origin=[0, 0, 1.5708]),
        "moved-image": dict(image="/maps/saved/floor.pgm"),
        "nothing-free": dict(free_thresh=0.0),
        "single-precision": dict(resolution=0.05000000074505806),
        "rounded": dict(resolution=0.066667),
    }.get(case, {})
)
warnings.simplefilter("error")

with tempfile.TemporaryDirectory() as folder:
    header = f"P5 {len(FLOOR[0])} {len(FLOOR)} 255\n".encode()
    Path(folder, "floor.pgm").write_bytes(header + bytes(GREY[x] for x in "".join(FLOOR)))
    path = Path(folder, "floor.yaml")
    path.write_text("".join(f"{key}: {value}\n" for key, value in keys.items()))
    try:
        if case == "wrong-reader":
            toyshift.read(path)
        elif case == "no-cell-size":
            toyshift.read_map(path)
        elif side:
            walls = toyshift.read_map(path, cell_size=0.4 if case == "rounded" else 0.1).walls
            print(*walls.shape, walls.sum())
        else:
            floor = toyshift.read_map(path, cell_size=1.5 if case == "coarse-cells" else 0.5)
            print(floor.puzzle([(0.75, 0.25)], [(2.25, 0.25)]).solve().moves)
    except (OSError, TypeError) as error:
        raise ValueError(error) from None
