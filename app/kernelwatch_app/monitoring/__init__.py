"""What an operator watches: health, metrics, and a line in the log for each request."""
