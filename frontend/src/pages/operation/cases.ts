import type { Schemas } from "../../api/client";
import type { Measurement } from "../../charts/measurement";
import type { Roofs } from "../../charts/Roofline";
import { describeParams, type Params } from "../../format/params";

type Series = Schemas["Series"];

/** An imported file's operation is often just a folder of unrelated benchmarks. */
export function isComparable({ baseline, latest }: Series): boolean {
  return Boolean(baseline || latest?.rates);
}

export function keyOf(params: Params): string {
  return describeParams(
    Object.fromEntries(Object.entries(params).sort(([a], [b]) => (a < b ? -1 : 1))),
  );
}

export function latestMeasurements(series: Series[]): Measurement[] {
  return series.flatMap((each) => {
    if (each.unit !== "s" || !each.latest || each.latest.status === "skipped") return [];
    const { result_id, status, value, vs_baseline, rates, share_caveat } = each.latest;
    return {
      kernel: each.kernel,
      params: each.params,
      href: `/results/${result_id}`,
      status,
      value,
      isBaseline: each.baseline_id === each.id,
      vsBaseline: vs_baseline,
      gflops: rates?.gflops ?? null,
      gbPerS: rates?.gb_per_s ?? null,
      intensity: rates?.intensity ?? null,
      share: rates?.share ?? null,
      caveat: share_caveat,
    };
  });
}

/** For an operation that is not built in: the params that are always whole numbers above one. */
export function guessDimensions(measurements: Measurement[]): string[] {
  const isSize = (name: string) =>
    measurements.every(({ params }) => Number.isInteger(params[name]) && Number(params[name]) > 1);
  return Object.keys(measurements[0]?.params ?? {}).filter(isSize);
}

/** All that defines a case but its size. Only cases of one setting belong on one curve. */
export function settingOf(params: Params, dimensions: string[]): string {
  return keyOf(
    Object.fromEntries(Object.entries(params).filter(([name]) => !dimensions.includes(name))),
  );
}

export function roofsFor(
  ceilings: Schemas["Ceilings"] | null | undefined,
  params: Params,
): Roofs | null {
  const precision = String(params.math === "tf32" ? "tf32" : params.dtype);
  const gbPerS = Math.max(ceilings?.read_gb_per_s ?? 0, ceilings?.copy_gb_per_s ?? 0);
  const peaks = [
    { name: precision, gflops: ceilings?.peak_gflops[precision] ?? 0 },
    { name: `${precision} tensor`, gflops: ceilings?.tensor_peak_gflops[precision] ?? 0 },
  ].filter(({ gflops }) => gflops > 0);
  return gbPerS > 0 && peaks.length > 0 ? { gbPerS, peaks } : null;
}
