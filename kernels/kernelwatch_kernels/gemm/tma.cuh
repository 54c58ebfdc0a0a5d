// Hopper's tensor memory accelerator (TMA), which copies boxes of a matrix between global and
// shared memory. Its loads complete on mbarriers.
#pragma once

#include "../include/barriers.cuh"
#include "../include/tile.cuh"

// A CUtensorMap: the host's description of a matrix, and of the box that one copy moves.
struct alignas(64) TensorMap {
  unsigned char opaque[128];

  // A map is read from global memory on first use. This starts that read early.
  __device__ __forceinline__ void prefetch() const {
    asm volatile("prefetch.tensormap [%0];" ::"l"(this) : "memory");
  }
};

// Orders this thread's reads and writes of shared memory before TMA's.
__device__ __forceinline__ void fence_for_tma() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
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
