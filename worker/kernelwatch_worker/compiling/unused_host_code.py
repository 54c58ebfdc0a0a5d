"""Removing the headers that `skip_headers` names, and the host code that no kernel uses."""

from collections import defaultdict
from dataclasses import replace

from tree_sitter import Node

from kernelwatch_kernels.invocations import Unit
from kernelwatch_kernels.manifest.cpp.directives import WORD, directives, without_comments
from kernelwatch_kernels.manifest.cpp.includes import included_files, is_skipped
from kernelwatch_kernels.manifest.cpp.preprocessing import Preprocessed
from kernelwatch_kernels.manifest.cpp.syntax import declarations, text

# A PyTorch extension needs these only for the Python binding of its kernels.
_ALWAYS_SKIPPED = ("torch/*", "ATen/*", "c10/*", "pybind11/*")
# Device code often relies on a skipped header for the fixed-width integers.
_REPLACEMENT = "#include <stdint.h>"
# Code with one of these can matter to a kernel that never names it.
_ALWAYS_KEPT = {"__global__", "__device__", "__constant__", "__managed__", "static_assert"}
# C++ calls these unnamed, in a range-based `for` or a structured binding. "" is any nameless code.
_ALWAYS_WANTED = {"", "begin", "end", "get", "tuple_size", "tuple_element"}
_CLASSES = ("struct_specifier", "class_specifier")


def without_unused_host_code(unit: Unit, *, always: bool = False, runs: bool = False) -> Unit:
    """Line numbers do not change. `runs` says that the remaining host code will be executed.

    A unit that includes no skipped header is returned as it is, unless `always` is set.
    """
    patterns = (*_ALWAYS_SKIPPED, *unit.options.skip_headers)
    codes = {path: without_comments(source) for path, source in unit.sources.texts.items()}
    found = {(path, d.line): d for path, code in codes.items() for d in directives(code)}
    if not always and not any(is_skipped(directive, patterns) for directive in found.values()):
        return unit

    def file(path: str) -> tuple[str, dict[str, str]]:
        return codes[path], included_files(path, codes[path], unit.options, codes.__contains__)

    source = Preprocessed(unit.sources.path, file, unit.defines, unknown=".*")
    unused = _unused_rows(source, " ".join([*unit.entries, *unit.defines.values()]), runs)
    # A header that is included twice may be needed only once.
    kept = dict.fromkeys(source.places, False)
    kept |= {place: True for row, place in enumerate(source.places) if row not in unused}
    for path, code in codes.items():
        lines, keeps = code.split("\n"), True
        for number in range(1, len(lines) + 1):
            # The later lines of a macro's call share the fate of its first.
            keeps = kept.get((path, number), keeps)
            if directive := found.get((path, number)):
                if is_skipped(directive, patterns):
                    lines[number - 1] = _REPLACEMENT
            elif not keeps:
                lines[number - 1] = ""
        codes[path] = "\n".join(lines)
    return replace(unit, sources=replace(unit.sources, texts=codes))


def _unused_rows(source: Preprocessed, entries: str, runs: bool) -> set[int]:
    """The lines of `source.code` that neither device code nor a name in `entries` reaches."""
    # A macro that was left unexpanded stands for the words of all its definitions.
    uses: dict[str | int, set[str | int]] = defaultdict(set)
    for name, bodies in source.definitions.items():
        uses[name].update(words := WORD.findall(" ".join(bodies)))
        if _ALWAYS_KEPT.intersection(words):
            uses[""].add(name)
    marks, declared = _ALWAYS_KEPT | uses[""], set[int]()
    for _, node in declarations(source.code):
        if node.type != ";":
            # Declarations that share a line are kept or removed together.
            rows = range(node.start_point[0], node.end_point[0] + 1)
            words = WORD.findall(text(node))
            for name in {""} if marks.intersection(words) else _names(node, runs):
                uses[name].add(rows[0])
            uses[rows[-1]].add(rows[0])
            uses[rows[0]].update(words, rows)
            declared.update(rows)
    waiting: set[str | int] = {*_ALWAYS_WANTED, *WORD.findall(entries)}
    while waiting:
        waiting |= uses.pop(key := waiting.pop(), set())
        declared.discard(key)
    return declared


def _names(node: Node, runs: bool) -> set[str]:
    """The functions, variables and classes that `node` declares."""
    if node.type == "template_declaration":
        return _names(node.named_children[-1], runs)
    if node.type == "expression_statement":  # The call of a macro from a skipped header.
        return set(WORD.findall(text(node))[:1])
    type_ = node.child_by_field_name("type") or node
    named = node.children_by_field_name("declarator")
    is_plain = node.type in ("function_definition", "declaration", *_CLASSES)
    # A variable's constructor or initialiser may have effects that a launcher relies on.
    may_run = runs and node.type == "declaration" and "(" in text(node)
    if not is_plain or may_run or type_.type == "enum_specifier":
        return {""}
    named += type_.children_by_field_name("name") if type_.type in _CLASSES else []
    return {_identifier(each) for each in named} or {""}


def _identifier(node: Node) -> str:
    """Empty for an operator, which is called without its name."""
    while not node.type.endswith("identifier") or node.type == "qualified_identifier":
        inner = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        if node.type.startswith("operator") or not (inner or node.named_children):
            return ""
        node = inner or node.named_children[-1]
    return text(node)
