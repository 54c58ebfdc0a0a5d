// The epilogue for tensor-core accumulators: scaling them, and storing them straight from
// registers.
//
// A warp holds a strip of C that is 16 rows high, as fragments of 8 columns. A lane has four sums
// in each: two consecutive columns of row lane / 4, then the same two of row lane / 4 + 8.
#pragma once

#include "../include/packet.cuh"
#include "../include/tile.cuh"
#include "element_types.cuh"

template <typename T>
using PairBits = typename Bits<2 * sizeof(T)>::Type;

// Two sums as neighbouring elements of C. One instruction rounds both to 16 bits.
template <typename T, typename Sum>
__device__ __forceinline__ PairBits<T> round_pair(const Sum* sums) {
  PairBits<T> bits;
  if constexpr (IS<T, __half>)
    asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(bits) : "f"(sums[0]), "f"(sums[1]));
  else if constexpr (IS<T, __nv_bfloat16>)
    asm("cvt.rn.bf16x2.f32 %0, %2, %1;" : "=r"(bits) : "f"(sums[0]), "f"(sums[1]));
  else {
    const Sum pair[2] = {sums[0], sums[1]};
    memcpy(&bits, pair, sizeof bits);
  }
  return bits;
}

// C is m x n, and column-major if TRANSPOSED. READS_C says that beta is not zero. It is known at
// compile time because a short kernel pays for every line of code that it has to fetch.
template <typename T, typename Sum, bool TRANSPOSED, bool READS_C>
struct Output {
  T* c;
  int m, n;
  Sum alpha, beta;

  // Calls visit(i, address) for every STEP-th of this lane's COUNT sums that lies inside C.
  template <int COUNT, int STEP, typename Visit>
  __device__ __forceinline__ void for_each_sum(Corner corner, Visit visit) const {
    const int top = threadIdx.x % 32 / 4, left = threadIdx.x % 4 * 2;
    const int rows = m - corner.row - top, cols = n - corner.col - left;
    const auto offset = [&](int row, int col) {
      return TRANSPOSED ? offset_of(col, row, m) : offset_of(row, col, n);
    };
    T* first = c + offset(corner.row + top, corner.col + left);
#pragma unroll
    for (int i = 0; i < COUNT; i += STEP) {
      const int row = i / 2 % 2 * 8, col = i / 4 * 8 + i % 2;
      if (row < rows && col < cols) visit(i, first + offset(row, col));
    }
  }

  // sums = alpha * sums + beta * C. It is a pass of its own, because loads that alternate with
  // stores to the same matrix cannot overlap.
  template <int COUNT>
  __device__ __forceinline__ void scale(Sum* sums, Corner corner) const {
#pragma unroll
    for (int i = 0; i < COUNT; ++i) sums[i] *= alpha;
    if constexpr (READS_C)
      for_each_sum<COUNT, 1>(corner, [&](int i, const T* old) { sums[i] += beta * Sum(*old); });
  }

  // Stores scaled sums. WIDTH may be 2 if C is row-major and n is even, and is otherwise 1.
  template <int COUNT, int WIDTH>
  __device__ __forceinline__ void store(const Sum* sums, Corner corner) const {
    for_each_sum<COUNT, WIDTH>(corner, [&](int i, T* target) {
      if constexpr (WIDTH == 2)
        *reinterpret_cast<PairBits<T>*>(target) = round_pair<T>(sums + i);
      else
        *target = T(sums[i]);
    });
  }
};
