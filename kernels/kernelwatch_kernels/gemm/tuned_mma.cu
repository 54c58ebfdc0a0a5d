// Bottleneck removed: one multiply-add per lane per instruction.
//
// A tensor-core instruction (mma.sync, from sm_80) multiplies 16 x 16 by 16 x 8 for the whole warp,
// or twice as deep in 8 bits, and ldmatrix hands it its operands straight from shared memory. Each
// warp keeps WARP_ROWS x 64 sums. Tiles are loaded STAGES - 1 steps ahead.
//
// A is row-major. Pitches are multiples of 16 bytes, with zeros past the end of k. With
// gridDim.y > 1, k is split: `c` is then partial[gridDim.y][m * n], for add_splits.
#include "../include/add_splits.cuh"
#include "../include/async_copy.cuh"
#include "element_types.cuh"
#include "staged_output.cuh"

// Four blocks of 8 lines by 16 bytes, down and then across. Each lane names one line of one block.
template <bool TRANSPOSE, typename T, int LINES>
__device__ __forceinline__ void load_square(unsigned (&blocks)[4], Panel<T, LINES>& panel, int line,
                                            int col) {
  const unsigned lane = threadIdx.x % 32;
  const unsigned address =
      shared_address(panel.at(line + lane % 16, col + lane / 16 * 16 / sizeof(T)));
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
__device__ __forceinline__ void multiply_add(SumOf<T>* sums, const unsigned* a, uint2 b) {
#define MMA(KIND, SUM)                                                                            \
  asm("mma.sync.aligned." KIND " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
      : SUM(sums[0]), SUM(sums[1]), SUM(sums[2]), SUM(sums[3])                                    \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b.x), "r"(b.y))
  if constexpr (IS<T, E4m3>)
    MMA("m16n8k32.row.col.f32.e4m3.e4m3.f32", "+f");
  else if constexpr (IS<T, signed char>)
    MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r");
  else if constexpr (IS<T, __half>)
    MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
  else
    MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f");
#undef MMA
}

// Starts to fill a panel from `corner` of a matrix, with zeros past its edges.
template <typename T, int LINES>
__device__ __forceinline__ void start_panel(Panel<T, LINES>& panel, const T* matrix, Corner corner,
                                            int rows, int pitch) {
  constexpr int WIDTH = 16 / sizeof(T);
  const int top = threadIdx.x / 8, col = threadIdx.x % 8 * WIDTH;
  const T* source = matrix + offset_of(corner.row + top, corner.col + col, pitch);
  const int lines = corner.col + col < pitch ? rows - corner.row - top : 0;
#pragma unroll
  for (int line = 0; line < LINES; line += 16)
    start_copy<WIDTH>(panel.at(top, col) + line * 8 * WIDTH, source + offset_of(line, 0, pitch),
                      line < lines);
}

// Four warps share a TILE x TILE block of C, where TILE is 64 or 128. WIDTH divides n. An 8-bit B
// must be K-major, because ldmatrix transposes only 16-bit elements.
template <typename T, typename Out, int TILE, bool B_K_MAJOR, int STAGES, int WIDTH, bool READS_C>
__global__ void __launch_bounds__(128, 2)
    gemm_tuned_mma(const T* __restrict__ a, const T* __restrict__ b, Out* c, int m, int n, int k,
                   int a_pitch, int b_pitch, int steps_per_split, Scalars<T> scalars) {
  wait_for_previous_step();
  constexpr int PANELS = TILE / 64, WARP_ROWS = TILE * PANELS / 4, DEPTH = 128 / sizeof(T);
  struct Stage {
    Panel<T, TILE> a;
    Panel<T, 64> b[PANELS];
  };
  extern __shared__ int4 shared_memory[];
  Stage* stages = reinterpret_cast<Stage*>(shared_memory);
  const Corner corner = banded_tile_corner<TILE, TILE, 16>(blockIdx.x, m, n);
  const int warp = threadIdx.x / 32;
  const int warp_row = warp / PANELS * WARP_ROWS, warp_panel = warp % PANELS;

  const int first = blockIdx.y * steps_per_split;
  const int steps = min(steps_per_split, count_tiles(k, DEPTH) - first);
  // Past the end of k the copy groups are empty, which keeps the number of pending groups the same.
  const auto start_step = [&](int step) {
    if (step < steps) {
      Stage& stage = stages[step % STAGES];
      const int depth = (first + step) * DEPTH;
      start_panel(stage.a, a, {corner.row, depth}, m, a_pitch);
#pragma unroll
      for (int i = 0; i < PANELS; ++i) {
        const int col = corner.col + i * 64;
        start_panel(stage.b[i], b, B_K_MAJOR ? Corner{col, depth} : Corner{depth, col},
                    B_K_MAJOR ? n : k, b_pitch);
      }
    }
    commit_copies();
  };
#pragma unroll
  for (int step = 0; step < STAGES - 1; ++step) start_step(step);

  SumOf<T> sums[WARP_ROWS / 16][32] = {};
  for (int step = 0; step < steps; ++step) {
    wait_for_copies<STAGES - 2>();
    __syncthreads();  // This step's tiles have arrived, and nobody still reads the last ones.
    Stage& stage = stages[step % STAGES];
#pragma unroll
    for (int depth = 0; depth < DEPTH; depth += DEPTH / 4) {
      unsigned from_a[WARP_ROWS / 16][4], from_b[4][4];
#pragma unroll
      for (int i = 0; i < WARP_ROWS / 16; ++i)
        load_square<false>(from_a[i], stage.a, warp_row + i * 16, depth);
#pragma unroll
      for (int j = 0; j < 4; ++j)
        load_square<!B_K_MAJOR>(from_b[j], stage.b[warp_panel], B_K_MAJOR ? j * 16 : depth,
                                B_K_MAJOR ? depth : j * 16);
      if (depth == 0) start_step(step + STAGES - 1);
#pragma unroll
      for (int i = 0; i < WARP_ROWS / 16; ++i)
#pragma unroll
        for (int j = 0; j < 8; ++j) {
          const unsigned* blocks = from_b[j / 2];
          multiply_add<T>(&sums[i][4 * j], from_a[i],
                          B_K_MAJOR ? uint2{blocks[j % 2], blocks[j % 2 + 2]}
                                    : uint2{blocks[j % 2 * 2], blocks[j % 2 * 2 + 1]});
        }
    }
  }

  __syncthreads();  // Everyone has finished with the tiles, whose memory now stages the results.
  const Output<Out, SumOf<T>, false, READS_C> output = {c + blockIdx.y * offset_of(m, 0, n), m, n,
                                                        scalars.scaled_alpha(), scalars.beta};
  auto& staging = reinterpret_cast<Panel<Out, 16>*>(shared_memory)[warp];
#pragma unroll
  for (int i = 0; i < WARP_ROWS / 16; ++i) {
    const Corner strip = {corner.row + warp_row + i * 16, corner.col + warp_panel * 64};
    output.template scale<32>(sums[i], strip);
    store_staged<64, WIDTH>(staging, sums[i], output, strip);
  }
}
