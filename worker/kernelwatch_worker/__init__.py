"""The process that serves one GPU, and the child in which it measures."""
