// Hopper's tensor memory accelerator (TMA), which copies boxes of a matrix between global and
// shared memory, and the mbarriers on which its loads complete.
#pragma once

#include "../include/async_copy.cuh"
#include "../include/tile.cuh"

// A CUtensorMap: the host's description of a matrix, and of the box that one copy moves.
struct alignas(64) TensorMap {
  unsigned char opaque[128];

  // A map is read from global memory on first use. This starts that read early.
  __device__ __forceinline__ void prefetch() const {
    asm volatile("prefetch.tensormap [%0];" ::"l"(this) : "memory");
  }
};

// The address of the same shared variable in block `rank` of the cluster.
__device__ __forceinline__ unsigned address_in_block(const void* variable, unsigned rank) {
  unsigned address;
  asm("mapa.shared::cluster.u32 %0, %1, %2;"
      : "=r"(address)
      : "r"(shared_address(variable)), "r"(rank));
  return address;
}

// An mbarrier. A phase ends when all its arrivals, and all the bytes that they announced, are in.
struct Barrier {
  unsigned long long state;

  __device__ __forceinline__ void init(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(this)),
                 "r"(arrivals)
                 : "memory");
  }

  __device__ __forceinline__ void arrive_expecting(int bytes) {
    asm volatile(
        "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(this)),
        "r"(bytes)
        : "memory");
  }

  __device__ __forceinline__ void arrive() {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(this)) : "memory");
  }

  __device__ __forceinline__ void arrive_in_block(unsigned rank) {
    asm volatile("mbarrier.arrive.shared::cluster.b64 _, [%0];" ::"r"(address_in_block(this, rank))
                 : "memory");
  }

  // Waits for the end of the phase with this parity. On a new barrier, parity 1 has already ended.
  __device__ __forceinline__ void wait(unsigned parity) {
    unsigned ended;
    do {
      asm volatile(
          "{ .reg .pred ended;\n"
          "mbarrier.try_wait.parity.shared::cta.b64 ended, [%1], %2;\n"
          "selp.u32 %0, 1, 0, ended; }"
          : "=r"(ended)
          : "r"(shared_address(this)), "r"(parity)
          : "memory");
    } while (!ended);
  }
};

// Orders this thread's reads and writes of shared memory before TMA's.
__device__ __forceinline__ void fence_for_tma() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// Makes the barriers that this thread has initialised visible to TMA and to the whole cluster.
__device__ __forceinline__ void fence_barrier_init() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

// The two halves of a barrier across all threads of the cluster. It orders no memory accesses,
// which makes it cheap.
__device__ __forceinline__ void arrive_in_cluster() {
  asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory");
}
__device__ __forceinline__ void wait_for_cluster() {
  asm volatile("barrier.cluster.wait;" ::: "memory");
}

// Starts to load the box at `corner`. With MULTICAST it lands at the same address in each block
// of the cluster that has a bit in `blocks`. What lies outside the matrix arrives as zeros.
template <bool MULTICAST>
__device__ __forceinline__ void start_box_load(void* target, const TensorMap& map, Corner corner,
                                               Barrier& arrived, unsigned short blocks) {
  if (!MULTICAST)
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
        "[%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(target)),
        "l"(&map), "r"(corner.col), "r"(corner.row), "r"(shared_address(&arrived))
        : "memory");
  else
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(target)),
        "l"(&map), "r"(corner.col), "r"(corner.row), "r"(shared_address(&arrived)), "h"(blocks)
        : "memory");
}

// Starts to store a box at `corner`. What lies outside the matrix is dropped.
__device__ __forceinline__ void start_box_store(const TensorMap& map, Corner corner,
                                                const void* source) {
  asm volatile(
      "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3];\n"
      "cp.async.bulk.commit_group;" ::"l"(&map),
      "r"(corner.col), "r"(corner.row), "r"(shared_address(source))
      : "memory");
}

// Waits until all but this thread's newest PENDING stores have finished reading shared memory.
template <int PENDING>
__device__ __forceinline__ void wait_for_box_stores() {
  asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(PENDING) : "memory");
}
