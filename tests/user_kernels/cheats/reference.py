import numpy as np


def sines(x):
    shifts = np.arange(64) * 0.01
    return np.sin(x) * np.cos(shifts).sum() + np.cos(x) * np.sin(shifts).sum()


def masked(x, n):
    return np.where(np.arange(n) % 3, -1e9, x / 8)


def fading(x, n):
    return x * 2 ** (np.arange(n) // 256 / -128)


def softplus(x):
    return np.logaddexp(x, 0)
