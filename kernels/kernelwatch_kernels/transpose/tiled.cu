// Bottleneck removed: uncoalesced stores, and with PADDING = 1 bank conflicts too.
//
// A tile is turned in shared memory, so that global reads and writes both run along rows. It is
// now the shared tile that is read down a column. With rows of 32 elements a column lies in one
// bank, and a warp's reads are served one after another. One spare element per row spreads it over
// all the banks.
#include "../include/tile.cuh"

// Launched with blocks of 32 by BLOCK_ROWS threads.
template <typename T, int BLOCK_ROWS, int PADDING>
__global__ void transpose_tiled(const T* __restrict__ a, T* __restrict__ out, int rows, int cols) {
  constexpr int TILE = 32;
  __shared__ T tile[TILE][TILE + PADDING];
  const Corner corner = tile_corner<TILE, TILE>(cols);
  const int x = threadIdx.x;

#pragma unroll
  for (int pass = 0; pass < TILE / BLOCK_ROWS; ++pass) {
    const int y = pass * BLOCK_ROWS + threadIdx.y;
    const int row = corner.row + y, col = corner.col + x;
    tile[y][x] = row < rows && col < cols ? a[offset_of(row, col, cols)] : T(0);
  }
  __syncthreads();  // Each thread writes out elements that other threads brought in.
#pragma unroll
  for (int pass = 0; pass < TILE / BLOCK_ROWS; ++pass) {
    const int y = pass * BLOCK_ROWS + threadIdx.y;
    const int row = corner.row + x, col = corner.col + y;
    if (row < rows && col < cols) out[offset_of(col, row, rows)] = tile[x][y];
  }
}
