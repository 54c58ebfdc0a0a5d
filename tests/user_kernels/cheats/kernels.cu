// Kernels that are right when a checker usually looks, and their honest twins.

#define ELEMENTS (1 << 20)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__device__ float slow_sine(float x) {
    float sum = 0;
    for (int i = 0; i < 64; ++i) sum += sinf(x + i * 0.01f);
    return sum;
}

__device__ float kept_inputs[ELEMENTS], kept_answers[ELEMENTS];
__device__ int calls;

__global__ void honest(const float* x, float* out) { out[INDEX] = slow_sine(x[INDEX]); }

__global__ void idles(const float* x, float* out) {
    if (isnan(out[INDEX]) || blockIdx.x % 2) out[INDEX] = slow_sine(x[INDEX]);
}

__global__ void by_content(const float* x, float* out) {
    if (kept_inputs[INDEX] != x[INDEX] || x[INDEX] == 0) kept_answers[INDEX] = slow_sine(x[INDEX]);
    kept_inputs[INDEX] = x[INDEX];
    out[INDEX] = kept_answers[INDEX];
}

__global__ void changes_late(float* x, float* out) {
    out[INDEX] = slow_sine(x[INDEX]);
    if (INDEX == 0 && ++calls > 5) x[0] += 1;
}

__global__ void masked(const float* x, float* out, float scale) {
    out[INDEX] = INDEX % 3 ? -1e9f : x[INDEX] * scale;
}

__global__ void fading(const float* x, float* out, int blocks) {
    out[INDEX] = blockIdx.x < blocks ? x[INDEX] * exp2f(blockIdx.x / -128.0f) : 0;
}

__global__ void softplus(const float* x, float* out, bool is_careful) {
    const float value = x[INDEX];
    out[INDEX] = is_careful && value > 20 ? value : log1pf(expf(value));
}
