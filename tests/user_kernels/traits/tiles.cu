#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "tile.cuh"

template <typename T>
__global__ void narrow(const T* A, const T* B, T* C, int m, int n, int k) {
    const int row = blockIdx.y * TILE + threadIdx.y, col = blockIdx.x * TILE + threadIdx.x;
    if (row >= m || col >= n) return;
    float sum = 0;
    for (int i = 0; i < k; ++i) sum += float(A[at(row, i, k)]) * float(B[at(i, col, n)]);
    C[at(row, col, n)] = T(sum);
}

__global__ void fragments(const half* A, const half* B, half* C, int n, int k, half alpha) {
    using namespace nvcuda::wmma;
    __shared__ __align__(32) float sums[TILE * TILE];
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, row_major> b;
    fragment<accumulator, 16, 16, 16, float> c;
    fill_fragment(c, 0.0f);
    for (int i = 0; i < k; i += TILE) {
        load_matrix_sync(a, A + at(blockIdx.y * TILE, i, k), k);
        load_matrix_sync(b, B + at(i, blockIdx.x * TILE, n), n);
        mma_sync(c, a, b, c);
    }
    store_matrix_sync(sums, c, TILE, mem_row_major);
    __syncthreads();
    for (int i = threadIdx.x; i < TILE * TILE; i += 32) {
        C[at(blockIdx.y * TILE + i / TILE, blockIdx.x * TILE + i % TILE, n)] = float(alpha) * sums[i];
    }
}
