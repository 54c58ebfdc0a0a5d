"""From the launches of a traced process to series, whichever tool traced it."""
