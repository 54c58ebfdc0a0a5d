// Kernels that fill and compare buffers. CuPy's array operations would compile a kernel for each
// type and step, which takes many seconds on a cold start, and they lack bfloat16.
//
// No header is included, so this compiles from CUDA 10.2 on. Every launch has THREADS threads.

#define THREADS 256
#define FOR_EACH(i, count)                                                    \
    for (long long i = blockIdx.x * (long long)THREADS + threadIdx.x; i < (count); \
         i += gridDim.x * (long long)THREADS)

typedef unsigned long long u64;

// memory.py fills this in from the dtype's row, so no dtype is named here.
enum Kind { UNSIGNED, SIGNED, NATIVE_FLOAT, EMULATED_FLOAT };
struct DType {
    int kind, size;
    int mantissa_bits, exponent_bias, overflow_bits, has_infinity;  // Of an emulated float.
};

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

// An emulated float is converted through a float, exactly as in measuring/encoding.py.
__device__ double power_of_two(int exponent) {
    return __longlong_as_double((long long)(1023 + exponent) << 52);
}

__device__ double decode(u64 bits, DType type) {
    const int width = 8 * type.size;
    if (type.kind == UNSIGNED) return (double)bits;
    if (type.kind == SIGNED) return (double)((long long)(bits << (64 - width)) >> (64 - width));
    if (type.kind == EMULATED_FLOAT) {
        const unsigned sign = 1u << (width - 1), magnitude = (unsigned)bits & (sign - 1);
        double value = __uint_as_float(magnitude << (23 - type.mantissa_bits)) *
                       power_of_two(127 - type.exponent_bias);
        if (magnitude >= type.overflow_bits) value = __uint_as_float(0x7fc00000);  // NaN
        if (magnitude == type.overflow_bits && type.has_infinity) value = __uint_as_float(0x7f800000);
        return bits & sign ? -value : value;
    }
    if (type.size == 8) return __longlong_as_double((long long)bits);
    if (type.size == 4) return __uint_as_float((unsigned)bits);
    float value;
    asm("{.reg .f16 h; mov.b16 h, %1; cvt.f32.f16 %0, h;}" : "=f"(value) : "h"((unsigned short)bits));
    return value;
}

__device__ u64 encode(double value, DType type) {
    if (type.kind == UNSIGNED) return (u64)floor(value);
    if (type.kind == SIGNED) return (u64)(long long)floor(value);
    if (type.kind == EMULATED_FLOAT) {
        const unsigned bits = __float_as_uint((float)(value * power_of_two(type.exponent_bias - 127)));
        const int dropped = 23 - type.mantissa_bits;
        const unsigned rounded = ((bits & 0x7fffffff) + (1u << (dropped - 1))) >> dropped;
        return bits >> 31 << (8 * type.size - 1) | min(rounded, (unsigned)type.overflow_bits);
    }
    if (type.size == 8) return (u64)__double_as_longlong(value);
    if (type.size == 4) return __float_as_uint((float)value);
    unsigned short bits;
    asm("{.reg .f16 h; cvt.rn.f16.f32 h, %1; mov.b16 %0, h;}" : "=h"(bits) : "f"((float)value));
    return bits;
}

// The SplitMix64 finaliser: every bit of the input affects every bit of the output.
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

extern "C" __global__ void spoil(void* data, long long count, long long size, long long stride,
                                 u64 bits) {
    FOR_EACH(i, count) store_bits(data, size, i * stride, bits);
}

extern "C" __global__ void multiply(void* data, long long count, DType type, double factor) {
    FOR_EACH(i, count) {
        const double value = decode(load_bits(data, type.size, i), type);
        store_bits(data, type.size, i, encode(value * factor, type));
    }
}

