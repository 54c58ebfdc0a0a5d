"""From a manifest's text to its tables, or to an error that names the key at fault."""

import tomllib
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import MAX_MANIFEST_CHARACTERS
from kernelwatch_kernels.manifest.schema import Manifest
from kernelwatch_kernels.manifest.shorthand import expand

# tomllib's time grows with the square of a dotted key's depth.
_MAX_DOTS_IN_A_LINE = 500
# What comes along with text that is copied from a page or a chat.
_PASTED = {
    "```": "remove the ``` lines round it",
    "\xa0": "replace its non-breaking spaces with plain ones",
    **dict.fromkeys("“”", "replace its curly quotes with straight ones"),
}


def read_manifest(text: str) -> Manifest:
    document = _parse_toml(text)
    if isinstance(document.get("program"), dict):
        raise InvalidInputError("manifest.program", "write [[program]], with two brackets")
    places, defaults = expand(document)
    try:
        manifest = Manifest.model_validate(document)
    except ValidationError as errors:
        error = errors.errors()[0]
        location = error["loc"]
        if len(location) > 2 and location[:3] in defaults:
            location = ("defaults", *location[2:])
        elif location[0] == "kernel" and isinstance(number := (*location, "")[1], int):
            location = (*places[number], *location[2:])
        reason = "is missing" if error["type"] == "missing" else error["msg"]
        raise InvalidInputError(key_path(location), reason.removeprefix("Value error, ")) from None
    if not manifest.kernel and not manifest.program:
        raise InvalidInputError("manifest.kernel", "is missing: add a [[kernel]] or a [[program]]")
    manifest._places = list(map(key_path, places))
    return manifest


def key_path(location: Iterable[str | int]) -> str:
    # Pydantic adds the member of a union, and "[key]" for a table's key, to a location.
    parts = [part for part in location if part not in ("[key]", "float", "bool")]
    return "manifest" + "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in parts)


def _parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MAX_MANIFEST_CHARACTERS:
        raise InvalidInputError("manifest", f"is over {MAX_MANIFEST_CHARACTERS:,} characters")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MAX_DOTS_IN_A_LINE:
            raise InvalidInputError("manifest", f"line {number} is nested too deeply")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InvalidInputError("manifest", "is nested too deeply") from None
    except ValueError as error:
        hint = next((f"; {cure}" for mark, cure in _PASTED.items() if mark in text), "")
        raise InvalidInputError("manifest", f"is not valid TOML: {error}{hint}") from None
