import tempfile

import numpy as np

import toyshift

with tempfile.TemporaryDirectory() as folder:
    with open(f"{folder}/shots.npy", "wb") as file:
        for shot in ([[1, 0, 0]], [[0, 1, 0]], [[0, 0, 1]]):
            np.save(file, shot)
    np.save(f"{folder}/target.npy", [[0, 0, 1]])
    print(
        *(
            p.solve().moves
            for p in toyshift.read_batch(f"{folder}/shots.npy", f"{folder}/target.npy")
        )
    )
