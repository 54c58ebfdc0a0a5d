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
  /** By path. Only a job that is being edited has more than one file. */
  otherSources: Record<string, string>;
  /** What the form has no field for, of a job that is being edited. */
  kept: JobRequest;
  testbed: string;
  project: string;
  diagnose: boolean;
}

export const EVERY_TESTBED = "*";
/** The testbeds of the job that is being edited, which may be several. */
export const SAME_TESTBEDS = "=";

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
    ...(draft.testbed === SAME_TESTBEDS && {
      testbeds: draft.kept.testbeds,
      placement: draft.kept.placement,
    }),
    project: draft.project.trim() || undefined,
    diagnose: draft.diagnose || undefined,
  };
  if (target === "suite") return { suite: draft.suite, ...placement };
  if (target === "own")
    return {
      ...draft.kept,
      manifest: draft.manifest,
      sources: { ...draft.otherSources, [sourcePath(draft.manifest)]: draft.source },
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

/** A job's own kernel, to be edited. Its commit is kept as dirty, since the code may now differ. */
export function draftOf(request: Schemas["JobRequest"]): Partial<Draft> {
  const { shapes, shape_set, dtype, kernels, tags, only, metrics, tree, checkout } = request;
  const { priority, commit, testbeds, placement } = request;
  const manifest = request.manifest ?? "";
  const { [sourcePath(manifest)]: source = "", ...otherSources } = request.sources;
  return {
    manifest,
    source,
    otherSources,
    kept: {
      shapes,
      shape_set,
      dtype,
      kernels,
      tags,
      only,
      metrics,
      tree,
      checkout,
      priority,
      testbeds,
      placement,
      commit: commit && { ...commit, dirty: true },
    },
    testbed: testbeds.length ? SAME_TESTBEDS : placement === "each" ? EVERY_TESTBED : "",
    project: request.project,
    diagnose: request.diagnose,
  };
}
