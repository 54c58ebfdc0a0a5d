// Copies a block's tiles of A or B into shared memory with cp.async, one step along k at a time.
//
// Only the first tile needs a bounds check. When DEPTH does not divide k, it is the first that is
// short, and is padded with zeros in front. Rows and columns past the edge of C repeat the last
// real ones, whose products are never stored.
#pragma once

#include "../include/async_copy.cuh"
#include "../include/tile.cuh"

// EXTENT is the tile's rows of A or columns of B. In shared memory they are always contiguous, so a
// K_MAJOR operand, which is contiguous along k, is transposed on the way, an element at a time. Any
// other moves in packets of WIDTH, which divides its extent.
template <typename T, int EXTENT, int DEPTH, int THREADS, bool K_MAJOR, int WIDTH>
class TileFeed {
  // In one pass, the threads cover LINES lines of the source with ALONG threads on each. Of an
  // extent that is three times a power of two, a quarter of those threads have nothing to copy.
  static constexpr int SPAN = EXTENT % 3 == 0 ? EXTENT / 3 * 4 : EXTENT;
  static constexpr int ALONG = K_MAJOR ? 8 : SPAN / WIDTH, LINES = THREADS / ALONG;
  static constexpr int TILE_LINES = K_MAJOR ? EXTENT : DEPTH;
  static constexpr int PASSES = (TILE_LINES + LINES - 1) / LINES;
  static_assert(DEPTH % 8 == 0 && (TILE_LINES % LINES == 0 || PASSES == 1), "whole passes");

  const T* next[K_MAJOR ? PASSES : 1];
  int extent, missing;

 public:
  // The padding spreads the transposing stores over the banks, and keeps lines aligned.
  struct alignas(16) Tile {
    T at[DEPTH][EXTENT + (K_MAJOR ? 16 / sizeof(T) : 0)];
  };

  // The operand is `extent` by k. The tiles start at row or column `first`, and cover the `depths`
  // from `first_depth` on.
  __device__ TileFeed(const T* matrix, int extent, int k, int first, int first_depth, int depths)
      : extent(extent), missing(-depths & (DEPTH - 1)) {
    const int line = threadIdx.x / ALONG, along = threadIdx.x % ALONG;
    const int depth = first_depth - missing;
#pragma unroll
    for (int i = 0; i < (K_MAJOR ? PASSES : 1); ++i)
      next[i] =
          matrix +
          (K_MAJOR ? offset_of(min(first + i * LINES + line, extent - 1), depth + along, k)
                   : offset_of(depth + line, min(first + along * WIDTH, extent - WIDTH), extent));
  }

  template <bool FIRST>
  __device__ __forceinline__ void start(Tile& tile) {
    const int line = threadIdx.x / ALONG, along = threadIdx.x % ALONG;
    if (LINES > TILE_LINES && line >= TILE_LINES) return;
    if (!K_MAJOR && SPAN > EXTENT && along * WIDTH >= EXTENT) return;
#pragma unroll
    for (int i = 0; i < PASSES; ++i) {
      if (K_MAJOR) {
#pragma unroll
        for (int depth = 0; depth < DEPTH; depth += 8)
          start_copy<1>(&tile.at[depth + along][i * LINES + line], next[K_MAJOR ? i : 0] + depth,
                        !FIRST || depth + along >= missing);
        next[K_MAJOR ? i : 0] += DEPTH;
      } else {
        start_copy<WIDTH>(&tile.at[i * LINES + line][along * WIDTH], next[0],
                          !FIRST || i * LINES + line >= missing);
        next[0] += offset_of(DEPTH / PASSES, 0, extent);
      }
    }
  }
};
