// A block's work on a column-major A: a strip of rows, LANES packets of WIDTH rows high. Its GROUPS
// of threads take the columns in turn, and each thread keeps DEPTH loads in flight.
#pragma once

#include "../include/half_types.cuh"
#include "../include/packet.cuh"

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

// The columns begin, begin + stride, begin + 2 * stride and so on, up to `end`.
struct ColumnRange {
  long long begin, end;
  int stride;
};

// A thread's sums for the strip that starts at row `top`, which may lie above A. In each of the
// columns, that row's address is a multiple of the packet's size. With READ_AGAIN, a later step
// wants to find A in L2.
template <typename Sum, int WIDTH, int LANES, int GROUPS, int DEPTH, bool READ_AGAIN, typename T>
__device__ __forceinline__ Packet<Sum, WIDTH> sum_columns(const T* __restrict__ a,
                                                          const T* __restrict__ x, long long m,
                                                          long long n, long long top,
                                                          ColumnRange cols) {
  // A packet that hangs over either end of a column picks up elements of the next or previous
  // one. Those sums belong to no row, and are never stored.
  const long long row = top + threadIdx.x % LANES * WIDTH;
  Packet<Sum, WIDTH> sums = {};
  if (row + WIDTH <= 0 || row >= m) return sums;
  const int step = cols.stride * GROUPS;
  const long long first = cols.begin + cols.stride * (threadIdx.x / LANES);
  // In the last columns such a packet could hang over the end of A itself.
  const long long end = row + WIDTH <= m ? cols.end : min(cols.end, n - (WIDTH - 1));
  const T* elements = a + first * m + row;
  for (long long col = first; col < end; col += DEPTH * step) {
    const int left = int(min(end - col, static_cast<long long>(DEPTH * step)));
    RawPacket<T, WIDTH> packets[DEPTH] = {};
    T factors[DEPTH] = {};
#pragma unroll
    for (int d = 0; d < DEPTH; ++d, elements += step * m) {
      if (d * step >= left) continue;
      // Narrow loads are not evict-first: the next block needs the rest of their sectors.
      packets[d] =
          WIDTH > 1 && !READ_AGAIN ? load_raw_once<WIDTH>(elements) : load_raw<WIDTH>(elements);
      factors[d] = x[col + d * step];
    }
#pragma unroll
    for (int d = 0; d < DEPTH; ++d)
#pragma unroll
      for (int i = 0; i < WIDTH; ++i) sums.at[i] += Sum(packets[d][i]) * Sum(factors[d]);
  }
#pragma unroll 1
  for (long long col = max(end, first); col < cols.end; ++col) {
    if (unsigned(col - first) % step) continue;
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
      if (row + i < m) sums.at[i] += Sum(a[col * m + row + i]) * Sum(x[col]);
  }
  return sums;
}
