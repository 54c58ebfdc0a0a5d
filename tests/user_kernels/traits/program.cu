// Größe der Kachel: 瓦片
#include <cublas_v2.h>
#include <algorithm>
#include <iostream>
#include <vector>

#ifndef SIDE
#define SIDE 4
#endif

namespace {
template <typename T>
__global__ void flip(T* out, const T* in, int rows, int cols) {
    const int row = blockIdx.y * SIDE + threadIdx.y, col = blockIdx.x * SIDE + threadIdx.x;
    if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
}
}  // namespace

int main() {
    std::vector<float> host(16);
    std::fill(host.begin(), host.end(), 1.0f);
    cublasHandle_t handle;
    cublasCreate(&handle);
    std::cout << host[0] << std::endl;
}
