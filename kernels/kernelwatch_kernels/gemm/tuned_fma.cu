// Bottleneck removed: the waits that are left, at each barrier and after each shared-memory load.
//
// Tiles run STAGES - 1 steps ahead in shared memory, and factors one depth ahead in registers. The
// barrier comes before a step's last depth rather than after it, so there is arithmetic to do while
// the next step's first factors load.
//
// The manifest sizes the tiles to the problem. Small tiles have few threads, so SLICES copies of
// them each take a share of every step's depth, and add up at the end.
#include "thread_tile.cuh"
#include "tile_feed.cuh"

// Leaves the total in slice 0. `spare` holds M * N sums for every thread of the other slices.
template <int SLICES, int THREADS, typename T, int M, int N>
__device__ __forceinline__ void add_slices(T (&sums)[M][N], T* spare) {
  const int slice = threadIdx.x / THREADS;
  T* column = spare + threadIdx.x % THREADS;
  __syncthreads();  // Everyone has finished with the tiles, whose memory `spare` reuses.
  if (slice > 0) {
#pragma unroll
    for (int i = 0; i < M * N; ++i)
      column[((slice - 1) * M * N + i) * THREADS] = sums[i / N][i % N];
  }
  __syncthreads();  // The other slices' sums are written before slice 0 reads them.
  if (slice > 0) return;
#pragma unroll
  for (int other = 0; other < SLICES - 1; ++other)
#pragma unroll
    for (int i = 0; i < M * N; ++i) sums[i / N][i % N] += column[(other * M * N + i) * THREADS];
}

// RESIDENT is the number of blocks per SM that the compiler must leave registers for.
template <typename T, int ROWS, int COLS, int DEPTH, int M, int N, int SLICES, int STAGES,
          int RESIDENT, int WIDTH>
__global__ void __launch_bounds__(ROWS / M * (COLS / N) * SLICES, RESIDENT)
    gemm_tuned_fma(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n, int k,
                   T alpha, T beta) {
  using Mine = ThreadTile<T, ROWS, COLS, M, N>;
  constexpr int SHARE = DEPTH / SLICES;
  static_assert(SHARE % 2 == 0, "the two sets of factors must take turns");
  extern __shared__ int4 shared_memory[];
  auto* stages = reinterpret_cast<TilePair<T, ROWS, COLS, DEPTH>*>(shared_memory);
  const Corner corner = banded_tile_corner<ROWS, COLS, 16>(blockIdx.x, m, n);
  TileFeed<T, ROWS, COLS, DEPTH, Mine::THREADS * SLICES, WIDTH> feed(a, b, corner, m, n, k);
  Mine mine(threadIdx.x % Mine::THREADS);
  const int slice = SLICES > 1 ? threadIdx.x / Mine::THREADS : 0;
  const auto factors_at = [&](int stage, int depth) {
    return mine.load(stages[stage].a[slice * SHARE + depth],
                     stages[stage].b[slice * SHARE + depth]);
  };

  // Past the end of k the batches are empty, which keeps the count of pending ones the same.
  const int steps = count_tiles(k, DEPTH);
  feed.template start<true>(stages[0]);
  close_batch();
#pragma unroll
  for (int stage = 1; stage < STAGES - 1; ++stage) {
    if (stage < steps) feed.template start<false>(stages[stage]);
    close_batch();
  }
  wait_for_batches<STAGES - 2>();
  __syncthreads();  // The first tiles are whole.

  int reading = 0, filling = STAGES - 1;
  typename Mine::Factors factors[2];
  factors[0] = factors_at(reading, 0);
#pragma unroll 1
  for (int left = steps; left > 0; --left) {
#pragma unroll
    for (int depth = 0; depth < SHARE; ++depth) {
      if (depth == SHARE - 1) {
        wait_for_batches<STAGES - 2>();
        __syncthreads();  // The next tiles are whole, and everyone has loaded the last of these.
        filling = reading;
        reading = reading == STAGES - 1 ? 0 : reading + 1;
      }
      factors[(depth + 1) % 2] = factors_at(reading, (depth + 1) % SHARE);
      if (depth == 0) {
        if (left >= STAGES) feed.template start<false>(stages[filling]);
        close_batch();
      }
      mine.accumulate(factors[depth % 2]);
    }
  }

  if (SLICES > 1) add_slices<SLICES, Mine::THREADS>(mine.sums, reinterpret_cast<T*>(shared_memory));
  if (slice == 0) mine.template store<WIDTH>(c, corner, m, n, alpha, beta);
}
