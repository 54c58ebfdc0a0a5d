#include <cuda_runtime.h>
#include <cmath>
#include <cstdint>
#include <cstdio>

extern "C" __global__ void plain_c(const float* A, const float* x, float* out, int m, int n) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (int col = 0; col < n; ++col) sum += A[row + (size_t)col * m] * x[col];
    out[row] = sum;
}

namespace lab {
namespace detail {

// Arguments in another order, size_t sizes, a row-major matrix, and y updated in place.
__global__ void in_place(size_t n, float beta, float* y, size_t m, const float* x, float alpha,
                         const float* A) {
    const size_t row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (size_t col = 0; col < n; ++col) sum = std::fma(A[row * n + col], x[col], sum);
    y[row] = alpha * sum + beta * y[row];
}

}  // namespace detail

template <typename T, int Threads>
__global__ void __launch_bounds__(Threads) instance(const T* A, const T* x, T* out, uint32_t m, int64_t n) {
    const uint32_t row = blockIdx.x * Threads + threadIdx.x;
    if (row >= m) return;
    T sum = 0;
    for (int64_t col = 0; col < n; ++col) sum += A[row + col * m] * x[col];
    out[row] = sum;
}

}  // namespace lab

__constant__ float X_CONST[COLUMNS];
constexpr int kThreads = 64 * 2;

static __global__ void from_constant(const float* A, float* out, int m) {
    const int row = blockIdx.x * kThreads + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (int col = 0; col < COLUMNS; ++col) sum += A[row + col * m] * X_CONST[col];
    out[row] = sum;
}

__global__ void from_shared(const float* A, const float* x, float* out, int m, int n) {
    extern __shared__ float staged[];
    for (int col = threadIdx.x; col < n; col += blockDim.x) staged[col] = x[col];
    __syncthreads();
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (int col = 0; col < n; ++col) sum += A[row + (size_t)col * m] * staged[col];
    out[row] = sum;
}

__global__ void by_atomics(const float* A, const float* x, float* out, int m, int n) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    const int col = blockIdx.y + gridDim.y * blockIdx.z;
    if (row < m && col < n) atomicAdd(out + row, A[row + (size_t)col * m] * x[col]);
}

// Two kernels of one name, of which this one is right.
__global__ void overloaded(const float* A, const float* x, float* out, int m, int n) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (int col = 0; col < n; ++col) sum += A[row + (size_t)col * m] * x[col];
    out[row] = sum;
}

__global__ void overloaded(const double* A, const double* x, double* out, int m, int n) {}
