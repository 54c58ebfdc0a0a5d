import torch


class RMSNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, eps):
        scale = torch.rsqrt(x.square().mean(-1, keepdim=True) + eps)
        normed = x * scale
        ctx.save_for_backward(normed, weight, scale)
        return normed * weight

    @staticmethod
    def backward(ctx, dy):
        """Saves memory by turning `dy` into the gradient of `x`."""
        normed, weight, scale = ctx.saved_tensors
        weight_grad = (dy * normed).sum(0)
        dy *= weight
        dy.addcmul_(normed, (dy * normed).mean(-1, keepdim=True), value=-1)
        return dy.mul_(scale), weight_grad, None
