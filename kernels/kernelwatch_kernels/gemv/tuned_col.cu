// Bottleneck removed: too few bytes in flight to fill the memory bus (column-major A).
//
// A block owns a strip of rows, LANES packets of WIDTH rows high. Its columns are shared among the
// block's GROUPS of threads and among gridDim.y splits, so the number of threads no longer depends
// on m. Each thread keeps DEPTH loads in flight. With gridDim.y > 1, `out` is
// partial[gridDim.y][m], for add_splits.
//
// Loads stay aligned when m is odd. Split s takes the columns s, s + splits, s + 2 * splits and so
// on. When splits * m is a multiple of ALIGN elements, all of those start equally far past an ALIGN
// boundary, and the split shifts its strips up by that much. ALIGN is a multiple of WIDTH.
#include "../include/add_splits.cuh"
#include "../include/half_types.cuh"
#include "../include/scale.cuh"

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

// The 1 in the launch bounds lets the compiler spend registers on issuing all the loads first. With
// READ_AGAIN, a later step wants to find A in L2.
template <typename T, typename Sum, typename Out, int WIDTH, int ALIGN, int LANES, int GROUPS,
          int DEPTH, bool READ_AGAIN = false>
__global__ void __launch_bounds__(LANES* GROUPS, 1)
    gemv_tuned_col(const T* __restrict__ a, const T* __restrict__ x, const T* y, Out* out,
                   long long m, long long n, int splits, Sum alpha, Sum beta) {
  let_next_step_start();
  // Alignment depends on `splits`, so it is not read from a grid that a sanitizer may have cut.
  const int split = blockIdx.y;
  const long long top = static_cast<long long>(blockIdx.x) * LANES * WIDTH - split * m % ALIGN;
  const long long row = top + threadIdx.x % LANES * WIDTH;

  // A packet that hangs over either end of a column picks up elements of the next or previous
  // one. Those sums belong to no row, and are never stored.
  Packet<Sum, WIDTH> sums = {};
  if (row + WIDTH > 0 && row < m) {
    const int step = splits * GROUPS, first = split + splits * (threadIdx.x / LANES);
    // In the last columns such a packet could hang over the end of A itself.
    const long long end = row + WIDTH <= m ? n : n - (WIDTH - 1);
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
    for (long long col = max(end, 0LL); col < n; ++col) {
      if (col % step != first) continue;
#pragma unroll
      for (int i = 0; i < WIDTH; ++i)
        if (row + i < m) sums.at[i] += Sum(a[col * m + row + i]) * Sum(x[col]);
    }
  }

  add_groups<LANES, GROUPS>(sums, [&](int i, Sum sum) {
    if (top + i >= 0 && top + i < m)
      out[split * m + top + i] = Out(scale_and_add(alpha, sum, beta, y + top + i));
  });
}
