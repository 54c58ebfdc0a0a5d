"""Comparing stored results: commits, branches, runs, testbeds and the variants of a job."""

from kernelwatch_app.compare.kernels import KernelComparison, by_kernel
from kernelwatch_app.compare.references import Reference, Resolver
from kernelwatch_app.compare.stored_sides import compare_stored
