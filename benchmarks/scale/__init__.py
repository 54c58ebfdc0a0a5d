"""Kernelwatch beside LNT, and as its history grows. docs/scale.md has the method and figures."""
