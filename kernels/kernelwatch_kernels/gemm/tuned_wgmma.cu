// Bottleneck removed: threads spending their time on feeding the tensor cores (sm_90a).
//
// The block is warp-specialised. One producer thread has TMA fill a ring of tiles, and ROWS / 64
// consumer warpgroups multiply straight out of it with wgmma. T is float for TF32.
//
// With gridDim.y > 1, k is split: `c` then takes each split's fragments, for gemm_add_fragments.
#include "../include/cluster_dims.cuh"
#include "fragments.cuh"
#include "tma_output.cuh"
#include "wgmma_mainloop.cuh"

// How C is written.
enum class Store {
  TMA,        // Staged in shared memory, then stored through `c_map`, which the others ignore.
  STAGED,     // Staged, then stored by the threads, because C's rows are not aligned.
  PAIRS,      // From registers, two elements at a time.
  ELEMENTS,   // From registers, because n is odd or C is column-major.
  FRAGMENTS,  // As they lie in the registers, because k is split.
};

// RESIDENT is the number of blocks per SM that the compiler must leave registers for. The largest
// tiles need more than an even share of them. Registers can be traded only between whole
// warpgroups, so the producer then has 128 PRODUCER_THREADS rather than 32. From STORE to READS_C,
// the arguments are the epilogue's.
template <typename T, typename Out, int ROWS, int COLS, bool A_K_MAJOR, bool B_K_MAJOR, int STAGES,
          typename Blocks, int RESIDENT, int PRODUCER_THREADS, Store STORE, int BUFFERS, int HELD,
          bool TRANSPOSED, bool READS_C, bool SHARES_LAST_WAVE>
__global__ void CLUSTER_DIMS __launch_bounds__(2 * ROWS + PRODUCER_THREADS, RESIDENT)
    gemm_tuned_wgmma(const __grid_constant__ TensorMap a_map,
                     const __grid_constant__ TensorMap b_map,
                     const __grid_constant__ TensorMap c_map, const Schedule schedule, Out* c,
                     int m, int n, Scalars<T> scalars,
                     LastWave<SumOf<T>, SHARES_LAST_WAVE> last_wave) {
  using ATile = TmaTile<T, ROWS, A_K_MAJOR>;
  using Ring = TmaPipeline<ATile, TmaTile<T, COLS, B_K_MAJOR>, STAGES, Blocks>;
  constexpr int WARPS = ROWS / 16;
  // The swizzle is a function of the address, and repeats every 1024 bytes.
  extern __shared__ __align__(1024) unsigned char shared_memory[];
  auto* buffers = reinterpret_cast<Panel<Out, 16>*>(shared_memory);
  Ring& ring = *reinterpret_cast<Ring*>(buffers + WARPS * BUFFERS);

  const unsigned warp = uniform_warp_index();
  if (warp >= WARPS) {
    if constexpr (PRODUCER_THREADS == 128) shrink_registers_to<ROWS == 128 ? 40 : 32>();
    ring.template produce_all<WARPS>(warp, a_map, b_map, schedule, last_wave);
    return;
  }
  ring.template init<WARPS>(warp);
  ring.meet();
  if constexpr (PRODUCER_THREADS == 128) grow_registers_to<ROWS == 128 ? 232 : 160>();
  if (STORE == Store::TMA && warp == 0 && is_elected()) c_map.prefetch();

  const Output<Out, SumOf<T>, TRANSPOSED, READS_C> output = {c, m, n, scalars.scaled_alpha(),
                                                             scalars.beta};
  TmaOutput<Out, COLS, BUFFERS, HELD, TRANSPOSED> through_tma(c_map, buffers + warp * BUFFERS);
  typename Ring::Cursor cursor;
  SumOf<T> sums[COLS / 2] = {};
  schedule.for_each_tile<ROWS, COLS, Blocks>(last_wave, [&](Job job, Corner tile, StepRange steps) {
    multiply_tile(ring, cursor, warp, steps.count, sums, [&] {
      if constexpr (STORE == Store::TMA) through_tma.store_one_held();
    });
    const int in_cluster = blockIdx.x % Blocks::SIZE * WARPS + warp;
    if (!last_wave.template combine<COLS / 2>(job, sums, in_cluster, Blocks::SIZE * WARPS)) return;
    const Corner strip = {tile.row + int(warp) * 16, tile.col};
    output.template scale<COLS / 2>(sums, strip);
    if constexpr (STORE == Store::TMA)
      through_tma.start(sums, strip);
    else if constexpr (STORE == Store::STAGED)
      store_staged<COLS, 1>(buffers[warp], sums, output, strip);
    else if constexpr (STORE == Store::FRAGMENTS)
      Fragments<Out>(c, m, n).template store<COLS / 8>(blockIdx.y, sums, strip);
    else
      output.template store<COLS / 2, STORE == Store::PAIRS ? 2 : 1>(sums, strip);
  });
  if constexpr (STORE == Store::TMA) through_tma.finish();
}
