// Bottleneck removed: f64 tensor cores idling while their warps issue copies and wait at block-wide
// barriers (sm_90a).
//
// wgmma has no f64, so the consumer warps load fragments from shared memory for mma.sync. But TMA
// fills the ring, and no warp ever waits for another. Fragments are loaded one strip ahead, even
// from one stage to the next.
//
// With gridDim.y > 1, k is split: `c` is then partial[gridDim.y][m * n], for add_splits.
#include "../include/add_splits.cuh"
#include "output.cuh"
#include "tma_pipeline.cuh"

// The i-th of the four depths that this lane supplies, out of a stage's 16. Any order gives the
// same product, so long as A and B agree. This one is free of bank conflicts in either layout: the
// lanes of a quad differ in bits 0 and 3, as K-major tiles need, and in bits 1 and 2, as the others
// do.
__device__ __forceinline__ unsigned lane_depth(unsigned i) {
  const unsigned in_quad = threadIdx.x % 4;
  return in_quad % 2 | (in_quad ^ i) << 1 | in_quad / 2 << 3;
}

// Where in a tile a lane finds its elements, for the rows of A or columns of B from `first` on. The
// swizzle repeats every 16 of those, so all other addresses lie a constant distance from these.
template <typename Tile>
struct LaneOffsets {
  unsigned bytes[2];

  __device__ explicit LaneOffsets(unsigned first) {
#pragma unroll
    for (int i = 0; i < 2; ++i)
      bytes[i] = Tile::byte_offset(first + i * 8 + threadIdx.x % 32 / 4, lane_depth(0));
  }

  // The lane's element in the `group`-th eight rows or columns, at its i-th depth. That depth is
  // its first with 2 * i flipped, which flips the same bits of every lane's address.
  __device__ __forceinline__ double load(const Tile& tile, int group, int i) const {
    const unsigned flipped = bytes[Tile::K_MAJOR ? 0 : group % 2] ^ Tile::byte_offset(0, 2 * i);
    const unsigned offset = flipped + (Tile::K_MAJOR ? group * 1024 : group / 2 * 2048);
    return *reinterpret_cast<const double*>(reinterpret_cast<const char*>(&tile) + offset);
  }
};

// Adds 16 x 16 times 16 x 8.
__device__ __forceinline__ void multiply_add(double* sums, const double* a, const double* b) {
  asm volatile(
      "mma.sync.aligned.m16n8k16.row.col.f64.f64.f64.f64 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7, %8, %9, %10, %11}, {%12, %13, %14, %15}, "
      "{%0, %1, %2, %3};"
      : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
      : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(a[4]), "d"(a[5]), "d"(a[6]), "d"(a[7]),
        "d"(b[0]), "d"(b[1]), "d"(b[2]), "d"(b[3]));
}

// Adds `steps` stages to a warp's STRIPS x FRAGMENTS fragments of C. A strip is 16 rows.
template <int STRIPS, int FRAGMENTS, typename Ring, typename InA, typename InB>
__device__ __forceinline__ void multiply_tile(Ring& ring, typename Ring::Cursor& cursor, int steps,
                                              const InA& in_a, const InB& in_b,
                                              double (&sums)[STRIPS][4 * FRAGMENTS]) {
  double next_a[8], b[FRAGMENTS][4];
  unsigned stage = cursor.stage, previous = 0;
  const auto load_a = [&](int strip) {
#pragma unroll
    for (int i = 0; i < 8; ++i)
      next_a[i] = in_a.load(ring.stages[stage].a, 2 * strip + i % 2, i / 2);
  };
  const auto load_b = [&](int fragment) {
#pragma unroll
    for (int i = 0; i < 4; ++i) b[fragment][i] = in_b.load(ring.stages[stage].b, fragment, i);
  };
  // A stage is released a step late, when multiplies have used all that was loaded from it. A
  // release does not wait for loads that have merely been issued, and TMA does overtake those.
  const auto release_previous = [&] {
    __syncwarp();  // One lane releases the stage for all.
    ring.release(previous);
  };
  ring.wait_until_filled(cursor);
  load_a(0);
#pragma unroll
  for (int j = 0; j < FRAGMENTS; ++j) load_b(j);
#pragma unroll 1
  for (int step = 0; step < steps; ++step) {
    if (step > 0) release_previous();
    previous = stage;
#pragma unroll
    for (int strip = 0; strip < STRIPS; ++strip) {
      double a[8];
#pragma unroll
      for (int i = 0; i < 8; ++i) a[i] = next_a[i];
      if (strip + 1 == STRIPS) {
        cursor.advance();
        // After the last step the same stage is loaded again, which saves a branch for each load.
        if (step + 1 < steps) ring.wait_until_filled(cursor), stage = cursor.stage;
      }
      load_a((strip + 1) % STRIPS);
#pragma unroll
      for (int j = 0; j < FRAGMENTS; ++j) {
        multiply_add(&sums[strip][4 * j], a, b[j]);
        if (strip + 1 == STRIPS) load_b(j);
      }
    }
  }
  release_previous();
}

