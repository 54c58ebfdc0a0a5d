"""Moving a whole installation to a file and back, and pruning what is old."""

from kernelwatch_app.archive.export import write_export
from kernelwatch_app.archive.pruning import PAUSE_S, PRUNING, prune_batch
from kernelwatch_app.archive.restore import load_export
