// A PyTorch extension: its kernels build with neither PyTorch nor the project's own host header.
#include <torch/extension.h>

#include "not_shipped.h"

#define ON_DEVICE __device__ __forceinline__
#define BIND(name) \
    void name##_entry(torch::Tensor x) { NOT_SHIPPED_CHECK(x); }

namespace extension {

struct Matrix {
    int rows;
    const float* values;
    short columns;
};

__constant__ float ALPHA;

constexpr int first_column() { return 0; }

ON_DEVICE float at(Matrix A, int row, int column) { return A.values[row + column * A.rows]; }

torch::Tensor forward(torch::Tensor A, torch::Tensor x);

// `after_first` points one element into x.
__global__ void gemv(Matrix A, const float* after_first, float* out) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= A.rows) return;
    float sum = 0;
    for (int column = first_column(); column < A.columns; ++column) {
        sum += at(A, row, column) * after_first[column - 1];
    }
    out[row] = ALPHA * sum;
}

BIND(first)
BIND(second)

torch::Tensor forward(torch::Tensor A, torch::Tensor x) { return torch::empty({A.size(0)}); }

}  // namespace extension

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("forward", &extension::forward); }
