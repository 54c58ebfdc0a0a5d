// Bottleneck removed: the f64 multiply-add units, which on an A100 (sm_80) have half the rate of
// its f64 tensor cores. Unlike TF32, these lose no precision.
//
// Eight warps share a TILE x TILE block of C, two down and four across. Tiles are loaded
// STAGES - 1 steps ahead. WIDTH divides n and k.
#include "../include/async_copy.cuh"
#include "../include/dependent_launch.cuh"
#include "../include/scale.cuh"
#include "../include/tile.cuh"

// Adds 16 x 4 times 4 x 8. A lane holds A at rows lane / 4 and lane / 4 + 8, depth lane % 4; B at
// that depth, column lane / 4; and two neighbouring sums in each of its rows.
__device__ __forceinline__ void multiply_add(double (&sums)[4], const double (&a)[2], double b) {
  // The instruction is 8 rows high.
#pragma unroll
  for (int i = 0; i < 2; ++i)
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(sums[2 * i]), "+d"(sums[2 * i + 1])
        : "d"(a[i]), "d"(b));
}

// The padding puts the 4 x 4 elements that half a warp reads in different banks.
template <int ROWS, int COLS>
struct PaddedTile {
  double at[ROWS][COLS + 4];

  // Starts to fill the tile from `corner` of a matrix, with zeros past its edges.
  template <int WIDTH>
  __device__ __forceinline__ void start(const double* matrix, Corner corner, int rows, int cols) {
    constexpr int ACROSS = COLS / WIDTH;
    const int top = threadIdx.x / ACROSS, col = threadIdx.x % ACROSS * WIDTH;
    const double* source = matrix + offset_of(corner.row + top, corner.col + col, cols);
    const int lines = corner.col + col < cols ? rows - corner.row - top : 0;
#pragma unroll
    for (int line = 0; line < ROWS; line += 256 / ACROSS)
      start_copy<WIDTH>(&at[top + line][col], source + offset_of(line, 0, cols), line < lines);
  }
};

template <int TILE, int DEPTH, int STAGES, int WIDTH>
__global__ void __launch_bounds__(256, 1)
    gemm_tuned_mma_f64(const double* __restrict__ a, const double* __restrict__ b, double* c, int m,
                       int n, int k, double alpha, double beta) {
  wait_for_previous_step();
  constexpr int DOWN = TILE / 2 / 16, ACROSS = TILE / 4 / 8;
  struct Stage {
    PaddedTile<TILE, DEPTH> a;
    PaddedTile<DEPTH, TILE> b;
  };
  extern __shared__ int4 shared_memory[];
  Stage* stages = reinterpret_cast<Stage*>(shared_memory);
  const Corner corner = banded_tile_corner<TILE, TILE, 16>(blockIdx.x, m, n);
  const int warp = threadIdx.x / 32, quad = threadIdx.x % 32 / 4, in_quad = threadIdx.x % 4;
  const int top = warp / 4 * (TILE / 2) + quad, left = warp % 4 * (TILE / 4);

  const int steps = count_tiles(k, DEPTH);
  // Past the end of k the copy groups are empty, which keeps the number of pending groups the same.
  const auto start_step = [&](int step) {
    if (step < steps) {
      stages[step % STAGES].a.template start<WIDTH>(a, {corner.row, step * DEPTH}, m, k);
      stages[step % STAGES].b.template start<WIDTH>(b, {step * DEPTH, corner.col}, k, n);
    }
    commit_copies();
  };
#pragma unroll
  for (int step = 0; step < STAGES - 1; ++step) start_step(step);

  double sums[DOWN][ACROSS][4] = {};
  for (int step = 0; step < steps; ++step) {
    wait_for_copies<STAGES - 2>();
    __syncthreads();  // This step's tiles have arrived, and nobody still reads the last ones.
    const Stage& stage = stages[step % STAGES];
#pragma unroll
    for (int depth = 0; depth < DEPTH; depth += 4) {
#pragma unroll
      for (int i = 0; i < DOWN; ++i) {
        const double from_a[2] = {stage.a.at[top + 16 * i][depth + in_quad],
                                  stage.a.at[top + 16 * i + 8][depth + in_quad]};
#pragma unroll
        for (int j = 0; j < ACROSS; ++j)
          multiply_add(sums[i][j], from_a, stage.b.at[depth + in_quad][left + 8 * j + quad]);
      }
      if (depth == 0) start_step(step + STAGES - 1);
    }
  }

#pragma unroll
  for (int i = 0; i < DOWN; ++i)
#pragma unroll
    for (int j = 0; j < ACROSS; ++j)
#pragma unroll
      for (int s = 0; s < 4; s += WIDTH) {
        const int row = corner.row + top + 16 * i + s / 2 * 8;
        const int col = corner.col + left + 8 * j + 2 * in_quad + s % 2;
        if (row < m && col < n)
          store_scaled<WIDTH>(c + offset_of(row, col, n), alpha, &sums[i][j][s], beta);
      }
}
