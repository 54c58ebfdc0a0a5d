"""The checks behind `kernelwatch doctor`. Each tries the real thing, and changes nothing."""
