"""Comparing stored results: commits, branches, runs, testbeds and the variants of a job."""
