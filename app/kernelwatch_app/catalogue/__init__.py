"""The built-in operations and suites, for forms and scripts."""
