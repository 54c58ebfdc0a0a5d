"""Runs kernels under Nsight Compute and compute-sanitizer. Times taken here are never tracked."""
