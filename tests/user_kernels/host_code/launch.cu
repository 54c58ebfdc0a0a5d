#include "spin.cu"

void launch(const float* x, float* out, int n) { spin<<<(n + 255) / 256, 256>>>(x, out, n); }

void on_its_own_stream(const float* x, float* out, int n) {
    static cudaStream_t stream = nullptr;
    if (!stream) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    spin<<<(n + 255) / 256, 256, 0, stream>>>(x, out, n);
}

void too_many_threads(const float* x, float* out, int n) { spin<<<1, 2048>>>(x, out, n); }
