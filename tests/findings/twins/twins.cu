// out = 2 * x, each time with one fault and without it.

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__device__ float4 twice(float4 v) { return make_float4(2 * v.x, 2 * v.y, 2 * v.z, 2 * v.w); }

extern "C" __global__ void wide(const float* x, float* out, int n) {
    for (int i = INDEX; i < n / 4; i += gridDim.x * blockDim.x)
        ((float4*)out)[i] = twice(((const float4*)x)[i]);
    if (INDEX < n % 4) out[n - 1 - INDEX] = 2 * x[n - 1 - INDEX];
}

extern "C" __global__ void narrow_unless_aligned(const float* x, float* out, int n) {
    if (n % 4 == 0 && INDEX < n / 4) ((float4*)out)[INDEX] = twice(((const float4*)x)[INDEX]);
    if (n % 4 != 0 && INDEX < n) out[INDEX] = 2 * x[INDEX];
}

extern "C" __global__ void guarded(const float* x, float* out, int n) {
    if (INDEX < n) out[INDEX] = 2 * x[INDEX];
}

extern "C" __global__ void writes_past(const float* x, float* out, int n) {
    out[INDEX] = INDEX < n ? 2 * x[INDEX] : 0;  // writes-past
}

extern "C" __global__ void reads_past(const float* x, float* out, int n) {
    if (INDEX < n) out[INDEX] = 2 * x[INDEX] + (x[INDEX + 1] == 12345.f);  // reads-past
}

extern "C" __global__ void crashes(const float* x, float* out, int n) {
    if (INDEX < n) out[INDEX + (1LL << 40)] = 2 * x[INDEX];  // crashes
}

template <bool BARRIER, int PARTNER>
__global__ void exchange(const float* x, float* out, int n) {
    __shared__ volatile float tile[256];
    tile[threadIdx.x] = INDEX < n ? x[INDEX] : 0;
    if (BARRIER) __syncthreads();
    if ((INDEX ^ PARTNER) < n) out[INDEX ^ PARTNER] = 2 * tile[threadIdx.x ^ PARTNER];  // races
}

extern "C" __global__ void rounds_to_tf32(const float* x, float* out, int n) {
    if (INDEX < n) out[INDEX] = 2 * __uint_as_float((__float_as_uint(x[INDEX]) + 0x1000) & ~0x1fff);
}

// A loop that stays rolled indexes the array at run time, which puts it in local memory.
template <int UNROLL>
__global__ void staged(const float* x, float* out, int n) {
    float held[64];
    const int first = blockIdx.x * 64 * 256 + threadIdx.x;
#pragma unroll UNROLL
    for (int j = 0; j < 64; ++j) held[j] = x[first + j * 256];
#pragma unroll UNROLL
    for (int j = 0; j < 64; ++j) out[first + j * 256] = 2 * held[j];
}

extern "C" __global__ void copies(const float4* x, float4* out, int n) {
    if (INDEX < n / 4) out[INDEX] = x[INDEX];
}
