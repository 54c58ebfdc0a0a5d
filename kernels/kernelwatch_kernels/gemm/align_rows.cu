// Bottleneck removed: rows that do not start on 16-byte boundaries.
//
// Neither cp.async nor the copy engine can fetch those in wide pieces. Copying a matrix once into
// longer, aligned rows costs far less than fetching it narrowly for every tile that needs it.
#include "panel.cuh"

// `pitch`, the new length of a row, is a multiple of 8. What lies past `cols` becomes zero.
template <typename T>
__global__ void gemm_align_rows(const T* __restrict__ source, T* __restrict__ aligned, int rows,
                                int cols, long long pitch) {
  const long long element = (static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x) * 8;
  if (element >= rows * pitch) return;
  const long long row = element / pitch, col = element % pitch;
  Packet<T, 8> packet;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    packet.at[i] = col + i < cols ? source[row * cols + col + i] : T(0.0f);
  store_packet(aligned + element, packet);
}
