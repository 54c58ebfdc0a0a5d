// Bottleneck removed: transposing at all. When A and `out` have opposite layouts, they are the same
// bytes in the same order.
#include "../include/packet.cuh"

// Each thread copies one packet, or the few elements that follow the last whole one.
template <typename T>
__global__ void transpose_copy(const T* __restrict__ a, T* __restrict__ out, long long count) {
  constexpr int WIDTH = 16 / sizeof(T);
  const long long first = (static_cast<long long>(blockIdx.x) * blockDim.x + threadIdx.x) * WIDTH;
  if (first + WIDTH <= count)
    store_packet(out + first, load_packet<WIDTH>(a + first));
  else
    for (long long i = first; i < count; ++i) out[i] = a[i];
}
