// Removes cuBLAS's slow path for rows that are not aligned, by copying a matrix to one of
// another size: zeros fill what the source lacks, so one kernel both pads and unpads.
//
// A row of odd length starts at any address, so the target is treated as one flat array, whose
// 16-byte pieces are always aligned. The narrow loads that gather a piece are served by L1.

template <typename Bits>
__global__ void resize(const Bits* __restrict__ source, long long source_rows,
                       long long source_cols, Bits* __restrict__ target, long long target_rows,
                       long long target_cols) {
  constexpr int width = 16 / sizeof(Bits);
  struct alignas(16) Piece {
    Bits element[width];
  } piece;

  const long long first = (blockIdx.x * (long long)blockDim.x + threadIdx.x) * width;
  const long long left = target_rows * target_cols - first;
  if (left <= 0) return;

  long long row = first / target_cols;
  long long col = first - row * target_cols;
  if (row < source_rows && col + width <= min(source_cols, target_cols)) {
    const Bits* from = source + row * source_cols + col;
#pragma unroll
    for (int i = 0; i < width; ++i) piece.element[i] = from[i];
  } else {
#pragma unroll
    for (int i = 0; i < width; ++i) {
      const bool inside = row < source_rows && col < source_cols;
      piece.element[i] = inside ? source[row * source_cols + col] : Bits(0);
      if (++col == target_cols) col = 0, ++row;
    }
  }

  if (left >= width) {
    *reinterpret_cast<Piece*>(target + first) = piece;
    return;
  }
#pragma unroll
  for (int i = 0; i < width; ++i) {
    if (i < left) target[first + i] = piece.element[i];
  }
}
