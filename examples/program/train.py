"""Training steps of a small transformer. Nothing here knows of Kernelwatch."""

import argparse

import torch
import triton
import triton.language as tl
from torch import nn

WIDTH, HEADS, LAYERS, BATCH, TOKENS = 1024, 16, 4, 8, 512
BLOCK = 1024


@triton.jit
def sgd_update(weights, gradients, rate, count, BLOCK: tl.constexpr):  # noqa: N803
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    weight = tl.load(weights + at, mask=at < count)
    gradient = tl.load(gradients + at, mask=at < count)
    tl.store(weights + at, weight - rate * gradient, mask=at < count)


def make_step():
    torch.manual_seed(0)
    on_gpu = {"device": "cuda", "dtype": torch.bfloat16}
    layers = (
        nn.TransformerEncoderLayer(WIDTH, HEADS, 4 * WIDTH, 0.0, "gelu", batch_first=True, **on_gpu)
        for _ in range(LAYERS)
    )
    model = nn.Sequential(*layers)
    inputs, weights = torch.randn(BATCH, TOKENS, WIDTH, **on_gpu), list(model.parameters())

    def step():
        gradients = torch.autograd.grad(model(inputs).square().mean(), weights)
        for weight, gradient in zip(weights, gradients, strict=True):
            count = weight.numel()
            sgd_update[(triton.cdiv(count, BLOCK),)](weight, gradient, 1e-4, count, BLOCK)

    return step


def as_graph(step):
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        step()
    with torch.cuda.graph(graph, stream=stream):
        step()
    return graph.replay


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--graph", action="store_true")
    arguments = parser.parse_args()
    step = as_graph(make_step()) if arguments.graph else make_step()
    for _ in range(arguments.steps):
        with torch.cuda.nvtx.range("step"):
            step()
    torch.cuda.synchronize()
