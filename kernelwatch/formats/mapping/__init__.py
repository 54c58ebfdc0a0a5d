"""A table is read in two steps: work out the use of each column, then apply that to the rows."""
