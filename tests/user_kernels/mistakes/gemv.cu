__device__ float dot(const float* A, const float* x, int row, int m, int n) {
    float sum = 0;
    for (int col = 0; col < n; ++col) sum += A[row + col * m] * x[col];
    return sum;
}

#define GEMV(name) __global__ void name(float* A, float* x, float* out, int m, int n)
#define ROW int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void right(float* A, float* x, float* out, int m, int n) {
    if (ROW < m) out[ROW] = dot(A, x, ROW, m, n);
}
GEMV(no_bounds_check) { out[ROW] = dot(A, x, ROW, m, n); }
GEMV(skips_the_last_row) { if (ROW < m - 1) out[ROW] = dot(A, x, ROW, m, n); }
GEMV(drops_a_term) { if (ROW < m) out[ROW] = dot(A, x, ROW, m, n - 1); }
GEMV(one_nan) { if (ROW < m) out[ROW] = ROW == 7 ? sqrtf(-fabsf(x[0])) : dot(A, x, ROW, m, n); }
GEMV(adds_to_garbage) { if (ROW < m) out[ROW] += dot(A, x, ROW, m, n); }
GEMV(faults) { out[(size_t)ROW << 36] = 1; }
GEMV(hangs) { while (*(volatile float*)x != 12345.0f) {} }

GEMV(spoils_its_input) {
    if (ROW >= m) return;
    out[ROW] = dot(A, x, ROW, m, n);
    A[ROW] = 0;
}

GEMV(row_major) {
    if (ROW >= m) return;
    float sum = 0;
    for (int col = 0; col < n; ++col) sum += A[ROW * n + col] * x[col];
    out[ROW] = sum;
}

__constant__ float SMALL[8];
GEMV(reads_constants) { if (ROW < m) out[ROW] = SMALL[ROW % 8]; }
