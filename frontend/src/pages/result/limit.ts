import { percent } from "../../format/quantity";

interface Rated {
  counts?: { flops: number | null } | null;
  rates?: { share: number | null } | null;
}

/** With no count of FLOPs, the compute share is unknown, and may be the larger one. */
export function isLowerBound({ counts, rates }: Rated): boolean {
  return counts?.flops === null && rates?.share != null && rates.share < 1;
}

export function shareOfLimit(result: Rated): string {
  return (isLowerBound(result) ? "≥" : "") + percent(result.rates?.share);
}
