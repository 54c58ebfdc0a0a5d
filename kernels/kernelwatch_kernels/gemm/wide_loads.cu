// Bottleneck removed: load instructions taking issue slots from multiply-adds.
//
// Global and shared memory are both read 16 bytes at a time, which needs A's tile transposed (see
// ThreadTile). WIDTH divides n and k; it falls to 1 for global memory when rows are not aligned.
#include "thread_tile.cuh"

template <typename T, int OWNED, int WIDTH>
__global__ void __launch_bounds__(256, 2)
    gemm_wide_loads(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n, int k,
                    T alpha, T beta) {
  constexpr int TILE = 16 * OWNED, DEPTH = 16;
  using Mine = ThreadTile<T, TILE, TILE, OWNED, OWNED>;
  // The padding spreads the transposing stores over the banks, and keeps each line aligned.
  __shared__ __align__(16) T a_tile[DEPTH][TILE + Mine::RUN];
  __shared__ __align__(16) T b_tile[DEPTH][TILE];
  const Corner corner = tile_corner<TILE, TILE>(n);
  const Packet<T, WIDTH> zeros = {};
  Mine mine(threadIdx.x);

  for (int step = 0; step < count_tiles(k, DEPTH); ++step) {
    const int first = step * DEPTH;
#pragma unroll
    for (int pass = 0; pass < TILE * DEPTH / (256 * WIDTH); ++pass) {
      const unsigned element = (pass * 256 + threadIdx.x) * WIDTH;
      // A is taken in slabs 8 deep: a warp that went deeper would store twice to each bank.
      const int row = element / 8 % TILE, a_depth = element / (8 * TILE) * 8 + element % 8;
      const int col = element % TILE, b_depth = element / TILE;
      auto from_a = zeros, from_b = zeros;
      if (corner.row + row < m && first + a_depth < k)
        from_a = load_packet<WIDTH>(a + offset_of(corner.row + row, first + a_depth, k));
      if (first + b_depth < k && corner.col + col < n)
        from_b = load_packet<WIDTH>(b + offset_of(first + b_depth, corner.col + col, n));
#pragma unroll
      for (int w = 0; w < WIDTH; ++w) a_tile[a_depth + w][row] = from_a.at[w];
      store_packet(&b_tile[b_depth][col], from_b);
    }
    __syncthreads();  // Both tiles are complete before anyone reads them.
#pragma unroll
    for (int depth = 0; depth < DEPTH; ++depth)
      mine.accumulate(mine.load(a_tile[depth], b_tile[depth]));
    __syncthreads();  // Everyone has finished with the tiles before the next ones replace them.
  }
  mine.template store<WIDTH>(c, corner, m, n, alpha, beta);
}
