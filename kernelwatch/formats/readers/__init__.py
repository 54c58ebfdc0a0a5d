"""A reader for each format, listed in `formats/reading.py`, and what some of them share."""
