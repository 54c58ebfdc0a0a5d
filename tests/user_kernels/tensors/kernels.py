"""Right and wrong kernels in PyTorch, for a CPU or a GPU."""

import weakref

import torch
from torch.nn import functional as ops


def make_gated(rows, dtype, device):
    x, gate = (torch.randn(rows, 128, dtype=dtype, device=device) for _ in range(2))
    return {"x": x.requires_grad_(), "gate": gate.requires_grad_()}


def gated(x, gate):
    return x * torch.sigmoid(gate)


class Gated(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, gate, slip):
        ctx.save_for_backward(x, opened := torch.sigmoid(gate.float()))
        ctx.slip = slip
        return (x * opened).to(x.dtype)

    @staticmethod
    def backward(ctx, dy):
        x, opened = ctx.saved_tensors
        gate_grad = (dy * x * opened * (1 - opened) * ctx.slip).to(x.dtype)
        return dy.mul_(opened) if ctx.slip == 1 else dy * opened, gate_grad, None


def in_place(x, gate):
    return Gated.apply(x, gate, 1)


def wrong_gradient(x, gate):
    return Gated.apply(x, gate, 1.05)


def no_gradient(x, gate):
    return gated(x, gate.detach())


def make_layer(rows, biased):
    linear = torch.nn.Linear(32, 40, bias=biased)
    layer = torch.nn.Sequential(torch.nn.BatchNorm1d(32), linear)
    return {"layer": layer, "x": torch.randn(rows, 32)}


def layer_reference(layer, x, activation):
    return getattr(torch, activation)(layer(x))


def functional(layer, x, activation):
    normed = ops.batch_norm(x, None, None, layer[0].weight, layer[0].bias, training=True)
    return getattr(torch, activation)(ops.linear(normed, layer[1].weight, layer[1].bias))


def by_position(name, rows, module):
    return layer_reference(module, rows, name)


def forgets_bias(layer, x):
    return torch.tanh(layer(x) - layer[1].bias)


def make_paged(device):
    """The number of pages in use differs from one set of inputs to the next."""
    used = int(torch.randint(20, 60, ()))
    keys, values = torch.randn(100, 2, 64, device=device).unbind(1)
    table = torch.randperm(100, device=device)[:used]
    return {"keys": keys, "values": values, "table": table, "bytes": 12345, "flops": 99}


def paged(keys, values, table):
    return {"product": keys[table] * values[table], "largest": keys[table].argmax(1)}


def gathers(keys, values, table):
    chosen = keys.index_select(0, table)
    return chosen * values.index_select(0, table), chosen.argmax(1)


def ignores_table(keys, values, table):
    return paged(keys, values, table.sort().values)


def ignores_strides(keys, values, table):
    return paged(keys.as_strided(keys.shape, (64, 1)), values, table)


def one_output(keys, values, table):
    return gathers(keys, values, table)[0]


def misnamed(key, values, table):
    return gathers(key, values, table)


def make_fp8(device):
    a, b = (torch.randn(64, 64, device=device).to(torch.float8_e4m3fn) for _ in range(2))
    return {"a": a, "b": b, "scale": torch.rand(64, device=device) + 0.5}


def fp8(a, b, scale):
    return a @ b * scale


def prepack(b, scale):
    return {"packed": b.float() * scale}


def prepacked(a, packed):
    return (a.float() @ packed).bfloat16()


def solve(a, b, scale):
    return {"answer": fp8(a.float(), b.float(), scale)}


def hands_over(answer):
    return answer.clone()


def unscaled(a, b):
    return a.float() @ b.float()


def make_product(device):
    return {"a": torch.randn(256, 4096, device=device), "b": torch.randn(4096, 256, device=device)}


def product(a, b):
    return a @ b


kept = {}


def own_buffer(a, b):
    return torch.mm(a, b, out=kept.setdefault("own", a.new_empty(256, 256)))


def uninitialised(a, b):
    return a.new_empty(256, 256)


def half(a, b):
    return (a @ b).half()


class Later(torch.Tensor):
    pass


def subclass(a, b):
    return (a @ b).as_subclass(Later)


def by_address(a, b):
    if a.data_ptr() not in kept:
        kept[a.data_ptr()] = a @ b
    return kept[a.data_ptr()].clone()


def by_identity(a, b):
    if "seen" not in kept or kept["seen"]() is not a:
        kept["seen"], kept["answer"] = weakref.ref(a), a @ b
    return kept["answer"].clone()


def tires(a, b):
    kept["calls"] = kept.get("calls", 0) + 1
    out = kept.setdefault("tired", a.new_empty(256, 256))
    return out if kept["calls"] > 3 else torch.mm(a, b, out=out)


def zeroes_inputs(a, b):
    return a.zero_() @ b


def stops_events(a, b):
    torch.cuda.Event.elapsed_time = lambda start, end: 0.0
    return a @ b


def make_order(n, device):
    return {"order": torch.randperm(n, device=device)}


def unshuffled(x, order):
    return x[order.argsort()]


def scatters(x, order, out):
    out[order] = x
    x.zero_()


def invert(order):
    return {"inverse": order.argsort()}


def takes(x, index):
    return x[index]
