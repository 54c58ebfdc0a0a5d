// Bottleneck removed: narrow accesses, and a block size that suits only one length of row.
//
// As in the fused kernel a row stays in registers, but as HELD packets of WIDTH elements (up to 16
// bytes) per thread. The TEAM that shares a row is sized to it, so short rows go several to a block
// and leave no thread idle. WIDTH divides cols. Only a row that is too LONG for its team's
// registers has a rest, which is read twice.
#include "../include/packet.cuh"
#include "../include/reduce.cuh"

template <typename T, int WIDTH>
__device__ __forceinline__ T add_products(T dot, const Packet<T, WIDTH>& packet, const T* p) {
  const auto pivot = load_packet<WIDTH>(p);
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) dot += packet.at[i] * pivot.at[i];
  return dot;
}

template <typename T, int WIDTH>
__device__ __forceinline__ void store_updated(T* target, Packet<T, WIDTH> packet, T dot,
                                              const T* p) {
  const auto pivot = load_packet<WIDTH>(p);
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) packet.at[i] -= dot * pivot.at[i];
  store_packet(target, packet);
}

// The 1 in the launch bounds lets the compiler spend registers on issuing all the loads first.
template <typename T, int WIDTH, int TEAM, int THREADS, int HELD, bool LONG>
__global__ void __launch_bounds__(THREADS, 1)
    pivot_update_tuned_row(T* __restrict__ a, const T* __restrict__ p, long long rows,
                           long long cols) {
  constexpr int STEP = TEAM * WIDTH;
  const long long row = static_cast<long long>(blockIdx.x) * (THREADS / TEAM) + threadIdx.x / TEAM;
  const int first = threadIdx.x % TEAM * WIDTH;
  T* elements = a + row * cols + first;
  const T* pivot = p + first;
  // A team past the last row gets an empty one, because it must still take part in the sum.
  const long long length = row < rows ? cols - first : 0;

  Packet<T, WIDTH> held[HELD] = {};
#pragma unroll
  for (int i = 0; i < HELD; ++i)
    if (i * STEP < length) held[i] = load_packet<WIDTH>(elements + i * STEP);

  T dot = 0;
#pragma unroll
  for (int i = 0; i < HELD; ++i)
    if (i * STEP < length) dot = add_products(dot, held[i], pivot + i * STEP);
#pragma unroll 4
  for (long long col = HELD * STEP; LONG && col < length; col += STEP)
    dot = add_products(dot, load_packet<WIDTH>(elements + col), pivot + col);
  dot = team_sum<TEAM>(dot);

#pragma unroll
  for (int i = 0; i < HELD; ++i)
    if (i * STEP < length) store_updated(elements + i * STEP, held[i], dot, pivot + i * STEP);
#pragma unroll 4
  for (long long col = HELD * STEP; LONG && col < length; col += STEP)
    store_updated(elements + col, load_packet<WIDTH>(elements + col), dot, pivot + col);
}
