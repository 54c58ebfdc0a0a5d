"""The pass under Nsight Compute and compute-sanitizer. It never supplies a tracked time."""
