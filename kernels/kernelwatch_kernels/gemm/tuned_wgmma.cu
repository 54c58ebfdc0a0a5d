// Bottleneck removed: threads spending their time on feeding the tensor cores (sm_90a).
//
// One thread has the copy engine fill a ring of STAGES tiles. Each of ROWS / 64 warpgroups
// multiplies straight out of that ring, so operands never pass through registers. Blocks stay
// resident and take tile after tile: the ring fills for the next while the last is written out.
//
// The CLUSTER blocks of a cluster work on tiles one below the other. They need the same tiles of B,
// so each fetches a share and the copy engine delivers it to all, which spares L2.
#include "copy_engine.cuh"
#include "wgmma.cuh"

template <typename T, int ROWS, int COLS, int STAGES>
struct SharedTiles {
  struct Stage {
    Panel<T, ROWS> a;
    Panel<T, 64> b[COLS / 64];
  } stages[STAGES];
  Panel<T, 16> results[ROWS / 16][2];  // Two per warp: it fills one while the other is stored.
  Barrier filled[STAGES], emptied[STAGES];
};

// A place in the ring. The parity tells a barrier's phase on this lap from its phase on the last.
template <int STAGES>
struct RingCursor {
  unsigned stage = 0, parity = 0;

  __device__ __forceinline__ void advance() {
    if (++stage < STAGES) return;
    stage = 0;
    parity ^= 1;
  }
};

template <int ROWS, int COLS, int CLUSTER, typename Visit>
__device__ __forceinline__ void for_each_tile(int m, int n, Visit visit) {
  const unsigned tiles = count_tiles(m, ROWS * CLUSTER) * count_tiles(n, COLS);
  for (unsigned tile = blockIdx.x / CLUSTER; tile < tiles; tile += gridDim.x / CLUSTER) {
    Corner corner = banded_tile_corner<ROWS * CLUSTER, COLS, 16 / CLUSTER>(tile, m, n);
    corner.row += blockIdx.x % CLUSTER * ROWS;
    visit(corner);
  }
}

template <int CLUSTER, typename T, int ROWS, int COLS, int STAGES>
__device__ __forceinline__ void fetch_tiles(SharedTiles<T, ROWS, COLS, STAGES>& shared,
                                            const TensorMap& a, const TensorMap& b, int m, int n,
                                            int k) {
  const int share = blockIdx.x % CLUSTER * (64 / CLUSTER);  // Its first line in each panel of B.
  RingCursor<STAGES> ring;
  for_each_tile<ROWS, COLS, CLUSTER>(m, n, [&](Corner corner) {
    for (int step = 0; step < count_tiles(k, 64); ++step, ring.advance()) {
      auto& stage = shared.stages[ring.stage];
      Barrier& filled = shared.filled[ring.stage];
      shared.emptied[ring.stage].wait(ring.parity ^ 1);  // The whole cluster is done with it.
      filled.arrive_expecting(sizeof stage);
      start_box_load<1>(&stage.a, a, {corner.row, step * 64}, filled);
#pragma unroll
      for (int panel = 0; panel < COLS / 64; ++panel)
        start_box_load<CLUSTER>(stage.b[panel].elements[share], b,
                                {step * 64 + share, corner.col + panel * 64}, filled);
    }
  });
}

// Hands each 16 x 64 piece of a warp's sums to store(panel, sums, corner).
template <int CLUSTER, typename T, int ROWS, int COLS, int STAGES, typename Store>
__device__ __forceinline__ void multiply_tiles(SharedTiles<T, ROWS, COLS, STAGES>& shared, int m,
                                               int n, int k, Store store) {
  // The shuffle tells the compiler that this is the same in all lanes, as wgmma's operands must be.
  const int warp = __shfl_sync(0xffffffffu, threadIdx.x / 32, 0), lane = threadIdx.x % 32;
  const auto release = [&](unsigned stage) {
    if (lane < CLUSTER) shared.emptied[stage].template arrive_in<CLUSTER>(lane);
  };
  RingCursor<STAGES> ring;
  unsigned pieces = 0;
  float sums[COLS / 2] = {};
  for_each_tile<ROWS, COLS, CLUSTER>(m, n, [&](Corner corner) {
    unsigned previous = 0;
    for (int step = 0; step < count_tiles(k, 64); ++step, ring.advance()) {
      auto& stage = shared.stages[ring.stage];
      shared.filled[ring.stage].wait(ring.parity);  // The stage's bytes have all landed.
      open_multiplies();
#pragma unroll
      for (int depth = 0; depth < 64; depth += 16)
        start_multiply(sums, &stage.a.elements[warp / 4 * 64][depth], stage.b[0].elements[depth],
                       step > 0 || depth > 0);
      close_multiplies();
      // This step's batch stays in flight, so that the tensor cores never run dry.
      wait_for_multiplies<1>();
      if (step > 0) release(previous);
      previous = ring.stage;
    }
    wait_for_sums(sums);
    release(previous);
#pragma unroll
    for (int i = 0; i < COLS / 64; ++i)
      store(shared.results[warp][pieces++ % 2], sums + 32 * i,
            Corner{corner.row + warp * 16, corner.col + i * 64});
  });
}

// With C_MAPPED the copy engine stores C through `c_map`. Otherwise C's rows are not aligned, the
// threads store it element by element, and `c_map` is not used.
template <typename T, int ROWS, int COLS, int STAGES, int CLUSTER, bool C_MAPPED>
__global__ void __cluster_dims__(CLUSTER, 1, 1) __launch_bounds__(2 * ROWS + 32, 1)
    gemm_tuned_wgmma(const __grid_constant__ TensorMap a_map,
                     const __grid_constant__ TensorMap b_map,
                     const __grid_constant__ TensorMap c_map, T* c, int m, int n, int k,
                     float alpha, float beta) {
  // The swizzle is a function of the address, and repeats every 1024 bytes.
  extern __shared__ __align__(1024) unsigned char shared_memory[];
  auto& shared = *reinterpret_cast<SharedTiles<T, ROWS, COLS, STAGES>*>(shared_memory);
  constexpr int MULTIPLYING_WARPS = ROWS / 16;

  if (threadIdx.x < STAGES) {
    shared.filled[threadIdx.x].init(1);
    shared.emptied[threadIdx.x].init(MULTIPLYING_WARPS * CLUSTER);
    publish_barriers();
  }
  sync_cluster<CLUSTER>();  // Every block's barriers exist before anyone signals them.

  if (threadIdx.x < MULTIPLYING_WARPS * 32) {
    const bool leader = threadIdx.x % 32 == 0;
    multiply_tiles<CLUSTER>(shared, m, n, k, [&](Panel<T, 16>& panel, float* sums, Corner corner) {
      if (!C_MAPPED) return store_sums<1>(panel, sums, c, corner, m, n, alpha, beta);
      if (leader) wait_for_box_stores<1>();
      __syncwarp();  // The store before last has finished with this panel.
      stage_sums(panel, sums, c, corner, m, n, alpha, beta);
      publish_to_copy_engine();
      __syncwarp();  // The panel is whole before the copy engine reads it.
      if (leader) start_box_store(c_map, corner, &panel);
    });
    if (leader) wait_for_box_stores<0>();
  } else if (threadIdx.x == MULTIPLYING_WARPS * 32) {
    fetch_tiles<CLUSTER>(shared, a_map, b_map, m, n, k);
  }
  // No block may leave while another can still signal its barriers.
  if (CLUSTER > 1) sync_cluster<CLUSTER>();
}
