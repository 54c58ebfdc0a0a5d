"""Measuring a command that knows nothing of Kernelwatch."""
