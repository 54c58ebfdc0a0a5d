// The shared-memory layout that the tensor-core kernels use.
//
// A panel is lines of 128 bytes. Within a line, the place of each 16-byte chunk is XORed with the
// line's number, so that the same chunk of eight lines falls in different banks. This is the
// "128-byte swizzle" that TMA writes and wgmma reads.
#pragma once

template <typename T, int LINES>
struct alignas(16) Panel {
  T elements[LINES][128 / sizeof(T)];

  __device__ __forceinline__ T* at(unsigned line, unsigned col) {
    const unsigned bytes = line * 128 + (col * unsigned(sizeof(T)) ^ line % 8 * 16);
    return reinterpret_cast<T*>(reinterpret_cast<char*>(elements) + bytes);
  }
};
