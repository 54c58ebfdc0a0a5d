"""`kernelwatch.toml`: how to build, launch and check kernels that were written without us."""
