// Counters in global memory, through which a block tells others of its launch that data is ready.
#pragma once

// Adds one. Whoever sees that also sees this thread's earlier writes, and those of any thread that
// it has since met at a barrier.
__device__ __forceinline__ void announce(unsigned& count) {
#if __CUDA_ARCH__ >= 700
  asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(&count) : "memory");
#else
  __threadfence();
  atomicAdd(&count, 1);
#endif
}

__device__ __forceinline__ void wait_for_count(const unsigned& count, unsigned least) {
  unsigned seen;
#if __CUDA_ARCH__ >= 700
  do asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(&count) : "memory");
  while (seen < least);
#else
  do seen = *static_cast<const volatile unsigned*>(&count);
  while (seen < least);
  __threadfence();
#endif
}
