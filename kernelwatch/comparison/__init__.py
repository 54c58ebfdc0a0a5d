"""Judging one set of results against another, with or without a server."""
