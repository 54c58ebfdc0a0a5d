"""Whether a Python file defines a function, told without running it."""

import re
import symtable
import warnings

from kernelwatch_kernels.invocations import PythonFunction
from kernelwatch_kernels.spelling import unknown

# With any of these, a module may have names that its text does not show.
_DYNAMIC = re.compile(r"import\s*\*|\b(?:global|globals|locals|vars|exec|setattr|__getattr__)\b")


def why_missing(function: PythonFunction) -> str | None:
    """None if it is there, or may be."""
    path = function.sources.path
    if not path.endswith(".py") or not function.name:
        return None
    text = function.sources.texts[path]
    try:
        with warnings.catch_warnings(action="ignore"):
            symbols = symtable.symtable(text, path, "exec").get_symbols()
    except SyntaxError as error:
        return f"{path}:{error.lineno}: {error.msg}"
    except (ValueError, MemoryError, RecursionError):
        return f"{path} cannot be read as Python"
    bound = [each.get_name() for each in symbols if each.is_assigned() or each.is_imported()]
    name = function.name.partition(".")[0]
    if name in bound or _DYNAMIC.search(text):
        return None
    return f"{path}: {unknown('function', name, bound)}"
