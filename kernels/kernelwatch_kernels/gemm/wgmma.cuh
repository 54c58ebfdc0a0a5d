// Hopper's warpgroup multiply (sm_90a). Four warps together add a 64-row slice of A times a slice
// of B to their sums, asynchronously. A slice is 32 bytes deep, whatever the type.
#pragma once

#include "../include/async_copy.cuh"
#include "element_types.cuh"
#include "wgmma_operands.cuh"

// The matrix descriptor of an operand in swizzled panels. Its fields are in units of 16 bytes: the
// start, the distance between panels of 64 lines, and that between groups of 8 lines.
template <typename T>
struct Descriptor {
  unsigned low;

  static __device__ __forceinline__ Descriptor of(const T* start) {
    constexpr unsigned PANEL = 64 * 128 / 16;
    return {shared_address(start) % (1 << 18) / 16 | PANEL << 16};
  }

  // `distance` is in units of 16 bytes. Making a new descriptor would take four instructions.
  __device__ __forceinline__ Descriptor after(unsigned distance) const { return {low + distance}; }

  __device__ __forceinline__ unsigned long long bits() const {
    constexpr unsigned EIGHT_LINES = 8 * 128 / 16, SWIZZLE_128 = 1;
    unsigned long long both;
    asm("mov.b64 %0, {%1, %2};" : "=l"(both) : "r"(low), "n"(EIGHT_LINES | SWIZZLE_128 << 30));
    return both;
  }
};

// clang-format off
#define WGMMA(COLS, COUNT, CONSTRAINT, KIND, A_AND_B, KEEP, FLAGS, ...) \
  asm volatile("{ .reg .pred keep;\nsetp.ne.b32 keep, %" #KEEP ", 0;\n" \
               "wgmma.mma_async.sync.aligned.m64n" #COLS KIND \
               " {" NAMES_##COUNT "}, " A_AND_B ", keep" FLAGS "; }" \
               : SUMS_##COUNT(CONSTRAINT) : __VA_ARGS__)
#define FROM_SHARED(COLS, I0, I1, I2, CONSTRAINT, KIND, FLAGS) \
  WGMMA(COLS, I0, CONSTRAINT, KIND, "%" #I0 ", %" #I1, I2, FLAGS, "l"(a.bits()), \
        "l"(b.bits()), "r"(int(keep)), "n"(int(!A_K_MAJOR)), "n"(int(!B_K_MAJOR)))

// start_wgmma(sums, a, b, keep): sums = a * b, plus the old sums if they are to be kept. In shared
// memory, only 16-bit operands may be other than K-major. In TF32, A may come from registers.
//
// I0, which is also the number of sums, to I5 are the numbers of the operands that follow the sums.
// The two ones say that neither operand is negated.
#define DEFINE_WGMMA(COLS, I0, I1, I2, I3, I4, I5) \
  template <bool A_K_MAJOR, bool B_K_MAJOR, typename T> \
  __device__ __forceinline__ void start_wgmma(SumOf<T> (&sums)[I0], Descriptor<T> a, Descriptor<T> b, \
                                              bool keep) { \
    if constexpr (IS<T, float>) \
      FROM_SHARED(COLS, I0, I1, I2, "+f", "k8.f32.tf32.tf32", ", 1, 1"); \
    else if constexpr (IS<T, E4m3>) \
      FROM_SHARED(COLS, I0, I1, I2, "+f", "k32.f32.e4m3.e4m3", ", 1, 1"); \
    else if constexpr (IS<T, signed char>) \
      FROM_SHARED(COLS, I0, I1, I2, "+r", "k32.s32.s8.s8", ""); \
    else if constexpr (IS<T, __half>) \
      FROM_SHARED(COLS, I0, I1, I2, "+f", "k16.f32.f16.f16", ", 1, 1, %" #I3 ", %" #I4); \
    else \
      FROM_SHARED(COLS, I0, I1, I2, "+f", "k16.f32.bf16.bf16", ", 1, 1, %" #I3 ", %" #I4); \
  } \
  template <typename T> \
  __device__ __forceinline__ void start_wgmma(T (&sums)[I0], const uint4& a, Descriptor<T> b, \
                                              bool keep) { \
    WGMMA(COLS, I0, "+f", "k8.f32.tf32.tf32", "{%" #I0 ", %" #I1 ", %" #I2 ", %" #I3 "}, %" #I4, \
          I5, ", 1, 1", "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(b.bits()), \
          "r"(int(keep))); \
  }
DEFINE_WGMMA(16, 8, 9, 10, 11, 12, 13)
DEFINE_WGMMA(32, 16, 17, 18, 19, 20, 21)
DEFINE_WGMMA(48, 24, 25, 26, 27, 28, 29)
DEFINE_WGMMA(64, 32, 33, 34, 35, 36, 37)
DEFINE_WGMMA(80, 40, 41, 42, 43, 44, 45)
DEFINE_WGMMA(96, 48, 49, 50, 51, 52, 53)
DEFINE_WGMMA(112, 56, 57, 58, 59, 60, 61)
DEFINE_WGMMA(128, 64, 65, 66, 67, 68, 69)
DEFINE_WGMMA(144, 72, 73, 74, 75, 76, 77)
DEFINE_WGMMA(160, 80, 81, 82, 83, 84, 85)
DEFINE_WGMMA(176, 88, 89, 90, 91, 92, 93)
DEFINE_WGMMA(192, 96, 97, 98, 99, 100, 101)
DEFINE_WGMMA(208, 104, 105, 106, 107, 108, 109)
DEFINE_WGMMA(224, 112, 113, 114, 115, 116, 117)
DEFINE_WGMMA(240, 120, 121, 122, 123, 124, 125)
DEFINE_WGMMA(256, 128, 129, 130, 131, 132, 133)
// clang-format on

// One instruction has at most 256 columns, so 320 take two. They part between panels of B.
template <bool A_K_MAJOR, bool B_K_MAJOR, typename T>
__device__ __forceinline__ void start_wgmma(SumOf<T> (&sums)[160], Descriptor<T> a, Descriptor<T> b,
                                            bool keep) {
  using Left = SumOf<T>[96];
  using Right = SumOf<T>[64];
  start_wgmma<A_K_MAJOR, B_K_MAJOR>(reinterpret_cast<Left&>(sums[0]), a, b, keep);
  start_wgmma<A_K_MAJOR, B_K_MAJOR>(reinterpret_cast<Right&>(sums[96]), a, b.after(192 * 128 / 16),
                                    keep);
}

// A group of multiplies lies between these two calls.
__device__ __forceinline__ void begin_wgmma_group() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}
__device__ __forceinline__ void commit_wgmma_group() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for all but the newest PENDING groups.
template <int PENDING>
__device__ __forceinline__ void wait_for_wgmma() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// The compiler believes that sums are ready as soon as a multiply starts. This ties them to the
// wait, so that it cannot move a use of them any earlier.
template <typename Sum, int COUNT>
__device__ __forceinline__ void wait_for_sums(Sum (&sums)[COUNT]) {
  wait_for_wgmma<0>();
#pragma unroll
  for (int i = 0; i < COUNT; ++i) {
    if constexpr (IS<Sum, int>)
      asm volatile("" : "+r"(sums[i])::"memory");
    else
      asm volatile("" : "+f"(sums[i])::"memory");
  }
}
