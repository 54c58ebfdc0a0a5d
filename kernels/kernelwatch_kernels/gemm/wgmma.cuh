// Hopper's warpgroup multiply (sm_90a): four warps together add 64 x 16 times 16 x COLS to their
// sums, reading both operands from panels in shared memory while the threads run on.
#pragma once

#include "../include/async_copy.cuh"
#include "panel.cuh"

// How wgmma finds an operand in swizzled panels of 64 lines that lie one after another. The fields
// are in units of 16 bytes: the start, the distance between panels, that between groups of 8 lines.
__device__ __forceinline__ unsigned long long describe_operand(const void* start) {
  constexpr unsigned long long PANEL = 64 * 128 / 16, EIGHT_LINES = 8 * 128 / 16, SWIZZLE_128 = 1;
  return shared_address(start) % (1 << 18) / 16 | PANEL << 16 | EIGHT_LINES << 32 |
         SWIZZLE_128 << 62;
}

// Inline PTX has no arrays, so every sum is an operand of its own.
// clang-format off
#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 4), SUMS_4(i + 8), SUMS_4(i + 12)
#define SUMS_32(i) SUMS_16(i), SUMS_16(i + 16)
#define SUMS_64(i) SUMS_32(i), SUMS_32(i + 32)
#define SUMS_96(i) SUMS_64(i), SUMS_32(i + 64)
#define SUMS_128(i) SUMS_64(i), SUMS_64(i + 64)
#define NAMES_32 \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, " \
  "%20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define NAMES_64 NAMES_32 ", " \
  "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, " \
  "%50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define NAMES_96 NAMES_64 ", " \
  "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, " \
  "%82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define NAMES_128 NAMES_96 ", " \
  "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, " \
  "%111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, " \
  "%126, %127"

// The last four numbers: neither operand is negated; A's lines run along k, and B's across it.
#define WGMMA(COLS, COUNT, TYPE, A_AND_B, KEEP) \
  asm volatile("{ .reg .pred keep;\nsetp.ne.b32 keep, " KEEP ", 0;\n" \
               "wgmma.mma_async.sync.aligned.m64n" #COLS "k16.f32." TYPE "." TYPE \
               " {" NAMES_##COUNT "}, " A_AND_B ", keep, 1, 1, 0, 1; }" \
               : SUMS_##COUNT(0) \
               : "l"(describe_operand(a)), "l"(describe_operand(b)), "r"(int(keep)))

// start_multiply(sums, a, b, keep): sums = a * b, plus the old sums if they are to be kept.
#define DEFINE_START_MULTIPLY(COLS, COUNT, A_AND_B, KEEP) \
  template <typename T> \
  __device__ __forceinline__ void start_multiply(float (&sums)[COUNT], const T* a, const T* b, \
                                                 bool keep) { \
    if (IS_HALF<T>) WGMMA(COLS, COUNT, "f16", A_AND_B, KEEP); \
    else WGMMA(COLS, COUNT, "bf16", A_AND_B, KEEP); \
  }
DEFINE_START_MULTIPLY(64, 32, "%32, %33", "%34")
DEFINE_START_MULTIPLY(128, 64, "%64, %65", "%66")
DEFINE_START_MULTIPLY(192, 96, "%96, %97", "%98")
DEFINE_START_MULTIPLY(256, 128, "%128, %129", "%130")
// clang-format on

// A batch of multiplies lies between these two calls.
__device__ __forceinline__ void open_multiplies() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}
__device__ __forceinline__ void close_multiplies() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for all but the newest PENDING batches.
template <int PENDING>
__device__ __forceinline__ void wait_for_multiplies() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// The compiler believes that sums are ready as soon as a multiply starts. This ties them to the
// wait, so that it cannot move a use of them any earlier.
template <int COUNT>
__device__ __forceinline__ void wait_for_sums(float (&sums)[COUNT]) {
  wait_for_multiplies<0>();
#pragma unroll
  for (int i = 0; i < COUNT; ++i) asm volatile("" : "+f"(sums[i])::"memory");
}
