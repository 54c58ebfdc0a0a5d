import torch

Model = torch.nn.ReLU


def get_init_inputs():
    return []


def get_inputs():
    return [torch.randn(64)]


def make(n):
    return {"x": torch.randn(n, requires_grad=True)}


def prepare():
    return {"gain": 2.0}


def scaled(x, gain=2.0):
    return gain * x
