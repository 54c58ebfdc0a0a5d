"""Operations, their kernels and suites, and the manifest that adds a user's own."""
