// Bottleneck removed: one multiply-add per lane per instruction, on Volta and Turing (sm_70 to 75).
//
// These have tensor cores but no cp.async, and Volta no ldmatrix. The wmma instructions load,
// multiply and store 16 x 16 squares for the whole warp, in a layout over the lanes that is not
// disclosed. They are written as PTX because mma.h needs headers that come only with the full CUDA
// toolkit.
//
// The pitches of A and B are multiples of 8, with zeros past the ends of A's rows.
#include <cuda_fp16.h>

#include "../include/dependent_launch.cuh"
#include "../include/scale.cuh"
#include "../include/tile.cuh"

// clang-format off
#define EIGHT(KIND, x) \
  KIND(x[0]), KIND(x[1]), KIND(x[2]), KIND(x[3]), KIND(x[4]), KIND(x[5]), KIND(x[6]), KIND(x[7])
#define FIRST_EIGHT "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define LOAD_SQUARE(OPERAND, square, source, pitch) \
  asm volatile("wmma.load." OPERAND ".sync.aligned.row.m16n16k16.f16 " FIRST_EIGHT ", [%8], %9;" \
               : EIGHT("=r", square) : "l"(source), "r"(pitch) : "memory")
#define MULTIPLY_ADD(sums, a, b) \
  asm("wmma.mma.sync.aligned.row.row.m16n16k16.f32.f32 " FIRST_EIGHT \
      ", {%8, %9, %10, %11, %12, %13, %14, %15}, {%16, %17, %18, %19, %20, %21, %22, %23}, " \
      FIRST_EIGHT ";" : EIGHT("+f", sums) : EIGHT("r", a), EIGHT("r", b))
#define STORE_SQUARE(target, sums) \
  asm volatile("wmma.store.d.sync.aligned.row.m16n16k16.f32 [%8], " FIRST_EIGHT ", 16;" \
               :: EIGHT("f", sums), "l"(target) : "memory")
// clang-format on

// The padding spreads a square's rows over the banks.
template <int ROWS, int COLS>
struct alignas(32) HalfTile {
  enum { PITCH = COLS + 8 };
  __half at[ROWS][PITCH];

  // Fills the tile from `corner` of a matrix, with zeros past its edges.
  __device__ __forceinline__ void fill(const __half* matrix, Corner corner, int rows, int pitch) {
#pragma unroll
    for (int pass = 0; pass < ROWS * COLS / (256 * 8); ++pass) {
      const unsigned element = (pass * 256 + threadIdx.x) * 8;
      const int row = element / COLS, col = element % COLS;
      int4 packet = {};
      if (corner.row + row < rows && corner.col + col < pitch)
        packet = *reinterpret_cast<const int4*>(
            matrix + offset_of(corner.row + row, corner.col + col, pitch));
      *reinterpret_cast<int4*>(&at[row][col]) = packet;
    }
  }
};

// Eight warps share a 128 x 128 block of C, four down and two across.
__global__ void __launch_bounds__(256)
    gemm_tuned_wmma(const __half* __restrict__ a, const __half* __restrict__ b, __half* c, int m,
                    int n, int k, int a_pitch, int b_pitch, float alpha, float beta) {
  wait_for_previous_step();
  __shared__ HalfTile<128, 64> a_tile;
  __shared__ HalfTile<64, 128> b_tile;
  __shared__ __align__(32) float results[8][16 * 16];
  const Corner corner = banded_tile_corner<128, 128, 8>(blockIdx.x, m, n);
  const int warp = threadIdx.x / 32, top = warp / 2 * 32, left = warp % 2 * 64;

  float sums[2][4][8] = {};
  for (int step = 0; step < count_tiles(k, 64); ++step) {
    a_tile.fill(a, {corner.row, step * 64}, m, a_pitch);
    b_tile.fill(b, {step * 64, corner.col}, k, b_pitch);
    __syncthreads();  // Both tiles are complete before anyone reads them.
#pragma unroll
    for (int depth = 0; depth < 64; depth += 16) {
      unsigned from_a[2][8], from_b[8];
#pragma unroll
      for (int i = 0; i < 2; ++i)
        LOAD_SQUARE("a", from_a[i], &a_tile.at[top + 16 * i][depth], int(a_tile.PITCH));
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        LOAD_SQUARE("b", from_b, &b_tile.at[depth][left + 16 * j], int(b_tile.PITCH));
#pragma unroll
        for (int i = 0; i < 2; ++i) MULTIPLY_ADD(sums[i][j], from_a[i], from_b);
      }
    }
    __syncthreads();  // Everyone has finished with the tiles before the next ones replace them.
  }

#pragma unroll
  for (int square = 0; square < 8; ++square) {
    STORE_SQUARE(&results[warp][0], sums[square / 4][square % 4]);
    __syncwarp();  // Each lane writes out elements that other lanes held.
    for (int i = threadIdx.x % 32; i < 16 * 16; i += 32) {
      const int row = corner.row + top + square / 4 * 16 + i / 16;
      const int col = corner.col + left + square % 4 * 16 + i % 16;
      if (row >= m || col >= n) continue;
      __half* target = c + offset_of(row, col, n);
      *target = __half(scale_and_add(alpha, results[warp][i], beta, target));
    }
    __syncwarp();  // Every lane has finished with this square before the next replaces it.
  }
}
