// Sums across threads, always in the same order, so that results repeat bit for bit.
#pragma once

// The sum over each team of TEAM consecutive threads, returned to all of them. TEAM is a power of
// two. Every thread of the (one-dimensional) block must call this, and only once per launch.
template <int TEAM, typename T>
__device__ __forceinline__ T team_sum(T value) {
#pragma unroll
  for (int distance = (TEAM < 32 ? TEAM : 32) / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffffu, value, distance);
  if (TEAM <= 32) return value;

  constexpr int WARPS = (TEAM + 31) / 32;
  __shared__ T warp_sums[32];
  if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = value;
  __syncthreads();  // Every warp's sum is written before the other warps read it.
  value = warp_sums[threadIdx.x / TEAM * WARPS + threadIdx.x % WARPS];
#pragma unroll
  for (int distance = WARPS / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffffu, value, distance);
  return value;
}
