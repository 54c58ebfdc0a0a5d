// Bottleneck removed: too few bytes in flight, in runs too short for DRAM.
//
// Tiles are larger and every access is a packet of WIDTH elements (up to 16 bytes). A thread loads
// a WIDTH x WIDTH square and turns it in its registers; shared memory then only has to move whole
// packets. Padding would break their alignment, so bank conflicts are avoided by a swizzle: the
// place of a packet in its line is XORed with the number of the square that it came from.
//
// WIDTH divides rows and cols. The other parameters are powers of two.
#include "../include/packet.cuh"
#include "../include/tile.cuh"

template <typename T, int WIDTH, int ROWS, int COLS, int THREADS>
__global__ void __launch_bounds__(THREADS)
    transpose_tuned(const T* __restrict__ a, T* __restrict__ out, int rows, int cols) {
  constexpr int DOWN = ROWS / WIDTH, ACROSS = COLS / WIDTH;
  constexpr int SQUARES = DOWN * ACROSS / THREADS;
  static_assert(SQUARES > 0, "every thread needs a square");
  __shared__ Packet<T, WIDTH> turned[COLS][DOWN];
  // Tiles go in the order of the output. Where its rows are not aligned, two tiles share a sector,
  // and writing both halves close together in time lets L2 join them.
  const Corner out_corner = tile_corner<COLS, ROWS>(rows);
  const Corner corner = {out_corner.col, out_corner.row};

  // Past an edge the last square is loaded again: never stored, it keeps the loads free of
  // branches.
  Packet<T, WIDTH> squares[SQUARES][WIDTH];
#pragma unroll
  for (int s = 0; s < SQUARES; ++s) {
    const unsigned square = s * THREADS + threadIdx.x;
    const int row = min(corner.row + int(square / ACROSS) * WIDTH, rows - WIDTH);
    const int col = min(corner.col + int(square % ACROSS) * WIDTH, cols - WIDTH);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i)
      squares[s][i] = load_packet<WIDTH>(a + offset_of(row + i, col, cols));
  }
#pragma unroll
  for (int s = 0; s < SQUARES; ++s) {
    const unsigned square = s * THREADS + threadIdx.x;
    const unsigned down = square / ACROSS, across = square % ACROSS;
#pragma unroll
    for (int j = 0; j < WIDTH; ++j) {
      Packet<T, WIDTH> column;
#pragma unroll
      for (int i = 0; i < WIDTH; ++i) column.at[i] = squares[s][i].at[j];
      turned[across * WIDTH + j][(down ^ across) % DOWN] = column;
    }
  }
  __syncthreads();  // Each thread writes out packets that other threads brought in.

#pragma unroll
  for (int s = 0; s < SQUARES * WIDTH; ++s) {
    const unsigned packet = s * THREADS + threadIdx.x;
    const unsigned line = packet / DOWN, down = packet % DOWN;
    const int row = corner.row + down * WIDTH, col = corner.col + line;
    if (row < rows && col < cols)
      store_packet(out + offset_of(col, row, rows), turned[line][(down ^ line / WIDTH) % DOWN]);
  }
}
