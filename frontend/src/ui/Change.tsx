import { MISSING, percent } from "../format/quantity";

/** Below this, the sign of a mean says nothing. */
const MIN_CHANGE = 0.0005;
const MIN_COLOURED = 0.005;
const METERED_UNITS = ["J", "bytes"];

/** A change of which positive is worse, whatever the unit. */
export function Change({ change, unit = "s" }: { change: number | null; unit?: string }) {
  if (change === null) return <span className="muted">{MISSING}</span>;
  const size = Math.abs(change);
  if (size < MIN_CHANGE) return <span className="muted nowrap">no change</span>;
  const tone = size < MIN_COLOURED ? "muted" : change > 0 ? "bad" : "good";
  const [bad, good] = METERED_UNITS.includes(unit) ? ["worse", "better"] : ["slower", "faster"];
  return (
    <span className={`nowrap ${tone}`}>
      <strong>{size < 1 ? `${(size * 100).toFixed(1)}%` : percent(size)}</strong>{" "}
      {change > 0 ? bad : good}
    </span>
  );
}
