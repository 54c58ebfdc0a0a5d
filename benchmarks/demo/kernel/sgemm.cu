constexpr int TILE = 64;
constexpr int STEP = 16;
constexpr int PER = 4;

extern "C" __global__ void __launch_bounds__(256)
sgemm(const float* __restrict__ A, const float* __restrict__ B, float* __restrict__ C,
      int m, int n, int k) {
  __shared__ float as[STEP][TILE + 4];
  __shared__ float bs[STEP][TILE];
  const int tx = threadIdx.x % 16, ty = threadIdx.x / 16;
  const int row0 = blockIdx.y * TILE, col0 = blockIdx.x * TILE;
  float acc[PER][PER] = {};

  for (int k0 = 0; k0 < k; k0 += STEP) {
#pragma unroll
    for (int pass = 0; pass < TILE * STEP / 256; ++pass) {
      const int at = pass * 256 + threadIdx.x;
      const int ar = row0 + at / STEP, ac = k0 + at % STEP;
      const int br = k0 + at / TILE, bc = col0 + at % TILE;
      as[at % STEP][at / STEP] = ar < m && ac < k ? A[(size_t)ar * k + ac] : 0.0f;
      bs[at / TILE][at % TILE] = br < k && bc < n ? B[(size_t)br * n + bc] : 0.0f;
    }
    __syncthreads();
#pragma unroll
    for (int s = 0; s < STEP; ++s)
#pragma unroll
      for (int i = 0; i < PER; ++i)
#pragma unroll
        for (int j = 0; j < PER; ++j)
          acc[i][j] += as[s][ty * PER + i] * bs[s][tx + 16 * j];
    __syncthreads();
  }

#pragma unroll
  for (int i = 0; i < PER; ++i)
#pragma unroll
    for (int j = 0; j < PER; ++j) {
      const int r = row0 + ty * PER + i, c = col0 + tx + 16 * j;
      if (r < m && c < n) C[(size_t)r * n + c] = acc[i][j];
    }
}
