// A consumer warpgroup's loop over k for one tile of C. It owns 64 rows of the tile.
#pragma once

#include "tma_pipeline.cuh"
#include "wgmma.cuh"

// A TF32 fragment from a tile that is not K-major: rows lane / 4 and lane / 4 + 8 of the warp's 16,
// at depths lane % 4 and lane % 4 + 4. The upper half of the warp loads the two depths in the
// opposite order, which avoids a two-way bank conflict.
template <typename Tile>
__device__ __forceinline__ uint4 load_tf32_fragment(Tile& a, unsigned warp, unsigned slice) {
  const unsigned lane = threadIdx.x % 32, row = warp * 16 + lane / 4;
  const unsigned depth = lane % 4 + lane / 16 * 4;
  const auto load = [&](unsigned down, unsigned flip) {
    return __float_as_uint(a.at(row + down, slice * 8 + (depth ^ flip)));
  };
  const uint4 loaded = {load(0, 0), load(8, 0), load(0, 4), load(8, 4)};
  return lane < 16 ? loaded : uint4{loaded.z, loaded.w, loaded.x, loaded.y};
}

// Calls `meanwhile` in each step, while the tensor cores are busy.
template <typename ATile, typename BTile, int STAGES, typename Blocks, typename Sum, int COUNT,
          typename Meanwhile>
__device__ __forceinline__ void multiply_tile(TmaPipeline<ATile, BTile, STAGES, Blocks>& ring,
                                              RingCursor<STAGES>& cursor, unsigned warp, int steps,
                                              Sum (&sums)[COUNT], Meanwhile meanwhile) {
  constexpr int SLICE = ATile::DEPTH / 4;
  constexpr bool A_IN_REGISTERS = SLICE == 8 && !ATile::K_MAJOR;
  unsigned previous = 0;
  // The newest group always stays in flight, so that the tensor cores never wait. A stage is
  // therefore released one step late.
  // Given a path that skips the loop, ptxas may make each wgmma wait for the last.
  __builtin_assume(steps > 0);
#pragma unroll 1
  for (int step = 0; step < steps; ++step, cursor.advance()) {
    auto& stage = ring.wait_until_filled(cursor);
    if constexpr (A_IN_REGISTERS) {
#pragma unroll
      for (int slice = 0; slice < 4; slice += 2) {
        // The group before last has finished, so its registers are free for these fragments.
        const uint4 a[2] = {load_tf32_fragment(stage.a, warp, slice),
                            load_tf32_fragment(stage.a, warp, slice + 1)};
        begin_wgmma_group();
        start_wgmma(sums, a[0], stage.b.unswizzled(0, slice * SLICE), step > 0 || slice > 0);
        start_wgmma(sums, a[1], stage.b.unswizzled(0, (slice + 1) * SLICE), true);
        commit_wgmma_group();
        wait_for_wgmma<1>();
        if (slice == 0 && step > 0) ring.release(previous);
      }
      __syncwarp();  // Every lane has read its fragments before one lane releases the stage.
    } else {
      begin_wgmma_group();
#pragma unroll
      for (int depth = 0; depth < ATile::DEPTH; depth += SLICE)
        start_wgmma<ATile::K_MAJOR, BTile::K_MAJOR>(sums, stage.a.unswizzled(warp / 4 * 64, depth),
                                                    stage.b.unswizzled(0, depth),
                                                    step > 0 || depth > 0);
      commit_wgmma_group();
      wait_for_wgmma<1>();
      if (step > 0) ring.release(previous);
    }
    previous = cursor.stage;
    meanwhile();
  }
  wait_for_sums(sums);
  ring.release(previous);
}
