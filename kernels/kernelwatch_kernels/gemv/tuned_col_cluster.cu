// Bottleneck removed: the second launch that splitting the columns usually costs (sm_90).
//
// The BLOCKS of a cluster share a strip of rows, and take its columns in turn. Each row belongs to
// one of them, to which the others send their sums.
//
// Unless WIDTH divides m (EVEN), each block shifts the strip up until its loads are aligned, so
// strips overlap by a packet. WIDTH divides BLOCKS * m.
#include "../include/inbox.cuh"
#include "../include/scale.cuh"
#include "strip.cuh"

template <typename T, typename Sum, int WIDTH, bool EVEN, int LANES, int GROUPS, int DEPTH,
          int BLOCKS>
__global__ void __cluster_dims__(BLOCKS, 1, 1) __launch_bounds__(LANES* GROUPS, 1)
    gemv_tuned_col_cluster(const T* __restrict__ a, const T* __restrict__ x, const T* y, T* out,
                           long long m, long long n, Sum alpha, Sum beta) {
  constexpr int ROWS = (EVEN ? LANES : LANES - 1) * WIDTH, SHARE = (ROWS + BLOCKS - 1) / BLOCKS;
  __shared__ Sum received[BLOCKS][SHARE];
  __shared__ Inbox inbox;
  const int split = blockIdx.x % BLOCKS, shift = EVEN ? 0 : split * m % WIDTH;
  const int owned = min(SHARE, ROWS - split * SHARE);
  static_assert((BLOCKS - 1) * SHARE < ROWS && SHARE <= LANES * GROUPS, "a thread for each row");
  if (threadIdx.x == 0) inbox.expect(BLOCKS * owned * sizeof(Sum));
  arrive_in_cluster();

  const long long top = static_cast<long long>(blockIdx.x / BLOCKS) * ROWS;
  const auto sums = sum_columns<Sum, WIDTH, LANES, GROUPS, DEPTH, false>(a, x, m, n, top - shift,
                                                                         {split, n, BLOCKS});
  wait_for_cluster();  // Every block has prepared its inbox.
  add_groups<LANES, GROUPS>(sums, [&](int i, Sum sum) {
    const unsigned row = i - shift;
    if (row < ROWS) inbox.send(row / SHARE, &received[split][row % SHARE], sum);
  });
  if (threadIdx.x >= owned) return;

  inbox.wait();
  Sum sum = 0;
#pragma unroll
  for (int block = 0; block < BLOCKS; ++block) sum += received[block][threadIdx.x];
  const long long row = top + split * SHARE + threadIdx.x;
  if (row < m) out[row] = T(scale_and_add(alpha, sum, beta, y + row));
}
