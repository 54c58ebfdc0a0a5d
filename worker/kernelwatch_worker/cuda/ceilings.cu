// Microbenchmarks for peak bandwidth and FLOP/s. No header is included, so this compiles from
// CUDA 10.2 and sm_53 on.

#define IN_FLIGHT 4
#define CHAINS 8
#define UNROLL 64

// Each thread loads IN_FLIGHT 16-byte pieces per iteration. `count` is a multiple of a block's share.
#define FOR_EACH_RUN(i, count)                                                          \
    for (long long i = blockIdx.x * (long long)blockDim.x * IN_FLIGHT + threadIdx.x; \
         i < (count); i += gridDim.x * (long long)blockDim.x * IN_FLIGHT)

extern "C" __global__ void read_all(const uint4* __restrict__ data, long long count, unsigned* sink) {
    unsigned seen = 0;
    FOR_EACH_RUN(i, count) {
        uint4 pieces[IN_FLIGHT];
#pragma unroll
        for (int j = 0; j < IN_FLIGHT; ++j) pieces[j] = data[i + j * blockDim.x];
#pragma unroll
        for (int j = 0; j < IN_FLIGHT; ++j)
            seen ^= pieces[j].x ^ pieces[j].y ^ pieces[j].z ^ pieces[j].w;
    }
    // Almost never true. It keeps the compiler from removing the loads.
    if (seen == 0xffffffffu) *sink = seen;
}

extern "C" __global__ void copy_all(const uint4* __restrict__ data, long long count,
                                    uint4* __restrict__ target) {
    FOR_EACH_RUN(i, count) {
        uint4 pieces[IN_FLIGHT];
#pragma unroll
        for (int j = 0; j < IN_FLIGHT; ++j) pieces[j] = data[i + j * blockDim.x];
#pragma unroll
        for (int j = 0; j < IN_FLIGHT; ++j) target[i + j * blockDim.x] = pieces[j];
    }
}

__device__ float multiply_add(float x, float a) { return fmaf(x, a, a); }
__device__ double multiply_add(double x, double a) { return fma(x, a, a); }

// Two f16 values packed in 32 bits.
__device__ unsigned multiply_add(unsigned x, unsigned a) {
#if __CUDA_ARCH__ >= 530
    asm("fma.rn.f16x2 %0, %0, %1, %1;" : "+r"(x) : "r"(a));
#endif
    return x;
}

// Independent chains hide each instruction's latency.
template <typename T>
__device__ void run_chains(T* sink, long long rounds, T factor) {
    T values[CHAINS];
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) values[chain] = T(threadIdx.x + chain);
#pragma unroll 1
    for (int round = 0; round < (int)rounds; ++round) {
#pragma unroll
        for (int step = 0; step < UNROLL * CHAINS; ++step)
            values[step % CHAINS] = multiply_add(values[step % CHAINS], factor);
    }
    T sum = 0;
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) sum += values[chain];
    if (sum == T(7)) *sink = sum;
}

extern "C" __global__ void fma_f64(double* sink, long long rounds) { run_chains(sink, rounds, 0.7); }
extern "C" __global__ void fma_f32(float* sink, long long rounds) { run_chains(sink, rounds, 0.7f); }
extern "C" __global__ void fma_f16(unsigned* sink, long long rounds) {
    // 0.7 in both halves. Not a constant, or the compiler uses only one of Hopper's two f16 pipes.
    run_chains(sink, rounds, 0x399a399au + (unsigned)(rounds >> 32));
}

// cuBLAS has no 4-bit integer product. From Hopper on, neither do the tensor cores: the compiler
// builds this instruction from 8-bit ones.
extern "C" __global__ void mma_i4x2(int* sink, long long rounds) {
#if __CUDA_ARCH__ >= 750
    const unsigned a = 0x9e3779b9u * (threadIdx.x + 1), b = 0x85ebca6bu * (threadIdx.x + 1);
    int sums[CHAINS][2];
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) sums[chain][0] = sums[chain][1] = chain;
#pragma unroll 1
    for (int round = 0; round < (int)rounds * UNROLL; ++round) {
#pragma unroll
        for (int chain = 0; chain < CHAINS; ++chain)
            asm volatile("mma.sync.aligned.m8n8k32.row.col.s32.s4.s4.s32 {%0,%1}, {%2}, {%3}, {%0,%1};"
                         : "+r"(sums[chain][0]), "+r"(sums[chain][1])
                         : "r"(a + chain), "r"(b));
    }
    int sum = 0;
#pragma unroll
    for (int chain = 0; chain < CHAINS; ++chain) sum += sums[chain][0] ^ sums[chain][1];
    if (sum == 7) *sink = sum;
#endif
}
