import { quantity } from "../format/quantity";
import { NotDrawn } from "../ui/ShareOfLimit";
import { Figure } from "./Figure";
import type { Measurement } from "./measurement";
import { Plot } from "./Plot";
import { KernelLegend, MEASUREMENT_COLUMNS, PlotPoint, SHARE_COLUMN } from "./PlotPoints";
import { extent, logScale } from "./scales";

export interface Roofs {
  gbPerS: number;
  peaks: { name: string; gflops: number }[];
}

export function Roofline({
  measurements,
  roofs,
}: {
  measurements: Measurement[];
  roofs: Roofs | null;
}) {
  const rows = measurements.flatMap(({ gflops, intensity, ...rest }) =>
    gflops && intensity ? { ...rest, gflops, intensity } : [],
  );
  if (rows.length === 0) return null;
  // Above the roof, a point with wrong counts would pass for the best.
  const drawn = rows.filter(({ caveat }) => caveat !== "implausible");
  const spanned = drawn.length > 0 ? drawn : rows;
  const { gbPerS = 0, peaks = [] } = roofs ?? {};
  const [leftmost, rightmost] = extent([
    ...spanned.map((row) => row.intensity),
    ...peaks.map((peak) => peak.gflops / gbPerS),
  ]);
  const [left, right] = [leftmost / 4, rightmost * 6];
  const [lowest, highest] = extent([...spanned, ...peaks].map(({ gflops }) => gflops));
  const bottom = Math.min(lowest / 1.6, gbPerS * left || Infinity);
  return (
    <Figure
      name="roofline"
      title="Roofline"
      note={
        roofs
          ? "Nearer the roof is better."
          : "No roof: that takes a dtype among the params, and this testbed's ceilings for it."
      }
      rows={rows}
      columns={[
        ...MEASUREMENT_COLUMNS,
        { title: "Intensity", unit: "FLOP/B", value: (row) => row.intensity },
        { title: "Rate", unit: "GFLOP/s", value: (row) => row.gflops },
        SHARE_COLUMN,
      ]}
    >
      <Plot
        label="GFLOP/s against arithmetic intensity, under the testbed's ceilings"
        height={320}
        x={{
          title: "FLOPs for each byte, from the operation's counts",
          unit: "",
          scale: (ticks) => logScale(left, right, ticks),
        }}
        y={{ title: "GFLOP/s", unit: "", scale: (ticks) => logScale(bottom, highest * 1.8, ticks) }}
      >
        {({ x, y }) => (
          <>
            {peaks.map(({ name, gflops }, index) => {
              // Of two roofs that nearly meet, the lower has its label below it.
              const crowded = peaks.some(
                (other, at) =>
                  at !== index && other.gflops >= gflops && y(gflops) - y(other.gflops) < 16,
              );
              return (
                <g key={name}>
                  <path
                    className="limit"
                    d={`M${x(left)} ${y(gbPerS * left)}L${x(gflops / gbPerS)} ${y(gflops)}H${x(right)}`}
                  />
                  <text x={x(right)} y={y(gflops) + (crowded ? 13 : -6)} textAnchor="end">
                    {name}: {quantity(gflops, "GFLOP/s")}
                  </text>
                </g>
              );
            })}
            {peaks.length > 0 && (
              <SlopeLabel
                from={[x(left), y(gbPerS * left)]}
                to={[x(left * 2), y(gbPerS * left * 2)]}
                text={`memory ${quantity(gbPerS, "GB/s")}`}
              />
            )}
            {drawn.map((row) => (
              <PlotPoint
                key={row.href}
                of={row}
                x={x(row.intensity)}
                y={y(row.gflops)}
                reading={quantity(row.gflops, "GFLOP/s")}
              />
            ))}
          </>
        )}
      </Plot>
      <KernelLegend of={drawn} />
      <NotDrawn count={rows.length - drawn.length} />
    </Figure>
  );
}

function SlopeLabel({
  from,
  to,
  text,
}: {
  from: [number, number];
  to: [number, number];
  text: string;
}) {
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return (
    <text transform={`translate(${from.join(" ")}) rotate(${degrees})`} x={12} y={-7}>
      {text}
    </text>
  );
}
