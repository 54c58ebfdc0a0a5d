// Bottleneck removed: rows that do not start on 16-byte boundaries.
//
// Neither cp.async nor TMA can fetch those in wide pieces. Copying a matrix once into longer,
// aligned rows costs far less than fetching it narrowly for every tile that needs it.
#include "../include/dependent_launch.cuh"
#include "../include/tile.cuh"

// `pitch` is the new length of a row. What lies past `cols` becomes zero.
template <typename T>
struct Realignment {
  const T* source;
  T* aligned;
  int rows, cols, pitch;
};

// One launch serves both A and B: blockIdx.y says which. Each warp moves 256 elements of one row.
// T is the unsigned integer of an element's size.
template <typename T>
__global__ void gemm_align_rows(Realignment<T> first, Realignment<T> second) {
  const Realignment<T> job = blockIdx.y == 0 ? first : second;
  const unsigned warp = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
  const unsigned per_row = count_tiles(job.pitch, 256);
  const int row = warp / per_row, col = warp % per_row * 256 + threadIdx.x % 32;
  if (row >= job.rows) return;
  const T* source = job.source + offset_of(row, col, job.cols);
  T* aligned = job.aligned + offset_of(row, col, job.pitch);
  T elements[8];
#pragma unroll
  for (int i = 0; i < 8; ++i) elements[i] = 32 * i < job.cols - col ? source[32 * i] : T(0);
#pragma unroll
  for (int i = 0; i < 8; ++i)
    if (32 * i < job.pitch - col) aligned[32 * i] = elements[i];
  finish_after_previous_step();
}
