#include <algorithm>

constexpr int kThreads = 256;
constexpr int kMostBlocks = 1024;

__global__ void partial_sums(const float* x, float* sums, int n) {
    __shared__ float partial[kThreads];
    float sum = 0;
    for (int i = blockIdx.x * kThreads + threadIdx.x; i < n; i += gridDim.x * kThreads) sum += x[i];
    partial[threadIdx.x] = sum;
    for (int half = kThreads / 2; half > 0; half /= 2) {
        __syncthreads();  // The upper half has been written.
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

// A short input takes one launch, and a long one two.
void reduce(const float* x, float* sums, float* out, int n, cudaStream_t stream) {
    const int blocks = std::min(kMostBlocks, n / (16 * kThreads));
    if (blocks > 1) {
        partial_sums<<<blocks, kThreads, 0, stream>>>(x, sums, n);
        x = sums;
        n = blocks;
    }
    partial_sums<<<1, kThreads, 0, stream>>>(x, out, n);
}
