// Bottleneck removed: idle SMs when C has few tiles, and the second launch that split-k usually
// costs (sm_90a).
//
// The SPLITS blocks of a cluster share one tile of C, and each sums over its own part of k. Every
// 16 x 8 fragment of the tile belongs to one of the blocks. The others write their sums for it into
// that block's shared memory, where they are added in a fixed order.
#include "output.cuh"
#include "wgmma_mainloop.cuh"

template <typename Sum>
__device__ __forceinline__ void store_in_block(Packet<Sum, 4>* target, unsigned rank,
                                               const Packet<Sum, 4>& sums) {
  uint4 bits;
  memcpy(&bits, &sums, sizeof bits);
  asm volatile(
      "st.shared::cluster.v4.b32 [%0], {%1, %2, %3, %4};" ::"r"(address_in_block(target, rank)),
      "r"(bits.x), "r"(bits.y), "r"(bits.z), "r"(bits.w)
      : "memory");
}

// With REUSES_RING, the sums arrive where the ring was. The last three arguments are Output's.
template <typename T, typename Out, int ROWS, int COLS, bool A_K_MAJOR, bool B_K_MAJOR, int STAGES,
          int SPLITS, int RESIDENT, bool REUSES_RING, bool TRANSPOSED, int WIDTH, bool READS_C>
__global__ void __cluster_dims__(SPLITS, 1, 1) __launch_bounds__(2 * ROWS + 32, RESIDENT)
    gemm_tuned_wgmma_cluster(const __grid_constant__ TensorMap a_map,
                             const __grid_constant__ TensorMap b_map, Out* c, int m, int n, int k,
                             Scalars<T> scalars) {
  using Sum = SumOf<T>;
  using ATile = TmaTile<T, ROWS, A_K_MAJOR>;
  using Ring = TmaPipeline<ATile, TmaTile<T, COLS, B_K_MAJOR>, STAGES, OneBlock>;
  constexpr int WARPS = ROWS / 16, FRAGMENTS = WARPS * (COLS / 8);
  constexpr int OWNED = (FRAGMENTS + SPLITS - 1) / SPLITS;
  constexpr int INBOX_BYTES = OWNED * SPLITS * 32 * sizeof(Packet<Sum, 4>);
  // The swizzle is a function of the address, and repeats every 1024 bytes.
  extern __shared__ __align__(1024) unsigned char shared_memory[];
  auto* inbox = reinterpret_cast<Packet<Sum, 4>(*)[SPLITS][32]>(shared_memory);
  Ring& ring =
      *reinterpret_cast<Ring*>(shared_memory + (REUSES_RING ? 0 : (INBOX_BYTES + 1023) & -1024));

  const bool is_producer = threadIdx.x == WARPS * 32;
  if (is_producer) {
    a_map.prefetch();
    b_map.prefetch();
  }
  ring.init(WARPS);
  __syncthreads();  // Every barrier is initialised before any thread uses it.
  if (!REUSES_RING) arrive_in_cluster();

  // The shuffle tells the compiler that this is uniform, as wgmma's descriptors must be.
  const unsigned warp = __shfl_sync(0xffffffffu, threadIdx.x / 32, 0);
  const unsigned lane = threadIdx.x % 32, split = blockIdx.x % SPLITS;
  const Corner tile = banded_tile_corner<ROWS, COLS, 16>(blockIdx.x / SPLITS, m, n);
  const auto steps = StepRange::of_split<ATile::DEPTH>(split, SPLITS, k);
  const Output<Out, Sum, TRANSPOSED, READS_C> output = {c, m, n, scalars.scaled_alpha(),
                                                        scalars.beta};
  typename Ring::Cursor cursor;
  if (warp < WARPS) {
    Sum sums[COLS / 2] = {};
    multiply_tile(ring, cursor, warp, steps.count, sums, [] {});
    if (REUSES_RING) arrive_in_cluster();
    wait_for_cluster();  // Every block has started, and has no other use for its inbox.
#pragma unroll
    for (int i = 0; i < COLS / 8; ++i) {
      const unsigned fragment = i * WARPS + warp;
      store_in_block(&inbox[fragment / SPLITS][split][lane], fragment % SPLITS,
                     {{sums[4 * i], sums[4 * i + 1], sums[4 * i + 2], sums[4 * i + 3]}});
    }
  } else {
    wait_for_previous_step();
    if (is_producer) ring.produce(cursor, a_map, b_map, tile, steps);
    __syncwarp();
    if (REUSES_RING) arrive_in_cluster();
    wait_for_cluster();
  }
  // Every block's sums have arrived before their owners add them.
  asm volatile("barrier.cluster.arrive.release;\nbarrier.cluster.wait.acquire;" ::: "memory");
  if (warp == WARPS) return;

#pragma unroll 2
  for (unsigned owned = warp; owned * SPLITS + split < FRAGMENTS; owned += WARPS) {
    Sum sums[4] = {};
#pragma unroll
    for (int from = 0; from < SPLITS; ++from) {
      const Packet<Sum, 4> terms = inbox[owned][from][lane];
#pragma unroll
      for (int i = 0; i < 4; ++i) sums[i] += terms.at[i];
    }
    const int fragment = owned * SPLITS + split;
    const Corner corner = {tile.row + fragment % WARPS * 16, tile.col + fragment / WARPS * 8};
    output.template scale<4>(sums, corner);
    output.template store<4, WIDTH>(sums, corner);
  }
}
