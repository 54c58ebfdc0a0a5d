"""The examples that `record_demo` measures."""
