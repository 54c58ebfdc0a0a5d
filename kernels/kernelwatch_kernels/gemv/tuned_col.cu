// Bottleneck removed: too few bytes in flight to fill the memory bus (column-major A).
//
// A block owns a strip of rows. Its columns are shared among the block's groups of threads and
// among gridDim.y splits, so the number of threads no longer depends on m. With gridDim.y > 1,
// `out` is partial[gridDim.y][m], for add_splits.
//
// Loads stay aligned when m is odd. Columns that are PERIOD apart start equally far past a packet's
// boundary. So PERIOD splits take the columns of one chunk in turn, and each shifts its strips up
// by that much. PERIOD divides `chunk`.
#include "../include/add_splits.cuh"
#include "../include/scale.cuh"
#include "strip.cuh"

// The 1 in the launch bounds lets the compiler spend registers on issuing all the loads first.
template <typename T, typename Sum, typename Out, int WIDTH, int PERIOD, int LANES, int GROUPS,
          int DEPTH, bool READ_AGAIN = false>
__global__ void __launch_bounds__(LANES* GROUPS, 1)
    gemv_tuned_col(const T* __restrict__ a, const T* __restrict__ x, const T* y, Out* out,
                   long long m, long long n, long long chunk, Sum alpha, Sum beta) {
  let_next_step_start();
  const unsigned split = blockIdx.y, turn = split % PERIOD;
  const long long top = static_cast<long long>(blockIdx.x) * LANES * WIDTH - turn * m % WIDTH;
  const long long begin = split / PERIOD * chunk;
  const auto sums = sum_columns<Sum, WIDTH, LANES, GROUPS, DEPTH, READ_AGAIN>(
      a, x, m, n, top, {begin + turn, min(begin + chunk, n), PERIOD});
  add_groups<LANES, GROUPS>(sums, [&](int i, Sum sum) {
    if (top + i >= 0 && top + i < m)
      out[split * m + top + i] = Out(scale_and_add(alpha, sum, beta, y + top + i));
  });
}