// The consumer warps lie DOWN by ACROSS over the tile. WIDTH is as in Output::store.
template <int ROWS, int COLS, int DOWN, int ACROSS, bool A_K_MAJOR, bool B_K_MAJOR, int STAGES,
          int RESIDENT, int PRODUCER_THREADS, int WIDTH, bool READS_C, bool SHARES_LAST_WAVE>
__global__ void __launch_bounds__(DOWN * ACROSS * 32 + PRODUCER_THREADS, RESIDENT)
    gemm_tuned_tma_f64(const __grid_constant__ TensorMap a_map,
                       const __grid_constant__ TensorMap b_map, const Schedule schedule, double* c,
                       int m, int n, double alpha, double beta,
                       LastWave<double, SHARES_LAST_WAVE> last_wave) {
  using ATile = TmaTile<double, ROWS, A_K_MAJOR>;
  using BTile = TmaTile<double, COLS, B_K_MAJOR>;
  using Ring = TmaPipeline<ATile, BTile, STAGES, OneBlock>;
  constexpr int WARPS = DOWN * ACROSS, WARP_ROWS = ROWS / DOWN, WARP_COLS = COLS / ACROSS;
  // The largest tiles need more than an even share of the registers. They can be traded only
  // between whole warpgroups, so their producer has 128 threads rather than 32.
  constexpr bool TRADES_REGISTERS = PRODUCER_THREADS == 128;
  // The swizzle is a function of the address, and repeats every 1024 bytes.
  extern __shared__ __align__(1024) unsigned char shared_memory[];
  Ring& ring = *reinterpret_cast<Ring*>(shared_memory);

  const int warp = uniform_warp_index();
  if (warp >= WARPS) {
    if constexpr (TRADES_REGISTERS) shrink_registers_to<SHARES_LAST_WAVE ? 40 : 24>();
    ring.template produce_all<WARPS>(warp, a_map, b_map, schedule, last_wave);
    return;
  }
  ring.template init<WARPS>(warp);
  ring.meet();
  if constexpr (TRADES_REGISTERS) grow_registers_to<SHARES_LAST_WAVE ? 232 : 240>();

  typename Ring::Cursor cursor;
  const Corner mine = {warp / ACROSS * WARP_ROWS, warp % ACROSS * WARP_COLS};
  const LaneOffsets<ATile> in_a(mine.row);
  const LaneOffsets<BTile> in_b(mine.col);
  const Output<double, double, false, READS_C> output = {c + blockIdx.y * offset_of(m, 0, n), m, n,
                                                         alpha, beta};
  schedule.for_each_tile<ROWS, COLS, OneBlock>(
      last_wave, [&](Job job, Corner tile, StepRange steps) {
        double sums[WARP_ROWS / 16][WARP_COLS / 2] = {};
        multiply_tile<WARP_ROWS / 16, WARP_COLS / 8>(ring, cursor, steps.count, in_a, in_b, sums);
        if (!last_wave.template combine<WARP_ROWS * WARP_COLS / 32>(job, sums[0], warp, WARPS))
          return;
#pragma unroll
        for (int i = 0; i < WARP_ROWS / 16; ++i) {
          const Corner strip = {tile.row + mine.row + 16 * i, tile.col + mine.col};
          output.template scale<WARP_COLS / 2>(sums[i], strip);
          output.template store<WARP_COLS / 2, WIDTH>(sums[i], strip);
        }
      });
}
