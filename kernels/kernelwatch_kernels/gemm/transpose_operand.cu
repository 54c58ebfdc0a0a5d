// Bottleneck removed: a layout that the fastest kernel for this GPU cannot read.
//
// Transposing the operand first is one pass over it, where the multiply makes many.
#include "../include/dependent_launch.cuh"
#include "../include/tile.cuh"

// `source` is rows x cols, and `target` cols x pitch, with zeros past `rows`. Launched with blocks
// of 32 by 8 threads, one for each 64 x 64 tile of the target. If a `copy_follows`, that runs
// beside this one.
template <typename T>
__global__ void __launch_bounds__(256)
    gemm_transpose_operand(const T* __restrict__ source, T* __restrict__ target, int rows, int cols,
                           int pitch, int copy_follows) {
  // The padding spreads a column over the banks.
  __shared__ T tile[64][sizeof(T) < 4 ? 64 + 4 / sizeof(T) : 65];
  if (copy_follows) let_next_step_start();
  const Corner corner = tile_corner<64, 64>(pitch);
  T elements[16];
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    const int row = corner.col + i / 2 * 8 + threadIdx.y,
              col = corner.row + i % 2 * 32 + threadIdx.x;
    elements[i] = row < rows && col < cols ? source[offset_of(row, col, cols)] : T(0);
  }
#pragma unroll
  for (int i = 0; i < 16; ++i)
    tile[i / 2 * 8 + threadIdx.y][i % 2 * 32 + threadIdx.x] = elements[i];
  __syncthreads();  // Each thread writes out elements that other threads brought in.
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    const int y = i / 2 * 8 + threadIdx.y, x = i % 2 * 32 + threadIdx.x;
    if (corner.row + y < cols && corner.col + x < pitch)
      target[offset_of(corner.row + y, corner.col + x, pitch)] = tile[x][y];
  }
  finish_after_previous_step();
}
