"""What our fp8 gemm and cuBLASLt's have in common."""

SCALES = ("a_scale", "b_scale")
"""The buffers that hold one factor for all of A, and one for all of B."""

MAX_FP8_DEPTH = 16384
"""The longest sum that is left to the tensor cores, which keep only about 14 bits of it in fp8."""
