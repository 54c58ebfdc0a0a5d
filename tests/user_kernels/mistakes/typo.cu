__global__ void gemv(float* A, float* x, float* out, int m, int n) {
    out[0] = summ;
}
