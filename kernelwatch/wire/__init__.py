"""What travels between clients, the server and workers, as JSON."""
