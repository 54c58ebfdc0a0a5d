// Bottleneck removed: rows that do not start on 16-byte boundaries.
//
// Neither cp.async nor the copy engine can fetch those in wide pieces. Copying a matrix once into
// longer, aligned rows costs far less than fetching it narrowly for every tile that needs it.
#include "panel.cuh"

// Each warp moves 256 elements of one row. `pitch`, the new length of a row, is a multiple of 8.
// What lies past `cols` becomes zero.
template <typename T>
__global__ void gemm_align_rows(const T* __restrict__ source, T* __restrict__ aligned, int rows,
                                int cols, int pitch) {
  const unsigned warp = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
  const unsigned per_row = count_tiles(pitch, 256);
  const int row = warp / per_row, col = warp % per_row * 256 + threadIdx.x % 32;
  if (row >= rows) return;
  source += offset_of(row, col, cols);
  aligned += offset_of(row, col, pitch);
  T elements[8];
#pragma unroll
  for (int i = 0; i < 8; ++i) elements[i] = 32 * i < cols - col ? source[32 * i] : T(0.0f);
#pragma unroll
  for (int i = 0; i < 8; ++i)
    if (32 * i < pitch - col) aligned[32 * i] = elements[i];
}
