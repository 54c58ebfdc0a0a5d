"""A matrix times a vector, to try Kernelwatch with no GPU."""

import numpy as np


def gemv(a, x):
    return np.matmul(a, x)
