import torch
from layers import RMSNorm


def make(tokens, hidden, device):
    x = torch.randn(tokens, hidden, device=device, requires_grad=True)
    weight = torch.rand(hidden, device=device, requires_grad=True)
    return {"x": x, "weight": weight, "eps": 1e-6}


def eager(x, weight, eps):
    return weight * x * torch.rsqrt(x.square().mean(-1, keepdim=True) + eps)


def fused(x, weight, eps):
    return RMSNorm.apply(x, weight, eps)
