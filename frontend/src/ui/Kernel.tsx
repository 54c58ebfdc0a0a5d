import { type Look, lookOf } from "../charts/looks";

const TAIL = 8;

/** Long C++ names differ most at their two ends, so the middle is what gives way. */
export function LongName({ name }: { name: string }) {
  const split = name.length > 2.5 * TAIL;
  return (
    <span className="middle-clip" title={name}>
      <span className="clip">{split ? name.slice(0, -TAIL) : name}</span>
      {split && <span>{name.slice(-TAIL)}</span>}
    </span>
  );
}

export function Swatch({ look }: { look: Look }) {
  return (
    <svg width="10" height="10" viewBox="-5 -5 10 10" aria-hidden="true">
      <path d={look.shape} fill={look.colour} />
    </svg>
  );
}

export function Kernel({ name, look = lookOf(name) }: { name: string; look?: Look }) {
  return (
    <span className="kernel">
      <Swatch look={look} />
      <LongName name={name} />
    </span>
  );
}
