"""Comparing stored results: commits, branches, runs, testbeds and the variants of a job."""

from kernelwatch_app.compare.references import Resolver
from kernelwatch_app.compare.stored_sides import compare_stored
