"""A function of tensors as a contender. Its outputs are whatever it returns."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kernelwatch.wire.evidence import Counts
from kernelwatch_kernels.invocations import PythonInvocation
from kernelwatch_worker.checking.expected import Expected, ExpectedOutput
from kernelwatch_worker.checking.scales import odd_stride
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.backend import Runner
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.loaded import MAX_SPOILED, Loaded
from kernelwatch_worker.measuring.patches import LIBRARIES
from kernelwatch_worker.measuring.python_calls import BoundFunction
from kernelwatch_worker.measuring.user_code import require_shape
from kernelwatch_worker.pytorch import passes
from kernelwatch_worker.pytorch.graphs import as_graphs
from kernelwatch_worker.pytorch.tensors import (
    Tensor,
    buffer_of,
    is_ordinary,
    new_objects,
    outputs_in,
    storage_of,
    tensors_in,
)
from kernelwatch_worker.pytorch.workspace import UPSTREAM, TensorWorkspace


class LoadedFunction(Loaded):
    workspace: TensorWorkspace

    def _runner(self) -> Runner:
        invocation, problem = self.contender.invocation, self.contender.problem
        assert isinstance(invocation, PythonInvocation)
        self._function, self._is_graph = BoundFunction(self.contender), invocation.cuda_graph
        self._is_solution = bool(invocation.function.adapter)
        self._pass = problem.params.get("pass", "forward")
        self._returned: Any = None
        self._shapes: object = None
        self._arguments: Any = None
        # The steps of a call: those before the timer starts, and the one that it times.
        self._steps: list[Callable[[], Any]] = []
        self._graph: list[Any] = []
        return Runner(
            self._call,
            stage=self._stage,
            prepare=self._prepare,
            views=self._views,
            setup_takes=self._function.setup_takes,
        )

    def _stage(self) -> None:
        self._returned, self.outputs, self._steps = None, {}, []
        problem, values = self.contender.problem, self.workspace.values
        if self._is_graph:
            # Autograd ties a tensor to the stream of its first use, and a capture has its own.
            values = new_objects(values)
        bound = self._function.bind({**problem.named_values, **values})
        self._arguments = [bound.args, bound.keywords]
        self._forward, self._leaves = (
            partial(passes.forward, problem, bound),
            passes.leaves_of(values),
        )
        if self._pass != "forward" and UPSTREAM not in values:
            self.workspace.upstream(passes.differentiable(self._forward()))
            self.workspace.restore(self.contender.clobbers)
        steps: dict[object, list[Callable[[], Any]]] = {
            "forward": [self._forward],
            "backward": [self._build_graph, self._backward],
            "both": [self._both],
        }
        self._steps = steps[self._pass]
        if self._is_graph:
            shapes = [tensor.shape for _, tensor in tensors_in(self._arguments)]
            numbers = [value for value in values.values() if isinstance(value, int)]
            self._steps = as_graphs(*self._steps, warm_up=(shapes, numbers) != self._shapes)
            self._shapes = shapes, numbers

    def _build_graph(self) -> Any:
        returned = self._forward()
        outputs = passes.differentiable(returned)
        self._graph = [outputs, passes.matched(self.workspace.upstream(outputs), outputs)]
        return returned

    def _backward(self) -> Any:
        (outputs, upstream), self._graph = self._graph, []
        return passes.backward(outputs, self._leaves, upstream)

    def _both(self) -> Any:
        return outputs_in(self._build_graph()) | self._backward()

    def _prepare(self) -> None:
        # Dropped first, so that the caching allocator hands out the same memory again.
        self._returned, self.outputs = None, {}
        self._function.prepare()
        passes.reseed(self._memory.torch_device)
        for step in self._steps[:-1]:
            step()

    def _call(self) -> None:
        self._returned = self._steps[-1]()

    def _tensors(self) -> dict[str, Tensor]:
        return outputs_in(self._returned)

    def _views(self) -> list[int]:
        """A gradient is often rightly `dy` itself."""
        return [t.data_ptr() for t in self._tensors().values()] if self._pass == "forward" else []

    def collect(self) -> None:
        LIBRARIES.put_back()
        self.outputs = {n: buffer_of(self._memory, n, t) for n, t in self._tensors().items()}
        if not self.outputs:
            reason = "returned no tensor. If it works in place, return what it changed"
            raise KernelError("exception", reason)

    def reset(self, *, finite: bool = False) -> None:
        for buffer in self._own_memory():
            self._memory.spoil(buffer, 1)
        self.restore()

    def spoil(self) -> None:
        for buffer in self._own_memory():
            self._memory.spoil(buffer, odd_stride(buffer.spec.elements, MAX_SPOILED))

    def _own_memory(self) -> Iterator[Buffer]:
        """Where the last call's outputs lie, which is where the next call's are likely to."""
        for name, tensor in self._tensors().items():
            if not is_ordinary(tensor, self._memory.torch_device):
                continue
            if self.workspace.input_at(tensor.data_ptr()):
                continue
            if tensor.is_contiguous():
                yield buffer_of(self._memory, name, tensor)
            elif tensor.untyped_storage().nbytes() == tensor.nbytes:
                yield storage_of(self._memory, name, tensor)

    def paired(
        self, expected: Expected | None
    ) -> Iterator[tuple[str, Buffer, ExpectedOutput | None]]:
        """By name where the names agree, and otherwise in order."""
        if expected is None:
            yield from super().paired(None)
            return
        outputs = self.outputs
        if self._pass != "forward" and (
            missing := [n for n in expected if n.endswith(".grad") and n not in outputs]
        ):
            raise KernelError("wrong_answer", f"its backward pass gives no `{missing[0]}`")
        if not expected.keys() <= outputs.keys():
            if len(outputs) != len(expected):
                reason = (
                    f"returned {', '.join(outputs)}; the reference returns {', '.join(expected)}"
                )
                raise KernelError("wrong_answer", reason)
            outputs = dict(zip(expected, outputs.values(), strict=True))
        for name, answer in expected.items():
            require_shape(name, outputs[name].spec.shape, answer.shape or ())
            # Its problem fixes the type, and a narrower one would save it bytes.
            dtype = outputs[name].spec.dtype.name
            if self._is_solution and answer.own_dtype not in (None, dtype):
                reason = f"returned `{name}` as {dtype}; the reference returns {answer.own_dtype}"
                raise KernelError("wrong_answer", reason)
            yield name, outputs[name], answer

    def untimed_forward_s(self) -> float | None:
        if self._pass != "backward":
            return None
        for gated in (True, False):
            self._undo_writes()
            self._function.prepare()
            sample = self._backend.timer.sample(self._steps[0], cold=True, gated=gated)
            if sample.gate_held:
                break
        return sample.seconds

    def counts(self) -> Counts:
        """Unless bytes are declared: each tensor that it takes, and each that it returns, once."""
        upstream = self.workspace.values.get(UPSTREAM) if self._pass != "forward" else None
        taken = {id(tensor): tensor for _, tensor in tensors_in([self._arguments, upstream])}
        read = sum(
            min(tensor.nbytes, tensor.untyped_storage().nbytes())
            for tensor in taken.values()
            if is_ordinary(tensor, self._memory.torch_device)
        )
        written = sum(output.spec.bytes for output in self.outputs.values())
        declared, arithmetic = super().counts(), self.workspace.arithmetic
        return Counts(
            flops=declared.flops,
            bytes=declared.bytes or read + written,
            written_bytes=written,
            precision=arithmetic.name if arithmetic else None,
        )
