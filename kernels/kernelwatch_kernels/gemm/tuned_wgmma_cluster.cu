// Bottleneck removed: idle SMs when C has few tiles, and the second launch that split-k usually
// costs (sm_90a).
//
// The SPLITS blocks of a cluster share one tile of C, and each sums over its own part of k. Every
// 16 x 8 fragment of the tile belongs to one of the blocks. The others write their sums for it into
// that block's shared memory, where they are added in a fixed order.
#include "../include/inbox.cuh"
#include "output.cuh"
#include "wgmma_mainloop.cuh"

// With REUSES_RING, the sums arrive where the ring was. The last three arguments are Output's.
template <typename T, typename Out, int ROWS, int COLS, bool A_K_MAJOR, bool B_K_MAJOR, int STAGES,
          int SPLITS, int RESIDENT, bool REUSES_RING, bool TRANSPOSED, int WIDTH, bool READS_C>
__global__ void __cluster_dims__(SPLITS, 1, 1) __launch_bounds__(2 * ROWS + 32, RESIDENT)
    gemm_tuned_wgmma_cluster(const __grid_constant__ TensorMap a_map,
                             const __grid_constant__ TensorMap b_map, const Schedule schedule,
                             Out* c, int m, int n, Scalars<T> scalars) {
  using Sum = SumOf<T>;
  using ATile = TmaTile<T, ROWS, A_K_MAJOR>;
  using Ring = TmaPipeline<ATile, TmaTile<T, COLS, B_K_MAJOR>, STAGES, OneBlock>;
  constexpr int WARPS = ROWS / 16, FRAGMENTS = WARPS * (COLS / 8);
  constexpr int OWNED = (FRAGMENTS + SPLITS - 1) / SPLITS;
  constexpr int INBOX_BYTES = OWNED * SPLITS * 32 * sizeof(Packet<Sum, 4>);
  // The swizzle is a function of the address, and repeats every 1024 bytes.
  extern __shared__ __align__(1024) unsigned char shared_memory[];
  auto* received = reinterpret_cast<Packet<Sum, 4>(*)[SPLITS][32]>(shared_memory);
  Ring& ring =
      *reinterpret_cast<Ring*>(shared_memory + (REUSES_RING ? 0 : (INBOX_BYTES + 1023) & -1024));
  Inbox& inbox = *reinterpret_cast<Inbox*>(&ring + 1);
  const unsigned split = blockIdx.x % SPLITS, owned = (FRAGMENTS - split + SPLITS - 1) / SPLITS;

  const unsigned warp = uniform_warp_index(), lane = threadIdx.x % 32;
  if (warp == WARPS && is_elected()) a_map.prefetch(), b_map.prefetch();
  if (warp < WARPS) ring.template init<WARPS>(warp);
  const Corner tile = schedule.corner_of<ROWS, COLS>(blockIdx.x / SPLITS);
  const StepRange steps = schedule.steps_of(split);
  __syncthreads();  // Every barrier is initialised before any thread uses it.

  typename Ring::Cursor cursor;
  if (warp == WARPS) {
    // It arrives when the consumers do. Racecheck hangs if it does so sooner and then feeds them.
    if (!REUSES_RING) arrive_in_cluster();
    wait_for_previous_step();
    if (is_elected()) ring.produce(cursor, a_map, b_map, tile, steps);
    __syncwarp();
    if (REUSES_RING) arrive_in_cluster();
    wait_for_cluster();
    return;
  }
  if (threadIdx.x == 0) inbox.expect(owned * sizeof *received);
  if (!REUSES_RING) arrive_in_cluster();
  const Output<Out, Sum, TRANSPOSED, READS_C> output = {c, m, n, scalars.scaled_alpha(),
                                                        scalars.beta};
  Sum sums[COLS / 2] = {};
  multiply_tile(ring, cursor, warp, steps.count, sums, [] {});
  if (REUSES_RING) arrive_in_cluster();
  wait_for_cluster();  // Every block has prepared its inbox, and has no other use for the memory.
#pragma unroll
  for (int i = 0; i < COLS / 8; ++i) {
    const unsigned fragment = i * WARPS + warp;
    inbox.send(fragment % SPLITS, &received[fragment / SPLITS][split][lane],
               {{sums[4 * i], sums[4 * i + 1], sums[4 * i + 2], sums[4 * i + 3]}});
  }
  inbox.wait();

#pragma unroll 2
  for (unsigned mine = warp; mine < owned; mine += WARPS) {
    Sum total[4] = {};
#pragma unroll
    for (int from = 0; from < SPLITS; ++from) {
      const Packet<Sum, 4> terms = received[mine][from][lane];
#pragma unroll
      for (int i = 0; i < 4; ++i) total[i] += terms.at[i];
    }
    const int fragment = mine * SPLITS + split;
    const Corner corner = {tile.row + fragment % WARPS * 16, tile.col + fragment / WARPS * 8};
    output.template scale<4>(total, corner);
    output.template store<4, WIDTH>(total, corner);
  }
}
