"""Moving a whole installation to a file and back, and pruning what is old."""
