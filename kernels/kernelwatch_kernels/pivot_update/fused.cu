// Bottleneck removed: reading every row twice.
//
// A block holds its row in registers, HELD elements to a thread, between the dot product and the
// update. Three passes over the matrix (read, read, write) become two. Only what a very long row
// has beyond THREADS * HELD elements is read again.
#include "../include/reduce.cuh"

template <typename T, int THREADS, int HELD>
__global__ void __launch_bounds__(THREADS)
    pivot_update_fused(T* __restrict__ a, const T* __restrict__ p, long long cols) {
  T* elements = a + blockIdx.x * cols;
  T held[HELD];
#pragma unroll
  for (int i = 0; i < HELD; ++i) {
    const int col = i * THREADS + threadIdx.x;
    held[i] = col < cols ? elements[col] : T(0);
  }

  T dot = 0;
#pragma unroll
  for (int i = 0; i < HELD; ++i) {
    const int col = i * THREADS + threadIdx.x;
    if (col < cols) dot += held[i] * p[col];
  }
  const long long first_unheld = HELD * THREADS + threadIdx.x;
  for (long long col = first_unheld; col < cols; col += THREADS) dot += elements[col] * p[col];
  dot = team_sum<THREADS>(dot);

#pragma unroll
  for (int i = 0; i < HELD; ++i) {
    const int col = i * THREADS + threadIdx.x;
    if (col < cols) elements[col] = held[i] - dot * p[col];
  }
  for (long long col = first_unheld; col < cols; col += THREADS) elements[col] -= dot * p[col];
}
