"""The dashboard in Chromium, against the real server."""
