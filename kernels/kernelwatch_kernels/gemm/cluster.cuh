// The blocks of a cluster work on neighbouring tiles of C, DOWN by ACROSS of them. Those side by
// side need the same tiles of A, and those one below the other the same tiles of B. So each loads
// only its share, and TMA multicasts it to the others, which saves L2 bandwidth.
#pragma once

#include "tma.cuh"

template <int BLOCKS_DOWN, int BLOCKS_ACROSS>
struct Cluster {
  static constexpr int DOWN = BLOCKS_DOWN, ACROSS = BLOCKS_ACROSS, SIZE = DOWN * ACROSS;

  static __device__ __forceinline__ unsigned row() { return blockIdx.x % DOWN; }
  static __device__ __forceinline__ unsigned col() { return blockIdx.x / DOWN % ACROSS; }

  // These have a bit for each block in this block's row of the cluster, and in its column.
  static __device__ __forceinline__ unsigned row_mask() {
    return ((1 << SIZE) - 1) / ((1 << DOWN) - 1) << row();
  }
  static __device__ __forceinline__ unsigned col_mask() {
    return ((1 << DOWN) - 1) << col() * DOWN;
  }
};

using OneBlock = Cluster<1, 1>;
