// Bottleneck removed: one multiply-add per lane per instruction.
//
// A tensor-core instruction (mma.sync, from sm_80) multiplies 16 x 16 by 16 x 8 for the whole warp,
// and ldmatrix hands it its operands straight from shared memory. Each warp keeps WARP_ROWS x 64
// sums in f32. Tiles run STAGES - 1 steps ahead.
//
// The pitches of A and B are multiples of 8, with zeros past the ends of A's rows.
#include "../include/async_copy.cuh"
#include "panel.cuh"

// Four 8 x 8 blocks, down and then across a 16 x 16 square. Each lane names one line of one block.
template <bool TRANSPOSE, typename T, int LINES>
__device__ __forceinline__ void load_square(unsigned (&blocks)[4], Panel<T, LINES>& panel, int line,
                                            int col) {
  const unsigned lane = threadIdx.x % 32;
  const unsigned address = shared_address(panel.at(line + lane % 16, col + lane / 16 * 8));
#define LDMATRIX(FORM)                                                                    \
  asm volatile("ldmatrix.sync.aligned.m8n8.x4" FORM ".shared.b16 {%0, %1, %2, %3}, [%4];" \
               : "=r"(blocks[0]), "=r"(blocks[1]), "=r"(blocks[2]), "=r"(blocks[3])       \
               : "r"(address)                                                             \
               : "memory")
  if (TRANSPOSE)
    LDMATRIX(".trans");
  else
    LDMATRIX("");
#undef LDMATRIX
}

template <typename T>
__device__ __forceinline__ void multiply_add(float* sums, const unsigned* a, const unsigned* b) {
#define MMA(TYPE)                                                       \
  asm("mma.sync.aligned.m16n8k16.row.col.f32." TYPE "." TYPE            \
      ".f32 "                                                           \
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])      \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
  if (IS_HALF<T>)
    MMA("f16");
  else
    MMA("bf16");
#undef MMA
}

// Starts to fill a panel from `corner` of a matrix, with zeros past its edges.
template <typename T, int LINES>
__device__ __forceinline__ void start_panel(Panel<T, LINES>& panel, const T* matrix, Corner corner,
                                            int rows, int pitch) {
  const int top = threadIdx.x / 8, col = threadIdx.x % 8 * 8;
  const T* source = matrix + offset_of(corner.row + top, corner.col + col, pitch);
  const int lines = corner.col + col < pitch ? rows - corner.row - top : 0;
#pragma unroll
  for (int line = 0; line < LINES; line += 16)
    start_copy<8>(panel.at(top, col) + line * 64, source + offset_of(line, 0, pitch), line < lines);
}

// Four warps share a TILE x TILE block of C, where TILE is 64 or 128. WIDTH divides n.
template <typename T, int TILE, int STAGES, int WIDTH>
__global__ void __launch_bounds__(128, 2)
    gemm_tuned_mma(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n, int k,
                   int a_pitch, int b_pitch, float alpha, float beta) {
  constexpr int PANELS = TILE / 64, WARP_ROWS = TILE * PANELS / 4;
  struct Stage {
    Panel<T, TILE> a;
    Panel<T, 64> b[PANELS];
  };
  extern __shared__ int4 shared_memory[];
  Stage* stages = reinterpret_cast<Stage*>(shared_memory);
  const Corner corner = banded_tile_corner<TILE, TILE, 16>(blockIdx.x, m, n);
  const int warp = threadIdx.x / 32;
  const int warp_row = warp / PANELS * WARP_ROWS, warp_panel = warp % PANELS;

  const int steps = count_tiles(k, 64);
  // Past the end of k the batches are empty, which keeps the count of pending ones the same.
  const auto start_step = [&](int step) {
    if (step < steps) {
      Stage& stage = stages[step % STAGES];
      start_panel(stage.a, a, {corner.row, step * 64}, m, a_pitch);
#pragma unroll
      for (int i = 0; i < PANELS; ++i)
        start_panel(stage.b[i], b, {step * 64, corner.col + i * 64}, k, b_pitch);
    }
    close_batch();
  };
#pragma unroll
  for (int step = 0; step < STAGES - 1; ++step) start_step(step);

  float sums[WARP_ROWS / 16][32] = {};
  for (int step = 0; step < steps; ++step) {
    wait_for_batches<STAGES - 2>();
    __syncthreads();  // This step's tiles are whole, and everyone has finished with the last ones.
    Stage& stage = stages[step % STAGES];
#pragma unroll
    for (int depth = 0; depth < 64; depth += 16) {
      unsigned from_a[WARP_ROWS / 16][4], from_b[4][4];
#pragma unroll
      for (int i = 0; i < WARP_ROWS / 16; ++i)
        load_square<false>(from_a[i], stage.a, warp_row + i * 16, depth);
#pragma unroll
      for (int j = 0; j < 4; ++j) load_square<true>(from_b[j], stage.b[warp_panel], depth, j * 16);
      if (depth == 0) start_step(step + STAGES - 1);
#pragma unroll
      for (int i = 0; i < WARP_ROWS / 16; ++i)
#pragma unroll
        for (int j = 0; j < 8; ++j)
          multiply_add<T>(&sums[i][4 * j], from_a[i], &from_b[j / 2][j % 2 * 2]);
    }
  }

  __syncthreads();  // Everyone has finished with the tiles, whose memory now stages the results.
  auto& staging = reinterpret_cast<Panel<T, 16>*>(shared_memory)[warp];
#pragma unroll
  for (int i = 0; i < WARP_ROWS / 16; ++i)
    store_sums<WIDTH>(staging, sums[i], c,
                      {corner.row + warp_row + i * 16, corner.col + warp_panel * 64}, m, n, alpha,
                      beta);
}
