// Copies from global to shared memory that pass through no register and do not stall the thread
// (cp.async). Before sm_80 they are ordinary copies, so one kernel serves both.
#pragma once

#include "packet.cuh"

// The 32-bit address that PTX takes for shared memory. Nothing before sm_80 needs it.
#if __CUDA_ARCH__ >= 800 || !defined(__CUDA_ARCH__)
__device__ __forceinline__ unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}
#endif

// Starts to copy one packet. If it is not `wanted`, writes zeros and does not read `source`.
template <int WIDTH, typename T>
__device__ __forceinline__ void start_copy(T* target, const T* source, bool wanted = true) {
#if __CUDA_ARCH__ >= 800
  constexpr int BYTES = sizeof(T) * WIDTH;
  // Only 16-byte copies may bypass L1 (.cg).
  if (BYTES == 16)
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(target)),
                 "l"(source), "r"(wanted ? 16 : 0)
                 : "memory");
  else
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared_address(target)),
                 "l"(source), "n"(BYTES), "r"(wanted ? BYTES : 0)
                 : "memory");
#else
  store_packet(target, wanted ? load_packet<WIDTH>(source) : Packet<T, WIDTH>{});
#endif
}

// Commits the copies that this thread has started since the last call as one group.
__device__ __forceinline__ void commit_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits for all but this thread's newest PENDING groups. Other threads' copies need a barrier too.
template <int PENDING>
__device__ __forceinline__ void wait_for_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
#endif
}
