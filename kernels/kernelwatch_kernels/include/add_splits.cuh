// The second launch of a gemv or gemm whose sums were split over blocks. Atomics would save this
// launch, but their order, and so their rounding, would vary from call to call.
#pragma once

#include "dependent_launch.cuh"
#include "packet.cuh"

// out = alpha * (the sum of partial[splits][count] over its splits) + beta * previous.
//
// Launched with blocks of LANES by GROUPS threads. A lane owns WIDTH elements, and a group adds
// every GROUPS-th split. WIDTH divides count. `previous` may be `out`.
template <typename T, typename Sum, int WIDTH, int LANES, int GROUPS>
__global__ void __launch_bounds__(LANES* GROUPS)
    add_splits(const Sum* partial, const T* previous, T* out, long long count, int splits,
               Sum alpha, Sum beta) {
  __shared__ Packet<Sum, WIDTH> group_sums[GROUPS][LANES];
  const long long first = (static_cast<long long>(blockIdx.x) * LANES + threadIdx.x) * WIDTH;
  Packet<Sum, WIDTH> sums = {};
  const auto add = [&](const Packet<Sum, WIDTH> terms) {
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) sums.at[i] += terms.at[i];
  };
  let_next_step_start();
  wait_for_previous_step();
  // Four loads are issued before the first is used, so that their latencies overlap.
#pragma unroll 1
  for (int split = threadIdx.y; split < splits && first < count; split += 4 * GROUPS) {
    Packet<Sum, WIDTH> terms[4] = {};
#pragma unroll
    for (int i = 0; i < 4; ++i)
      if (split + i * GROUPS < splits)
        terms[i] = load_packet<WIDTH>(partial + (split + i * GROUPS) * count + first);
#pragma unroll
    for (int i = 0; i < 4; ++i) add(terms[i]);
  }
  if (GROUPS > 1) {
    group_sums[threadIdx.y][threadIdx.x] = sums;
    __syncthreads();  // Every group's sums are written before the first group adds them.
  }
  if (threadIdx.y > 0 || first >= count) return;
#pragma unroll
  for (int group = 1; group < GROUPS; ++group) add(group_sums[group][threadIdx.x]);

  Packet<T, WIDTH> packet = {};
  if (beta != 0) packet = load_packet<WIDTH>(previous + first);
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) packet.at[i] = T(alpha * sums.at[i] + beta * Sum(packet.at[i]));
  store_packet(out + first, packet);
}
