"""A task's time with a worker: claim, heartbeats, report and expiry."""
