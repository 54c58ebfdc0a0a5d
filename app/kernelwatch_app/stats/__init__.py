"""Statistics on a series' values: numbers in, numbers out, with no database or clock."""
