// A ring of STAGES tiles of A and B in shared memory. One producer thread fills it through TMA, and
// the consumer warps multiply out of it. Two mbarriers for each stage are all that couples them.
#pragma once

#include "../include/dependent_launch.cuh"
#include "cluster.cuh"
#include "last_wave.cuh"
#include "tma_tile.cuh"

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

// The producer's warpgroup hands registers to the consumers'. All of a warpgroup must call these.
template <int COUNT>
__device__ __forceinline__ void shrink_registers_to() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(COUNT));
}
template <int COUNT>
__device__ __forceinline__ void grow_registers_to() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(COUNT));
}

// The steps along k that this block sums over: all of them, unless k is split. The splits take
// steps in turn, so that together they read long runs of a K-major operand. Each must get at least
// one.
struct StepRange {
  int first, stride, count;

  template <int DEPTH>
  static __device__ __forceinline__ StepRange of_split(int split, int splits, int k) {
    return {split, splits, int(unsigned(count_tiles(k, DEPTH) - split - 1) / splits + 1)};
  }
};

// Blocks are persistent: each takes tile after tile of C, so that the ring fills for the next tile
// while the last is being stored. Calls visit(job, corner, steps).
template <int ROWS, int COLS, typename Blocks, typename Sum, bool SHARED, typename Visit>
__device__ __forceinline__ void for_each_tile(int m, int n, StepRange steps,
                                              const LastWave<Sum, SHARED>& last_wave, Visit visit) {
  constexpr int HIGH = ROWS * Blocks::DOWN, WIDE = COLS * Blocks::ACROSS;
  const int tiles = count_tiles(m, HIGH) * count_tiles(n, WIDE);
  last_wave.for_each_job(
      blockIdx.x / Blocks::SIZE, gridDim.x / Blocks::SIZE, tiles, steps.count, [&](const Job& job) {
        Corner corner = banded_tile_corner<HIGH, WIDE, 16 / Blocks::DOWN>(job.tile, m, n);
        corner.row += Blocks::row() * ROWS;
        corner.col += Blocks::col() * COLS;
        visit(job, corner, SHARED ? StepRange{job.first_step, 1, job.steps} : steps);
      });
}

template <typename ATile, typename BTile, int STAGES, typename Blocks>
struct TmaPipeline {
  using Cursor = RingCursor<STAGES>;
  struct Stage {
    ATile a;
    BTile b;
  } stages[STAGES];
  Barrier filled[STAGES], emptied[STAGES];

  // Called by all threads. The block, or with multicast the cluster, must synchronise afterwards.
  __device__ __forceinline__ void init(int consumer_warps) {
    if (threadIdx.x > 0) return;
#pragma unroll
    for (int stage = 0; stage < STAGES; ++stage) {
      filled[stage].init(1);
      emptied[stage].init(consumer_warps * Blocks::SIZE);
    }
    fence_barrier_init();
  }

  // The producer's work for one tile of C.
  __device__ __forceinline__ void produce(Cursor& cursor, const TensorMap& a, const TensorMap& b,
                                          Corner corner, StepRange steps) {
#pragma unroll 1
    for (int i = 0; i < steps.count; ++i, cursor.advance()) {
      const int depth = (steps.first + i * steps.stride) * ATile::DEPTH;
      Stage& stage = stages[cursor.stage];
      Barrier& arrived = filled[cursor.stage];
      emptied[cursor.stage].wait(cursor.parity ^ 1);  // Every consumer has released the stage.
      arrived.arrive_expecting(sizeof stage);
      stage.a.template start_load<Blocks::ACROSS>(a, corner.row, depth, arrived, Blocks::col(),
                                                  Blocks::row_mask());
      stage.b.template start_load<Blocks::DOWN>(b, corner.col, depth, arrived, Blocks::row(),
                                                Blocks::col_mask());
    }
  }

  // Called by the producer after its last tile. Waits for every release that is still to come.
  __device__ __forceinline__ void drain(Cursor& cursor) {
#pragma unroll 1
    for (int i = 0; i < STAGES; ++i, cursor.advance())
      emptied[cursor.stage].wait(cursor.parity ^ 1);
  }

  __device__ __forceinline__ Stage& wait_until_filled(const Cursor& cursor) {
    filled[cursor.stage].wait(cursor.parity);
    return stages[cursor.stage];
  }

  // Called by a consumer warp once all its lanes have finished reading the stage.
  __device__ __forceinline__ void release(unsigned stage) {
    const unsigned lane = threadIdx.x % 32;
    if (Blocks::SIZE == 1 && lane == 0) emptied[stage].arrive();
    if (Blocks::SIZE > 1 && lane < Blocks::SIZE) emptied[stage].arrive_in_block(lane);
  }
};
