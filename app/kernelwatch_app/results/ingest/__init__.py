"""A run comes in. `run.ingest_run` names the steps."""
