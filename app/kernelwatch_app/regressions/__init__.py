"""Changes in series, confirmed by measuring again and grouped into regressions."""
