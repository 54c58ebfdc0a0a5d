"""Tracing a process from outside with CUPTI."""
