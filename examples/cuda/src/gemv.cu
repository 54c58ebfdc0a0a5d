// out = A * x for a column-major A. Neighbouring threads take neighbouring rows, so each column
// is read in whole cache lines.
__global__ void gemv(const float* A, const float* x, float* out, int m, int n) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m) return;
    float sum = 0;
    for (int col = 0; col < n; ++col) sum += A[row + (size_t)col * m] * x[col];
    out[row] = sum;
}
