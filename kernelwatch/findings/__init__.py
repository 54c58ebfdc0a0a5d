"""Computes rates and findings from a run's measurements. Pure functions: no device, no clock."""
