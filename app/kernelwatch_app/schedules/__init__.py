"""Jobs that repeat on a cron line."""
