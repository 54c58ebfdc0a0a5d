// Which tile of a matrix a block works on.
#pragma once

struct Corner {
  int row;
  int col;
};

// ceil(extent / size) for extent >= 1, in a form that cannot overflow.
__device__ __forceinline__ int count_tiles(int extent, int size) { return (extent - 1) / size + 1; }

// Tiles are numbered row by row along grid.x alone: grid.y ends at 65535, too few for a tall
// matrix.
template <int ROWS, int COLS>
__device__ __forceinline__ Corner tile_corner(int cols) {
  const unsigned across = count_tiles(cols, COLS);
  return {int(blockIdx.x / across) * ROWS, int(blockIdx.x % across) * COLS};
}

// Grouped ordering: tiles are numbered column by column within bands that are BAND tiles high. The
// blocks that run at once then cover a near-square patch, and share more of their inputs in L2 than
// a few long rows of tiles would.
template <int ROWS, int COLS, int BAND>
__device__ __forceinline__ Corner banded_tile_corner(unsigned tile, int rows, int cols) {
  const unsigned down = count_tiles(rows, ROWS);
  const unsigned per_band = BAND * unsigned(count_tiles(cols, COLS));
  const unsigned top = tile / per_band * BAND;
  const unsigned height = min(unsigned(BAND), down - top);
  return {int(top + tile % per_band % height) * ROWS, int(tile % per_band / height) * COLS};
}

// Where an element of a row-major matrix lies. 64 bits, since a matrix may pass 2^31 elements.
__device__ __forceinline__ long long offset_of(int row, int col, int cols) {
  return static_cast<long long>(row) * cols + col;
}
