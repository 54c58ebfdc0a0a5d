import type { Params } from "../format/params";
import type { Caveat } from "../format/share";

/** The latest result of one kernel on one case, as the charts of an operation draw it. */
export interface Measurement {
  kernel: string;
  params: Params;
  href: string;
  status: string;
  value: number | null;
  isBaseline: boolean;
  vsBaseline: number | null;
  gflops: number | null;
  gbPerS: number | null;
  intensity: number | null;
  share: number | null;
  caveat: Caveat;
}
