// One step's tile of A or B in shared memory, as TMA writes it with the 128-byte swizzle.
//
// An element is named by its `index`, a row of A or a column of B, and its `depth` along k. The
// tile keeps the operand's layout. If it is K_MAJOR, contiguous along k, the tile is one panel with
// a line for each index. Otherwise it is several panels side by side, with a line for each depth.
#pragma once

#include "panel.cuh"
#include "tma.cuh"

template <typename T, int TILE_EXTENT, bool IS_K_MAJOR>
struct TmaTile {
  using Element = T;
  static constexpr bool K_MAJOR = IS_K_MAJOR;
  static constexpr int EXTENT = TILE_EXTENT;
  static constexpr int DEPTH = 128 / sizeof(T), LINES = K_MAJOR ? EXTENT : DEPTH;
  static constexpr int PANELS = K_MAJOR ? 1 : (EXTENT + DEPTH - 1) / DEPTH;

  Panel<T, LINES> panels[PANELS];

  // Each of the SHARERS blocks in the mask `blocks` loads its `share` of the lines for all of them.
  template <int SHARERS>
  __device__ __forceinline__ void start_load(const TensorMap& map, int index, int depth,
                                             Barrier& arrived, unsigned share, unsigned blocks) {
    const int line = share * (LINES / SHARERS);
#pragma unroll
    for (int i = 0; i < PANELS; ++i) {
      const Corner corner =
          K_MAJOR ? Corner{index + line, depth} : Corner{depth + line, index + i * DEPTH};
      start_box_load<(SHARERS > 1)>(panels[i].elements[line], map, corner, arrived, blocks);
    }
  }

  static __device__ __forceinline__ unsigned byte_offset(unsigned index, unsigned depth) {
    const unsigned line = K_MAJOR ? index : index / DEPTH * LINES + depth;
    return line * 128 + ((K_MAJOR ? depth : index % DEPTH) * unsigned(sizeof(T)) ^ line % 8 * 16);
  }

  // How far apart wgmma's slices start, in units of 16 bytes.
  static constexpr unsigned SLICE_DISTANCE = K_MAJOR ? 2 : DEPTH / 4 * 8;

  // The address before swizzling, which is what a wgmma descriptor takes.
  __device__ __forceinline__ const T* unswizzled(unsigned index) const {
    return K_MAJOR ? panels[0].elements[index] : &panels[index / DEPTH].elements[0][index % DEPTH];
  }
};
