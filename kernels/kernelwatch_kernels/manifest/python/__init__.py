"""A project's Python, read without running it."""
