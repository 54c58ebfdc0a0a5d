"""Which workers may run a task."""
