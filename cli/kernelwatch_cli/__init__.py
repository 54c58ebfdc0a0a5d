"""The `kernelwatch` command."""
