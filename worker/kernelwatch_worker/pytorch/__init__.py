"""Cases in PyTorch's own terms. Imported only when a case needs PyTorch."""
