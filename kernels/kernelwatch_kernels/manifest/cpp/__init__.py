"""Reading C++ without a compiler: pcpp preprocesses it, and tree-sitter parses it."""
