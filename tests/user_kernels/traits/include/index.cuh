#pragma once

__device__ inline size_t at(int row, int col, int cols) { return (size_t)row * cols + col; }
