// The starting point: one thread per row, and nothing else.
//
// With A column-major, neighbouring threads read neighbouring addresses, so the loads coalesce.
// With A row-major they are a whole row apart. Either way only m threads run, which on a large
// GPU is too few loads in flight to fill the memory bus.
#include "../include/scale.cuh"

template <typename T, bool COLUMN_MAJOR>
__global__ void gemv_naive(const T* __restrict__ a, const T* __restrict__ x, const T* y, T* out,
                           long long m, long long n, T alpha, T beta) {
  const long long row = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= m) return;
  T sum = 0;
#pragma unroll 16
  for (long long col = 0; col < n; ++col)
    sum += a[COLUMN_MAJOR ? col * m + row : row * n + col] * x[col];
  out[row] = scale_and_add(alpha, sum, beta, y + row);
}
