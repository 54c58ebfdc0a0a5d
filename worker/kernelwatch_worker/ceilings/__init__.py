"""The limits of a testbed: measured once for each environment, in a process of their own."""
