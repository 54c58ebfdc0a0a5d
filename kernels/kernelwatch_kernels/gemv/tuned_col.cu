// Bottleneck removed: too few bytes in flight to fill the memory bus (column-major A).
//
// A block owns a strip of rows, LANES packets of WIDTH rows high. Its columns are dealt out to the
// block's GROUPS and to the gridDim.y splits, so the number of threads no longer depends on m. Each
// thread keeps DEPTH loads in flight.
//
// Wide loads survive an odd m. Split s takes the columns s, s + splits, s + 2 * splits and so on.
// When splits * m is a multiple of ALIGN elements, all of those start equally far past an ALIGN
// boundary, and the split shifts its strips up by that much. ALIGN is a multiple of WIDTH.
#include "../include/packet.cuh"
#include "splits.cuh"

// Adds up the groups, and calls store(i, sum) for each row i of the strip.
template <int LANES, int GROUPS, typename T, int WIDTH, typename Store>
__device__ __forceinline__ void add_groups(Packet<T, WIDTH> sums, Store store) {
  // Groups that share a warp add up by shuffles, and what is left goes through shared memory.
  constexpr int SPAN = 32 % LANES == 0 ? 32 : LANES, SPANS = LANES * GROUPS / SPAN;
  __shared__ Packet<T, WIDTH> span_sums[SPANS][LANES];
#pragma unroll
  for (int distance = LANES; distance < SPAN; distance *= 2)
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
      sums.at[i] += __shfl_xor_sync(0xffffffffu, sums.at[i], distance);
  if (threadIdx.x % SPAN < LANES) span_sums[threadIdx.x / SPAN][threadIdx.x % SPAN] = sums;
  __syncthreads();  // Every span's sums are written before they are added.

#pragma unroll 1
  for (unsigned i = threadIdx.x; i < LANES * WIDTH; i += LANES * GROUPS) {
    T sum = 0;
#pragma unroll
    for (int span = 0; span < SPANS; ++span) sum += span_sums[span][i / WIDTH].at[i % WIDTH];
    store(i, sum);
  }
}

// The 1 in the launch bounds lets the compiler spend registers on issuing all the loads first.
template <typename T, int WIDTH, int ALIGN, int LANES, int GROUPS, int DEPTH>
__global__ void __launch_bounds__(LANES * GROUPS, 1)
    gemv_tuned_col(const T* __restrict__ a, const T* __restrict__ x, const T* y, T* results,
                   long long m, long long n, T alpha, T beta) {
  const int split = blockIdx.y, splits = gridDim.y;
  const long long top = static_cast<long long>(blockIdx.x) * LANES * WIDTH - split * m % ALIGN;
  const long long row = top + threadIdx.x % LANES * WIDTH;

  // A packet that hangs over either end of a column picks up elements of the next or previous
  // one. Those sums belong to no row, and are never stored.
  Packet<T, WIDTH> sums = {};
  if (row + WIDTH > 0 && row < m) {
    const int step = splits * GROUPS, first = split + splits * (threadIdx.x / LANES);
    // In the last columns such a packet could hang over the end of A itself.
    const long long end = row + WIDTH <= m ? n : n - (WIDTH - 1);
    const T* elements = a + first * m + row;
    for (long long col = first; col < end; col += DEPTH * step) {
      const int left = int(min(end - col, static_cast<long long>(DEPTH * step)));
      Packet<T, WIDTH> packets[DEPTH] = {};
      T factors[DEPTH] = {};
#pragma unroll
      for (int d = 0; d < DEPTH; ++d, elements += step * m) {
        if (d * step >= left) continue;
        // Narrow loads are not aligned, so a neighbour still wants the rest of their sectors.
        packets[d] = WIDTH > 1 ? load_packet_once<WIDTH>(elements) : load_packet<WIDTH>(elements);
        factors[d] = x[col + d * step];
      }
#pragma unroll
      for (int d = 0; d < DEPTH; ++d)
#pragma unroll
        for (int i = 0; i < WIDTH; ++i) sums.at[i] += packets[d].at[i] * factors[d];
    }
#pragma unroll 1
    for (long long col = max(end, 0LL); col < n; ++col) {
      if (col % step != first) continue;
#pragma unroll
      for (int i = 0; i < WIDTH; ++i)
        if (row + i < m) sums.at[i] += a[col * m + row + i] * x[col];
    }
  }

  add_groups<LANES, GROUPS>(sums, [&](int i, T sum) {
    if (top + i >= 0 && top + i < m)
      store_sum(sum, top + i, split, splits, y, results, m, alpha, beta);
  });
}
