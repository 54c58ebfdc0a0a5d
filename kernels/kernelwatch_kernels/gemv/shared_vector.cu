// Bottleneck removed: every thread fetching all of x from global memory.
//
// A block copies x into shared memory a chunk at a time, and its threads read it from there. That
// halves the number of global loads, but saves almost no bytes: nearly all of those belong to A.
#include "../include/scale.cuh"

template <typename T, bool COLUMN_MAJOR, int CHUNK>
__global__ void gemv_shared_vector(const T* __restrict__ a, const T* __restrict__ x, const T* y,
                                   T* out, long long m, long long n, T alpha, T beta) {
  __shared__ T chunk[CHUNK];
  const long long row = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  T sum = 0;
  for (long long first = 0; first < n; first += CHUNK) {
    const int count = n - first < CHUNK ? int(n - first) : CHUNK;
    for (int i = threadIdx.x; i < count; i += blockDim.x) chunk[i] = x[first + i];
    __syncthreads();  // The chunk is complete before anyone reads it.
    if (row < m) {
      const T* elements = a + (COLUMN_MAJOR ? first * m + row : row * n + first);
#pragma unroll 16
      for (int i = 0; i < count; ++i) sum += elements[COLUMN_MAJOR ? i * m : i] * chunk[i];
    }
    __syncthreads();  // Everyone has finished with the chunk before the next one replaces it.
  }
  if (row < m) out[row] = scale_and_add(alpha, sum, beta, y + row);
}
