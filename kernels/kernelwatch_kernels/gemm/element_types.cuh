// What the tensor-core kernels multiply, and the type of their sums.
#pragma once

#include "../include/half_types.cuh"

// Only tensor cores ever look inside an fp8 number, so cuda_fp8.h is not needed.
enum class E4m3 : unsigned char {};

template <typename T, typename Other>
constexpr bool IS = false;
template <typename T>
constexpr bool IS<T, T> = true;

template <typename T>
struct Accumulator {
  using Type = float;
};
template <>
struct Accumulator<signed char> {
  using Type = int;
};
template <typename T>
using SumOf = typename Accumulator<T>::Type;

// The scales are null unless T is fp8, whose narrow range needs one for each matrix.
template <typename T>
struct Scalars {
  SumOf<T> alpha, beta;
  const float *a_scale, *b_scale;

  __device__ __forceinline__ SumOf<T> scaled_alpha() const {
    if constexpr (IS<T, E4m3>)
      return alpha * *a_scale * *b_scale;
    else
      return alpha;
  }
};
