// Vectorized access. A packet is WIDTH consecutive elements that one instruction loads or stores,
// as a float4 is.
#pragma once

// The address of a packet must be a multiple of its size, which is at most 16 bytes.
template <typename T, int WIDTH>
struct alignas(sizeof(T) * WIDTH) Packet {
  T at[WIDTH];
};

template <int WIDTH, typename T>
__device__ __forceinline__ Packet<T, WIDTH> load_packet(const T* source) {
  return *reinterpret_cast<const Packet<T, WIDTH>*>(source);
}

template <typename T, int WIDTH>
__device__ __forceinline__ void store_packet(T* target, const Packet<T, WIDTH>& packet) {
  *reinterpret_cast<Packet<T, WIDTH>*>(target) = packet;
}

// The built-in type of each size, which is what the cache-hint intrinsics accept.
template <int BYTES>
struct Bits;
template <>
struct Bits<2> {
  using Type = short;
};
template <>
struct Bits<4> {
  using Type = int;
};
template <>
struct Bits<8> {
  using Type = int2;
};
template <>
struct Bits<16> {
  using Type = int4;
};

// A packet kept as the bits that were loaded. The compiler unpacks a Packet of 16-bit elements as
// soon as it is loaded, and so waits for each load before it starts the next.
template <typename T, int WIDTH>
struct RawPacket {
  typename Bits<sizeof(T) * WIDTH>::Type bits;

  __device__ __forceinline__ T operator[](int i) const {
    T elements[WIDTH];
    memcpy(elements, &bits, sizeof bits);
    return elements[i];
  }
};

template <int WIDTH, typename T>
__device__ __forceinline__ RawPacket<T, WIDTH> load_raw(const T* source) {
  return *reinterpret_cast<const RawPacket<T, WIDTH>*>(source);
}

// For data that is read once: marked evict-first, it leaves the caches to what is read again.
template <int WIDTH, typename T>
__device__ __forceinline__ RawPacket<T, WIDTH> load_raw_once(const T* source) {
  return {__ldcs(&reinterpret_cast<const RawPacket<T, WIDTH>*>(source)->bits)};
}

// For data that another block of the same launch wrote, of which L1 could hold a stale copy.
template <int WIDTH, typename T>
__device__ __forceinline__ RawPacket<T, WIDTH> load_raw_from_l2(const T* source) {
  return {__ldcg(&reinterpret_cast<const RawPacket<T, WIDTH>*>(source)->bits)};
}
