// The passes over memory that checking a kernel needs. CuPy's array operations would compile a
// kernel for each type and step, which takes many seconds on a cold start, and have no bfloat16.
//
// No header is included, so this compiles from CUDA 10.2 on. Every launch has THREADS threads.

#define THREADS 256
#define FOR_EACH(i, count)                                                    \
    for (long long i = blockIdx.x * (long long)THREADS + threadIdx.x; i < (count); \
         i += gridDim.x * (long long)THREADS)

typedef unsigned long long u64;

// In the order of memory.py's list.
enum Type { F64, F32, F16, BF16, I64, U64, I32, U32, I16, U16, I8, U8, BOOL };

__device__ int size_of(int type) {
    if (type == F64 || type == I64 || type == U64) return 8;
    if (type == F32 || type == I32 || type == U32) return 4;
    return type >= I8 ? 1 : 2;
}

__device__ u64 load_bits(const void* data, int size, long long i) {
    if (size == 8) return ((const u64*)data)[i];
    if (size == 4) return ((const unsigned*)data)[i];
    if (size == 2) return ((const unsigned short*)data)[i];
    return ((const unsigned char*)data)[i];
}

__device__ void store_bits(void* data, int size, long long i, u64 bits) {
    if (size == 8) ((u64*)data)[i] = bits;
    if (size == 4) ((unsigned*)data)[i] = (unsigned)bits;
    if (size == 2) ((unsigned short*)data)[i] = (unsigned short)bits;
    if (size == 1) ((unsigned char*)data)[i] = (unsigned char)bits;
}

__device__ double value_of(u64 bits, int type) {
    float narrow;
    switch (type) {
        case F64: return __longlong_as_double((long long)bits);
        case F32: return __uint_as_float((unsigned)bits);
        case BF16: return __uint_as_float((unsigned)bits << 16);
        case F16:
            asm("{.reg .f16 h; mov.b16 h, %1; cvt.f32.f16 %0, h;}"
                : "=f"(narrow) : "h"((unsigned short)bits));
            return narrow;
        case I64: return (double)(long long)bits;
        case I32: return (int)bits;
        case I16: return (short)bits;
        case I8: return (signed char)bits;
        default: return (double)bits;
    }
}

__device__ u64 bits_of(double value, int type) {
    unsigned short narrow;
    switch (type) {
        case F64: return (u64)__double_as_longlong(value);
        case F32: return __float_as_uint((float)value);
        case BF16: return (__float_as_uint((float)value) + 0x8000) >> 16;
        case F16:
            asm("{.reg .f16 h; cvt.rn.f16.f32 h, %1; mov.b16 %0, h;}"
                : "=h"(narrow) : "f"((float)value));
            return narrow;
        case U64: return (u64)floor(value);
        default: return (u64)(long long)floor(value);
    }
}

// The SplitMix64 finaliser: every bit of the input bears on every bit of the output.
__device__ u64 mix(u64 x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
    return x ^ (x >> 31);
}

__device__ u64 scatter(long long i) { return (u64)(i + 1) * 0x9e3779b97f4a7c15ULL; }

// Thread 0 returns the block's sum.
template <typename T>
__device__ T block_sum(T value) {
    __shared__ T partial[THREADS];
    __syncthreads();  // An earlier call may still be reading `partial`.
    partial[threadIdx.x] = value;
    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads();  // The upper half has been written.
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    return threadIdx.x == 0 ? partial[0] : T(0);
}

extern "C" __global__ void poison(u64* data, long long count, u64 pattern) {
    FOR_EACH(i, count) data[i] = pattern;
}

extern "C" __global__ void randomize(void* data, long long count, long long type, u64 seed,
                                     long long normal, double low, double span) {
    FOR_EACH(i, count) {
        const u64 random = mix(mix(seed) + scatter(i));
        double draw = (random >> 11) / 9007199254740992.0;
        if (normal) {
            const float radius = sqrtf(-2 * logf(((random >> 40) + 0.5f) / 16777217.0f));
            draw = radius * cospif((random >> 16 & 0xffffff) / 8388608.0f);
            // Fills a double's mantissa, so that a kernel which rounds inputs to float shows it.
            if (type == F64) draw *= 1 + mix(random) * 1e-26;
        }
        store_bits(data, size_of(type), i, bits_of(low + span * draw, type));
    }
}

extern "C" __global__ void widen(double* target, long long count, const void* data, long long type,
                                 long long start, long long width, long long pitch) {
    FOR_EACH(i, count) {
        const long long row = count == width ? 0 : i / width;
        const long long from = start + row * pitch + (i - row * width);
        target[i] = value_of(load_bits(data, size_of(type), from), type);
    }
}

extern "C" __global__ void checksum(u64* sums, long long count, const void* data, long long size) {
    u64 sum = 0;
    FOR_EACH(i, count) sum += mix(load_bits(data, size, i) + scatter(i));
    sum = block_sum(sum);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

extern "C" __global__ void sum_of_squares(double* sums, long long count, const double* values) {
    double sum = 0;
    FOR_EACH(i, count) sum += isfinite(values[i]) ? values[i] * values[i] : 0;
    sum = block_sum(sum);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

// Each block writes the five fields of backend.py's Difference.
extern "C" __global__ void difference(double* found, long long count, const void* data,
                                      long long type, const double* wanted, const void* start,
                                      u64 pattern, double typical, double bound) {
    const int size = size_of(type);
    const double infinity = __longlong_as_double(0x7ff0000000000000LL);
    double squares = 0, wrong = 0, unwritten = 0, worst = -1;
    long long worst_index = 0;
    FOR_EACH(i, count) {
        const u64 bits = load_bits(data, size, i);
        const u64 poisoned = pattern >> (i * size % 8 * 8) & (~0ULL >> (64 - 8 * size));
        const bool untouched = bits == (start ? load_bits(start, size, i) : poisoned);
        // A single byte can equal the pattern by chance, and an update may leave a value alone.
        double relative = untouched && !start && size > 1 ? infinity : 0;
        if (wanted) {
            const double value = value_of(bits, type);
            const double off = value == wanted[i] ? 0 : fabs(value - wanted[i]);
            squares += off * off;
            relative = off == 0 ? 0 : off / (fabs(wanted[i]) + typical);
            if (isnan(relative)) relative = infinity;
        }
        if (relative > bound) wrong += 1, unwritten += untouched;
        if (relative > worst) worst = relative, worst_index = i;
    }

    __shared__ double worsts[THREADS];
    __shared__ long long indices[THREADS];
    worsts[threadIdx.x] = worst;
    indices[threadIdx.x] = worst_index;
    // The barriers in these also publish `worsts` and `indices`.
    squares = block_sum(squares), wrong = block_sum(wrong), unwritten = block_sum(unwritten);
    if (threadIdx.x != 0) return;
    for (int other = 1; other < THREADS; ++other) {
        if (worsts[other] > worst) worst = worsts[other], worst_index = indices[other];
    }
    double* own = found + 5 * blockIdx.x;
    own[0] = squares, own[1] = worst, own[2] = worst_index, own[3] = wrong, own[4] = unwritten;
}
