"""Checking and timing kernels on any back end, and the child process that does it."""
