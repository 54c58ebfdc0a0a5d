// The last step of gemv and gemm: alpha * product + beta * previous.
#pragma once

#include "packet.cuh"

// As in BLAS, beta == 0 means that `previous` is not read: it may hold NaN, and 0 * NaN is NaN.
template <typename Sum, typename T>
__device__ __forceinline__ Sum scale_and_add(Sum alpha, Sum product, Sum beta, const T* previous) {
  return beta == Sum(0) ? alpha * product : alpha * product + beta * Sum(*previous);
}

// The same for WIDTH neighbours, in place, with one wide load and one wide store.
template <int WIDTH, typename T>
__device__ __forceinline__ void store_scaled(T* target, T alpha, const T* products, T beta) {
  Packet<T, WIDTH> packet = {};
  if (beta != T(0)) packet = load_packet<WIDTH>(target);
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) packet.at[i] = alpha * products[i] + beta * packet.at[i];
  store_packet(target, packet);
}
