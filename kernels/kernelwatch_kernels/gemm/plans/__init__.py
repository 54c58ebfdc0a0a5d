"""How `tuned` gemm picks a kernel, a tile and a split of k for each case."""
