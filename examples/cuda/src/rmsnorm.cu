// Each row of x, divided by its root mean square. One block takes one row.
template <int THREADS>
__global__ void rmsnorm(const float* x, float* out, int cols) {
    __shared__ float partial[THREADS];
    x += (size_t)blockIdx.x * cols;
    out += (size_t)blockIdx.x * cols;

    float squares = 0;
    for (int col = threadIdx.x; col < cols; col += THREADS) squares += x[col] * x[col];
    partial[threadIdx.x] = squares;
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();  // The upper half has been written.
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    __syncthreads();  // The total has been written.

    const float scale = rsqrtf(partial[0] / cols + 1e-6f);
    for (int col = threadIdx.x; col < cols; col += THREADS) out[col] = x[col] * scale;
}
