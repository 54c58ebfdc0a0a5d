// Bottleneck removed: a second pass over a column-major A.
//
// A block owns a strip of rows, LANES packets of WIDTH rows high, and shares its columns among
// groups of LANES threads. Each thread keeps its last HELD packets in registers between the dot
// products and the update. The rest are read again, last first, while L2 still has most of them.
// From sm_90 on, a cluster of BLOCKS blocks shares the strip, and so holds that many times more.
// WIDTH divides rows.
#include "../include/cluster_dims.cuh"
#include "../include/inbox.cuh"
#include "../include/packet.cuh"

// The sum over the threads that have the same lane in their group, returned to all of them.
template <int LANES, int THREADS, typename T, int WIDTH>
__device__ __forceinline__ Packet<T, WIDTH> sum_over_groups(Packet<T, WIDTH> sums) {
  __shared__ Packet<T, WIDTH> warp_sums[THREADS / 32][LANES];
#pragma unroll
  for (int distance = LANES; distance < 32; distance *= 2)
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
      sums.at[i] += __shfl_xor_sync(0xffffffffu, sums.at[i], distance);
  if (threadIdx.x % 32 < LANES) warp_sums[threadIdx.x / 32][threadIdx.x % 32] = sums;
  __syncthreads();  // Every warp's sums are written before the other warps read them.
  sums = Packet<T, WIDTH>{};
#pragma unroll 4
  for (int warp = 0; warp < THREADS / 32; ++warp) {
    const Packet<T, WIDTH> terms = warp_sums[warp][threadIdx.x % LANES];
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) sums.at[i] += terms.at[i];
  }
  return sums;
}

// The same over the blocks of a cluster. Each block sends its sums to every block.
template <int LANES, int BLOCKS, typename T, int WIDTH>
struct SumOverBlocks {
#if __CUDA_ARCH__ >= 900
  Packet<T, WIDTH> received[BLOCKS][LANES];
  Inbox inbox;

  __device__ __forceinline__ void prepare() {
    if (threadIdx.x == 0) inbox.expect(sizeof received);
    arrive_in_cluster();
  }

  __device__ __forceinline__ Packet<T, WIDTH> operator()(Packet<T, WIDTH> sums) {
    const unsigned lane = threadIdx.x % LANES, group = threadIdx.x / LANES;
    wait_for_cluster();  // Every block has prepared its inbox.
    if (group < BLOCKS) inbox.send(group, &received[blockIdx.x % BLOCKS][lane], sums);
    inbox.wait();
    sums = Packet<T, WIDTH>{};
#pragma unroll
    for (int block = 0; block < BLOCKS; ++block)
#pragma unroll
      for (int i = 0; i < WIDTH; ++i) sums.at[i] += received[block][lane].at[i];
    return sums;
  }
#endif
};

// DEPTH columns of a thread's rows, GROUPS apart. Those from `cols` on are zeros.
template <typename T, int WIDTH, int GROUPS, int DEPTH>
struct Columns {
  Packet<T, WIDTH> packets[DEPTH] = {};
  long long first, cols;

  __device__ __forceinline__ Columns(const T* a, long long rows, long long first, long long cols)
      : first(first), cols(cols) {
#pragma unroll
    for (int d = 0; d < DEPTH; ++d)
      if (d * GROUPS < cols - first)
        packets[d] = load_packet<WIDTH>(a + (first + d * GROUPS) * rows);
  }

  __device__ __forceinline__ void add_products(Packet<T, WIDTH>& dots, const T* p) const {
#pragma unroll
    for (int d = 0; d < DEPTH; ++d) {
      const T pivot = d * GROUPS < cols - first ? p[first + d * GROUPS] : T(0);
#pragma unroll
      for (int i = 0; i < WIDTH; ++i) dots.at[i] += packets[d].at[i] * pivot;
    }
  }

  __device__ __forceinline__ void store_updated(T* a, long long rows, const Packet<T, WIDTH>& dots,
                                                const T* p) {
#pragma unroll
    for (int d = 0; d < DEPTH; ++d) {
      if (d * GROUPS >= cols - first) continue;
#pragma unroll
      for (int i = 0; i < WIDTH; ++i) packets[d].at[i] -= dots.at[i] * p[first + d * GROUPS];
      store_packet(a + (first + d * GROUPS) * rows, packets[d]);
    }
  }
};

// LANES is a power of two up to 32. RESIDENT is the number of blocks per SM that the compiler must
// leave registers for. Unless it HOLDS_ALL, the other columns go HELD at a time.
template <typename T, int WIDTH, int LANES, int THREADS, int RESIDENT, int HELD, bool HOLDS_ALL>
__global__ void CLUSTER_DIMS __launch_bounds__(THREADS, RESIDENT)
    pivot_update_tuned_col(T* a, const T* __restrict__ p, long long rows, long long cols) {
  constexpr int BLOCKS = CLUSTER_BLOCKS, GROUPS = BLOCKS * THREADS / LANES, PASS = GROUPS * HELD;
  using Pass = Columns<T, WIDTH, GROUPS, HELD>;
  __shared__ SumOverBlocks<LANES, BLOCKS, T, WIDTH> sum_over_blocks;
  if constexpr (BLOCKS > 1) sum_over_blocks.prepare();
  const long long strip = blockIdx.x / BLOCKS, row = (strip * LANES + threadIdx.x % LANES) * WIDTH;
  // A thread past the last row gets no columns, because it must still take part in the sum.
  const long long length = row < rows ? cols : 0;
  const int group = (blockIdx.x % BLOCKS * THREADS + threadIdx.x) / LANES;
  a += row;

  // The held columns are the last, so that their registers are free during the first loop.
  const long long unheld = HOLDS_ALL ? 0 : max(length - PASS, 0LL);
  const long long passes = (unheld + PASS - 1) / PASS;
  Packet<T, WIDTH> dots = {};
#pragma unroll 1
  for (long long pass = 0; pass < passes; ++pass)
    Pass(a, rows, pass * PASS + group, unheld).add_products(dots, p);
  Pass held(a, rows, unheld + group, length);
  held.add_products(dots, p);
  dots = sum_over_groups<LANES, THREADS>(dots);
  if constexpr (BLOCKS > 1) dots = sum_over_blocks(dots);

  held.store_updated(a, rows, dots, p);
#pragma unroll 1
  for (long long pass = passes - 1; pass >= 0; --pass)
    Pass(a, rows, pass * PASS + group, unheld).store_updated(a, rows, dots, p);
}
