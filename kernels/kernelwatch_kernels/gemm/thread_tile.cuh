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
    if constexpr (WIDTH == 1 && RUN == 4) return store_unaligned(c, corner, m, n, alpha, beta);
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

 private:
  // Makes run[i] what run[(i + by) % 4] was, without indexing registers.
  static __device__ __forceinline__ void rotate(T (&run)[4], unsigned by) {
#pragma unroll
    for (int bit = 1; bit <= 2; bit *= 2) {
      const T old[4] = {run[0], run[1], run[2], run[3]};
#pragma unroll
      for (int i = 0; i < 4; ++i) run[i] = by & bit ? old[(i + bit) % 4] : old[i];
    }
  }

  // A warp's runs make up four rows of 32. Stored an element at a time, each sector would be
  // written four times. So the lanes trade elements until each has one column of the four rows.
  __device__ __forceinline__ void store_unaligned(T* c, Corner corner, int m, int n, T alpha,
                                                  T beta) const {
    const unsigned lane = threadIdx.x % 32, down = row / RUN % 4;
    const Corner first = {corner.row + row / 16 * 16, corner.col + col / 32 * 32 + int(lane)};
#pragma unroll
    for (int i = 0; i < M; ++i)
#pragma unroll
      for (int j = 0; j < N; j += 4) {
        T sent[4] = {sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]}, column[4];
        rotate(sent, down);
#pragma unroll
        for (int turn = 0; turn < 4; ++turn) {
          const unsigned from = (lane - turn) % 4, source = from / 2 * 16 + lane / 4 * 2 + from % 2;
          column[(4 - turn) % 4] = __shfl_sync(0xffffffffu, sent[turn], source);
        }
        rotate(column, -lane);
#pragma unroll
        for (int from = 0; from < 4; ++from) {
          const int c_row = first.row + i / 4 * DOWN * 4 + i % 4 + from * 4;
          const int c_col = first.col + j * ACROSS;
          if (c_row < m && c_col < n)
            store_scaled<1>(c + offset_of(c_row, c_col, n), alpha, &column[from], beta);
        }
      }
  }
};
