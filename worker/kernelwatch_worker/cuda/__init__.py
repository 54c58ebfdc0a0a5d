"""The CUDA back end, on CuPy. Only the measuring child imports it."""
