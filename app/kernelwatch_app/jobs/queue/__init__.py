"""Submitting a job, what waits, and waking the workers that could take it."""
