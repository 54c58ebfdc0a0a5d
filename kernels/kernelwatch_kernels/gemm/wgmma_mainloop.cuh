// A consumer warpgroup's loop over k for one tile of C. It owns 64 rows of the tile.
#pragma once

#include "tma_pipeline.cuh"
#include "wgmma.cuh"

// Loads TF32 fragments from a tile that is not K-major: rows lane / 4 and lane / 4 + 8 of the
// warp's 16, at depths lane % 4 and lane % 4 + 4. The upper half of the warp loads the two depths
// in the opposite order, which avoids a two-way bank conflict.
template <typename Tile, bool USED>
class Tf32Fragments {
  unsigned offsets[4];

 public:
  __device__ explicit Tf32Fragments(unsigned warp) {
    const unsigned lane = threadIdx.x % 32, depth = lane % 4 + lane / 16 * 4;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      offsets[i] = Tile::byte_offset(warp * 16 + i % 2 * 8 + lane / 4, depth ^ i / 2 * 4);
      // This changes nothing, but keeps ptxas from computing the offsets again in every step.
      if (USED) offsets[i] = __shfl_sync(0xffffffffu, offsets[i], lane);
    }
  }

  // The swizzle repeats with each slice, which is eight lines.
  __device__ __forceinline__ uint4 load(const Tile& a, unsigned slice) const {
    const auto at = [&](int i) {
      return *reinterpret_cast<const unsigned*>(reinterpret_cast<const char*>(&a) + offsets[i] +
                                                slice * 8 * 128);
    };
    const uint4 loaded = {at(0), at(1), at(2), at(3)};
    return threadIdx.x % 32 < 16 ? loaded : uint4{loaded.z, loaded.w, loaded.x, loaded.y};
  }
};

// Calls `meanwhile` in each step, while the tensor cores are busy.
template <typename ATile, typename BTile, int STAGES, typename Blocks, typename Sum, int COUNT,
          typename Meanwhile>
__device__ __forceinline__ void multiply_tile(TmaPipeline<ATile, BTile, STAGES, Blocks>& ring,
                                              RingCursor<STAGES>& cursor, unsigned warp, int steps,
                                              Sum (&sums)[COUNT], Meanwhile meanwhile) {
  using T = typename ATile::Element;
  constexpr bool A_IN_REGISTERS = IS<T, float> && !ATile::K_MAJOR;
  const auto first_a = Descriptor<T>::of(ring.stages[0].a.unswizzled(warp / 4 * 64));
  const auto first_b = Descriptor<T>::of(ring.stages[0].b.unswizzled(0));
  const Tf32Fragments<ATile, A_IN_REGISTERS> fragments(warp);
  unsigned previous = 0;
  // The newest group always stays in flight, so that the tensor cores never wait. A stage is
  // therefore released one step late.
  // Given a path that skips the loop, ptxas may make each wgmma wait for the last.
  __builtin_assume(steps > 0);
#pragma unroll 1
  for (int step = 0; step < steps; ++step, cursor.advance()) {
    const unsigned offset = cursor.stage * unsigned(sizeof ring.stages[0] / 16);
    const auto b = [&](int slice) { return first_b.after(offset + slice * BTile::SLICE_DISTANCE); };
    auto& stage = ring.wait_until_filled(cursor);
    if constexpr (A_IN_REGISTERS) {
#pragma unroll
      for (int slice = 0; slice < 4; slice += 2) {
        // The group before last has finished, so its registers are free for these fragments.
        const uint4 a[2] = {fragments.load(stage.a, slice), fragments.load(stage.a, slice + 1)};
        begin_wgmma_group();
        start_wgmma(sums, a[0], b(slice), step > 0 || slice > 0);
        start_wgmma(sums, a[1], b(slice + 1), true);
        commit_wgmma_group();
        wait_for_wgmma<1>();
        if (slice == 0 && step > 0) ring.release(previous);
      }
      __syncwarp();  // Every lane has read its fragments before one lane releases the stage.
    } else {
      begin_wgmma_group();
#pragma unroll
      for (int slice = 0; slice < 4; ++slice)
        start_wgmma<ATile::K_MAJOR, BTile::K_MAJOR>(
            sums, first_a.after(offset + slice * ATile::SLICE_DISTANCE), b(slice),
            step > 0 || slice > 0);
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
