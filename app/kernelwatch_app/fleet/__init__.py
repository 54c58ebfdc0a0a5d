"""The fleet as people see it: each testbed with its workers and its work."""
