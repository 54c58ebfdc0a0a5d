"""Readers of the result files that other tools write. `reading` is the way in."""
