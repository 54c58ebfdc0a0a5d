"""Sources without the headers that `skip_headers` names, and the host code that needed them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from kernelwatch_kernels.manifest.cpp_text import TOKEN, directives, without_comments
from kernelwatch_kernels.programs import Unit

# They serve only the binding round the kernels of a PyTorch extension.
_ALWAYS_SKIPPED = ("torch/*", "ATen/*", "c10/*", "pybind11/*")
# Device code often leans on a skipped header for the fixed-width integers.
_IN_THEIR_PLACE = "#include <stdint.h>"
_DEVICE_WORDS = {"__global__", "__device__", "__constant__", "__managed__"}
_DIRECTIVE_LINE = re.compile(r"^[^\S\n]*#.*", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class _Declaration:
    path: str
    start: int
    end: int
    function: str | None
    """Its name, if it is a function or a macro's call."""
    words: frozenset[str]


def pared(unit: Unit) -> Unit:
    """The unit itself when it includes no skipped header. Lines keep their numbers."""
    patterns = (*_ALWAYS_SKIPPED, *unit.options.skip_headers)
    codes = {path: without_comments(text) for path, text in unit.sources.texts.items()}
    skipping = {path: _without_includes(code, patterns) for path, code in codes.items()}
    if skipping == codes:
        return unit
    characters = {path: list(code) for path, code in skipping.items()}
    for unused in _unused_functions(skipping):
        lines = skipping[unused.path][unused.start : unused.end].split("\n")
        blank = (line if _DIRECTIVE_LINE.match(line) else " " * len(line) for line in lines)
        characters[unused.path][unused.start : unused.end] = "\n".join(blank)
    texts = {path: "".join(kept) for path, kept in characters.items()}
    return replace(unit, sources=replace(unit.sources, texts=texts))


def _without_includes(code: str, patterns: tuple[str, ...]) -> str:
    lines = code.split("\n")
    for directive in directives(code):
        header = directive.rest.strip('<>"')
        if directive.name == "include" and any(fnmatchcase(header, p) for p in patterns):
            lines[directive.line - 1] = _IN_THEIR_PLACE
    return "\n".join(lines)


def _unused_functions(codes: dict[str, str]) -> list[_Declaration]:
    """Those that neither device code nor a type or variable reaches, even through a macro."""
    macros: dict[str, set[str]] = defaultdict(set)
    for code in codes.values():
        for directive in directives(code):
            if directive.name == "define" and (words := re.findall(r"\w+", directive.rest)):
                macros[words[0]].update(words[1:])
    marks = set(_DEVICE_WORDS)
    while more := {name for name, words in macros.items() if words & marks} - marks:
        marks |= more
    unused: dict[str, list[_Declaration]] = defaultdict(list)
    wanted: set[str] = set()
    for path, code in codes.items():
        for declaration in _declarations(path, code):
            if declaration.function and not declaration.words & marks:
                unused[declaration.function].append(declaration)
            else:
                wanted |= declaration.words
    while wanted:
        word = wanted.pop()
        wanted.update(macros.pop(word, ()), *(d.words for d in unused.pop(word, ())))
    return [declaration for group in unused.values() for declaration in group]


def _declarations(path: str, code: str) -> Iterator[_Declaration]:
    """What stands at file or namespace scope."""
    tokens: list[str] = []
    start = depth = 0
    spaced = _DIRECTIVE_LINE.sub(lambda line: " " * len(line[0]), code)
    matches = list(TOKEN.finditer(spaced))
    for match, following in zip(matches, [*(m[0] for m in matches[1:]), ""], strict=False):
        token = match[0]
        opens_scope = token == "{" and ("namespace" in tokens[:2] or tokens == ["extern", '"C"'])
        if depth == 0 and (opens_scope or token == "}"):
            tokens = []
            continue
        start = start if tokens else match.start()
        tokens.append(token)
        depth += (token in "({") - (token in ")}")
        if depth == 0 and _is_complete(tokens, following):
            yield _Declaration(path, start, match.end(), _function_name(tokens), frozenset(tokens))
            tokens = []


def _is_complete(tokens: list[str], following: str) -> bool:
    if tokens[-1] == ")":
        is_macro_call = tokens[0].isupper() and tokens[1] == "("
        return is_macro_call and following not in ("{", ";")
    return tokens[-1] == ";" or (tokens[-1] == "}" and _function_name(tokens) is not None)


def _function_name(tokens: list[str]) -> str | None:
    angles = 0
    for before, token in zip(["", *tokens], tokens, strict=False):
        angles += (token == "<") - (token == ">")
        if token in ("operator", "{") or (angles == 0 and token in ("=", "[", "typedef")):
            return None
        if token == "(" and angles == 0:
            is_attribute = before.startswith("__") or before == "alignas"
            return before if before.isidentifier() and not is_attribute else None
    return None
