// Bottleneck removed: too few bytes in flight to fill the memory bus (column-major A).
//
// Columns are dealt out to the GROUPS of a block and to the gridDim.y splits, so the thread count
// no longer depends on m. Each thread keeps DEPTH loads of WIDTH rows in flight.
//
// Wide loads survive an odd m. Split s takes the columns s, s + splits, s + 2 * splits and so on.
// When splits * m is a multiple of ALIGN elements, all of those start equally far past an ALIGN
// boundary, and the split shifts its rows up by that much. ALIGN is a multiple of WIDTH.
#include "../include/packet.cuh"
#include "splits.cuh"

template <typename T, int WIDTH, int ALIGN, int LANES, int THREADS, int DEPTH>
__global__ void __launch_bounds__(THREADS)
    gemv_tuned_col(const T* __restrict__ a, const T* __restrict__ x, const T* y, T* results,
                   long long m, long long n, T alpha, T beta) {
  constexpr int ROWS = LANES * WIDTH;
  constexpr int GROUPS = THREADS / LANES;
  const int split = blockIdx.y, splits = gridDim.y;
  const int lane = threadIdx.x % LANES, group = threadIdx.x / LANES;
  const long long top = static_cast<long long>(blockIdx.x) * ROWS - split * m % ALIGN;
  const long long row = top + lane * WIDTH;

  // A packet that hangs over either end of a column picks up elements of the next or previous
  // one. Those sums belong to no row, and are never stored.
  Packet<T, WIDTH> sums = {};
  if (row + WIDTH > 0 && row < m) {
    const int col_step = splits * GROUPS;
    const long long step = col_step * m, size = m * n;
    long long col = split + splits * group;
    long long offset = col * m + row;
    for (; col + (DEPTH - 1) * col_step < n && offset + (DEPTH - 1) * step + WIDTH <= size;
         col += DEPTH * col_step, offset += DEPTH * step) {
      Packet<T, WIDTH> packets[DEPTH];
      T factors[DEPTH];
#pragma unroll
      for (int d = 0; d < DEPTH; ++d) {
        packets[d] = load_packet_once<WIDTH>(a + offset + d * step);
        factors[d] = x[col + d * col_step];
      }
#pragma unroll
      for (int d = 0; d < DEPTH; ++d)
#pragma unroll
        for (int i = 0; i < WIDTH; ++i) sums.at[i] += packets[d].at[i] * factors[d];
    }
    // The last few columns go element by element, because a packet could hang over the end of A.
#pragma unroll 4
    for (; col < n; col += col_step, offset += step)
#pragma unroll
      for (int i = 0; i < WIDTH; ++i) sums.at[i] += a[min(offset + i, size - 1)] * x[col];
  }

  // Groups that share a warp add up by shuffles, and what is left goes through shared memory.
  constexpr int SPAN = LANES < 32 ? 32 : LANES;
  __shared__ Packet<T, WIDTH> span_sums[THREADS / SPAN][LANES];
#pragma unroll
  for (int distance = LANES; distance < 32; distance *= 2)
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
      sums.at[i] += __shfl_xor_sync(0xffffffffu, sums.at[i], distance);
  if (threadIdx.x % SPAN < LANES) span_sums[threadIdx.x / SPAN][lane] = sums;
  __syncthreads();  // Every span's sums are written before they are added.

  for (int i = threadIdx.x; i < ROWS; i += THREADS) {
    if (top + i < 0 || top + i >= m) continue;
    T sum = 0;
#pragma unroll
    for (int span = 0; span < THREADS / SPAN; ++span)
      sum += span_sums[span][i / WIDTH].at[i % WIDTH];
    store_sum(sum, top + i, split, splits, y, results, m, alpha, beta);
  }
}
