"""Syntax trees of CUDA C++. Walks are loops, because a tree may be deeper than Python's stack."""

from collections.abc import Iterator
from time import thread_time

import tree_sitter_cuda
from tree_sitter import Language, Node, Parser

from kernelwatch.errors import InvalidInputError

MAX_CPU_S = 30
_CUDA = Language(tree_sitter_cuda.language())


def check_time(used_s: float) -> None:
    if used_s > MAX_CPU_S:
        raise InvalidInputError("sources", f"take over {MAX_CPU_S} s of CPU time to read")


def parse(code: str) -> Node:
    source, start_s = code.encode(errors="replace"), thread_time()

    # Recovering from errors can take quadratic time. Ending the input stops the parser.
    def read(at: int, _: object) -> bytes:
        return source[at : at + 1024] if thread_time() - start_s <= MAX_CPU_S else b""

    tree = Parser(_CUDA).parse(read)
    check_time(thread_time() - start_s)
    return tree.root_node


def field(node: Node, name: str) -> str:
    return text(node.child_by_field_name(name))


def text(node: Node | None) -> str:
    return ((node and node.text) or b"").decode(errors="replace")


def tokens(node: Node) -> list[str]:
    found, waiting = [], [node]
    while waiting:
        waiting += reversed(children := (node := waiting.pop()).children)
        if not children and not node.is_missing:
            found.append(text(node))
    return found


def declarations(code: str) -> Iterator[tuple[str, Node]]:
    """Everything at file or namespace scope, each with its namespaces as a prefix: `a::b::`."""
    waiting = [("", node) for node in reversed(parse(code).children)]
    while waiting:
        prefix, node = waiting.pop()
        if node.type in ("namespace_definition", "linkage_specification"):
            name = field(node, "name")
            waiting.append((f"{prefix}{name}::" if name else prefix, node.children[-1]))
        elif node.type == "declaration_list":
            waiting += ((prefix, child) for child in reversed(node.children))
        else:
            yield prefix, node
