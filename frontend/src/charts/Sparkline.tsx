/** A spread below this share of the level is drawn small, so that a steady series looks steady. */
const MIN_SPREAD = 0.1;

export function Sparkline({ values, colour }: { values: (number | null)[]; colour: string }) {
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const middle = (low + high) / 2;
  const spread = Math.max(high - low, Math.abs(middle) * MIN_SPREAD) || 1;
  const points = values.flatMap((value, index) => {
    if (value === null) return [];
    const x = values.length > 1 ? (index / (values.length - 1)) * 100 : 100;
    return `${x.toFixed(1)} ${(15 - ((value - middle) / spread) * 24).toFixed(1)}`;
  });
  return (
    <svg className="sparkline" viewBox="0 0 100 30" preserveAspectRatio="none" aria-hidden="true">
      {points.length < 2 && (
        <path d="M0 15H100" stroke="var(--rule-strong)" strokeDasharray="1 4" />
      )}
      {points.length > 0 && (
        <g stroke={colour}>
          <path d={`M${points.join("L")}`} strokeWidth="1.5" />
          <path d={`M${points.at(-1)}h0`} strokeWidth="5" />
        </g>
      )}
    </svg>
  );
}
