"""Real servers for tests, each on loopback."""
