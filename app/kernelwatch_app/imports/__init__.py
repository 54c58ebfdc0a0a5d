"""Uploading a file of results that another tool wrote."""
