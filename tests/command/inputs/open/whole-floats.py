import numpy as np

import toyshift

start = np.round(np.array([[0.0, 5.0], [10.0, 5.0]]) / 5)
target = np.round(np.array([[15.0, 15.0], [5.0, 0.0]]) / 5)
print(toyshift.from_coordinates((4, 4), start, target).solve().moves)
