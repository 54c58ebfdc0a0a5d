import type { ReactNode } from "react";

export type Tone = "good" | "bad" | "warn" | "accent" | "plain";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

const TONES: Record<string, Tone> = {
  ok: "good",
  succeeded: "good",
  fixed: "good",
  delivered: "good",
  idle: "good",
  incorrect: "bad",
  error: "bad",
  failed: "bad",
  open: "bad",
  unfit: "warn",
  paused: "warn",
  acknowledged: "warn",
  queued: "warn",
  pending: "warn",
  running: "accent",
  busy: "accent",
};

/** The state of a result, job, regression, delivery or testbed, in its own word. */
export function StateBadge({ state }: { state: string }) {
  return <Badge tone={TONES[state]}>{state}</Badge>;
}
