"""Each built-in suite's answer to its question, computed from one run."""
