"""Check, time and track GPU kernels."""
