"""Finds this host's devices and reads their state, without initialising CUDA."""
