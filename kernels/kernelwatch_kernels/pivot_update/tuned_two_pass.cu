// Bottleneck removed: short or unaligned runs of a column-major A, which DRAM serves slowly.
//
// A strip of rows is one cache line of each column. When it cannot be held, or straddles lines, two
// passes at the full rate are quicker than one over strips. The first is a gemv. The second goes
// through A in the order of its memory, but from the end, which is the part that L2 still has.
#include "../gemv/tuned_col.cu"

// A -= dots * p^T, in aligned packets. Unless WIDTH divides rows (EVEN), a packet may run on into
// the next column. There are from WIDTH to 2^31 rows.
template <typename T, int WIDTH, bool EVEN, int THREADS, int DEPTH>
__global__ void __launch_bounds__(THREADS)
    pivot_update_subtract(T* a, const T* dots, const T* __restrict__ p, unsigned rows,
                          long long count) {
  constexpr int STEP = THREADS * WIDTH;
  const long long first = (gridDim.x - 1LL - blockIdx.x) * DEPTH * STEP;
  const int left = int(min(count - first, static_cast<long long>(DEPTH * STEP)));
  const unsigned top = first % rows;
  a += first, p += first / rows;

  // The steps before only read A, so it can be loaded while they end.
  Packet<T, WIDTH> packets[DEPTH] = {};
#pragma unroll
  for (int d = 0, at = threadIdx.x * WIDTH; d < DEPTH; ++d, at += STEP)
    if (at + WIDTH <= left) packets[d] = load_packet<WIDTH>(a + at);
  wait_for_previous_step();

#pragma unroll
  for (int d = 0, at = threadIdx.x * WIDTH; d < DEPTH; ++d, at += STEP) {
    if (at + WIDTH > left) continue;
    const unsigned row = (top + at) % rows, col = (top + at) / rows;
    Packet<T, WIDTH> factors = {};
    if (EVEN) factors = load_packet<WIDTH>(dots + row);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) {
      const bool wraps = !EVEN && row + i >= rows;
      if (!EVEN) factors.at[i] = dots[wraps ? row + i - rows : row + i];
      packets[d].at[i] -= factors.at[i] * p[col + wraps];
    }
  }
#pragma unroll
  for (int d = 0, at = threadIdx.x * WIDTH; d < DEPTH; ++d, at += STEP)
    if (at + WIDTH <= left) store_packet(a + at, packets[d]);

  // The elements after A's last whole packet.
  const int at = left / WIDTH * WIDTH + threadIdx.x;
  if (!EVEN && at < left) a[at] -= dots[(top + at) % rows] * p[(top + at) / rows];
}
