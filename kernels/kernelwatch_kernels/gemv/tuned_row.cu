// Bottleneck removed: neighbouring threads reading addresses a whole row apart (row-major A).
//
// A TEAM of threads walks along each row together, with DEPTH wide loads in flight per thread.
// When rows are too few to fill the GPU, gridDim.y blocks share each one.
//
// Unless WIDTH divides n (EVEN), a row starts and ends between packet boundaries. The elements
// outside its whole packets are taken singly, and so is x, which is then out of step with A.
#include "../include/packet.cuh"
#include "../include/reduce.cuh"
#include "splits.cuh"

template <bool EVEN, typename T, int WIDTH>
__device__ __forceinline__ T add_products(T sum, const Packet<T, WIDTH>& packet, const T* x) {
  Packet<T, WIDTH> factors;
  if (EVEN) factors = load_packet<WIDTH>(x);
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) sum += packet.at[i] * (EVEN ? factors.at[i] : x[i]);
  return sum;
}

// The 1 in the launch bounds lets the compiler spend registers on issuing all the loads first.
template <typename T, int WIDTH, bool EVEN, int TEAM, int THREADS, int DEPTH>
__global__ void __launch_bounds__(THREADS, 1)
    gemv_tuned_row(const T* __restrict__ a, const T* __restrict__ x, const T* y, T* results,
                   long long m, long long n, T alpha, T beta) {
  const int split = blockIdx.y, splits = gridDim.y;
  const long long row = static_cast<long long>(blockIdx.x) * (THREADS / TEAM) + threadIdx.x / TEAM;
  const int member = split * TEAM + threadIdx.x % TEAM, members = splits * TEAM;

  T sum = 0;
  if (row < m) {
    const T* elements = a + row * n;
    const long long begin = EVEN ? 0 : min(n, -(row * n) & (WIDTH - 1));
    const long long end = begin + (n - begin) / WIDTH * WIDTH;
    const int step = members * WIDTH;
    for (long long col = begin + member * WIDTH; col < end; col += DEPTH * step) {
      Packet<T, WIDTH> packets[DEPTH] = {};
#pragma unroll
      for (int d = 0; d < DEPTH; ++d)
        if (col + d * step < end) packets[d] = load_packet_once<WIDTH>(elements + col + d * step);
#pragma unroll
      for (int d = 0; d < DEPTH; ++d)
        if (col + d * step < end) sum = add_products<EVEN>(sum, packets[d], x + col + d * step);
    }
    if (!EVEN) {
#pragma unroll 1
      for (int i = member; i < begin + (n - end); i += members) {
        const long long col = i < begin ? i : end + (i - begin);
        sum += elements[col] * x[col];
      }
    }
  }
  sum = team_sum<TEAM>(sum);
  if (row < m && threadIdx.x % TEAM == 0)
    store_sum(sum, row, split, splits, y, results, m, alpha, beta);
}
