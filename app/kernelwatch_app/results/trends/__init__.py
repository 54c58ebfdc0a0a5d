"""A short digest of each series on the main branch, so that a page need not read histories."""
