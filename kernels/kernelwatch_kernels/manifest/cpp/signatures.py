"""The `__global__` functions of a source file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tree_sitter import Node

from kernelwatch_kernels.manifest.cpp.directives import without_comments
from kernelwatch_kernels.manifest.cpp.preprocessing import SET_BY_COMPILER, Preprocessed
from kernelwatch_kernels.manifest.cpp.syntax import declarations, field, tokens

# A macro from a header that was not read, as in `void BOUNDS(256) name(`, would derail the parser.
_ATTRIBUTE_CALLS = re.compile(
    r"(?<=\bvoid)(\s+\w+\s*\((?:[^()]|\([^()]*\))*\)){1,8}(?=\s*\w+\s*\()"
)
_ASSIGNED = re.compile(r"\b(\w+) \[ [^\[\];]* \] [-+*]?= ")
_INDEXED = re.compile(r"\b(\w+) \[ [^\[\];]* \] (?!= )")
_ADDED_TO = re.compile(r"\batomicAdd \( (?:& )?(?:\( )?(\w+)")
_QUALIFIERS = ("__restrict__", "__restrict", "__grid_constant__", "register")
_NOT_THE_TYPE = (*_QUALIFIERS, "volatile", "struct", "const", "std")


@dataclass(frozen=True)
class Declared:
    """A parameter of a function or of a template."""

    name: str
    type: str
    pointer: bool
    const: bool
    default: str
    spelling: tuple[str, ...]
    """The tokens of its whole type."""


@dataclass(frozen=True)
class Signature:
    name: str
    """With its namespaces."""
    template: list[Declared]
    parameters: list[Declared]
    text: str
    """Its body's tokens, with spaces between."""
    assigned: set[str]
    added_to: set[str]
    read: set[str]
    """The arrays whose elements it assigns to, adds to atomically, and reads."""
    is_overloaded: bool = False

    @property
    def pointers(self) -> list[Declared]:
        return [parameter for parameter in self.parameters if parameter.pointer]

    @property
    def is_two_dimensional(self) -> bool:
        return "blockIdx . y " in self.text or "threadIdx . y " in self.text


def kernels_in(source: str, defines: Mapping[str, str] = {}) -> list[Signature]:
    """Includes are not followed, so a kernel that a header's macro might enable is listed too."""
    text, found = without_comments(source), dict[str, dict[object, Signature]]()
    for unknown in (".*", SET_BY_COMPILER):  # The second reading of a kernel replaces the first.
        code = Preprocessed("", lambda _: (text, {}), defines, unknown).code
        overloads = defaultdict[str, dict[object, Signature]](dict)
        for each in _definitions(_ATTRIBUTE_CALLS.sub("", code)):
            overloads[each.name][tuple(p.spelling for p in each.parameters)] = each
        found |= overloads
    return [replace(s, is_overloaded=len(g) > 1) for g in found.values() for s in g.values()]


def _definitions(code: str) -> Iterator[Signature]:
    for namespaces, outer in declarations(code):
        node = outer.children[-1] if outer.type == "template_declaration" else outer
        head, body = node.child_by_field_name("declarator"), node.child_by_field_name("body")
        if head and body and "__global__" in tokens(node):
            name, text = field(head, "declarator"), " ".join(tokens(body))
            if re.fullmatch(r"[\w:]+", name):
                lists = _parameters(outer), _parameters(head)
                arrays = {*_ASSIGNED.findall(text)}, {*_ADDED_TO.findall(text)}
                yield Signature(namespaces + name, *lists, text, *arrays, {*_INDEXED.findall(text)})


def _parameters(owner: Node) -> list[Declared]:
    parameters = owner.child_by_field_name("parameters")
    listed = map(tokens, parameters.named_children if parameters else ())
    return [_declared(each, f"unnamed{n}") for n, each in enumerate(listed) if each != ["void"]]


def _declared(tokens: list[str], unnamed: str) -> Declared:
    """Read from tokens, which also works round an unknown macro: `float* RESTRICT x`."""
    cut = tokens.index("=") if "=" in tokens else len(tokens)
    tokens, default = tokens[:cut], " ".join(tokens[cut + 1 :])
    marks = [index for index, token in enumerate(tokens) if token in ("*", "[")]
    named = tokens[: tokens.index("[")] if "[" in tokens else tokens
    words = [token for token in named if token.isidentifier() and token not in _NOT_THE_TYPE]
    *type_words, name = words if len(words) > 1 else [*words, unnamed]
    const = "const" in tokens[: marks[0] if marks else None]
    spelling = [token for token in named if token != name and token not in _QUALIFIERS]
    spelling += "*" * ("[" in tokens)
    return Declared(name, " ".join(type_words), bool(marks), const, default, tuple(spelling))
