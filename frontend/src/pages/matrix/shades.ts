import type { Schemas } from "../../api/client";
import { MISSING, quantity, signedPercent } from "../../format/quantity";
import { CAVEATS, shareText } from "../../format/share";

type Cell = Schemas["MatrixCell"];

/** `lean` runs from -1, worst, to 1, best. */
interface Shade {
  text: string;
  lean: number;
  /** The figure is old, rests on one point, or is implausible. */
  doubt?: string;
}

/** The change and the speed ratio at which a colour is fullest. */
const [FULL_CHANGE, FULL_RATIO] = [1.3, 3];

function clamped(lean: number): number {
  return Math.max(-1, Math.min(1, lean));
}

function byChange({ change, moved, unsettled, current, quiet }: Cell): Shade | null {
  if (unsettled !== null && !(moved && (change ?? 0) > 0))
    return { text: `${signedPercent(unsettled)}?`, lean: 0, doubt: "in its newest point only" };
  if (change === null) return null;
  if (!moved) return current && !quiet ? { text: "·", lean: 0 } : null;
  const lean = clamped(-Math.log1p(change) / Math.log(FULL_CHANGE));
  return { text: signedPercent(change), lean: Math.sign(lean) * Math.max(0.25, Math.abs(lean)) };
}

function byShare({ share, share_caveat: caveat }: Cell): Shade | null {
  if (share === null) return null;
  const [text, lean] = [shareText(share, caveat), clamped(2 * share - 1)];
  if (caveat === "implausible") return { text, lean: 0, doubt: CAVEATS[caveat] };
  // A lower bound can show that a kernel is good, but never that it is bad.
  return { text, lean: caveat === "lower_bound" ? Math.max(lean, 0) : lean };
}

const CHANGE_KEY = "+ is slower and − faster; · is within its noise; ? is one point only";

export const COLOURINGS = {
  change: { label: "Slower first", key: CHANGE_KEY, shade: byChange },
  gain: { label: "Faster first", key: CHANGE_KEY, shade: byChange },
  baseline: {
    label: "Against the baseline",
    key: "Above 1× is faster than the baseline",
    shade: ({ vs_baseline: speed }: Cell): Shade | null =>
      speed
        ? { text: quantity(speed, "ratio"), lean: clamped(Math.log(speed) / Math.log(FULL_RATIO)) }
        : null,
  },
  share: {
    label: "Share of the limit",
    key: "100% is the hardware's limit; ≥ has no count of FLOPs; ? is far above the limit, so check its counts",
    shade: byShare,
  },
};

export type Colouring = keyof typeof COLOURINGS;

export function shadeOf(cell: Cell, by: Colouring): Shade {
  if (cell.value === null) return { text: cell.status, lean: -1 };
  const blank = cell.quiet ? "quiet" : cell.current ? MISSING : "old";
  const shade: Shade = COLOURINGS[by].shade(cell) ?? { text: blank, lean: 0 };
  return cell.quiet ? { ...shade, doubt: "its next result is overdue" } : shade;
}
