// Bottleneck removed: neighbouring threads reading addresses a whole row apart (row-major A).
//
// A TEAM of threads walks along each row together, with DEPTH wide loads in flight per thread.
// When rows are too few to fill the GPU, gridDim.y blocks share each one: `out` is then
// partial[gridDim.y][m], for add_splits.
//
// Unless WIDTH divides n (EVEN), a row starts and ends between packet boundaries. The elements
// outside its whole packets are loaded singly, and x, which is then not aligned with A, is shifted.
#include "../include/add_splits.cuh"
#include "../include/half_types.cuh"
#include "../include/reduce.cuh"
#include "../include/scale.cuh"

// The packet that starts `skip` elements past the aligned address `x`, cut out of two aligned ones.
template <int WIDTH, typename T>
__device__ __forceinline__ RawPacket<T, WIDTH> load_shifted(const T* x, unsigned skip) {
  const uint4 low = reinterpret_cast<const uint4*>(x)[0],
              high = reinterpret_cast<const uint4*>(x)[1];
  unsigned words[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
  const unsigned bytes = skip * sizeof(T);
#pragma unroll
  for (int i = 0; i < 6; ++i) words[i] = bytes & 8 ? words[i + 2] : words[i];
#pragma unroll
  for (int i = 0; i < 5; ++i) words[i] = bytes & 4 ? words[i + 1] : words[i];
#pragma unroll
  for (int i = 0; i < 4; ++i) words[i] = __funnelshift_r(words[i], words[i + 1], bytes % 4 * 8);
  RawPacket<T, WIDTH> packet;
  memcpy(&packet, words, sizeof packet);
  return packet;
}

// The 1 in the launch bounds lets the compiler spend registers on issuing all the loads first.
template <typename T, typename Sum, typename Out, int WIDTH, bool EVEN, int TEAM, int THREADS,
          int DEPTH>
__global__ void __launch_bounds__(THREADS, 1)
    gemv_tuned_row(const T* __restrict__ a, const T* __restrict__ x, const T* y, Out* out,
                   long long m, long long n, Sum alpha, Sum beta) {
  let_next_step_start();
  const int split = blockIdx.y, splits = gridDim.y;
  const long long row = static_cast<long long>(blockIdx.x) * (THREADS / TEAM) + threadIdx.x / TEAM;
  const int member = split * TEAM + threadIdx.x % TEAM, members = splits * TEAM;

  Sum sums[2] = {};
  if (row < m) {
    const T* elements = a + row * n;
    const int begin = EVEN ? 0 : int(min(n, -(row * n) & (WIDTH - 1)));
    // The last packet is left to single loads as well, or its second half of x would pass x's end.
    const long long length = EVEN ? n : max(n / WIDTH - 1, 0LL) * WIDTH;
    // The single loads go first, so that they are in flight beside the wide ones.
    const int singles = int(n - length);
    const auto single = [&](int i) { return i < begin ? i : length + i; };
    Packet<T, 2> first = {};
    if (member < singles) first = {{elements[single(member)], x[single(member)]}};
    const int step = members * WIDTH;
    for (long long col = member * WIDTH; col < length; col += DEPTH * step) {
      // Past the end A counts as zero and x starts over, which keeps the sums free of branches.
      const int left = int(min(length - col, static_cast<long long>(DEPTH * step)));
      const auto ahead = [&](int d) { return d * step < left ? d * step : 0; };
      RawPacket<T, WIDTH> packets[DEPTH] = {};
#pragma unroll
      for (int d = 0; d < DEPTH; ++d)
        if (d * step < left) packets[d] = load_raw_once<WIDTH>(elements + begin + col + d * step);
#pragma unroll
      for (int d = 0; d < DEPTH; ++d) {
        const T* from = x + col + ahead(d);
        const auto factors = EVEN ? load_raw<WIDTH>(from) : load_shifted<WIDTH>(from, begin);
#pragma unroll
        for (int i = 0; i < WIDTH; ++i) sums[i % 2] += Sum(packets[d][i]) * Sum(factors[i]);
      }
    }
    if (!EVEN) sums[0] += Sum(first.at[0]) * Sum(first.at[1]);
#pragma unroll 1
    for (int i = member + members; i < singles; i += members)
      sums[0] += Sum(elements[single(i)]) * Sum(x[single(i)]);
  }
  const Sum sum = team_sum<TEAM>(sums[0] + sums[1]);
  if (row < m && threadIdx.x % TEAM == 0)
    out[split * m + row] = Out(scale_and_add(alpha, sum, beta, y + row));
}
