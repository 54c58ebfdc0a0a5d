// Bottleneck removed: two shared-memory loads for every multiply-add.
//
// Each thread keeps OWNED x OWNED elements of C in registers. With OWNED = 8, sixteen loads feed 64
// multiply-adds. A thread's rows and columns lie 16 apart, so that neighbouring threads read
// neighbouring elements of the tiles and write neighbouring elements of C.
#include "../include/scale.cuh"
#include "../include/tile.cuh"

template <typename T, int OWNED>
__global__ void __launch_bounds__(256)
    gemm_register_tiles(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n, int k,
                        T alpha, T beta) {
  constexpr int TILE = 16 * OWNED, DEPTH = 16;
  __shared__ T a_tile[TILE][DEPTH];
  __shared__ T b_tile[DEPTH][TILE];
  const Corner corner = tile_corner<TILE, TILE>(n);
  const int x = threadIdx.x % 16, y = threadIdx.x / 16;

  T sums[OWNED][OWNED] = {};
  for (int step = 0; step < count_tiles(k, DEPTH); ++step) {
    const int first = step * DEPTH;
#pragma unroll
    for (int i = 0; i < OWNED; ++i) {
      const int row = corner.row + 16 * i + y;
      a_tile[16 * i + y][x] = row < m && first + x < k ? a[offset_of(row, first + x, k)] : T(0);
      const int depth = (256 * i + threadIdx.x) / TILE, col = corner.col + threadIdx.x % TILE;
      b_tile[depth][threadIdx.x % TILE] =
          first + depth < k && col < n ? b[offset_of(first + depth, col, n)] : T(0);
    }
    __syncthreads();  // Both tiles are complete before anyone reads them.
#pragma unroll
    for (int depth = 0; depth < DEPTH; ++depth)
#pragma unroll
      for (int i = 0; i < OWNED; ++i)
#pragma unroll
        for (int j = 0; j < OWNED; ++j)
          sums[i][j] += a_tile[16 * i + y][depth] * b_tile[depth][16 * j + x];
    __syncthreads();  // Everyone has finished with the tiles before the next ones replace them.
  }

#pragma unroll
  for (int i = 0; i < OWNED; ++i)
#pragma unroll
    for (int j = 0; j < OWNED; ++j) {
      const int row = corner.row + 16 * i + y, col = corner.col + 16 * j + x;
      if (row >= m || col >= n) continue;
      T* target = c + offset_of(row, col, n);
      *target = scale_and_add(alpha, sums[i][j], beta, target);
    }
}
