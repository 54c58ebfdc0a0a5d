// Partial sums of a split k, kept in global memory as the tensor cores' 16 x 8 fragments. A warp
// then stores and loads 512 bytes in one piece, whatever the layout and the alignment of C.
#pragma once

#include "../include/dependent_launch.cuh"
#include "output.cuh"

// A view of partial[splits][cdiv(m, 16)][cdiv(n, 8)][32 lanes][4].
template <typename Sum>
struct Fragments {
  Sum* partial;
  int down, across;

  __device__ Fragments(Sum* partial, int m, int n)
      : partial(partial), down(count_tiles(m, 16)), across(count_tiles(n, 8)) {}

  __device__ __forceinline__ long long count() const { return offset_of(down, 0, across); }

  __device__ __forceinline__ Sum* in_lane(int split, long long fragment) const {
    return partial + ((split * count() + fragment) * 32 + threadIdx.x % 32) * 4;
  }

  // A warp's strip of COUNT fragments.
  template <int COUNT>
  __device__ __forceinline__ void store(int split, const Sum* sums, Corner strip) const {
    Sum* first = in_lane(split, offset_of(strip.row / 16, strip.col / 8, across));
    const int inside = strip.row / 16 < down ? across - strip.col / 8 : 0;
#pragma unroll
    for (int i = 0; i < COUNT; ++i, sums += 4)
      if (i < inside) store_packet<Sum, 4>(first + 128 * i, {{sums[0], sums[1], sums[2], sums[3]}});
  }
};

// The second launch, with blocks of 32 by GROUPS by FRAGMENTS threads. A warp adds every GROUPS-th
// split of one fragment, DEPTH at a time. The last three arguments are Output's.
template <typename T, typename Sum, int GROUPS, int FRAGMENTS, int DEPTH, bool TRANSPOSED,
          int WIDTH, bool READS_C>
__global__ void __launch_bounds__(32 * GROUPS * FRAGMENTS)
    gemm_add_fragments(Sum* partial, T* c, int m, int n, int splits, Sum alpha, Sum beta) {
  __shared__ Packet<Sum, 4> group_sums[FRAGMENTS][GROUPS][32];
  const Fragments<Sum> fragments(partial, m, n);
  const unsigned fragment = blockIdx.x * FRAGMENTS + threadIdx.z;
  const Corner corner = {int(fragment / fragments.across * 16),
                         int(fragment % fragments.across * 8)};
  Packet<Sum, 4> sums = {};
  const auto add = [&](const Packet<Sum, 4> terms) {
#pragma unroll
    for (int i = 0; i < 4; ++i) sums.at[i] += terms.at[i];
  };
  wait_for_previous_step();
#pragma unroll 1
  for (int split = threadIdx.y; split < splits && corner.row < m; split += DEPTH * GROUPS) {
    Packet<Sum, 4> terms[DEPTH] = {};
#pragma unroll
    for (int i = 0; i < DEPTH; ++i)
      if (split + i * GROUPS < splits)
        terms[i] = load_packet<4>(fragments.in_lane(split + i * GROUPS, fragment));
#pragma unroll
    for (int i = 0; i < DEPTH; ++i) add(terms[i]);
  }
  if (GROUPS > 1) {
    group_sums[threadIdx.z][threadIdx.y][threadIdx.x] = sums;
    __syncthreads();  // Every group's sums are written before the first group adds them.
  }
  if (threadIdx.y > 0) return;
#pragma unroll
  for (int group = 1; group < GROUPS; ++group) add(group_sums[threadIdx.z][group][threadIdx.x]);
  const Output<T, Sum, TRANSPOSED, READS_C> output = {c, m, n, alpha, beta};
  output.template scale<4>(sums.at, corner);
  output.template store<4, WIDTH>(sums.at, corner);
}
