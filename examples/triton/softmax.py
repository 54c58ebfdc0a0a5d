import torch
import triton
import triton.language as tl


@triton.jit
def _one_row(x, out, cols, width: tl.constexpr):
    lanes = tl.arange(0, width)
    offsets, inside = tl.program_id(0) * cols + lanes, lanes < cols
    row = tl.load(x + offsets, mask=inside, other=float("-inf"))
    weights = tl.exp(row - tl.max(row))
    tl.store(out + offsets, weights / tl.sum(weights), mask=inside)


def softmax(x, out):
    rows, cols = x.shape
    _one_row[(rows,)](x, out, cols, triton.next_power_of_2(cols), num_warps=8)


def softmax_torch(x):
    return torch.softmax(x, dim=1)
