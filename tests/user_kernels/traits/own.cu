__global__ void partial_sums(const float* x, float* sums, int n) {
    __shared__ float partial[256];
    float sum = 0;
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) sum += x[i];
    partial[threadIdx.x] = sum;
    for (int half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}

__global__ void gather(const float* table, const int* index, float* out, int n, int width) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n * width) out[i] = table[index[i / width] * width + i % width];
}

__global__ void gather_by_row(const float* table, const int* index, float* out, int width) {
    for (int col = threadIdx.x; col < width; col += blockDim.x) {
        out[blockIdx.x * width + col] = table[index[blockIdx.x] * width + col];
    }
}
