// A tuned gemv may split each row's dot product over several blocks. Their partial sums meet in a
// second launch rather than in atomics, whose order, and so whose rounding, would vary.
#pragma once

#include "../include/scale.cuh"

// `results` is the output vector when there is one split, and partial[splits][m] otherwise.
template <typename T>
__device__ __forceinline__ void store_sum(T sum, long long row, int split, int splits, const T* y,
                                          T* results, long long m, T alpha, T beta) {
  results[split * m + row] = splits == 1 ? scale_and_add(alpha, sum, beta, y + row) : sum;
}

// Launched with blocks of 32 rows by GROUPS threads; a group adds every GROUPS-th split.
template <typename T, int GROUPS>
__global__ void gemv_add_splits(const T* __restrict__ partial, const T* y, T* out, long long m,
                                int splits, T alpha, T beta) {
  __shared__ T group_sums[GROUPS][32];
  const long long row = 32LL * blockIdx.x + threadIdx.x;
  T sum = 0;
  if (row < m) {
#pragma unroll 4
    for (int split = threadIdx.y; split < splits; split += GROUPS) sum += partial[split * m + row];
  }
  group_sums[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();  // Every group's sum is written before the first group adds them.
  if (threadIdx.y > 0 || row >= m) return;
#pragma unroll
  for (int group = 1; group < GROUPS; ++group) sum += group_sums[group][threadIdx.x];
  out[row] = scale_and_add(alpha, sum, beta, y + row);
}
