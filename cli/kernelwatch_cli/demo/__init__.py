"""A history that was recorded on a GPU, played back to a server."""
