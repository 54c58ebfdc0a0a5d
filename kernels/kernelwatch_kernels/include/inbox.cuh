// Sending sums to another block of the cluster (sm_90). Ordinary stores would need a barrier that
// orders memory, which waits for a round trip to L2. These count their bytes on an mbarrier of the
// receiver instead, and the sender does not wait at all.
#pragma once

#if __CUDA_ARCH__ >= 900
#include "barriers.cuh"

// In shared memory, and used once. A block must wait for all that it expects before it exits.
struct Inbox {
  Barrier arrived;

  // By one thread. The cluster must pass a barrier before any block sends.
  __device__ __forceinline__ void expect(int bytes) {
    arrived.init(1);
    arrived.arrive_expecting(bytes);
    fence_barrier_init();
  }

  // Writes 4, 8 or 16 bytes to where block `rank` has `target`.
  template <typename T>
  __device__ __forceinline__ void send(unsigned rank, T* target, const T& value) {
    const unsigned to = address_in_block(target, rank), barrier = address_in_block(this, rank);
    unsigned words[4];
    memcpy(words, &value, sizeof value);
#define ST_ASYNC "st.async.weak.shared::cluster.mbarrier::complete_tx::bytes"
    if constexpr (sizeof value == 4)
      asm volatile(ST_ASYNC ".b32 [%0], %2, [%1];" ::"r"(to), "r"(barrier), "r"(words[0])
                   : "memory");
    else if constexpr (sizeof value == 8)
      asm volatile(ST_ASYNC ".v2.b32 [%0], {%2, %3}, [%1];" ::"r"(to), "r"(barrier), "r"(words[0]),
                   "r"(words[1])
                   : "memory");
    else
      asm volatile(ST_ASYNC ".v4.b32 [%0], {%2, %3, %4, %5}, [%1];" ::"r"(to), "r"(barrier),
                   "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
                   : "memory");
#undef ST_ASYNC
  }

  __device__ __forceinline__ void wait() {
    unsigned ended;
    do {
      asm volatile(
          "{ .reg .pred ended;\n"
          "mbarrier.try_wait.parity.acquire.cluster.shared::cta.b64 ended, [%1], 0;\n"
          "selp.u32 %0, 1, 0, ended; }"
          : "=r"(ended)
          : "r"(shared_address(this))
          : "memory");
    } while (!ended);
  }
};
#endif
