// Long enough, at about 200 microseconds, that the way it is launched should not show.
extern "C" __global__ void spin(const float* x, float* out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float value = x[i];
    for (int step = 0; step < 6000; ++step) value = 0.5f * value + 0.5f * x[i];
    out[i] = 2 * value;
}
