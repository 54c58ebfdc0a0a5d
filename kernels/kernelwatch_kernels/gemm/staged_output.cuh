// The epilogue for a row-major C. A row of a fragment is only 8 elements, so a warp gathers 16 rows
// of 128 bytes in shared memory and stores them whole.
#pragma once

#include "../include/async_copy.cuh"
#include "output.cuh"
#include "panel.cuh"

// How a strip of COLS columns is cut into panels. If they do not divide it, the last two overlap.
template <typename T, int COLS>
struct PanelCut {
  static constexpr int PANEL_COLS = 128 / sizeof(T), PANELS = (COLS + PANEL_COLS - 1) / PANEL_COLS;

  static __device__ __forceinline__ constexpr int first_col(int panel) {
    return panel == PANELS - 1 ? COLS - PANEL_COLS : panel * PANEL_COLS;
  }
};

// A lane's share of one panel, rounded to T.
template <typename T>
struct RoundedPanel {
  static constexpr int PAIRS = 32 / sizeof(T);
  PairBits<T> pairs[PAIRS];

  __device__ __forceinline__ void write_to(Panel<T, 16>& panel) const {
    const unsigned lane = threadIdx.x % 32;
#if __CUDA_ARCH__ >= 900
    if constexpr (sizeof(T) == 2) {
#pragma unroll
      for (int i = 0; i < PAIRS; i += 4)
        asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(
                         shared_address(panel.at(lane % 16, 4 * i + lane / 16 * 8))),
                     "r"(pairs[i]), "r"(pairs[i + 1]), "r"(pairs[i + 2]), "r"(pairs[i + 3])
                     : "memory");
      return;
    }
#endif
#pragma unroll
    for (int i = 0; i < PAIRS; ++i)
      *reinterpret_cast<PairBits<T>*>(panel.at(lane / 4, i / 2 * 8 + lane % 4 * 2) +
                                      i % 2 * 1024 / sizeof(T)) = pairs[i];
  }
};

template <typename T, typename Sum>
__device__ __forceinline__ RoundedPanel<T> round_panel(const Sum* sums) {
  RoundedPanel<T> rounded;
#pragma unroll
  for (int i = 0; i < rounded.PAIRS; ++i) rounded.pairs[i] = round_pair<T>(sums + 2 * i);
  return rounded;
}

// Writes a warp's 16 x COLS scaled sums to C through `panel`, WIDTH elements to a store. WIDTH
// divides n.
template <int COLS, int WIDTH, typename T, typename Sum, bool READS_C>
__device__ __forceinline__ void store_staged(Panel<T, 16>& panel, const Sum* sums,
                                             const Output<T, Sum, false, READS_C>& output,
                                             Corner strip) {
  using Cut = PanelCut<T, COLS>;
  constexpr int ACROSS = WIDTH == 1 ? 32 : Cut::PANEL_COLS / WIDTH, DOWN = 32 / ACROSS;
  const int top = threadIdx.x % 32 / ACROSS, left = threadIdx.x % ACROSS * WIDTH;
#pragma unroll
  for (int i = 0; i < Cut::PANELS; ++i) {
    round_panel<T>(sums + Cut::first_col(i) / 2).write_to(panel);
    __syncwarp();  // Each lane writes out elements that other lanes staged.
    const Corner first = {strip.row + top, strip.col + Cut::first_col(i) + left};
    const int lines = output.m - first.row, cols = output.n - first.col;
    T* target = output.c + offset_of(first.row, first.col, output.n);
#pragma unroll 8
    for (int line = 0; line < 16; line += DOWN, target += offset_of(DOWN, 0, output.n))
#pragma unroll
      for (int col = 0; col < Cut::PANEL_COLS; col += ACROSS * WIDTH) {
        const auto packet = load_packet<WIDTH>(panel.at(top + line, left + col));
        if (line < lines && col < cols) store_packet(target + col, packet);
      }
    __syncwarp();  // Every lane has finished with the panel before it is staged again.
  }
}
