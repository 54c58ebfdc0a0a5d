// The timer's own kernels: the L2 flush, the gate, and an empty one.

// Evicts the cache by reading. Writing would leave dirty lines, and the kernel under test would
// pay to write them back.
extern "C" __global__ void flush(uint4* data, long long count) {
    unsigned seen = 0;
    const long long stride = gridDim.x * (long long)blockDim.x;
    for (long long i = blockIdx.x * (long long)blockDim.x + threadIdx.x; i < count; i += stride) {
        const uint4 piece = data[i];
        seen |= piece.x | piece.y | piece.z | piece.w;
    }
    // Never true for the host's fill value. It keeps the compiler from removing the loads.
    if (seen == 0xffffffffu) data[0].x = 0;
}

__device__ unsigned long long now_ns() {
    unsigned long long time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

// Holds the stream until the host has queued a whole sample, so that launch time is not counted.
// It times out, because a full launch queue or a call that synchronises would otherwise deadlock.
extern "C" __global__ void gate(volatile long long* opened, volatile long long* gave_up,
                                long long ticket, long long timeout_ns) {
    const unsigned long long began = now_ns();
    while (*opened < ticket) {
        if ((long long)(now_ns() - began) > timeout_ns) {
            *gave_up = ticket;
            return;
        }
    }
}

extern "C" __global__ void empty() {}
