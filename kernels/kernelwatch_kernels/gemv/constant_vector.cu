// Bottleneck removed: two load instructions for every multiply-add.
//
// All threads of a warp want the same element of x at once, which the constant cache broadcasts
// without a global load. A is read WIDTH elements (up to 16 bytes) at a time. WIDTH divides the
// length of A's contiguous dimension, so that every packet is aligned. The 1 in the launch bounds
// lets the compiler spend registers on issuing the loads of an unrolled loop together.
#include "../include/packet.cuh"
#include "../include/scale.cuh"

// All 64 KB of constant memory, seen as either element type.
union ConstantVector {
  float f32[16384];
  double f64[8192];
};
__constant__ ConstantVector X_CONST;

template <typename T>
__device__ __forceinline__ T x_at(int col) {
  return sizeof(T) == 4 ? T(X_CONST.f32[col]) : T(X_CONST.f64[col]);
}

// Column-major: a packet runs down a column, so a thread owns WIDTH rows.
template <typename T, int WIDTH>
__global__ void __launch_bounds__(64, 1)
    gemv_constant_vector_col(const T* __restrict__ a, const T* y, T* out, long long m, int n,
                             T alpha, T beta) {
  const long long row = (static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x) * WIDTH;
  if (row >= m) return;
  T sums[WIDTH] = {};
#pragma unroll 16
  for (int col = 0; col < n; ++col) {
    const auto packet = load_packet<WIDTH>(a + col * m + row);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) sums[i] += packet.at[i] * x_at<T>(col);
  }
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) out[row + i] = scale_and_add(alpha, sums[i], beta, y + row + i);
}

// Row-major: a packet runs along the thread's one row.
template <typename T, int WIDTH>
__global__ void __launch_bounds__(64, 1)
    gemv_constant_vector_row(const T* __restrict__ a, const T* y, T* out, long long m, int n,
                             T alpha, T beta) {
  const long long row = static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= m) return;
  T sum = 0;
#pragma unroll 8
  for (int col = 0; col < n; col += WIDTH) {
    const auto packet = load_packet<WIDTH>(a + row * n + col);
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) sum += packet.at[i] * x_at<T>(col + i);
  }
  out[row] = scale_and_add(alpha, sum, beta, y + row);
}
