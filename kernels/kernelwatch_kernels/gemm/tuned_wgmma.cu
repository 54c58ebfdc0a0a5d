// Bottleneck removed: threads spending their time on feeding the tensor cores (sm_90a).
//
// The block is warp-specialised. One producer thread has TMA fill a ring of tiles, and ROWS / 64
// consumer warpgroups multiply straight out of it with wgmma. T is float for TF32.
//
// With gridDim.y > 1, k is split: `c` is then partial[gridDim.y][m * n], for add_splits.
#include "../include/add_splits.cuh"
#include "tma_output.cuh"
#include "wgmma_mainloop.cuh"

// How C is written.
enum class Store {
  TMA,       // Staged in shared memory, then stored through `c_map`, which the others ignore.
  STAGED,    // Staged, then stored by the threads, because C's rows are not aligned.
  PAIRS,     // From registers, two elements at a time.
  ELEMENTS,  // From registers, because n is odd or C is column-major.
};

// RESIDENT is the number of blocks per SM that the compiler must leave registers for. The largest
// tiles need more than an even share of them. Registers can be traded only between whole
// warpgroups, so the producer then has 128 PRODUCER_THREADS rather than 32. From STORE to READS_C,
// the arguments are the epilogue's.
template <typename T, typename Out, int ROWS, int COLS, bool A_K_MAJOR, bool B_K_MAJOR, int STAGES,
          typename Blocks, int RESIDENT, int PRODUCER_THREADS, Store STORE, int BUFFERS, int HELD,
          bool TRANSPOSED, bool READS_C, bool SHARES_LAST_WAVE>
__global__ void __cluster_dims__(Blocks::SIZE, 1, 1)
    __launch_bounds__(2 * ROWS + PRODUCER_THREADS, RESIDENT)
        gemm_tuned_wgmma(const __grid_constant__ TensorMap a_map,
                         const __grid_constant__ TensorMap b_map,
                         const __grid_constant__ TensorMap c_map, Out* c, int m, int n, int k,
                         Scalars<T> scalars, LastWave<SumOf<T>, SHARES_LAST_WAVE> last_wave) {
  using ATile = TmaTile<T, ROWS, A_K_MAJOR>;
  using Ring = TmaPipeline<ATile, TmaTile<T, COLS, B_K_MAJOR>, STAGES, Blocks>;
  constexpr int WARPS = ROWS / 16;
  // The swizzle is a function of the address, and repeats every 1024 bytes.
  extern __shared__ __align__(1024) unsigned char shared_memory[];
  auto* buffers = reinterpret_cast<Panel<Out, 16>*>(shared_memory);
  Ring& ring = *reinterpret_cast<Ring*>(buffers + WARPS * BUFFERS);

  const bool is_producer = threadIdx.x == WARPS * 32;
  if (is_producer) {
    a_map.prefetch();
    b_map.prefetch();
    if (STORE == Store::TMA) c_map.prefetch();
  }
  let_next_step_start();
  ring.init(WARPS);
  // Every barrier is initialised before any thread, of any block, uses it.
  if (Blocks::SIZE == 1) __syncthreads();
  if (Blocks::SIZE > 1) arrive_in_cluster(), wait_for_cluster();

  const auto split = StepRange::of_split<ATile::DEPTH>(blockIdx.y, gridDim.y, k);
  typename Ring::Cursor cursor;
  // The shuffle tells the compiler that this is uniform, as wgmma's descriptors must be.
  const unsigned warp = __shfl_sync(0xffffffffu, threadIdx.x / 32, 0);
  if (warp >= WARPS) {
    if constexpr (PRODUCER_THREADS == 128) shrink_registers_to<ROWS == 128 ? 40 : 32>();
    wait_for_previous_step();
    if (is_producer)
      for_each_tile<ROWS, COLS, Blocks>(m, n, split, last_wave,
                                        [&](Job, Corner tile, StepRange steps) {
                                          ring.produce(cursor, a_map, b_map, tile, steps);
                                        });
    // The cluster's barrier orders no memory accesses, so another block's last release could
    // otherwise arrive after this block has gone, which faults.
    if (is_producer && Blocks::SIZE > 1) ring.drain(cursor);
    __syncwarp();
    if (Blocks::SIZE > 1) arrive_in_cluster();
  } else {
    if constexpr (PRODUCER_THREADS == 128) grow_registers_to<ROWS == 128 ? 232 : 160>();
    const Output<Out, SumOf<T>, TRANSPOSED, READS_C> output = {
        c + blockIdx.y * offset_of(m, 0, n), m, n, scalars.scaled_alpha(), scalars.beta};
    TmaOutput<Out, COLS, BUFFERS, HELD, TRANSPOSED> through_tma(c_map, buffers + warp * BUFFERS);
    SumOf<T> sums[COLS / 2] = {};
    for_each_tile<ROWS, COLS, Blocks>(
        m, n, split, last_wave, [&](Job job, Corner tile, StepRange steps) {
          multiply_tile(ring, cursor, warp, steps.count, sums, [&] {
            if constexpr (STORE == Store::TMA) through_tma.store_one_held();
          });
          const int in_cluster = blockIdx.x % Blocks::SIZE * WARPS + warp;
          if (!last_wave.template combine<COLS / 2>(job, sums, in_cluster, Blocks::SIZE * WARPS))
            return;
          const Corner strip = {tile.row + int(warp) * 16, tile.col};
          output.template scale<COLS / 2>(sums, strip);
          if constexpr (STORE == Store::TMA)
            through_tma.start(sums, strip);
          else if constexpr (STORE == Store::STAGED)
            store_staged<COLS, 1>(buffers[warp], sums, output, strip);
          else
            output.template store<COLS / 2, STORE == Store::PAIRS ? 2 : 1>(sums, strip);
        });
    if (Blocks::SIZE > 1) arrive_in_cluster();
    if constexpr (STORE == Store::TMA) through_tma.finish();
  }
  // No block may exit while another can still signal its barriers.
  if (Blocks::SIZE > 1) wait_for_cluster();
}
