"""Reading runs, series and their histories."""
