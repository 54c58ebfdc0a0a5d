// Bottleneck removed: a producer that divides for half a microsecond before its first load.
//
// The host works out what the blocks of a launch have in common; see `plans/schedule.py`.
#pragma once

#include "../include/tile.cuh"
#include "last_wave.cuh"

// Divides numbers below 2^31 with a multiplication and a shift.
struct Divisor {
  unsigned value, multiplier, shift;

  __device__ __forceinline__ unsigned into(unsigned number) const {
    return __umulhi(2 * number, multiplier) >> shift;
  }
};

// The steps along k that a block sums over.
struct StepRange {
  int first, stride, count;
};

// With multicast, a tile means all that one cluster computes. The order is banded_tile_corner's.
struct Schedule {
  int tiles, workers;
  // Each split takes `steps` steps, and the first `longer_splits` one more.
  int splits, steps, longer_splits;
  unsigned full_bands;
  Divisor band_tiles, height, last_height;

  // The splits take steps in turn, so that together they read long runs of a K-major operand.
  __device__ __forceinline__ StepRange steps_of(int split) const {
    return {split, splits, steps + (split < longer_splits)};
  }

  template <int ROWS, int COLS>
  __device__ __forceinline__ Corner corner_of(unsigned tile) const {
    const unsigned band = band_tiles.into(tile), in_band = tile - band * band_tiles.value;
    const Divisor high = band < full_bands ? height : last_height;
    const unsigned col = high.into(in_band), row = band * height.value + in_band - col * high.value;
    return {int(row * ROWS), int(col * COLS)};
  }

  // Blocks are persistent: each takes tile after tile of C, so that the ring fills for the next
  // tile while the last is being stored. Calls visit(job, corner, steps).
  template <int ROWS, int COLS, typename Blocks, typename Sum, bool SHARED, typename Visit>
  __device__ __forceinline__ void for_each_tile(const LastWave<Sum, SHARED>& last_wave,
                                                Visit visit) const {
    const StepRange split = steps_of(blockIdx.y);
    last_wave.for_each_job(
        blockIdx.x / Blocks::SIZE, workers, tiles, split.count, [&](const Job& job) {
          Corner corner = corner_of<ROWS * Blocks::DOWN, COLS * Blocks::ACROSS>(job.tile);
          corner.row += Blocks::row() * ROWS;
          corner.col += Blocks::col() * COLS;
          visit(job, corner, SHARED ? StepRange{job.first_step, 1, job.steps} : split);
        });
  }
};
