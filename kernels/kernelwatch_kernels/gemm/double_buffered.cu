// Bottleneck removed: arithmetic standing still while the next tiles arrive.
//
// Shared memory holds two pairs of tiles. While the block multiplies one, cp.async fills the other.
// One barrier per step is then enough.
#include "thread_tile.cuh"
#include "tile_feed.cuh"

template <typename T, int OWNED, int WIDTH>
__global__ void __launch_bounds__(256, 2)
    gemm_double_buffered(const T* __restrict__ a, const T* __restrict__ b, T* c, int m, int n,
                         int k, T alpha, T beta) {
  constexpr int TILE = 16 * OWNED, DEPTH = 16;
  __shared__ TilePair<T, TILE, TILE, DEPTH> buffers[2];
  const Corner corner = tile_corner<TILE, TILE>(n);
  TileFeed<T, TILE, TILE, DEPTH, 256, WIDTH> feed(a, b, corner, m, n, k);
  ThreadTile<T, TILE, TILE, OWNED, OWNED> mine(threadIdx.x);

  const int steps = count_tiles(k, DEPTH);
  feed.template start<true>(buffers[0]);
  for (int step = 0; step < steps; ++step) {
    close_batch();
    wait_for_batches<0>();
    __syncthreads();  // This step's tiles are whole, and everyone has finished with the other pair.
    if (step + 1 < steps) feed.template start<false>(buffers[(step + 1) % 2]);
    const auto& tiles = buffers[step % 2];
#pragma unroll
    for (int depth = 0; depth < DEPTH; ++depth)
      mine.accumulate(mine.load(tiles.a[depth], tiles.b[depth]));
  }
  mine.template store<WIDTH>(c, corner, m, n, alpha, beta);
}
