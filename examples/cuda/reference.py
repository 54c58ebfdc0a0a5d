import numpy as np


def rmsnorm(x):
    return x / np.sqrt((x * x).mean(axis=1, keepdims=True) + 1e-6)
