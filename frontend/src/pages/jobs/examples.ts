/** A kernel to start from, with its manifest. */
export interface Example {
  source: string;
  manifest: string;
}

export const NUMPY_EXAMPLE: Example = {
  source: `# out = A * x, on NumPy arrays.
def gemv(A, x):
    return A @ x
`,
  manifest: `[[kernel]]
name = "my-gemv"
kind = "python"
entry = "kernel.py:gemv"
operation = "gemv"
args = ["A", "x"]
shapes = [{ m = 2048, n = 2048 }]
`,
};

export const CUDA_EXAMPLE: Example = {
  source: `// out = A * x, with A column-major: a thread for each row.
extern "C" __global__ void gemv(
    const float* A, const float* x, float* out, int m, int n) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m) return;
  float sum = 0;
  for (int col = 0; col < n; ++col)
    sum += A[(size_t)col * m + row] * x[col];
  out[row] = sum;
}
`,
  manifest: `[[kernel]]
name = "my-gemv"
source = "kernel.cu"
entry = "gemv"
operation = "gemv"
args = ["A", "x", "out", "i32:m", "i32:n"]
block = [256]
grid = ["cdiv(m, 256)"]
shapes = [{ m = 8192, n = 4096 }]
`,
};
