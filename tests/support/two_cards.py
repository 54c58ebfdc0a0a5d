"""A driver that lists two cards, on neither of which CUDA works."""

import subprocess
from pathlib import Path

from tests.support.programs import require_program


def two_cards_environment(folder):
    source, library = Path(__file__).with_suffix(".c"), folder / "libnvidia-ml.so.1"
    subprocess.run([require_program("cc"), "-shared", "-fPIC", "-o", library, source], check=True)
    return {"LD_LIBRARY_PATH": str(folder), "CUDA_VISIBLE_DEVICES": "0,1"}
