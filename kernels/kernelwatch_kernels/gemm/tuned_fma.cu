// Bottleneck removed: the waits that are left, at each barrier and after each shared-memory load.
//
// Tiles are loaded STAGES - 1 steps ahead into shared memory, and fragments one depth ahead into
// registers. The barrier comes before a step's last depth rather than after it, so there is
// arithmetic to do while the next step's first fragments load.
//
// A small tile has few threads, so SLICES sets of them each take a share of every step's depth, and
// add up at the end. With gridDim.y > 1, k is also split over blocks: `c` is then
// partial[gridDim.y][m * n], for add_splits.
#include "../include/add_splits.cuh"
#include "last_wave.cuh"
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

// A thread owns M x N sums. RESIDENT is the number of blocks per SM that the compiler must leave
// registers for. The extents are m and n, or more if an operand was padded. The three widths divide
// them and n.
template <typename T, int ROWS, int COLS, int DEPTH, int M, int N, int SLICES, int STAGES,
          int RESIDENT, bool A_K_MAJOR, bool B_K_MAJOR, int A_WIDTH, int B_WIDTH, int C_WIDTH,
          bool SHARES_LAST_WAVE>
__global__ void __launch_bounds__(ROWS / M * (COLS / N) * SLICES, RESIDENT)
    gemm_tuned_fma(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n, int k,
                   int a_extent, int b_extent, int steps_per_split, T alpha, T beta,
                   LastWave<T, SHARES_LAST_WAVE> last_wave) {
  using Mine = ThreadTile<T, ROWS, COLS, M, N>;
  using AFeed = TileFeed<T, ROWS, DEPTH, Mine::THREADS * SLICES, A_K_MAJOR, A_WIDTH>;
  using BFeed = TileFeed<T, COLS, DEPTH, Mine::THREADS * SLICES, B_K_MAJOR, B_WIDTH>;
  struct Stage {
    typename AFeed::Tile a;
    typename BFeed::Tile b;
  };
  constexpr int SHARE = DEPTH / SLICES;
  static_assert(SHARE % 2 == 0, "the two sets of fragments must alternate");
  extern __shared__ int4 shared_memory[];
  Stage* stages = reinterpret_cast<Stage*>(shared_memory);
  const int slice = SLICES > 1 ? threadIdx.x / Mine::THREADS : 0;
  const auto multiply = [&](Mine& mine, Corner corner, int first_step, int most_steps) {
    const int first_depth = first_step * DEPTH;
    const int depths = min(unsigned(most_steps) * DEPTH, unsigned(k - first_depth));
    AFeed a_feed(a, a_extent, k, corner.row, first_depth, depths);
    BFeed b_feed(b, b_extent, k, corner.col, first_depth, depths);
    const auto start_step = [&](int stage) {
      a_feed.template start<false>(stages[stage].a);
      b_feed.template start<false>(stages[stage].b);
    };
    const auto fragments_at = [&](int stage, int depth) {
      return mine.load(stages[stage].a.at[slice * SHARE + depth],
                       stages[stage].b.at[slice * SHARE + depth]);
    };

    // Past the end of k the copy groups are empty, which keeps the number of pending groups the
    // same.
    const int steps = count_tiles(depths, DEPTH);
    a_feed.template start<true>(stages[0].a);
    b_feed.template start<true>(stages[0].b);
    commit_copies();
#pragma unroll
    for (int stage = 1; stage < STAGES - 1; ++stage) {
      if (stage < steps) start_step(stage);
      commit_copies();
    }
    wait_for_copies<STAGES - 2>();
    __syncthreads();  // The first tiles have arrived.

    int reading = 0, filling = STAGES - 1;
    typename Mine::Fragments fragments[2];
    fragments[0] = fragments_at(reading, 0);
#pragma unroll 1
    for (int left = steps; left > 0; --left) {
#pragma unroll
      for (int depth = 0; depth < SHARE; ++depth) {
        if (depth == SHARE - 1) {
          wait_for_copies<STAGES - 2>();
          __syncthreads();  // The next tiles have arrived, and nobody still reads these.
          filling = reading;
          reading = reading == STAGES - 1 ? 0 : reading + 1;
        }
        fragments[(depth + 1) % 2] = fragments_at(reading, (depth + 1) % SHARE);
        if (depth == 0) {
          if (left >= STAGES) start_step(filling);
          commit_copies();
        }
        mine.accumulate(fragments[depth % 2]);
      }
    }
  };

  const auto run = [&](const Job& job) {
    const Corner corner = banded_tile_corner<ROWS, COLS, 16>(job.tile, m, n);
    Mine mine(threadIdx.x % Mine::THREADS);
    multiply(mine, corner, job.first_step, job.steps);
    let_next_step_start();
    if (SLICES > 1)
      add_slices<SLICES, Mine::THREADS>(mine.sums, reinterpret_cast<T*>(shared_memory));
    if (SHARES_LAST_WAVE) __syncthreads();  // The next job may overwrite shared memory.
    if (slice > 0) return;
    if (!last_wave.template combine<M * N>(job, mine.sums[0], threadIdx.x / 32, Mine::THREADS / 32))
      return;
    mine.template store<C_WIDTH>(c + blockIdx.y * offset_of(m, 0, n), corner, m, n, alpha, beta);
  };
  wait_for_previous_step();
  // Blocks are persistent only when they share the last wave, and k is then not split.
  if (SHARES_LAST_WAVE)
    last_wave.for_each_job(blockIdx.x, gridDim.x, 0, steps_per_split, run);
  else
    run({int(blockIdx.x), int(blockIdx.y) * steps_per_split, steps_per_split, Job::WHOLE});
}
