// Bottleneck removed: uncoalesced access.
//
// One thread per element of C, with neighbouring threads on neighbouring columns. A warp reads one
// element of A, broadcast, and one contiguous run of B. Every multiply-add still costs two loads.
#include "../include/scale.cuh"
#include "../include/tile.cuh"

template <typename T, int ROWS, int COLS>
__global__ void gemm_naive(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n,
                           int k, T alpha, T beta) {
  const Corner corner = tile_corner<ROWS, COLS>(n);
  const int row = corner.row + threadIdx.y, col = corner.col + threadIdx.x;
  if (row >= m || col >= n) return;
  T sum = 0;
  for (int i = 0; i < k; ++i) sum += a[offset_of(row, i, k)] * b[offset_of(i, col, n)];
  T* target = c + offset_of(row, col, n);
  *target = scale_and_add(alpha, sum, beta, target);
}
