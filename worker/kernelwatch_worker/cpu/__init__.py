"""The back end for machines with no GPU."""
