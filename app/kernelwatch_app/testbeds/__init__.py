"""Testbeds: where results are comparable."""
