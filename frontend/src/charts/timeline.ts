import type { Caveat } from "../format/share";

/** One result in a history. */
export interface Point {
  resultId: number;
  runId: number;
  /** Its place in the order of commits: the commit's time, if it has one. */
  time: string;
  measuredAt: string;
  sha: string | null;
  subject: string | null;
  status: string;
  /** Null for a failure, or where the chosen metric was not recorded or is implausible. */
  value: number | null;
  /** Only in a history of the share of the limit. */
  caveat?: Caveat;
  excluded: boolean;
  dirty: boolean;
}

/** One place on the horizontal axis, with the point that each line has there. */
export interface Slot {
  x: number;
  first: Point;
  points: (Point | undefined)[];
}

export type Order = "commit" | "date";

export function isFailure(point: Point): boolean {
  return point.status === "error" || point.status === "incorrect";
}

export function trendedValue(point: Point | undefined): number | null {
  return !point || point.excluded || isFailure(point) ? null : point.value;
}

/** Points of several histories share a slot when they come from one run, or by commit from one commit. */
export function alignHistories(histories: Point[][], order: Order): Slot[] {
  const slots: Slot[] = [];
  const byRun = new Map<number, Slot>();
  const bySha = new Map<string | null, Slot[]>();
  histories.forEach((history, line) => {
    const isFree = (slot?: Slot) => slot !== undefined && slot.points[line] === undefined;
    let latest_s = -Infinity;
    for (const point of history) {
      const time_s = Date.parse(order === "date" ? point.measuredAt : point.time) / 1000;
      // A commit never sorts before its parent, even when its clock says so.
      latest_s = Math.max(latest_s, time_s);
      let slot = byRun.get(point.runId);
      if (!isFree(slot))
        slot = line > 0 && order === "commit" ? bySha.get(point.sha)?.find(isFree) : undefined;
      if (!slot) {
        slot = { x: order === "date" ? time_s : latest_s, first: point, points: [] };
        slots.push(slot);
        if (point.sha && !bySha.get(point.sha)?.push(slot)) bySha.set(point.sha, [slot]);
      }
      slot.points[line] = point;
      byRun.set(point.runId, slot);
      latest_s = Math.max(latest_s, slot.x);
    }
  });
  slots.sort((a, b) => a.x - b.x);
  return order === "date" ? slots : slots.map((slot, x) => ({ ...slot, x }));
}

/** A stretch of slots between two steps, and the scatter of its points. */
export interface Level {
  from: number;
  to: number;
  median: number;
  sigma: number;
}

/** Scales a median absolute deviation to the standard deviation of normal noise. */
const MAD_TO_SIGMA = 1.4826;
const MIN_POINTS_FOR_NOISE = 5;

function median(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

export function levelsBetween(values: (number | null)[], steps: number[]): Level[] {
  const starts = [0, ...steps.toSorted((a, b) => a - b)];
  return starts.flatMap((from, index) => {
    const end = starts[index + 1] ?? values.length;
    const known = values.slice(from, end).filter((value) => value !== null);
    if (known.length < MIN_POINTS_FOR_NOISE) return [];
    // From point to point, so that a step which was not detected does not pass for noise.
    const jumps = known.slice(1).map((value, at) => Math.abs(value - (known[at] ?? value)));
    return {
      from,
      to: end - 1,
      median: median(known),
      sigma: (MAD_TO_SIGMA * median(jumps)) / Math.SQRT2,
    };
  });
}
