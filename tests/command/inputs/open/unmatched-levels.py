import tempfile

import numpy as np
from PIL import Image

import toyshift

with tempfile.TemporaryDirectory() as folder:
    Image.fromarray(np.uint8([[5, 250, 250]])).save(f"{folder}/start.png")
    Image.fromarray(np.uint8([[250, 250, 5]])).save(f"{folder}/target.png")
    puzzle = toyshift.read(f"{folder}/start.png", f"{folder}/target.png", symbols="toy=0,empty=255")
print(puzzle.solve().moves)
