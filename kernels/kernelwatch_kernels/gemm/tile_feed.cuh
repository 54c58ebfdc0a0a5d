// Brings a block's tiles of A and B into shared memory, one pair after another, asynchronously.
//
// Only the first pair needs a bounds check. When DEPTH does not divide k, it is the first that is
// short, and is filled out with zeros in front. Rows and columns past the edge of C repeat the last
// real ones, whose products are never stored. WIDTH divides n.
#pragma once

#include "../include/async_copy.cuh"
#include "../include/tile.cuh"

template <typename T, int ROWS, int COLS, int DEPTH>
struct alignas(16) TilePair {
  // Transposed. The padding spreads the transposing stores over the banks, and keeps lines aligned.
  T a[DEPTH][ROWS + 16 / sizeof(T)];
  T b[DEPTH][COLS];
};

template <typename T, int ROWS, int COLS, int DEPTH, int THREADS, int WIDTH>
class TileFeed {
  // A moves an element at a time, since it is transposed on the way: 8 threads along each row.
  static constexpr int A_ROWS = THREADS / 8, B_ACROSS = COLS / WIDTH, B_LINES = THREADS / B_ACROSS;
  static_assert(ROWS % A_ROWS == 0 && DEPTH % 8 == 0 && DEPTH % B_LINES == 0, "whole passes");

  const T* a_next[ROWS / A_ROWS];
  const T* b_next;
  int n, missing;

 public:
  __device__ TileFeed(const T* a, const T* b, Corner corner, int m, int n, int k)
      : n(n), missing(-k & (DEPTH - 1)) {
#pragma unroll
    for (int i = 0; i < ROWS / A_ROWS; ++i) {
      const int row = min(corner.row + i * A_ROWS + int(threadIdx.x / 8), m - 1);
      a_next[i] = a + offset_of(row, int(threadIdx.x % 8) - missing, k);
    }
    const int col = min(corner.col + int(threadIdx.x % B_ACROSS) * WIDTH, n - WIDTH);
    b_next = b + offset_of(int(threadIdx.x / B_ACROSS) - missing, col, n);
  }

  template <bool FIRST>
  __device__ __forceinline__ void start(TilePair<T, ROWS, COLS, DEPTH>& tiles) {
#pragma unroll
    for (int i = 0; i < ROWS / A_ROWS; ++i) {
#pragma unroll
      for (int slab = 0; slab < DEPTH; slab += 8) {
        const int depth = slab + threadIdx.x % 8;
        start_copy<1>(&tiles.a[depth][i * A_ROWS + threadIdx.x / 8], a_next[i] + slab,
                      !FIRST || depth >= missing);
      }
      a_next[i] += DEPTH;
    }
#pragma unroll
    for (int line = 0; line < DEPTH; line += B_LINES) {
      const int depth = line + threadIdx.x / B_ACROSS;
      start_copy<WIDTH>(&tiles.b[depth][threadIdx.x % B_ACROSS * WIDTH], b_next,
                        !FIRST || depth >= missing);
      b_next += offset_of(B_LINES, 0, n);
    }
  }
};
