"""Where a manifest and its source seem to disagree, as a lead for a kernel that is wrong.

These go by the source's text, which macros and casts can belie, so none refuses a kernel.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from kernelwatch.dtypes import DTYPES
from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.invocations import BufferArgument, Contender, CudaInvocation
from kernelwatch_kernels.manifest.cpp.directives import without_comments
from kernelwatch_kernels.manifest.cpp.signatures import kernels_in
from kernelwatch_kernels.manifest.guessing import dtype_of
from kernelwatch_worker.compiling.entry_names import qualified_name

_UNSET_CONSTANT = re.compile(r"\b__constant__\b[\w\s]{0,80}?(\w+)\s*(?:\[[^\]]{0,80}\]\s*)*;")


def misfits(contender: Contender) -> Iterator[str]:
    invocation, buffers = contender.invocation, {**contender.problem.buffers, **contender.scratch}
    if contender.builtin or not isinstance(invocation, CudaInvocation):
        return
    given = {name.rpartition("::")[2] for name in invocation.constants}
    for step in invocation.steps:
        unit = invocation.units[step.source]
        code = without_comments("\n".join(unit.sources.texts.values()))
        name, found = qualified_name(step.entry), []
        with suppress(InvalidInputError):  # Sources that are too large to read give no hint.
            found = [each for each in kernels_in(code, unit.defines) if each.name == name]
        if len(found) != 1:
            continue
        for name in _UNSET_CONSTANT.findall(code):
            if name in found[0].text.split() and name not in given:
                yield f"It reads the __constant__ `{name}`, which is zero until `constants` sets it"
        for parameter, argument in zip(found[0].parameters, step.arguments, strict=False):
            # Vectors often carry another type's bytes.
            taken = None if parameter.type[-1:] in "234" else DTYPES.get(dtype_of(parameter))
            if not (taken and isinstance(argument, BufferArgument)):
                continue
            held = buffers[argument.name].dtype
            if held != taken and (held.floating or taken.floating or held.size != taken.size):
                yield (
                    f"It takes `{parameter.type}* {parameter.name}`, and `{argument.name}` is "
                    f"{held.name}: see to its `dtype`"
                )
