// The epilogue that stores through TMA, so that the tensor cores need not wait for it.
//
// A warp cuts its 16 x COLS sums into panels. Shared memory has room for only BUFFERS of them, and
// when all SMs store at once, a buffer takes long to drain. So the last HELD panels wait in
// registers, already rounded, and are stored one in each of the next tile's first steps.
#pragma once

#include "staged_output.cuh"
#include "tma.cuh"

// Writes a panel of 16-bit elements as 64 lines of 16, one for each of its columns.
template <typename T>
__device__ __forceinline__ void write_transposed(const RoundedPanel<T>& rounded, void* buffer) {
  const unsigned lane = threadIdx.x % 32, line = lane / 16 * 8 + lane % 8;
#pragma unroll
  for (int i = 0; i < 16; i += 4)
    asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(
                     shared_address(buffer) + (4 * i + line) * 32 + lane / 8 % 2 * 16),
                 "r"(rounded.pairs[i]), "r"(rounded.pairs[i + 1]), "r"(rounded.pairs[i + 2]),
                 "r"(rounded.pairs[i + 3])
                 : "memory");
}

// C is column-major if TRANSPOSED, which takes 16-bit elements.
template <typename T, int COLS, int BUFFERS, int HELD, bool TRANSPOSED>
class TmaOutput {
  using Cut = PanelCut<T, COLS>;
  static constexpr int AT_ONCE = Cut::PANELS - HELD;

  const TensorMap& map;
  Panel<T, 16>* buffers;
  unsigned stored = 0;
  RoundedPanel<T> held[HELD + (HELD == 0)] = {};
  Corner held_corner = {};
  int next_held = Cut::PANELS;

  __device__ __forceinline__ void store(const RoundedPanel<T>& rounded, Corner strip, int panel) {
    Panel<T, 16>& buffer = buffers[stored++ % BUFFERS];
    const bool is_leader = threadIdx.x % 32 == 0;
    if (is_leader) wait_for_box_stores<BUFFERS - 1>();
    __syncwarp();  // The last store from this buffer has finished reading it.
    if constexpr (TRANSPOSED)
      write_transposed(rounded, &buffer);
    else
      rounded.write_to(buffer);
    fence_for_tma();
    __syncwarp();  // The buffer is complete before TMA reads it.
    const int col = strip.col + Cut::first_col(panel);
    const Corner corner = TRANSPOSED ? Corner{col, strip.row} : Corner{strip.row, col};
    if (is_leader) start_box_store(map, corner, &buffer);
  }

 public:
  __device__ TmaOutput(const TensorMap& map, Panel<T, 16>* buffers) : map(map), buffers(buffers) {}

  // No panel may still be held, so a tile must have at least HELD steps.
  template <typename Sum>
  __device__ __forceinline__ void start(const Sum* sums, Corner strip) {
#pragma unroll
    for (int i = 0; i < AT_ONCE; ++i) store(round_panel<T>(sums + Cut::first_col(i) / 2), strip, i);
#pragma unroll
    for (int i = 0; i < HELD; ++i) held[i] = round_panel<T>(sums + Cut::first_col(AT_ONCE + i) / 2);
    held_corner = strip;
    next_held = AT_ONCE;
  }

  __device__ __forceinline__ void store_one_held() {
    if (HELD == 0 || next_held == Cut::PANELS) return;
    store(held[0], held_corner, next_held++);
#pragma unroll
    for (int i = 1; i < HELD; ++i) held[i - 1] = held[i];
  }

  __device__ __forceinline__ void finish() {
#pragma unroll 1
    while (HELD > 0 && next_held < Cut::PANELS) store_one_held();
    if (threadIdx.x % 32 == 0) wait_for_box_stores<0>();
  }
};
