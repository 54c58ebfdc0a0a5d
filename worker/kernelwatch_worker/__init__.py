"""The worker that serves one GPU, and the child process in which it measures."""
