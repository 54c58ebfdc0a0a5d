"""Expands a manifest's short forms into `[[kernel]]` tables."""

from typing import Any

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.manifest.schema import COMPILED, REFERENCE, KernelTable, OperationTable
from kernelwatch_kernels.spelling import require_known

Location = tuple[str | int, ...]

_MAX_EXPANDED_CHARACTERS = 4_000_000
# Defaults that go to the operations with `inputs`, and not to kernels.
_OF_OPERATIONS = ("inputs", "passes", "baseline")


def expand(document: dict[str, Any]) -> tuple[list[Location], set[Location]]:
    """Returns where each kernel was written, and which keys came from `[defaults]`."""
    kernels = document.setdefault("kernel", [])
    if isinstance(kernels, dict):
        raise InvalidInputError("manifest.kernel", "write [[kernel]], with two brackets")
    if not isinstance(kernels, list):
        return [], set()
    defaults, operations = _table(document.get("defaults")), _table(document.get("operations"))
    require_known(
        "manifest.defaults", "key", defaults, (*KernelTable.model_fields, *_OF_OPERATIONS)
    )
    places: list[Location] = [("kernel", number) for number in range(len(kernels))]
    given: set[Location] = set()
    tables = {name: table for name, table in operations.items() if isinstance(table, dict)}
    for name, table in tables.items():
        for key in defaults.keys() & _OF_OPERATIONS - table.keys():
            if "buffers" not in table and "problem" not in table:
                table[key] = defaults[key]
                given.add(("operations", name, key))
        for kernel, entry in _table(table.get("kernels")).items():
            keys = entry if isinstance(entry, dict) else {"entry": entry}
            kernels.append({**keys, "name": kernel, "operation": name})
            places.append(("operations", name, "kernels", kernel))
    if len(str(defaults)) * len(kernels) > _MAX_EXPANDED_CHARACTERS:
        raise InvalidInputError("manifest.defaults", "is too large to give to so many kernels")
    for number, kernel in enumerate(kernels):
        if isinstance(kernel, dict):
            owner = tables.get(str(kernel.get("operation", defaults.get("operation"))), {})
            given |= {("kernel", number, key) for key in _complete(kernel, owner, defaults)}
    for name, table in tables.items():
        if baseline := _baseline(name, table, [k for k in kernels if isinstance(k, dict)]):
            kernels.append(baseline)
            places.append(("operations", name, "baseline"))
    return places, given


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _complete(kernel: dict[str, Any], owner: dict[str, Any], defaults: dict[str, Any]) -> set[str]:
    """Returns the keys that it took from `defaults`."""
    taken = defaults.keys() - kernel.keys() - set(_OF_OPERATIONS)
    if "buffers" not in owner:
        # An operation that makes its tensors knows its own shapes best.
        taken -= owner.keys() & OperationTable.model_fields.keys() & {"shapes", "dtype"}
    kernel.update({key: defaults[key] for key in taken})
    path = str(kernel.get("entry")).partition(":")[0]
    if "source" not in kernel and path.endswith((".py", ".json")):
        kernel.setdefault("kind", "python")
    return taken


def _baseline(name: str, table: dict[str, Any], kernels: list[dict[str, Any]]) -> dict[str, Any]:
    """The reference, timed as it is or compiled, if no kernel has the baseline's name."""
    if "problem" in table:
        table.setdefault("baseline", REFERENCE)
    baseline, entry = table.get("baseline"), table.get("problem") or table.get("reference")
    own = [kernel for kernel in kernels if kernel.get("operation") == name]
    if baseline not in (REFERENCE, COMPILED) or any(k.get("name") == baseline for k in own):
        return {}
    if "buffers" in table or not isinstance(entry, str):
        reason = f"can be {baseline!r} only with `inputs`, a `reference` function and no `buffers`"
        raise InvalidInputError(f"manifest.operations.{name}.baseline", reason)
    modes = {
        key: list(dict.fromkeys(str(v) for k in own for v in _listed(k.get(key, default))))
        for key, default in (("dtype", table.get("dtype", [])), ("math", "ieee"))
    }
    keys = {"kind": "python", "entry": entry, "compile": baseline == COMPILED}
    return {"name": baseline, "operation": name, **keys, **modes}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
