"""Keeps a user's replacements of NumPy's, CuPy's and PyTorch's functions to their own kernels.

Honest libraries replace them too, so nothing is refused. But with a replacement left in place, the
reference would call the code under test, and agree with it.
"""

import importlib
import operator
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

Patches = dict[tuple[Any, str], Any]
"""What replaces each attribute, by its module or class and its name."""

_MODULES = {
    "numpy": ("fft", "linalg"),
    "cupy": ("fft", "linalg"),
    "torch": ("fft", "linalg", "special", "autograd", "nn", "nn.functional", "_C._nn", "_VF"),
}
_ABSENT = object()


class Libraries:
    """They are shared by the whole process, so one set of patches is in force at a time."""

    def __init__(self) -> None:
        self._watched: set[str] = set()
        self._known: dict[Any, dict[str, Any]] = {}
        self._owner: Patches | None = None
        self._own_overrides: set[str] = set()

    def hand_to(self, owner: Patches) -> None:
        """Applies these patches. Any that are made before the next `put_back` are added to them."""
        if owner is self._owner:
            return
        self.put_back()
        for library in (_MODULES.keys() & sys.modules.keys()) - self._watched:
            self._watched.add(library)
            self._known |= {space: dict(vars(space)) for space in _namespaces(library)}
            if library == "torch":
                self._own_overrides = _overrides()
        self._owner = owner
        for (space, name), value in owner.items():
            _assign(space, name, value)

    def put_back(self) -> None:
        owner, self._owner = self._owner, None
        if owner is None:
            return
        owner.clear()
        for space, known in self._known.items():
            now = vars(space)
            # This runs between batches of samples, so the usual case is kept out of Python's loops.
            if len(now) == len(known) and all(map(operator.is_, now.values(), known.values())):
                continue
            for name in now.keys() | known.keys():
                value, original = now.get(name, _ABSENT), known.get(name, _ABSENT)
                if value is not original and _is_code(space, name, original):
                    owner[space, name] = value
                    _assign(space, name, original)
            self._known[space] = dict(now)

    def lasting_change(self) -> str | None:
        """What has been put into PyTorch that `put_back` cannot take out, if anything."""
        changes = _overrides() - self._own_overrides if "torch" in self._watched else ()
        return min(changes, default=None)


LIBRARIES = Libraries()


def _namespaces(library: str) -> Iterator[Any]:
    top = sys.modules[library]
    yield top
    for name in _MODULES[library]:
        yield importlib.import_module(f"{library}.{name}")
    if library == "torch":
        yield from (top.Tensor, top.nn.Parameter)
        classes = (each for each in vars(top.nn).values() if isinstance(each, type))
        # With their bases: `Conv2d` takes some of its methods from `_ConvNd`.
        yield from {c for each in classes for c in each.__mro__ if issubclass(c, top.nn.Module)}


def _overrides() -> set[str]:
    from kernelwatch_worker.pytorch.overrides import overrides

    return overrides()


def _is_code(space: Any, name: str, original: object) -> bool:
    """New names and changed variables are left alone, as a lazy import makes those."""
    if original is _ABSENT and isinstance(space, type):
        # `Tensor.__add__` is inherited, so its replacement is a new name in `Tensor` itself.
        original = getattr(space.__base__, name, None)
    return callable(original) or isinstance(original, ModuleType) or hasattr(original, "__get__")


def _assign(space: Any, name: str, value: object) -> None:
    if value is not _ABSENT:
        setattr(space, name, value)
    elif name in vars(space):
        delattr(space, name)
