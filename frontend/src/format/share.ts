import type { Schemas } from "../api/client";
import { percent } from "./quantity";

/** Why a share of the limit cannot be taken as it reads. The server decides. */
export type Caveat = Schemas["Latest"]["share_caveat"];

export const CAVEATS = {
  lower_bound: "at least this, as its FLOPs are not counted",
  implausible: "far above the limit: check the declared FLOPs and bytes",
};

/** As the terminal writes it. */
export function marked(figure: string, caveat?: Caveat): string {
  if (caveat === "implausible") return "?";
  return caveat === "lower_bound" ? `≥${figure}` : figure;
}

export function shareText(share: number | null | undefined, caveat?: Caveat): string {
  return marked(percent(share), caveat);
}
