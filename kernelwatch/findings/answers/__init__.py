"""Each built-in suite's answer to its question, from the figures of the run at hand."""
