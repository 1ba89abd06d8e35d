import tempfile

import numpy as np

import toyshift

with tempfile.TemporaryDirectory() as folder:
    np.save(f"{folder}/start.npy", [[False, True, True]])
    np.save(f"{folder}/target.npy", [[True, True, False]])
    puzzle = toyshift.read(
        f"{folder}/start.npy", f"{folder}/target.npy", symbols={"toy": False, "empty": True}
    )
print(puzzle.start.sum())
