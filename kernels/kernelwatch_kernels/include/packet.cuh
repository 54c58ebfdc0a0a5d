// Neighbouring elements that move between memory and registers in one instruction.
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

// For data that is read once: marked evict-first, it leaves the caches to what is read again.
template <int WIDTH, typename T>
__device__ __forceinline__ Packet<T, WIDTH> load_packet_once(const T* source) {
  using Raw = typename Bits<sizeof(T) * WIDTH>::Type;
  const Raw raw = __ldcs(reinterpret_cast<const Raw*>(source));
  Packet<T, WIDTH> packet;
  memcpy(&packet, &raw, sizeof raw);
  return packet;
}
