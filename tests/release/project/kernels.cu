// Signatures for the manifest to name. Nothing here is run.
#include <cuda.h>

#include "tile.cuh"

__constant__ REAL X_CONST[COLUMNS];

template <class T, int THREADS>
__global__ void gemv(const T* A, const T* y, T* out, int2 size, T alpha, T beta, void* unused) {}

__global__ void gather(const __grid_constant__ CUtensorMap table, const int* index, float* partial,
                       float gain) {}

__global__ void spread(const float* partial, float* out, int count) {}

void launch(const float* table, const int* index, float* out, int n, cudaStream_t stream) {}
