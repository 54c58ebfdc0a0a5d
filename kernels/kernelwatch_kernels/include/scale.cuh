// The last step of gemv and gemm: alpha * product + beta * previous.
#pragma once

// As in BLAS, beta == 0 means that `previous` is not read: it may hold NaN, and 0 * NaN is NaN.
template <typename Sum, typename T>
__device__ __forceinline__ Sum scale_and_add(Sum alpha, Sum product, Sum beta, const T* previous) {
  return beta == Sum(0) ? alpha * product : alpha * product + beta * Sum(*previous);
}
