// Hopper's tensor copy engine (TMA), and the shared-memory barriers on which its copies complete.
#pragma once

#include "../include/async_copy.cuh"
#include "../include/tile.cuh"

// A CUtensorMap: the host's description of a matrix, and of the box that one copy moves.
struct alignas(64) TensorMap {
  unsigned char opaque[128];
};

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

  // Arrives at this barrier's twin in block `rank` of the cluster.
  template <int CLUSTER>
  __device__ __forceinline__ void arrive_in(unsigned rank) {
    if (CLUSTER == 1)
      asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(this))
                   : "memory");
    else
      asm volatile(
          "{ .reg .b32 twin;\n"
          "mapa.shared::cluster.u32 twin, %0, %1;\n"
          "mbarrier.arrive.shared::cluster.b64 _, [twin]; }" ::"r"(shared_address(this)),
          "r"(rank)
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

// Makes this thread's writes to shared memory visible to the copy engine.
__device__ __forceinline__ void publish_to_copy_engine() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// Makes the barriers that this thread has set up visible to the whole cluster.
__device__ __forceinline__ void publish_barriers() {
  asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  publish_to_copy_engine();
}

// A barrier across all threads of the cluster. Relaxed, since no data needs it to drain memory.
template <int CLUSTER>
__device__ __forceinline__ void sync_cluster() {
  if (CLUSTER == 1)
    __syncthreads();
  else
    asm volatile("barrier.cluster.arrive.relaxed;\nbarrier.cluster.wait;" ::: "memory");
}

// Starts to copy the box at `corner` to the same place in each of the cluster's first BLOCKS blocks
// (or, with BLOCKS = 1, in this block). What lies outside the matrix arrives as zeros.
template <int BLOCKS>
__device__ __forceinline__ void start_box_load(void* target, const TensorMap& map, Corner corner,
                                               Barrier& arrived) {
  if (BLOCKS == 1)
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
        "[%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(target)),
        "l"(&map), "r"(corner.col), "r"(corner.row), "r"(shared_address(&arrived))
        : "memory");
  else
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(shared_address(target)),
        "l"(&map), "r"(corner.col), "r"(corner.row), "r"(shared_address(&arrived)),
        "h"(static_cast<unsigned short>((1 << BLOCKS) - 1))
        : "memory");
}

// Starts to copy a box out to `corner`. What lies outside the matrix is dropped.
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
