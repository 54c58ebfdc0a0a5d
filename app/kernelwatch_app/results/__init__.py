"""Runs, their results, and the series that results form."""
