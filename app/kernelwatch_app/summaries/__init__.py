"""How a project is doing: its summary, its matrix of kernels by shapes, a badge and a digest."""

from kernelwatch_app.summaries.badge import render_badge
from kernelwatch_app.summaries.digest import DIGEST
from kernelwatch_app.summaries.matrix import Matrix, MatrixQuery, read_matrix
from kernelwatch_app.summaries.summary import SummaryQuery, read_summary
from kernelwatch_app.summaries.warming import WARMING
