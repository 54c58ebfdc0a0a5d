"""The `__global__` functions of a source file, read from its text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kernelwatch_kernels.manifest.cpp_text import TOKEN, without_comments

_ATTRIBUTES = ("__launch_bounds__", "__cluster_dims__", "__attribute__", "__maxnreg__")
_ASSIGNED = re.compile(r"\b(\w+) \[ [^\[\];]* \] (?:[-+*] )?= (?!=)")
_INDEXED = re.compile(r"\b(\w+) \[ [^\[\];]* \] (?!= [^=])")
_ADDED_TO = re.compile(r"\batomicAdd \( (?:& )?(?:\( )?(\w+)")
_CLOSERS = {"(": ")", "<": ">", "[": "]", "{": "}"}
_QUALIFIERS = ("__restrict__", "__restrict", "__grid_constant__", "register")
_NOISE = (*_QUALIFIERS, "volatile", "struct")


@dataclass(frozen=True)
class Declared:
    """A parameter of a function or of a template."""

    name: str
    type: str
    pointer: bool
    const: bool
    default: str | None
    spelling: tuple[str, ...]
    """The tokens of its whole type."""


@dataclass(frozen=True)
class Signature:
    name: str
    """With its namespaces."""
    template: list[Declared]
    parameters: list[Declared]
    body: frozenset[str]
    """The words in it, with members as `blockIdx.y`."""
    assigned: frozenset[str]
    added_to: frozenset[str]
    """The arrays whose elements it assigns to, and those that it adds to atomically."""
    read: frozenset[str]

    text: str
    """Its body's tokens, with spaces between."""
    is_overloaded: bool = False

    @property
    def pointers(self) -> list[Declared]:
        return [parameter for parameter in self.parameters if parameter.pointer]

    @property
    def is_two_dimensional(self) -> bool:
        return bool(self.body & {"blockIdx.y", "threadIdx.y"})


def kernels_in(text: str) -> list[Signature]:
    """Of definitions that differ only in their `#if` branch, the last."""
    found = {(s.name, *(p.spelling for p in s.parameters)): s for s in _definitions(text)}
    counts = Counter(signature.name for signature in found.values())
    return [replace(each, is_overloaded=counts[each.name] > 1) for each in found.values()]


def _definitions(text: str) -> Iterator[Signature]:
    code = re.sub(r"^[^\S\n]*#.*", "", without_comments(text), flags=re.MULTILINE)
    tokens = TOKEN.findall(code)
    scopes: list[str] = []
    start = index = 0
    while index < len(tokens):
        if tokens[index] == "{":
            head = tokens[start:index]
            if "namespace" in head or head[-2:] == ["extern", '"C"']:
                scopes.append(
                    "".join(head[head.index("namespace") + 1 :]) if "namespace" in head else ""
                )
            else:
                end = _closing(tokens, index)
                if "__global__" in head and (signature := _read(head, scopes, tokens[index:end])):
                    yield signature
                index = end
        elif tokens[index] == "}":
            scopes = scopes[:-1]
        elif tokens[index] != ";":
            index += 1
            continue
        start = index = index + 1


def _read(head: list[str], scopes: list[str], body: list[str]) -> Signature | None:
    template: list[Declared] = []
    if "template" in head[:-1]:
        opening = head.index("template") + 1
        end = _closing(head, opening)
        template, head = _declarations(head[opening + 1 : end]), head[end + 1 :]
    # The last list is the parameters': those before it belong to attributes and macros.
    lists = [i for i in _openings(head) if head[i - 1] not in _ATTRIBUTES]
    if not lists or lists[-1] == 0 or not head[lists[-1] - 1].isidentifier():
        return None
    opening, text = lists[-1], " ".join(body)
    members = ("".join(body[i - 1 : i + 2]) for i, token in enumerate(body) if token == ".")
    return Signature(
        name="::".join(filter(None, [*scopes, head[opening - 1]])),
        template=template,
        parameters=_declarations(head[opening + 1 : _closing(head, opening)]),
        body=frozenset([*body, *members]),
        assigned=frozenset(_ASSIGNED.findall(text)),
        read=frozenset(_INDEXED.findall(text)),
        added_to=frozenset(_ADDED_TO.findall(text)),
        text=text,
    )


def _openings(tokens: list[str]) -> Iterator[int]:
    """Of the outermost parentheses."""
    depth = 0
    for index, token in enumerate(tokens):
        if token == "(" and depth == 0:
            yield index
        depth += (token == "(") - (token == ")")


def _closing(tokens: list[str], opening: int) -> int:
    opener, depth = tokens[opening], 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index] == opener) - (tokens[index] == _CLOSERS.get(opener))
        if depth == 0:
            return index
    return len(tokens)


def _declarations(tokens: list[str]) -> list[Declared]:
    groups: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in _CLOSERS) - (token in _CLOSERS.values())
        if token == "," and depth == 0:
            groups.append([])
        else:
            groups[-1].append(token)
    listed = [group for group in groups if group and group != ["void"]]
    return [_declared(group, f"unnamed{number}") for number, group in enumerate(listed)]


def _declared(tokens: list[str], unnamed: str) -> Declared:
    cut = tokens.index("=") if "=" in tokens else len(tokens)
    tokens, default = tokens[:cut], "".join(tokens[cut + 1 :]) or None
    marks = [index for index, token in enumerate(tokens) if token in ("*", "[")]
    named = tokens[: tokens.index("[")] if "[" in tokens else tokens
    words = [t for t in named if t.isidentifier() and t not in (*_NOISE, "const", "std")]
    *type_words, name = words if len(words) > 1 else [*words, unnamed]
    const = "const" in tokens[: marks[0] if marks else None]
    spelling = [token for token in named if token != name and token not in _QUALIFIERS]
    spelling += "*" * ("[" in tokens)
    return Declared(name, " ".join(type_words), bool(marks), const, default, tuple(spelling))
