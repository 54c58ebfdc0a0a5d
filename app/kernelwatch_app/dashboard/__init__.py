"""What a browser loads: the built front end, and the API reference."""
