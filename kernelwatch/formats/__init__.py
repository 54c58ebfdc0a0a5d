"""Readers of the result files that other tools write. `reading.read_file` is the way in."""
