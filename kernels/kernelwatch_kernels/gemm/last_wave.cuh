// Bottleneck removed: SMs idling through a last wave that has too few tiles for them all.
//
// A worker is a block, or a cluster of them. Each tile of the last wave has a worker that owns it,
// and the workers left over are helpers. They take pieces off the end of each tile's k, and hand
// their sums to its owner through global memory, where they are added in a fixed order. This is
// Stream-K, except that the owners stay in step along k, and so still share their loads in L2.
//
// Helpers never wait, and have the lowest numbers, so they start first. An owner therefore cannot
// wait for ever, however few blocks run at once.
#pragma once

#include "../include/packet.cuh"
#include "../include/signals.cuh"

// For each warp of an owner, how many pieces have arrived. The owner sets it back to zero, which
// saves a launch to clear it.
__device__ unsigned pieces_arrived[16384];

// A run of steps along k, for one tile of C.
struct Job {
  static constexpr int WHOLE = -2, OWNED = -1;
  int tile, first_step, steps;
  int piece;  // WHOLE, OWNED, or which of the tile's pieces a helper has.
};

// The last wave has `tiles` tiles. Each gives away `pieces` pieces of `piece_steps` steps. Unless
// it is SHARED, all tiles are whole and none of this is read.
template <typename Sum, bool SHARED>
struct LastWave {
  Sum* handed_over;
  int first_tile, tiles, helpers, pieces, piece_steps;

  template <typename Visit>
  __device__ __forceinline__ void for_each_job(int worker, int launched, int all_tiles, int steps,
                                               Visit visit) const {
    // A sanitizer may launch only the first blocks, which must still find the same jobs.
    const int workers = SHARED ? helpers + tiles : launched;
    const int end =
        !SHARED ? all_tiles : first_tile + (worker < helpers ? tiles * pieces : worker + 1);
#pragma unroll 1
    for (int i = worker; i < end; i += SHARED && i >= first_tile ? helpers : workers) {
      Job job = {i, 0, steps, Job::WHOLE};
      if (SHARED && i >= first_tile && worker < helpers) {
        const int piece = unsigned(i - first_tile) / tiles;
        job = {i - piece * tiles, steps - (piece + 1) * piece_steps, piece_steps, piece};
      } else if (SHARED && i >= first_tile) {
        job = {i - helpers, 0, steps - pieces * piece_steps, Job::OWNED};
      }
      visit(job);
    }
  }

  // Called by each of a worker's `warps` that hold sums, COUNT in each thread. Returns whether the
  // sums are now the tile's total, and so are to be stored.
  template <int COUNT>
  __device__ __forceinline__ bool combine(const Job& job, Sum* sums, int warp, int warps) const {
    if (!SHARED || job.piece == Job::WHOLE) return true;
    const int slot = (job.tile - first_tile) * warps + warp;
    Sum* mine = handed_over + slot * pieces * 32 * COUNT + threadIdx.x % 32 * WIDTH;
    if (job.piece == Job::OWNED)
      collect<COUNT>(sums, mine, pieces_arrived[slot]);
    else
      hand_over<COUNT>(sums, mine + job.piece * 32 * COUNT, pieces_arrived[slot]);
    return job.piece == Job::OWNED;
  }

 private:
  static constexpr int WIDTH = 16 / sizeof(Sum);

  template <int COUNT>
  __device__ __forceinline__ void hand_over(const Sum* sums, Sum* target, unsigned& arrived) const {
#pragma unroll
    for (int i = 0; i < COUNT; i += WIDTH) {
      Packet<Sum, WIDTH> packet;
#pragma unroll
      for (int j = 0; j < WIDTH; ++j) packet.at[j] = sums[i + j];
      store_packet(target + 32 * i, packet);
    }
    __syncwarp();  // One lane announces the writes of all.
    if (threadIdx.x % 32 == 0) announce(arrived);
  }

  template <int COUNT>
  __device__ __forceinline__ void collect(Sum* sums, const Sum* source, unsigned& arrived) const {
    wait_for_count(arrived, pieces);
    __syncwarp();  // Every lane has seen the count before it is cleared.
    if (threadIdx.x % 32 == 0) arrived = 0;
#pragma unroll 1
    for (int piece = 0; piece < pieces; ++piece, source += 32 * COUNT)
#pragma unroll
      for (int i = 0; i < COUNT; i += WIDTH) {
        const auto terms = load_raw_from_l2<WIDTH>(source + 32 * i);
#pragma unroll
        for (int j = 0; j < WIDTH; ++j) sums[i + j] += terms[j];
      }
  }
};
