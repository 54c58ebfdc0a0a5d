// The mistake that the next kernel mends: neighbouring threads own neighbouring *rows* of C.
//
// The 32 loads of A that a warp issues together lie a whole row apart, and so do its stores to C.
// Each touches its own 32-byte sector to use one element of it.
#include "../include/scale.cuh"
#include "../include/tile.cuh"

template <typename T, int ROWS, int COLS>
__global__ void gemm_uncoalesced(const T* __restrict__ a, const T* __restrict__ b, T* c, int m,
                                 int n, int k, T alpha, T beta) {
  const Corner corner = tile_corner<ROWS, COLS>(n);
  const int row = corner.row + threadIdx.x, col = corner.col + threadIdx.y;
  if (row >= m || col >= n) return;
  T sum = 0;
  for (int i = 0; i < k; ++i) sum += a[offset_of(row, i, k)] * b[offset_of(i, col, n)];
  T* target = c + offset_of(row, col, n);
  *target = scale_and_add(alpha, sum, beta, target);
}
