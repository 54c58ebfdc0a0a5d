import type { Schemas } from "../../api/client";
import { parseParams } from "../../format/params";

type JobRequest = Schemas["JobRequestInput"];

export type Target = "operation" | "suite" | "own";

/** The job form, as typed. */
export interface Draft {
  operation: string;
  suite: string;
  /** One on each line. */
  shapes: string;
  dtype: string;
  kernels: string[];
  manifest: string;
  source: string;
  testbed: string;
  project: string;
  diagnose: boolean;
}

export const EVERY_TESTBED = "*";

export const EXAMPLE_SOURCE = `// out = A * x, with A column-major: a thread for each row.
extern "C" __global__ void gemv(
    const float* A, const float* x, float* out, int m, int n) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m) return;
  float sum = 0;
  for (int col = 0; col < n; ++col)
    sum += A[(size_t)col * m + row] * x[col];
  out[row] = sum;
}
`;

export const EXAMPLE_MANIFEST = `[[kernel]]
name = "my-gemv"
source = "kernel.cu"
entry = "gemv"
operation = "gemv"
args = ["A", "x", "out", "i32:m", "i32:n"]
block = [256]
grid = ["cdiv(m, 256)"]
shapes = [{ m = 8192, n = 4096 }]
`;

/** The pasted source goes by the first file name in the manifest. */
export function sourcePath(manifest: string): string {
  return (
    /^[^#\n]*\b(?:source|entry)\s*=\s*["']([^"':\n]+\.\w+)/m.exec(manifest)?.[1] ?? "kernel.cu"
  );
}

/** What is left undefined takes the server's default, which keeps the curl line short. */
export function requestOf(target: Target, draft: Draft): JobRequest {
  const isEach = draft.testbed === EVERY_TESTBED;
  const placement: JobRequest = {
    testbeds: draft.testbed && !isEach ? [draft.testbed] : undefined,
    placement: isEach ? "each" : undefined,
    project: draft.project.trim() || undefined,
    diagnose: draft.diagnose || undefined,
  };
  if (target === "suite") return { suite: draft.suite, ...placement };
  if (target === "own")
    return {
      manifest: draft.manifest,
      sources: { [sourcePath(draft.manifest)]: draft.source },
      ...placement,
    };
  const shapes = draft.shapes
    .split("\n")
    .filter((line) => line.trim())
    .map(parseParams);
  return {
    operation: draft.operation,
    shapes: shapes.length ? shapes : undefined,
    dtype: draft.dtype || undefined,
    kernels: draft.kernels.length ? draft.kernels : undefined,
    ...placement,
  };
}
