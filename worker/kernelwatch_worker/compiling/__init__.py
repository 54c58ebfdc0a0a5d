"""From CUDA source to code that can be loaded. Nothing here needs a GPU."""
