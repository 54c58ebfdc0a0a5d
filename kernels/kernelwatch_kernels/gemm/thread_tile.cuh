// The M x N elements of a ROWS x COLS tile of C that one thread keeps in registers.
//
// Its rows and columns come in runs of 16 bytes, so that each run is one load from shared memory.
// For that, A's tile is stored transposed: at each depth, a line holds one element of every row.
#pragma once

#include "../include/packet.cuh"
#include "../include/scale.cuh"
#include "../include/tile.cuh"

template <typename T, int ROWS, int COLS, int M, int N>
struct ThreadTile {
  static constexpr int RUN = 16 / sizeof(T);
  static constexpr int DOWN = ROWS / M, ACROSS = COLS / N, THREADS = DOWN * ACROSS;
  static_assert(DOWN % 4 == 0 && ACROSS % 8 == 0, "a warp is 4 threads down and 8 across");

  // One depth's worth of this thread's rows of A and columns of B.
  struct Fragments {
    Packet<T, RUN> a[M / RUN], b[N / RUN];
  };

  T sums[M][N] = {};
  int row, col;  // Of the first run, within the tile.

  // Lanes are laid out in a zigzag: lanes 2i and 2i + 1 read the same run of B, and lanes two apart
  // the same run of A. Such broadcasts halve the shared-memory transactions of a 16-byte load.
  __device__ explicit ThreadTile(unsigned thread) {
    const unsigned warp = thread / 32, lane = thread % 32;
    row = (warp / (ACROSS / 8) * 4 + lane / 16 * 2 + lane % 2) * RUN;
    col = (warp % (ACROSS / 8) * 8 + lane / 2 % 8) * RUN;
  }

  __device__ __forceinline__ Fragments load(const T* a_line, const T* b_line) const {
    Fragments fragments;
#pragma unroll
    for (int i = 0; i < M / RUN; ++i)
      fragments.a[i] = load_packet<RUN>(a_line + row + i * DOWN * RUN);
#pragma unroll
    for (int j = 0; j < N / RUN; ++j)
      fragments.b[j] = load_packet<RUN>(b_line + col + j * ACROSS * RUN);
    return fragments;
  }

  // Rows are walked in alternate directions. Each multiply-add then shares an operand with the one
  // before, which it takes from the reuse cache rather than from a register bank.
  __device__ __forceinline__ void accumulate(const Fragments& fragments) {
#pragma unroll
    for (int i = 0; i < M; ++i)
#pragma unroll
      for (int step = 0; step < N; ++step) {
        const int j = i % 2 ? N - 1 - step : step;
        sums[i][j] += fragments.a[i / RUN].at[i % RUN] * fragments.b[j / RUN].at[j % RUN];
      }
  }

  // WIDTH divides both n and RUN.
  template <int WIDTH>
  __device__ __forceinline__ void store(T* c, Corner corner, int m, int n, T alpha, T beta) const {
#pragma unroll
    for (int i = 0; i < M; ++i)
#pragma unroll
      for (int j = 0; j < N; j += WIDTH) {
        const int c_row = corner.row + row + i / RUN * DOWN * RUN + i % RUN;
        const int c_col = corner.col + col + j / RUN * ACROSS * RUN + j % RUN;
        if (c_row < m && c_col < n)
          store_scaled<WIDTH>(c + offset_of(c_row, c_col, n), alpha, &sums[i][j], beta);
      }
  }
};
