// Bottleneck removed: two global loads for every multiply-add.
//
// A block copies a TILE x TILE square of A and of B into shared memory, where each element is used
// TILE times. The gain is modest on a recent GPU: the L1 cache was already catching that reuse,
// and every multiply-add still waits on shared memory.
#include "../include/scale.cuh"
#include "../include/tile.cuh"

template <typename T, int TILE>
__global__ void __launch_bounds__(TILE* TILE)
    gemm_tiled(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n, int k, T alpha,
               T beta) {
  __shared__ T a_tile[TILE][TILE];
  __shared__ T b_tile[TILE][TILE];
  const Corner corner = tile_corner<TILE, TILE>(n);
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = corner.row + y, col = corner.col + x;

  T sum = 0;
  for (int step = 0; step < count_tiles(k, TILE); ++step) {
    const int first = step * TILE;
    a_tile[y][x] = row < m && first + x < k ? a[offset_of(row, first + x, k)] : T(0);
    b_tile[y][x] = first + y < k && col < n ? b[offset_of(first + y, col, n)] : T(0);
    __syncthreads();  // Both tiles are complete before anyone reads them.
#pragma unroll
    for (int i = 0; i < TILE; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();  // Everyone has finished with the tiles before the next ones replace them.
  }
  if (row >= m || col >= n) return;
  T* target = c + offset_of(row, col, n);
  *target = scale_and_add(alpha, sum, beta, target);
}
