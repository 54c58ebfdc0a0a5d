import { signedPercent } from "../format/quantity";

type Direction = "lower" | "higher" | null | undefined;

export function whichIsBetter(direction: Direction): string {
  return direction ? `${direction} is better` : "neither way is known to be better";
}

/** A relative change. The word says what the colour says. */
export function Effect({
  effect,
  direction,
  unit,
}: {
  effect: number;
  direction: Direction;
  unit: string;
}) {
  if (!direction || effect === 0) return <span className="nowrap">{signedPercent(effect)}</span>;
  const worse = direction === "lower" ? effect > 0 : effect < 0;
  const [bad, good] = unit === "s" ? ["slower", "faster"] : ["worse", "better"];
  return (
    <span className={`nowrap ${worse ? "bad" : "good"}`}>
      <strong>{signedPercent(effect)}</strong> {worse ? bad : good}
    </span>
  );
}
