// Bottleneck removed: neighbouring threads reading addresses a whole row apart (row-major A).
//
// A TEAM of threads walks along each row together, with DEPTH wide loads in flight per thread.
// When rows are too few to fill the GPU, gridDim.y blocks share each one: `out` is then
// partial[gridDim.y][m], for add_splits.
//
// A team takes ROWS rows, `teams` apart, and loads x once for them all. They must start equally far
// past a packet boundary, so WIDTH divides teams * n. Loads start on multiples of ALIGN
// elements, which is WIDTH or else at most TEAM packets.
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
template <typename T, typename Sum, typename Out, int WIDTH, bool EVEN, int ALIGN, int TEAM,
          int THREADS, int ROWS, int DEPTH>
__global__ void __launch_bounds__(THREADS, 1)
    gemv_tuned_row(const T* __restrict__ a, const T* __restrict__ x, const T* y, Out* out,
                   long long m, long long n, long long teams, Sum alpha, Sum beta) {
  let_next_step_start();
  const int split = blockIdx.y, splits = gridDim.y;
  const long long row = static_cast<long long>(blockIdx.x) * (THREADS / TEAM) + threadIdx.x / TEAM;
  const int member = split * TEAM + threadIdx.x % TEAM, members = splits * TEAM;
  const bool has_rows = row < teams && row < m;

  Sum sums[ROWS] = {};
  if (has_rows) {
    // In place of a row past the end, the first is read again.
    const T* elements[ROWS];
#pragma unroll
    for (int r = 0; r < ROWS; ++r)
      elements[r] = a + (row + r * teams < m ? row + r * teams : row) * n;
    const int begin = EVEN ? 0 : int(min(n, -(row * n) & (WIDTH - 1)));
    // The last packet is left to single loads as well, or its second half of x would pass x's end.
    const long long length = EVEN ? n : max(n / WIDTH - 1, 0LL) * WIDTH;
    // The single loads go first, so that they are in flight beside the wide ones.
    const int singles = int(n - length);
    const auto single = [&](int i) { return i < begin ? i : length + i; };
    T first[ROWS] = {}, first_factor = {};
    if (member < singles) {
#pragma unroll
      for (int r = 0; r < ROWS; ++r) first[r] = elements[r][single(member)];
      first_factor = x[single(member)];
    }
    const int step = members * WIDTH, lead = (row * n + begin) & (ALIGN - WIDTH);
    for (long long col = member * WIDTH - lead; col < length; col += DEPTH * step) {
      // Outside the row A counts as zero and x starts over, which keeps the sums free of branches.
      const int left = int(min(length - col, static_cast<long long>(DEPTH * step)));
      const auto is_inside = [&](int d) {
        return d * step < left && (d > 0 || ALIGN == WIDTH || col >= 0);
      };
      RawPacket<T, WIDTH> packets[DEPTH][ROWS] = {};
#pragma unroll
      for (int d = 0; d < DEPTH; ++d)
#pragma unroll
        for (int r = 0; r < ROWS; ++r)
          if (is_inside(d))
            packets[d][r] = load_raw_once<WIDTH>(elements[r] + begin + col + d * step);
#pragma unroll
      for (int d = 0; d < DEPTH; ++d) {
        const T* from = x + (is_inside(d) ? col + d * step : 0);
        const auto factors = EVEN ? load_raw<WIDTH>(from) : load_shifted<WIDTH>(from, begin);
#pragma unroll
        for (int i = 0; i < WIDTH; ++i)
#pragma unroll
          for (int r = 0; r < ROWS; ++r) sums[r] += Sum(packets[d][r][i]) * Sum(factors[i]);
      }
    }
#pragma unroll
    for (int r = 0; r < ROWS; ++r)
      if (!EVEN) sums[r] += Sum(first[r]) * Sum(first_factor);
#pragma unroll 1
    for (int i = member + members; TEAM < 2 * WIDTH && i < singles; i += members)
#pragma unroll
      for (int r = 0; r < ROWS; ++r) sums[r] += Sum(elements[r][single(i)]) * Sum(x[single(i)]);
  }
  add_over_team<TEAM>(sums);
#pragma unroll
  for (int r = 0; r < ROWS; ++r) {
    const long long target = row + r * teams;
    if (has_rows && target < m && threadIdx.x % TEAM == r % TEAM)
      out[split * m + target] = Out(scale_and_add(alpha, sums[r], beta, y + target));
  }
}
