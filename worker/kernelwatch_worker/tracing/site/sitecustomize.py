"""Python imports this in a traced program, which may run under any version of it.

At exit it writes down the versions of the GPU libraries, and how Triton's kernels were configured.
"""

import atexit
import contextlib
import gc
import hashlib
import json
import os
import runpy
import sys
import tempfile
from pathlib import Path

_HERE = Path(__file__).parent
_LIBRARIES = ("torch", "triton", "jax", "cupy", "numba", "tensorflow")


def _triton_configurations() -> "dict[str, object]":
    compiler = sys.modules.get("triton.compiler.compiler")
    if compiler is None:
        return {}
    script = _HERE.parents[1] / "machine_code" / "triton_configuration.py"
    configuration_of = runpy.run_path(str(script))["configuration_of"]
    # Not isinstance: that would wake every lazy proxy in the program.
    kernels = [each for each in gc.get_objects() if type(each) is compiler.CompiledKernel]
    return {hashlib.sha256(each.kernel).hexdigest(): configuration_of(each) for each in kernels}


def _report(folder: str) -> None:
    # Whatever goes wrong here must not fail the program.
    with contextlib.suppress(Exception):
        loaded = (name for name in _LIBRARIES if name in sys.modules)
        versions = {name: str(getattr(sys.modules[name], "__version__", "")) for name in loaded}
        report = json.dumps({"versions": versions, "triton": _triton_configurations()})
        with os.fdopen(tempfile.mkstemp(".json", dir=folder)[0], "w") as file:
            file.write(report)


if __name__ == "sitecustomize":
    atexit.register(_report, os.environ.get("KW_TRACE_FOLDER", ""))
    # Make way for the module of this name that the program would have had.
    sys.path[:] = [folder for folder in sys.path if Path(folder) != _HERE]
    _ours = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # type: ignore[import-not-found]  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = _ours
