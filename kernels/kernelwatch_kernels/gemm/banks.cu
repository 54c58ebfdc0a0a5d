// Bottleneck removed (with PADDING = 1): shared-memory bank conflicts.
//
// This tiled multiply keeps B's tile transposed, so that each dot product runs along two rows.
// Neighbouring threads then touch addresses one tile row apart. With rows of 32 elements those all
// lie in the same bank, and are served one after another. One spare element per row moves each to
// a bank of its own.
#include "../include/scale.cuh"
#include "../include/tile.cuh"

template <typename T, int PADDING>
__global__ void __launch_bounds__(1024) gemm_banks(const T* __restrict__ a, const T* __restrict__ b,
                                                   T* c, int m, int n, int k, T alpha, T beta) {
  constexpr int TILE = 32;
  __shared__ T a_tile[TILE][TILE];
  __shared__ T b_transposed[TILE][TILE + PADDING];
  const Corner corner = tile_corner<TILE, TILE>(n);
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = corner.row + y, col = corner.col + x;

  T sum = 0;
  for (int step = 0; step < count_tiles(k, TILE); ++step) {
    const int first = step * TILE;
    a_tile[y][x] = row < m && first + x < k ? a[offset_of(row, first + x, k)] : T(0);
    b_transposed[x][y] = first + y < k && col < n ? b[offset_of(first + y, col, n)] : T(0);
    __syncthreads();  // Both tiles are complete before anyone reads them.
#pragma unroll
    for (int i = 0; i < TILE; ++i) sum += a_tile[y][i] * b_transposed[x][i];
    __syncthreads();  // Everyone has finished with the tiles before the next ones replace them.
  }
  if (row >= m || col >= n) return;
  T* target = c + offset_of(row, col, n);
  *target = scale_and_add(alpha, sum, beta, target);
}
