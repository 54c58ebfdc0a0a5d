"""Jobs, and the tasks and leases that carry them to workers. The rows are the truth."""
