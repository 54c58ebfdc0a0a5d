"""A testbed's peak bandwidth and FLOP/s, measured once per environment in a separate process."""
