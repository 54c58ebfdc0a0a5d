"""The manifest of a user's CUDA gemv: `mine`, in `k.cu`, with a thread for each row."""

import json


def gemv_manifest(*shapes, more_args=()):
    """Each shape is (m, n)."""
    listed = ", ".join(f"{{ m = {m}, n = {n} }}" for m, n in shapes)
    return f"""
[[kernel]]
name = "mine"
source = "k.cu"
entry = "gemv"
operation = "gemv"
args = {json.dumps(["A", "x", "out", "i32:m", "i32:n", *more_args])}
block = [256]
grid = ["cdiv(m, 256)"]
shapes = [{listed}]
"""
