"""Whether a kernel is right, and whether it did its work in the time that was measured."""
