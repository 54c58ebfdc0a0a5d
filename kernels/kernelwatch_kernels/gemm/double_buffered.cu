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
  using AFeed = TileFeed<T, TILE, DEPTH, 256, true, 1>;
  using BFeed = TileFeed<T, TILE, DEPTH, 256, false, WIDTH>;
  __shared__ struct {
    typename AFeed::Tile a;
    typename BFeed::Tile b;
  } buffers[2];
  const Corner corner = tile_corner<TILE, TILE>(n);
  AFeed a_feed(a, m, k, corner.row, 0, k);
  BFeed b_feed(b, n, k, corner.col, 0, k);
  ThreadTile<T, TILE, TILE, OWNED, OWNED> mine(threadIdx.x);

  const int steps = count_tiles(k, DEPTH);
  a_feed.template start<true>(buffers[0].a);
  b_feed.template start<true>(buffers[0].b);
  for (int step = 0; step < steps; ++step) {
    commit_copies();
    wait_for_copies<0>();
    __syncthreads();  // This step's tiles have arrived, and nobody still reads the other pair.
    if (step + 1 < steps) {
      a_feed.template start<false>(buffers[(step + 1) % 2].a);
      b_feed.template start<false>(buffers[(step + 1) % 2].b);
    }
    const auto& tiles = buffers[step % 2];
#pragma unroll
    for (int depth = 0; depth < DEPTH; ++depth)
      mine.accumulate(mine.load(tiles.a.at[depth], tiles.b.at[depth]));
  }
  mine.template store<WIDTH>(c, corner, m, n, alpha, beta);
}
