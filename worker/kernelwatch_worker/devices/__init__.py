"""What hardware this host has, and the state that it is in. Nothing here opens CUDA."""
