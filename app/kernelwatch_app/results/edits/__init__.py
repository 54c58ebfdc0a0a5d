"""Correcting a history: exclude, note, rename, merge and delete."""
