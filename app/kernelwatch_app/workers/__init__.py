"""Workers: who has joined, on what hardware, and whether they are still there."""
