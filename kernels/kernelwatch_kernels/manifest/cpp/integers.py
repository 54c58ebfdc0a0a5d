"""Integer constant expressions. pcpp's evaluator knows no casts, and shifts without limit."""

import operator as op
import re
from collections.abc import Callable

from tree_sitter import Node

from kernelwatch.dtypes import BY_C_TYPE
from kernelwatch_kernels.manifest.cpp.directives import WORD
from kernelwatch_kernels.manifest.cpp.syntax import field, parse, text
from kernelwatch_kernels.manifest.expressions import FUNCTIONS

_Operators = dict[str, Callable[..., int]]
_UNARY: _Operators = {"-": op.neg, "+": op.pos, "~": op.invert, "!": op.not_}
_ANY_SIGN: _Operators = {
    "+": op.add, "-": op.sub, "*": op.mul, "&": op.and_, "|": op.or_, "^": op.xor,
    "==": op.eq, "!=": op.ne,
}  # fmt: skip
# With a negative operand, these depend on the operands' types, which are not tracked.
_NOT_NEGATIVE: _Operators = {
    "/": op.floordiv, "%": op.mod, "<<": lambda a, b: a << min(b, 64), ">>": op.rshift,
    "<": op.lt, "<=": op.le, ">": op.gt, ">=": op.ge,
}  # fmt: skip


def evaluate(code: str, lookup: Callable[[str], int | None] = lambda _: None) -> int | None:
    """None if the value is not known. `code` has its macros expanded already."""
    try:
        # Names are replaced first: a parser cannot tell whether `(A) * (B)` is a product or a cast.
        code = WORD.sub(lambda name: name[0] if (n := lookup(name[0])) is None else f"({n})", code)
        root = parse(f"({code});")
        value = None if root.has_error else _value(root.children[0].children[0])
    except (ValueError, ZeroDivisionError, RecursionError):
        return None
    wraps_around = value and value < 0 and re.search(r"\b\d\w*[uU]", code)
    return None if wraps_around else value


def _value(node: Node) -> int:
    if abs(value := int(_operate(node))) >= 2**64:
        raise ValueError
    return value


def _operate(node: Node) -> int:
    sign, called = field(node, "operator"), field(node, "function").removeprefix("std::")
    match node.type, node.named_children:
        case "number_literal", _:
            digits = text(node).lower().replace("'", "").rstrip("ul")
            return int(digits, 8 if re.match(r"-?0\d", digits) else 0)
        case "true" | "false", _:
            return node.type == "true"
        case "parenthesized_expression" | "argument_list", [inner]:
            return _value(inner)
        case "cast_expression", [type_, operand]:
            return _cast(text(type_), _value(operand))
        case "call_expression", [_, given] if called in FUNCTIONS:
            if given.named_child_count in FUNCTIONS[called][1]:
                return int(FUNCTIONS[called][0](*map(_value, given.named_children)))
        case "call_expression", [_, given]:  # `(uint)(1)` parses as a call, like `int(1)`.
            return _cast(called.removeprefix("static_cast").strip("<( )>"), _value(given))
        case "conditional_expression", [test, yes, no]:
            return _value(yes if _value(test) else no)
        case "unary_expression", [operand] if sign in _UNARY:
            return _UNARY[sign](_value(operand))
        case "binary_expression", operands if sign in ("&&", "||"):
            return (all if sign == "&&" else any)(map(_value, operands))
        case "binary_expression", operands:
            a, b = map(_value, operands)
            if function := _ANY_SIGN.get(sign) or (min(a, b) >= 0 and _NOT_NEGATIVE.get(sign)):
                return function(a, b)
    raise ValueError


def _cast(type_: str, value: int) -> int:
    type_ = " ".join(type_.split()).removeprefix("std::").removesuffix(" int")
    dtype = BY_C_TYPE.get(type_)
    if dtype and not dtype.floating and value in dtype.integer_range:
        return value
    raise ValueError
