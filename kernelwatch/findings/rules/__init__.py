"""A rule takes one result in its run, and returns a finding or None."""
