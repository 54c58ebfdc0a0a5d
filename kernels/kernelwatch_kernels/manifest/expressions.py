"""Arithmetic over declared names, walked from a syntax tree and never run as Python."""

import ast
import math
import operator
import re
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from kernelwatch_kernels.spelling import unknown

Expression = int | str

MAX_LENGTH = 500
MAX_NODES = 200
# Above any count of FLOPs, and small enough that no product of two is slow.
MAX_MAGNITUDE = 2**96

_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.LShift: lambda a, b: a << _bits(b),
    ast.RShift: lambda a, b: a >> _bits(b),
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, tuple[Callable[..., Any], range]] = {
    "cdiv": (lambda a, b: -(-a // b), range(2, 3)),
    "next_pow2": (lambda a: 1 << max(a - 1, 0).bit_length(), range(1, 2)),
    "min": (min, range(2, MAX_NODES)),
    "max": (max, range(2, MAX_NODES)),
}
# For an argument of a floating type, such as a scale of 1 / sqrt(d).
_REAL_OPERATORS = _OPERATORS | {ast.Div: operator.truediv, ast.Pow: math.pow}
_REAL_FUNCTIONS = FUNCTIONS | {"sqrt": (math.sqrt, range(1, 2))}
_FLOAT_SUFFIX = re.compile(r"(?<![\w.])([\d.]+(?:[eE][-+]?\d+)?)[fF]\b")
_STRUCTURE = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Name, ast.Load)


class ExpressionError(ValueError):
    pass


def evaluate(expression: Expression, names: Mapping[str, int]) -> int:
    return int(_evaluate(expression, names, real=False))


def evaluate_real(expression: str, names: Mapping[str, float]) -> float:
    """Also takes fractions, with or without C's `f`, and `/`, `**` and `sqrt`."""
    return float(_evaluate(_FLOAT_SUFFIX.sub(r"\1", expression), names, real=True))


def _evaluate(expression: Expression, names: Mapping[str, float], *, real: bool) -> float:
    try:
        return _value(parse(expression, real), names)
    except ExpressionError:
        raise
    except ZeroDivisionError:
        raise ExpressionError(f"division by zero in {expression!r}") from None
    except (ValueError, OverflowError):
        raise ExpressionError(f"{expression!r} has no finite value") from None
    except (TypeError, AttributeError):
        raise ExpressionError(f"in {expression!r}, shifts and next_pow2 need integers") from None


@lru_cache(maxsize=4096)
def names_in(expression: Expression) -> tuple[str, ...]:
    nodes = [node for node in ast.walk(parse(expression)) if isinstance(node, ast.Name)]
    return tuple(node.id for node in nodes if node.id not in FUNCTIONS)


@lru_cache(maxsize=4096)
def parse(expression: Expression, real: bool = False) -> ast.expr:
    text = " ".join(str(expression).split())
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"an expression has at most {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise ExpressionError(f"{text!r} is not an expression") from None
    nodes = list(ast.walk(tree))
    if len(nodes) > MAX_NODES:
        raise ExpressionError(f"an expression has at most {MAX_NODES} parts")
    for node in nodes:
        _check(node, text, real)
    return tree


def _check(node: ast.AST, text: str, real: bool) -> None:
    operators, functions = (_REAL_OPERATORS, _REAL_FUNCTIONS) if real else (_OPERATORS, FUNCTIONS)
    match node:
        case ast.Div() if not real:
            raise ExpressionError(f"in {text!r}, write // to round down or cdiv(a, b) to round up")
        case ast.Constant(value=int()) | ast.And() | ast.Or():
            pass
        case ast.Constant(value=float()) if real:
            pass
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            if name not in functions:
                raise ExpressionError(unknown("function", name, functions))
            if len(arguments) not in functions[name][1]:
                raise ExpressionError(f"{name} has the wrong number of arguments in {text!r}")
        case _ if not isinstance(node, _STRUCTURE) and type(node) not in operators:
            basics = "numbers, names, / **" if real else "integers, names,"
            raise ExpressionError(
                f"{text!r} may hold only {basics} + - * // % << >>, comparisons, and, or, "
                f"not, `a if c else b` and {', '.join(functions)}"
            )


def _bits(count: int) -> int:
    if not 0 <= count <= MAX_MAGNITUDE.bit_length():
        raise ExpressionError(f"cannot shift by {count} bits")
    return count


def _value(node: ast.expr, names: Mapping[str, float]) -> float:
    value: float = _unbounded_value(node, names)
    if not (math.isfinite(value) if isinstance(value, float) else abs(value) <= MAX_MAGNITUDE):
        raise ExpressionError(f"{ast.unparse(node)!r} is too large")
    return value


def _unbounded_value(node: ast.expr, names: Mapping[str, float]) -> Any:
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            if name not in names:
                raise ExpressionError(unknown("name", name, names))
            return names[name]
        case ast.BinOp(left=left, op=op, right=right):
            return _REAL_OPERATORS[type(op)](_value(left, names), _value(right, names))
        case ast.UnaryOp(op=op, operand=operand):
            return _OPERATORS[type(op)](_value(operand, names))
        case ast.BoolOp(op=op, values=operands):
            combine = all if isinstance(op, ast.And) else any
            return combine(_value(operand, names) for operand in operands)
        case ast.Compare(left=left, ops=ops, comparators=rights):
            values = [_value(operand, names) for operand in (left, *rights)]
            return all(_OPERATORS[type(op)](*values[i : i + 2]) for i, op in enumerate(ops))
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            return _value(body if _value(test, names) else otherwise, names)
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return _REAL_FUNCTIONS[name][0](*(_value(argument, names) for argument in arguments))
    raise AssertionError(f"{ast.dump(node)} passed the check")
