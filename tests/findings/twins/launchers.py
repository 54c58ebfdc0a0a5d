import functools
import uuid

import cupy
import numpy as np

SOURCE = """
extern "C" __global__ void twice(const float* x, float* out, int first) {
    const int i = first + blockIdx.x * 256 + threadIdx.x;
    out[i] = 2 * x[i];
}
"""
TWICE = cupy.RawKernel(SOURCE, "twice")
TWICE.compile()


@functools.cache
def compiled_late():
    return cupy.RawKernel(f"{SOURCE}// {uuid.uuid4()} misses every cache", "twice")


def at_once(x, out, kernel=TWICE):
    kernel((x.size // 256,), (256,), (x, out, np.int32(0)))


def in_pieces(x, out):
    piece = x.size // 64
    for first in range(0, x.size, piece):
        TWICE((piece // 256,), (256,), (x, out, np.int32(first)))


def waits(x, out):
    at_once(x, out)
    cupy.cuda.runtime.deviceSynchronize()


def compiles_late(x, out):
    at_once(x, out, compiled_late())