extern "C" __global__ void randomize(void* data, long long count, DType type, u64 seed,
                                     long long normal, double low, double span) {
    FOR_EACH(i, count) {
        const u64 random = mix(mix(seed) + scatter(i));
        double draw = (random >> 11) / 9007199254740992.0;
        if (normal) {
            const float radius = sqrtf(-2 * logf(((random >> 40) + 0.5f) / 16777217.0f));
            draw = radius * cospif((random >> 16 & 0xffffff) / 8388608.0f);
            // Fills a double's mantissa, to expose a kernel that rounds its inputs to float.
            if (type.kind == NATIVE_FLOAT && type.size == 8) draw *= 1 + mix(random) * 1e-26;
        }
        store_bits(data, type.size, i, encode(low + span * draw, type));
    }
}

extern "C" __global__ void widen(double* target, long long count, const void* data, DType type,
                                 long long start, long long width, long long pitch) {
    FOR_EACH(i, count) {
        const long long row = count == width ? 0 : i / width;
        const long long from = start + row * pitch + (i - row * width);
        target[i] = decode(load_bits(data, type.size, from), type);
    }
}

extern "C" __global__ void checksum(u64* sums, long long count, const void* data, long long size) {
    u64 sum = 0;
    FOR_EACH(i, count) sum += mix(load_bits(data, size, i) + scatter(i));
    sum = block_sum(sum);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

extern "C" __global__ void count_not_finite(u64* counts, long long count, const void* data,
                                            DType type) {
    u64 found = 0;
    FOR_EACH(i, count) found += !isfinite(decode(load_bits(data, type.size, i), type));
    found = block_sum(found);
    if (threadIdx.x == 0) counts[blockIdx.x] = found;
}

extern "C" __global__ void sum_of_squares(double* sums, long long count, const double* values) {
    double sum = 0;
    FOR_EACH(i, count) sum += isfinite(values[i]) ? values[i] * values[i] : 0;
    sum = block_sum(sum);
    if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

// Each block writes the five fields of backend.py's Difference.
extern "C" __global__ void difference(double* found, long long count, const void* data,
                                      DType type, const double* wanted, const void* start,
                                      u64 pattern, double typical, double masks_from,
                                      double bound) {
    const int size = type.size;
    const double infinity = __longlong_as_double(0x7ff0000000000000LL);
    double squares = 0, wrong = 0, unwritten = 0, worst = -1;
    long long worst_index = 0;
    FOR_EACH(i, count) {
        const u64 bits = load_bits(data, size, i);
        const u64 poisoned = pattern >> (i * size % 8 * 8) & (~0ULL >> (64 - 8 * size));
        const bool untouched = bits == (start ? load_bits(start, size, i) : poisoned);
        // A byte can match the pattern by chance, and an in-place update may rightly keep a value.
        double relative = untouched && !start && size > 1 ? infinity : 0;
        if (wanted) {
            const double value = decode(bits, type);
            const double off = value == wanted[i] ? 0 : fabs(value - wanted[i]);
            relative = off == 0 ? 0 : off / (fabs(wanted[i]) + typical);
            if (isnan(relative)) relative = infinity;
            const double counted = fabs(wanted[i]) >= masks_from ? relative * typical : off;
            squares += counted * counted;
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

// One thread for each group, as backend.py's Groups describes them.
extern "C" __global__ void group_sums(double* sums, long long count, const void* data, DType type,
                                      const double* wanted, long long elements, long long length,
                                      long long inner, double masks_from) {
    FOR_EACH(group, count) {
        const long long first = group / inner * length * inner + group % inner;
        const long long end = min(first + length * inner, elements);
        double off = 0, right = 0, got = 0, size = 0;
#pragma unroll 4
        for (long long i = first; i < end; i += inner) {
            const double value = decode(load_bits(data, type.size, i), type), expected = wanted[i];
            if (fabs(expected) >= masks_from) continue;
            off += (value - expected) * (value - expected);
            right += expected * expected, got += value * value, size += expected != 0;
        }
        sums[group] = off, sums[count + group] = right;
        sums[2 * count + group] = got, sums[3 * count + group] = size;
    }
}
