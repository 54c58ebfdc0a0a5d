// The starting point: each thread moves one element straight to its place.
//
// A warp reads along a row and so writes down a column. Each of its 32 stores touches a different
// 32-byte sector, to fill one element of it.
#include "../include/tile.cuh"

template <typename T, int ROWS, int COLS>
__global__ void transpose_uncoalesced(const T* __restrict__ a, T* __restrict__ out, int rows,
                                      int cols) {
  const Corner corner = tile_corner<ROWS, COLS>(cols);
  const int row = corner.row + threadIdx.y, col = corner.col + threadIdx.x;
  if (row < rows && col < cols) out[offset_of(col, row, rows)] = a[offset_of(row, col, cols)];
}
