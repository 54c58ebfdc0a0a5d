// The shared-memory layout that the tensor-core kernels use, and their way out to C.
//
// A panel is lines of 64 16-bit elements. Within a line, the place of each 16-byte chunk is XORed
// with the line's number, so that eight lines' worth of one chunk fall in different banks. This is
// the "128-byte swizzle" that the copy engine writes and that wgmma reads.
#pragma once

#include <cuda_fp16.h>
#if __CUDA_ARCH__ >= 800 || !defined(__CUDA_ARCH__)
#include <cuda_bf16.h>
#endif

#include "../include/packet.cuh"
#include "../include/tile.cuh"

template <typename T>
constexpr bool IS_HALF = false;
template <>
constexpr bool IS_HALF<__half> = true;

template <typename T, int LINES>
struct alignas(16) Panel {
  T elements[LINES][64];

  __device__ __forceinline__ T* at(unsigned line, unsigned col) {
    return &elements[line][col ^ (line % 8 * 8)];
  }
};

// Scales and rounds a warp's 16 x 64 sums, whose place in C is `corner`, into a panel. Tensor cores
// leave each lane with two neighbours from rows lane / 4 and lane / 4 + 8 of every 8 columns.
template <typename T>
__device__ __forceinline__ void stage_sums(Panel<T, 16>& panel, float* sums, const T* c,
                                           Corner corner, int m, int n, float alpha, float beta) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int i = 0; i < 32; ++i) sums[i] *= alpha;
  if (beta != 0) {
#pragma unroll
    for (int i = 0; i < 32; ++i) {
      const int line = lane / 4 + i / 2 % 2 * 8, col = i / 4 * 8 + lane % 4 * 2 + i % 2;
      if (line < m - corner.row && col < n - corner.col)
        sums[i] += beta * float(c[offset_of(corner.row + line, corner.col + col, n)]);
    }
  }
#pragma unroll
  for (int i = 0; i < 32; i += 2)
    store_packet(panel.at(lane / 4 + i / 2 % 2 * 8, i / 4 * 8 + lane % 4 * 2),
                 Packet<T, 2>{{T(sums[i]), T(sums[i + 1])}});
}

// Writes a warp's sums to C along its rows, WIDTH elements to a store. WIDTH divides n.
template <int WIDTH, typename T>
__device__ __forceinline__ void store_sums(Panel<T, 16>& panel, float* sums, T* c, Corner corner,
                                           int m, int n, float alpha, float beta) {
  stage_sums(panel, sums, c, corner, m, n, alpha, beta);
  __syncwarp();  // Each lane writes out elements that other lanes staged.
  constexpr int ACROSS = WIDTH == 1 ? 32 : 64 / WIDTH, DOWN = 32 / ACROSS;
  const int top = threadIdx.x % 32 / ACROSS, left = threadIdx.x % ACROSS * WIDTH;
  const int lines = m - corner.row - top, cols = n - corner.col - left;
  T* target = c + offset_of(corner.row + top, corner.col + left, n);
#pragma unroll 8
  for (int line = 0; line < 16; line += DOWN, target += offset_of(DOWN, 0, n))
#pragma unroll
    for (int col = 0; col < 64; col += ACROSS * WIDTH) {
      const auto packet = load_packet<WIDTH>(panel.at(top + line, left + col));
      if (line < lines && col < cols) store_packet(target + col, packet);
    }
  __syncwarp();  // Every lane has finished with the panel before it is staged again.
}
