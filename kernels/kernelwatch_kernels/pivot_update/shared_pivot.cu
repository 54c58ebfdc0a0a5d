// Bottleneck removed: a library call per row, each fetching the pivot again.
//
// One launch does every row, a warp to each, and a block keeps the pivot in shared memory. A row is
// still read twice, once for the dot product and once for the update, and by the second time a
// large matrix has pushed it out of the cache.
#include "../include/reduce.cuh"

// The first `cached` elements of the pivot go to shared memory: all of it, unless it is too long.
template <typename T, int WARPS>
__global__ void pivot_update_shared_pivot(T* __restrict__ a, const T* __restrict__ p,
                                          long long rows, long long cols, int cached) {
  extern __shared__ double shared_memory[];
  T* pivot = reinterpret_cast<T*>(shared_memory);
  for (int col = threadIdx.x; col < cached; col += WARPS * 32) pivot[col] = p[col];
  __syncthreads();  // The pivot is complete before any warp reads it.

  const long long row = static_cast<long long>(blockIdx.x) * WARPS + threadIdx.x / 32;
  if (row >= rows) return;
  T* elements = a + row * cols;
  const int lane = threadIdx.x % 32;

  T dot = 0;
  for (int col = lane; col < cached; col += 32) dot += elements[col] * pivot[col];
  for (long long col = cached + lane; col < cols; col += 32) dot += elements[col] * p[col];
  dot = team_sum<32>(dot);
  for (int col = lane; col < cached; col += 32) elements[col] -= dot * pivot[col];
  for (long long col = cached + lane; col < cols; col += 32) elements[col] -= dot * p[col];
}
