"""Sources without the headers that `skip_headers` names, and host code that no kernel uses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kernelwatch_kernels.invocations import Unit
from kernelwatch_kernels.manifest.cpp_text import TOKEN, directives, without_comments
from kernelwatch_kernels.manifest.includes import is_skipped

# They serve only the binding round the kernels of a PyTorch extension.
_ALWAYS_SKIPPED = ("torch/*", "ATen/*", "c10/*", "pybind11/*")
# Device code often leans on a skipped header for the fixed-width integers.
_IN_THEIR_PLACE = "#include <stdint.h>"
_MAX_TOKENS = 5000
_DEVICE_WORDS = {"__global__", "__device__", "__constant__", "__managed__"}
_UNNAMED = {"static_assert", "struct"}
_DIRECTIVE_LINE = re.compile(r"^[^\S\n]*#.*", re.MULTILINE)
_CLASS = re.compile(r"(?:template <[^{}]*> )?(?:struct|class) (\w+) [{:<].* } ;")
_VARIABLE = re.compile(r"[\w:<>* ]+ (\w+) (?:\[ [^\[\]]*\] )*(?:= [^,]*)?;")
_NO_VARIABLE = {"const", "constexpr", "typedef", "using", "namespace", "template", "enum"}


@dataclass(frozen=True, eq=False)
class _Declaration:
    path: str
    start: int
    end: int
    name: str | None
    """Of a function, a macro's call, a class or a variable. What has none is always kept."""
    words: frozenset[str]


def pared(unit: Unit, *, always: bool = False) -> Unit:
    """By default, the unit itself when it includes no skipped header. Lines keep their numbers."""
    patterns = (*_ALWAYS_SKIPPED, *unit.options.skip_headers)
    codes = {path: without_comments(text) for path, text in unit.sources.texts.items()}
    skipping = {path: _without_includes(code, patterns) for path, code in codes.items()}
    if skipping == codes and not always:
        return unit
    characters = {path: list(code) for path, code in skipping.items()}
    named = re.findall(r"\w+", " ".join([*unit.entries, *unit.defines.values()]))
    for unused in _unused(skipping, set(named)):
        lines = skipping[unused.path][unused.start : unused.end].split("\n")
        blank = (line if _DIRECTIVE_LINE.match(line) else " " * len(line) for line in lines)
        characters[unused.path][unused.start : unused.end] = "\n".join(blank)
    texts = {path: "".join(kept) for path, kept in characters.items()}
    return replace(unit, sources=replace(unit.sources, texts=texts))


def _without_includes(code: str, patterns: tuple[str, ...]) -> str:
    lines = code.split("\n")
    for directive in directives(code):
        if is_skipped(directive, patterns):
            lines[directive.line - 1] = _IN_THEIR_PLACE
    return "\n".join(lines)


def _unused(codes: dict[str, str], wanted: set[str]) -> list[_Declaration]:
    """What neither device code nor a `wanted` name reaches, even through a macro."""
    macros: dict[str, set[str]] = defaultdict(set)
    for code in codes.values():
        for directive in directives(code):
            if directive.name == "define" and (words := re.findall(r"\w+", directive.rest)):
                macros[words[0]].update(words[1:])
    marks = set(_DEVICE_WORDS)
    while more := {name for name, words in macros.items() if words & marks} - marks:
        marks |= more
    # These bear on a kernel without being named in it, as a specialised trait does.
    wanted = wanted | _UNNAMED | {name for name, words in macros.items() if words & _UNNAMED}
    unused: dict[str, list[_Declaration]] = defaultdict(list)
    for path, code in codes.items():
        for declaration in _declarations(path, code):
            if declaration.name and not declaration.words & marks:
                unused[declaration.name].append(declaration)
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
            yield _Declaration(path, start, match.end(), _name(tokens), frozenset(tokens))
            tokens = []


def _is_complete(tokens: list[str], following: str) -> bool:
    if tokens[-1] == ")":
        is_macro_call = tokens[0].isupper() and tokens[1] == "("
        return is_macro_call and following not in ("{", ";")
    return tokens[-1] == ";" or (tokens[-1] == "}" and _function_name(tokens) is not None)


def _name(tokens: list[str]) -> str | None:
    if function := _function_name(tokens):
        return function
    # A long one is a table of values, and would be slow to match.
    text = " ".join(tokens) if len(tokens) <= _MAX_TOKENS else ""
    found = _CLASS.fullmatch(text)
    if not found and _NO_VARIABLE.isdisjoint(tokens):
        found = _VARIABLE.fullmatch(text)
    return found[1] if found else None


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
