// Sums across threads, always in the same order, so that results repeat bit for bit.
#pragma once

// Replaces each value with its sum over the team of TEAM consecutive threads. TEAM is a power of
// two. Every thread of the (one-dimensional) block must call this, and only once per launch.
template <int TEAM, typename T, int COUNT>
__device__ __forceinline__ void add_over_team(T (&values)[COUNT]) {
  const auto add_over_lanes = [&](int lanes) {
#pragma unroll
    for (int distance = lanes / 2; distance > 0; distance /= 2)
#pragma unroll
      for (int i = 0; i < COUNT; ++i)
        values[i] += __shfl_xor_sync(0xffffffffu, values[i], distance);
  };
  add_over_lanes(TEAM < 32 ? TEAM : 32);
  if (TEAM <= 32) return;

  constexpr int WARPS = (TEAM + 31) / 32;
  __shared__ T warp_sums[COUNT][32];
#pragma unroll
  for (int i = 0; i < COUNT; ++i)
    if (threadIdx.x % 32 == 0) warp_sums[i][threadIdx.x / 32] = values[i];
  __syncthreads();  // Every warp's sums are written before the other warps read them.
#pragma unroll
  for (int i = 0; i < COUNT; ++i)
    values[i] = warp_sums[i][threadIdx.x / TEAM * WARPS + threadIdx.x % WARPS];
  add_over_lanes(WARPS);
}

// The same for one value.
template <int TEAM, typename T>
__device__ __forceinline__ T team_sum(T value) {
  T values[1] = {value};
  add_over_team<TEAM>(values);
  return values[0];
}
