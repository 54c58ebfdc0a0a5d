"""A file for each command. Heavy modules are imported inside it, so that `--help` is quick."""
