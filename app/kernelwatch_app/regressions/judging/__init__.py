"""Judge one series at a time. Only `windows` reads the database, and nothing here writes."""
