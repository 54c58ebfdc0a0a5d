"""The server: HTTP API, database and dashboard."""
