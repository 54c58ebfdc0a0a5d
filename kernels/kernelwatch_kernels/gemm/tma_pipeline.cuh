// A ring of STAGES tiles of A and B in shared memory. One producer thread fills it through TMA, and
// the consumer warps multiply out of it. Two mbarriers for each stage are all that couples them.
#pragma once

#include "../include/dependent_launch.cuh"
#include "cluster.cuh"
#include "schedule.cuh"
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

// The shuffle tells the compiler that this is uniform, as wgmma's descriptors must be.
__device__ __forceinline__ unsigned uniform_warp_index() {
  return __shfl_sync(0xffffffffu, threadIdx.x / 32, 0);
}

// True in one lane of the warp, always the same. Unlike a test of threadIdx, it tells the compiler
// that there is only one, which otherwise puts a loop over the lanes around each use of TMA.
__device__ __forceinline__ bool is_elected() {
  unsigned elected;
  asm volatile("{ .reg .pred p;\nelect.sync _|p, 0xffffffff;\nselp.u32 %0, 1, 0, p; }"
               : "=r"(elected));
  return elected;
}

template <typename ATile, typename BTile, int STAGES, typename Blocks>
struct TmaPipeline {
  using Cursor = RingCursor<STAGES>;
  struct Stage {
    ATile a;
    BTile b;
  } stages[STAGES];
  Barrier filled[STAGES], emptied[STAGES];

  // Called by each of the consumer warps, which share the work. Nothing may use the barriers until
  // the block, or with multicast the cluster, has met.
  template <int WARPS>
  __device__ __forceinline__ void init(unsigned warp) {
    if (!is_elected()) return;
#pragma unroll
    for (unsigned first = 0; first < STAGES; first += WARPS) {
      if (first + warp >= STAGES) continue;
      filled[first + warp].init(1);
      emptied[first + warp].init(WARPS * Blocks::SIZE);
    }
    fence_barrier_init();
  }

  // Unlike __syncthreads, this may be reached at different places in the code.
  static __device__ __forceinline__ void meet() {
    if (Blocks::SIZE == 1) asm volatile("barrier.sync 0;" ::: "memory");
    if (Blocks::SIZE > 1) arrive_in_cluster(), wait_for_cluster();
  }

  // The producer's work for one tile of C.
  __device__ __forceinline__ void produce(Cursor& cursor, const TensorMap& a, const TensorMap& b,
                                          Corner corner, StepRange steps) {
    __builtin_assume(steps.count > 0);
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

  // All that the warps after the WARPS consumers do in a persistent block.
  template <int WARPS, typename Wave>
  __device__ __forceinline__ void produce_all(unsigned warp, const TensorMap& a, const TensorMap& b,
                                              const Schedule& schedule, const Wave& last_wave) {
    if (warp == WARPS && is_elected()) a.prefetch(), b.prefetch();
    meet();
    if (warp > WARPS || !is_elected()) return;
    wait_for_previous_step();
    Cursor cursor;
    schedule.for_each_tile<ATile::EXTENT, BTile::EXTENT, Blocks>(
        last_wave, [&](Job, Corner tile, StepRange steps) { produce(cursor, a, b, tile, steps); });
    // Another block's last release could otherwise arrive after this block has gone, which faults.
#pragma unroll 1
    for (int i = 0; Blocks::SIZE > 1 && i < STAGES; ++i, cursor.advance())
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
