import type { CSSProperties } from "react";

/** A share of a whole. The figure always stands beside it, so it is hidden from screen readers. */
export function Meter({ share, colour }: { share: number; colour?: string }) {
  return (
    <span className="meter" aria-hidden="true" style={{ "--fill": colour } as CSSProperties}>
      <i style={{ width: `${Math.min(Math.max(share, 0), 1) * 100}%` }} />
    </span>
  );
}
